package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"text/template/parse"
)

// An unknown value is written $(unknown.LABEL), alone or inside a string: see src/render/unknown.ts.
const unknownStart = "$(unknown."

// Functions whose result differs from one run to the next, or needs the network.
var unrepeatable = strings.Fields(`now ago date dateInZone date_in_zone dateModify date_modify mustDateModify
	must_date_modify htmlDate htmlDateInZone unixEpoch randAlpha randAlphaNum randAscii randBytes randInt randNumeric
	randomChoice shuffle uuidv4 bcrypt htpasswd encryptAES genPrivateKey getHostByName`)

var certificateMakers = strings.Fields(`genCA genCAWithKey genSelfSignedCert genSelfSignedCertWithKey genSignedCert
	genSignedCertWithKey buildCustomCert`)

// Functions that pass an unknown on whole. Any function that is in none of these lists turns one into another.
var transparent = strings.Fields(`default coalesce empty all any ternary fail include quote squote toString cat indent
	nindent trim toJson toRawJson toPrettyJson mustToJson mustToRawJson mustToPrettyJson toYaml deepCopy mustDeepCopy list
	tuple dict set unset dig append mustAppend push mustPush prepend mustPrepend without mustWithout merge mustMerge
	mergeOverwrite mustMergeOverwrite keys values setResourceNameAnnotation getResourceCondition getCompositeResource
	getComposedResource getComposedConnectionDetails getExtraResources getExtraResourcesFromContext getCredentialData
	hasKey kindIs kindOf typeIs typeIsLike typeOf`)

// Functions that keep the unknowns of a longer text readable.
var parsers = strings.Fields(`fromYaml fromJson mustFromJson lower`)

// Functions that answer a question about a value.
var predicates = strings.Fields(`contains hasPrefix hasSuffix regexMatch mustRegexMatch semverCompare has mustHas deepEqual`)

// unknowns makes a template's functions aware of unknown values, and records what one run did with them.
type unknowns struct {
	// tests are the questions about unknown values so far. Bit N of `answers` answers the Nth.
	tests   []string
	answers int32
	present bool
}

func (u *unknowns) reset(requestJSON []byte, answers int32) {
	*u = unknowns{answers: answers, present: bytes.Contains(requestJSON, []byte(unknownStart))}
}

// An unknown is a string even where the real value is not, so these errors may be its doing.
var stringInWrongPlace = regexp.MustCompile(
	`\$\(unknown\.|(got|type|is|with|on|of) string|can't evaluate field \S+ in type interface`)

func (u *unknowns) mayHaveCaused(err error) bool {
	return len(u.tests) > 0 || (u.present && stringInWrongPlace.MatchString(err.Error()))
}

// answer gives the same answer each time that a test is made.
func (u *unknowns) answer(test ...any) bool {
	key := unknownResult(test...)
	position := slices.Index(u.tests, key)
	if position < 0 {
		position = len(u.tests)
		u.tests = append(u.tests, key)
	}
	return u.answers>>position&1 == 1
}

func (u *unknowns) adapt(functions template.FuncMap) {
	for name, function := range functions {
		switch {
		case slices.Contains(transparent, name):
		case slices.Contains(predicates, name):
			functions[name] = u.intercept(function, isUnknown, func(arguments []any) any { return u.answer(name, arguments) })
		case slices.Contains(parsers, name):
			functions[name] = u.intercept(function, isWhollyUnknown, resultOf(name))
		case name == "split" || name == "splitn":
			functions[name] = u.intercept(function, isUnknown, unknownParts)
		default:
			functions[name] = u.intercept(function, isUnknown, resultOf(name))
		}
	}
	for _, name := range unrepeatable {
		functions[name] = func(arguments ...any) string {
			u.present = true
			return unknownResult(name, arguments)
		}
	}
	for _, name := range certificateMakers {
		functions[name] = func(arguments ...any) map[string]any {
			u.present = true
			return map[string]any{"Cert": unknownResult(name, arguments), "Key": unknownResult(name, arguments, "key")}
		}
	}
	u.adaptBuiltins(functions)
}

// intercept gives a function with the same parameters, which calls `instead` when an argument is unknown.
func (u *unknowns) intercept(function any, matches func(any) bool, instead func(arguments []any) any) any {
	original := reflect.ValueOf(function)
	signature := original.Type()
	anyType, errorType := reflect.TypeFor[any](), reflect.TypeFor[error]()
	adapted := reflect.FuncOf(slices.Collect(signature.Ins()), []reflect.Type{anyType, errorType}, signature.IsVariadic())
	call := original.Call
	if signature.IsVariadic() {
		call = original.CallSlice
	}
	return reflect.MakeFunc(adapted, func(values []reflect.Value) []reflect.Value {
		if u.present {
			if arguments := argumentsOf(values, signature.IsVariadic()); slices.ContainsFunc(arguments, matches) {
				return []reflect.Value{reflect.ValueOf(instead(arguments)), reflect.Zero(errorType)}
			}
		}
		return append(call(values), reflect.Zero(errorType))[:2]
	}).Interface()
}

func argumentsOf(values []reflect.Value, variadic bool) []any {
	var arguments []any
	for position, value := range values {
		if variadic && position == len(values)-1 {
			for index := range value.Len() {
				arguments = append(arguments, value.Index(index).Interface())
			}
		} else {
			arguments = append(arguments, value.Interface())
		}
	}
	return arguments
}

// adaptRanges makes `range` over an unknown value run once, with an unknown item.
func (u *unknowns) adaptRanges(parsed *template.Template) {
	const name = "_items"
	parsed.Funcs(template.FuncMap{name: func(value any) any {
		if isWhollyUnknown(value) {
			return []any{unknownResult("item", value)}
		}
		return value
	}})
	for _, defined := range parsed.Templates() {
		visitRanges(defined.Root, func(node *parse.RangeNode) {
			function := parse.NewIdentifier(name).SetTree(defined.Tree).SetPos(node.Pos)
			command := &parse.CommandNode{NodeType: parse.NodeCommand, Pos: node.Pos, Args: []parse.Node{function}}
			node.Pipe.Cmds = append(node.Pipe.Cmds, command)
		})
	}
}

func visitRanges(list *parse.ListNode, visit func(*parse.RangeNode)) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		var branch parse.BranchNode
		switch typed := node.(type) {
		case *parse.RangeNode:
			visit(typed)
			branch = typed.BranchNode
		case *parse.IfNode:
			branch = typed.BranchNode
		case *parse.WithNode:
			branch = typed.BranchNode
		}
		visitRanges(branch.List, visit)
		visitRanges(branch.ElseList, visit)
	}
}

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
