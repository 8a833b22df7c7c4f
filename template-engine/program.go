package main

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	// Unlike encoding/json, it reads whole numbers as int64, which decides how they print and compare.
	"k8s.io/apimachinery/pkg/util/json"
)

const (
	mostOutputBytes = 4 << 20
	deepestInclude  = 1000
)

var errTooMuchOutput = errors.New("too much output")

// source is a template with the settings of its step.
type source struct {
	Text    string         `json:"text"`
	Left    string         `json:"left"`
	Right   string         `json:"right"`
	Options []string       `json:"options"`
	Input   map[string]any `json:"input"`
}

// program is a parsed template, which runs any number of times.
type program struct {
	template     *template.Template
	input        map[string]any
	unknowns     *unknowns
	includeDepth int
}

func newProgram(sourceJSON []byte) (_ *program, err error) {
	var from source
	if err := json.Unmarshal(sourceJSON, &from); err != nil {
		return nil, err
	}
	p := &program{input: from.Input, unknowns: &unknowns{}}

	functions := sprig.TxtFuncMap()
	delete(functions, "env")
	delete(functions, "expandenv")
	maps.Copy(functions, helpers(from.Text))
	functions["include"] = p.include
	p.unknowns.adapt(functions)

	p.template, err = template.New("manifests").Delims(from.Left, from.Right).Funcs(functions).Parse(from.Text)
	if err != nil {
		return nil, err
	}
	p.unknowns.adaptRanges(p.template)

	// Option panics on a value that it does not know.
	defer func() {
		if problem := recover(); problem != nil {
			err = fmt.Errorf("%v", problem)
		}
	}()
	p.template.Option(from.Options...)
	return p, nil
}

func (p *program) execute(requestJSON []byte, answers int32) (string, error) {
	request := map[string]any{}
	if err := json.Unmarshal(requestJSON, &request); err != nil {
		return "", err
	}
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
