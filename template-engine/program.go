package main

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"text/template"

	"github.com/Masterminds/sprig/v3"
)

const (
	mostOutputBytes = 4 << 20
	deepestInclude  = 1000
)

var errTooMuchOutput = errors.New("too much output")

// program is a parsed template, which runs any number of times.
type program struct {
	template     *template.Template
	input        map[string]any
	unknowns     *unknowns
	includeDepth int
	// fieldsAdapted says whether the template may read a field of an unknown value.
	fieldsAdapted bool
}

// newProgram takes a TemplateSource of engine.ts.
func newProgram(sourceJSON string) (_ *program, err error) {
	source := readJSON(sourceJSON)
	text := valueAt[string](source, "text")
	p := &program{input: valueAt[map[string]any](source, "input"), unknowns: &unknowns{}}

	functions := sprig.TxtFuncMap()
	delete(functions, "env")
	delete(functions, "expandenv")
	maps.Copy(functions, helpers(text))
	functions["include"] = p.include
	// Adapting all two hundred functions would take longer than parsing.
	maps.DeleteFunc(functions, func(name string, _ any) bool { return !strings.Contains(text, name) })
	p.unknowns.adapt(functions)

	left, right := valueAt[string](source, "left"), valueAt[string](source, "right")
	p.template, err = template.New("manifests").Delims(left, right).Funcs(functions).Parse(text)
	if err != nil {
		return nil, err
	}
	adaptRanges(p.template)

	// Option panics on a value that it does not know.
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("%v", problem)
		}
	}()
	for _, option := range valueAt[[]any](source, "options") {
		p.template.Option(option.(string))
	}
	return p, nil
}

func (p *program) execute(requestJSON string, answers int32) (string, error) {
	output, err := p.executeOnce(requestJSON, answers)
	// Adapting every field access is slow, so only a template that needs it pays for it.
	if err != nil && !p.fieldsAdapted && p.unknowns.present && strings.Contains(err.Error(), "can't evaluate field") {
		p.fieldsAdapted = true
		adaptFields(p.template)
		return p.executeOnce(requestJSON, answers)
	}
	return output, err
}

func (p *program) executeOnce(requestJSON string, answers int32) (string, error) {
	request := readJSON(requestJSON).(map[string]any)
	request["input"] = deepCopy(p.input)
	p.unknowns.reset(requestJSON, answers)
	var output limitedOutput
	err := p.template.Execute(&output, request)
	return output.String(), err
}

func (p *program) include(name string, data any) (string, error) {
	if p.includeDepth >= deepestInclude {
		return "", fmt.Errorf("template %q is included more than %d levels deep", name, deepestInclude)
	}
	p.includeDepth++
	defer func() { p.includeDepth-- }()
	var output limitedOutput
	err := p.template.ExecuteTemplate(&output, name, data)
	// Each level would otherwise repeat the messages of all the levels below it.
	for inner := (template.ExecError{}); errors.As(errors.Unwrap(errors.Unwrap(err)), &inner); {
		err = inner
	}
	return output.String(), err
}

type limitedOutput struct{ text strings.Builder }

func (o *limitedOutput) Write(chunk []byte) (int, error) {
	if o.text.Len()+len(chunk) > mostOutputBytes {
		return 0, errTooMuchOutput
	}
	return o.text.Write(chunk)
}

func (o *limitedOutput) String() string { return o.text.String() }
