package main

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"text/template"
)

// Functions whose result differs from one run to the next, or needs the network.
var unrepeatable = strings.Fields(`now ago date dateInZone date_in_zone dateModify date_modify mustDateModify
	must_date_modify htmlDate htmlDateInZone unixEpoch randAlpha randAlphaNum randAscii randBytes randInt randNumeric
	randomChoice shuffle uuidv4 bcrypt htpasswd encryptAES genPrivateKey getHostByName`)

var certificateMakers = strings.Fields(`genCA genCAWithKey genSelfSignedCert genSelfSignedCertWithKey genSignedCert
	genSignedCertWithKey buildCustomCert`)

// Functions that pass an unknown on whole. Any function that is in none of these lists turns one into another.
var transparent = strings.Fields(`default coalesce empty all any ternary fail include quote squote toString cat indent
	nindent trim toJson toRawJson toPrettyJson mustToJson mustToRawJson mustToPrettyJson toYaml deepCopy mustDeepCopy list
	tuple dict kindOf typeOf setResourceNameAnnotation getResourceCondition getCompositeResource getComposedResource
	getComposedConnectionDetails getExtraResources getExtraResourcesFromContext getCredentialData`)

// Functions that keep the unknowns of a longer text readable.
var parsers = strings.Fields(`fromYaml fromJson mustFromJson lower`)

// Functions that answer a question about a value.
var predicates = strings.Fields(`contains hasPrefix hasSuffix regexMatch mustRegexMatch semverCompare has mustHas deepEqual`)

// Functions that take a list or an object first, and pass on whole what is put into it.
var collectors = strings.Fields(`set unset pick omit keys values append mustAppend push mustPush prepend mustPrepend
	without mustWithout`)

var (
	anyType    = reflect.TypeFor[any]()
	errorType  = reflect.TypeFor[error]()
	objectType = reflect.TypeFor[map[string]any]()
)

// unknowns makes a template's functions aware of unknown values, and records what one run did with them.
type unknowns struct {
	// tests are the questions about unknown values so far. Bit N of `answers` answers the Nth.
	tests   []string
	answers int32
	present bool
}

func (u *unknowns) reset(requestJSON string, answers int32) {
	*u = unknowns{answers: answers, present: strings.Contains(requestJSON, unknownStart)}
}

// An unknown is a string even where the real value is not, so these errors may be its doing.
var stringInWrongPlace = regexp.MustCompile(`\$\(unknown\.|(got|type|is|with|on|of) string`)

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

func (u *unknowns) test(function string) func([]any) any {
	return func(arguments []any) any { return u.answer(function, arguments) }
}

func (u *unknowns) adapt(functions template.FuncMap) {
	for name, function := range functions {
		switch {
		case slices.Contains(transparent, name):
		case slices.Contains(predicates, name):
			functions[name] = u.intercept(function, isUnknown, u.test(name))
		case slices.Contains(parsers, name):
			functions[name] = u.intercept(function, isWhollyUnknown, resultOf(name))
		case slices.Contains(collectors, name):
			functions[name] = u.intercept(function, isUnknown, ifFirstIsUnknown(resultOf(name)))
		case name == "hasKey":
			functions[name] = u.intercept(function, isUnknown, ifFirstIsUnknown(u.test(name)))
		case name == "kindIs" || name == "typeIs" || name == "typeIsLike":
			functions[name] = u.intercept(function, isWhollyUnknown, func(arguments []any) any {
				return arguments[0] != "invalid" && u.answer(name, arguments)
			})
		case name == "get":
			functions[name] = u.intercept(function, isUnknown, unknownEntry)
		case name == "dig":
			functions[name] = u.intercept(function, func(any) bool { return true }, digIntoUnknown)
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

// intercept gives a function that calls `instead` when an argument matches, and `function` if that gives nil.
func (u *unknowns) intercept(function any, matches func(any) bool, instead func(arguments []any) any) any {
	original := reflect.ValueOf(function)
	signature := original.Type()
	// An unknown is a string, so a parameter that takes an object must take anything.
	parameters := slices.Collect(signature.Ins())
	for position, parameter := range parameters {
		if parameter == objectType {
			parameters[position] = anyType
		} else if parameter == reflect.SliceOf(objectType) {
			parameters[position] = reflect.SliceOf(anyType)
		}
	}
	adapted := reflect.FuncOf(parameters, []reflect.Type{anyType, errorType}, signature.IsVariadic())
	call := original.Call
	if signature.IsVariadic() {
		call = original.CallSlice
	}
	return reflect.MakeFunc(adapted, func(values []reflect.Value) []reflect.Value {
		if u.present {
			if arguments := argumentsOf(values, signature.IsVariadic()); slices.ContainsFunc(arguments, matches) {
				if result := instead(arguments); result != nil {
					return []reflect.Value{reflect.ValueOf(result), reflect.Zero(errorType)}
				}
			}
		}
		for position, value := range values {
			if wanted := signature.In(position); wanted != parameters[position] {
				values[position] = asObjects(value, wanted)
			}
		}
		return append(call(values), reflect.Zero(errorType))[:2]
	}).Interface()
}

// asObjects gives an argument the type of an object or a list of objects. text/template makes its panic an error.
func asObjects(value reflect.Value, wanted reflect.Type) reflect.Value {
	if wanted != objectType {
		objects := reflect.MakeSlice(wanted, 0, value.Len())
		for index := range value.Len() {
			objects = reflect.Append(objects, asObjects(value.Index(index), objectType))
		}
		return objects
	}
	object, isObject := value.Interface().(map[string]any)
	if !isObject && !value.IsNil() {
		panic(fmt.Errorf("wrong type for value; expected %s; got %T", objectType, value.Interface()))
	}
	return reflect.ValueOf(object)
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
