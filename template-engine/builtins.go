package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/template"
)

// adaptBuiltins makes text/template's own functions aware of unknown values.
func (u *unknowns) adaptBuiltins(functions template.FuncMap) {
	functions["eq"] = u.equal
	functions["ne"] = func(left, right any) (bool, error) {
		equal, err := u.equal(left, right)
		return !equal, err
	}
	for _, name := range []string{"lt", "le", "gt", "ge"} {
		functions[name] = func(left, right any) (any, error) {
			if isUnknown(left) || isUnknown(right) {
				return u.answer(name, left, right), nil
			}
			return callBuiltin(name, left, right)
		}
	}
	for _, name := range []string{"len", "slice", "urlquery"} {
		functions[name] = func(arguments ...any) (any, error) {
			if slices.ContainsFunc(arguments, isUnknown) {
				return unknownResult(name, arguments), nil
			}
			return callBuiltin(name, arguments...)
		}
	}
	functions["index"] = index
	functions["printf"] = func(format string, arguments ...any) string {
		text := fmt.Sprintf(format, arguments...)
		if !isUnknown(text) && slices.ContainsFunc(arguments, isUnknown) {
			return unknownResult(format, arguments)
		}
		return text
	}
}

func (u *unknowns) equal(left any, candidates ...any) (bool, error) {
	if len(candidates) == 0 {
		return false, errors.New("missing argument for comparison")
	}
	for _, right := range candidates {
		if equal, err := u.equalPair(left, right); equal || err != nil {
			return equal, err
		}
	}
	return false, nil
}

func (u *unknowns) equalPair(left, right any) (bool, error) {
	leftText, leftIsText := left.(string)
	rightText, rightIsText := right.(string)
	switch {
	case leftIsText && rightIsText && leftText == rightText:
		return true, nil
	case isUnknown(left) || isUnknown(right):
		return mayEqual(left, right) && mayEqual(right, left) && u.answer("eq", left, right), nil
	case leftIsText && rightIsText:
		return false, nil
	}
	equal, err := callBuiltin("eq", left, right)
	return equal == true, err
}

// mayEqual says whether `value` could be what `other` stands for. An unknown stands for something that is set.
func mayEqual(value, other any) bool {
	if isUnknown(value) {
		return true
	}
	text, isText := value.(string)
	if !isText {
		return value != nil
	}
	knownStart, _, _ := strings.Cut(other.(string), unknownStart)
	return len(text) > len(knownStart) && strings.HasPrefix(text, knownStart)
}

func index(item any, keys ...any) (any, error) {
	for position, key := range keys {
		if isWhollyUnknown(item) {
			return unknownResult("index", item, keys[position:]), nil
		}
		object, isObject := item.(map[string]any)
		name, isName := key.(string)
		if isObject && isName {
			if item = object[name]; item == nil && isWhollyUnknown(key) {
				item = unknownEntry([]any{object, key})
			}
			continue
		}
		if isUnknown(key) {
			return unknownResult("index", item, keys[position:]), nil
		}
		var err error
		if item, err = callBuiltin("index", item, key); err != nil {
			return nil, err
		}
	}
	return item, nil
}

var (
	builtinCalls  = map[string]*template.Template{}
	builtinResult any
)

// callBuiltin calls one of text/template's own functions, which can only be reached from a template.
func callBuiltin(name string, arguments ...any) (any, error) {
	call := name
	for position := range arguments {
		call += " (index . " + fmt.Sprint(position) + ")"
	}
	caller := builtinCalls[call]
	if caller == nil {
		keep := template.FuncMap{"keep": func(result any) string { builtinResult = result; return "" }}
		caller = template.Must(template.New(name).Funcs(keep).Parse("{{keep (" + call + ")}}"))
		builtinCalls[call] = caller
	}
	if err := caller.Execute(io.Discard, arguments); err != nil {
		_, cause, found := strings.Cut(err.Error(), "error calling "+name+": ")
		if found {
			return nil, errors.New(cause)
		}
		return nil, err
	}
	return builtinResult, nil
}
