package main

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// An unknown value is written $(unknown.LABEL), alone or inside a string: see src/render/unknown.ts.
const unknownStart = "$(unknown."

func isUnknown(value any) bool {
	text, _ := value.(string)
	return strings.Contains(text, unknownStart)
}

func isWhollyUnknown(value any) bool {
	text, _ := value.(string)
	return strings.HasPrefix(text, unknownStart) && strings.IndexByte(text, ')') == len(text)-1
}

// unknownResult is the same for the same computation, so that a plan sees no change.
func unknownResult(computation ...any) string {
	digest := sha256.Sum256(fmt.Appendf(nil, "%q", computation))
	return fmt.Sprintf("%s%x)", unknownStart, digest[:5])
}

func resultOf(function string) func([]any) any {
	return func(arguments []any) any { return unknownResult(function, arguments) }
}

// unknownParts stands for what `split` returns, whose fields are _0, _1 and so on.
func unknownParts(arguments []any) any {
	parts := map[string]string{}
	for index := range 10 {
		parts[fmt.Sprint("_", index)] = unknownResult("split", arguments, index)
	}
	return parts
}

func ifFirstIsUnknown(instead func([]any) any) func([]any) any {
	return func(arguments []any) any {
		if isUnknown(arguments[0]) {
			return instead(arguments)
		}
		return nil
	}
}

// unknownEntry stands for an entry of an unknown object, or for the entry that a wholly unknown key picks.
// A key that is only partly unknown, such as a resource's name, is found if it was made the same way.
func unknownEntry(arguments []any) any {
	object, key := arguments[0], arguments[1]
	entries, _ := object.(map[string]any)
	_, found := entries[fmt.Sprint(key)]
	if isUnknown(object) || (!found && isWhollyUnknown(key) && len(entries) > 0) {
		return unknownResult("entry", object, key)
	}
	return nil
}

// digIntoUnknown takes the arguments of `dig`: keys, a default and an object.
func digIntoUnknown(arguments []any) any {
	if len(arguments) < 3 {
		return nil
	}
	return unknownOnPath(arguments[len(arguments)-1], arguments[:len(arguments)-2])
}

// unknownOnPath stands for the value at a path that leads through an unknown. It is nil for any other path.
func unknownOnPath(value any, path []any) any {
	for position, key := range path {
		if isWhollyUnknown(value) {
			return unknownResult("entry", value, path[position:])
		}
		value = valueAt[any](value, fmt.Sprint(key))
	}
	return nil
}
