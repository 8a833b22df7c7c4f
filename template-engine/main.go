//go:build wasip1

// The template engine is Go's text/template and Sprig as a WebAssembly module, with the helpers of
// function-go-templating. This file is its interface to src/render/functions/go-templating/engine.ts.
//
// The host writes a call's argument into the space that `reserve` gives, and calls an export. The export passes its
// result or error message to the host's `reply`, and returns a status.
package main

import (
	"errors"
	"runtime/debug"
	"unsafe"
)

const (
	statusDone int32 = iota
	statusFailed
	// statusFailedOnUnknown is a failure that the real value might not cause.
	statusFailedOnUnknown
	statusTooMuchOutput
)

var (
	argument []byte
	programs = map[int32]*program{}
)

func init() {
	// Little stays alive between calls, so the default would collect garbage far more often than is useful.
	debug.SetGCPercent(800)
	debug.SetMemoryLimit(128 << 20)
}

func main() {}

//go:wasmimport host reply
func reply(text string)

//go:wasmexport reserve
func reserve(size int32) unsafe.Pointer {
	argument = make([]byte, size, size+1)
	return unsafe.Pointer(unsafe.SliceData(argument))
}

// parseTemplate reads a template and its settings in JSON, and keeps the parsed template under the id.
//
//go:wasmexport parse
func parseTemplate(id int32) int32 {
	parsed, err := newProgram(argumentText())
	if err != nil {
		return fail(statusFailed, err)
	}
	programs[id] = parsed
	return statusDone
}

// execute runs a parsed template on a request in JSON. Bit N of `answers` answers its Nth test of an unknown.
//
//go:wasmexport execute
func execute(id, answers int32) int32 {
	current := programs[id]
	output, err := current.execute(argumentText(), answers)
	switch {
	case errors.Is(err, errTooMuchOutput):
		return statusTooMuchOutput
	case err != nil && current.unknowns.mayHaveCaused(err):
		return fail(statusFailedOnUnknown, err)
	case err != nil:
		return fail(statusFailed, err)
	}
	reply(output)
	return statusDone
}

// testCount says how many different tests of unknown values a template's last run made.
//
//go:wasmexport testCount
func testCount(id int32) int32 {
	return int32(len(programs[id].unknowns.tests))
}

// decode turns a stream of YAML or JSON documents into a JSON array.
//
//go:wasmexport decode
func decode() int32 {
	documents, err := decodeDocuments(argument)
	if err != nil {
		return fail(statusFailed, err)
	}
	reply(documents)
	return statusDone
}

// argumentText makes no copy, which is safe because each call has its own argument.
func argumentText() string {
	return unsafe.String(unsafe.SliceData(argument), len(argument))
}

func fail(status int32, err error) int32 {
	reply(err.Error())
	return status
}
