package main

import (
	"maps"
	"regexp"
	"slices"
	"text/template"

	"gopkg.in/yaml.v3"
)

const extraResourcesKey = "apiextensions.crossplane.io/extra-resources"

// helpers gives the functions that function-go-templating adds to Sprig's, and those of Sprig's that we put in order.
func helpers(templateText string) template.FuncMap {
	return template.FuncMap{
		"toYaml": func(value any) (string, error) {
			text, err := yaml.Marshal(value)
			return string(text), err
		},
		"fromYaml": func(text string) (value any, err error) {
			err = yaml.Unmarshal([]byte(text), &value)
			return value, err
		},
		"setResourceNameAnnotation": func(name string) string {
			return "gotemplating.fn.crossplane.io/composition-resource-name: " + name
		},
		"getResourceCondition": resourceCondition,
		"getCompositeResource": func(request map[string]any) map[string]any {
			return copyAt[map[string]any](request, "observed", "composite", "resource")
		},
		"getComposedResource": func(request map[string]any, name string) map[string]any {
			return copyAt[map[string]any](request, "observed", "resources", name, "resource")
		},
		"getComposedConnectionDetails": func(request map[string]any, name string) map[string]any {
			return copyAt[map[string]any](request, "observed", "resources", name, "connectionDetails")
		},
		"getExtraResources": func(request map[string]any, name string) []any {
			return copyAt[[]any](request, "requiredResources", name, "items")
		},
		"getExtraResourcesFromContext": func(request map[string]any, name string) []any {
			return copyAt[[]any](request, "context", extraResourcesKey, name, "items")
		},
		// Credentials are in Secrets. Any word of the template may be a key that it asks for.
		"getCredentialData": func(_ map[string]any, name string) map[string]any {
			data := map[string]any{}
			for _, word := range []string{`\w+`, `[\w.-]+`} {
				for _, key := range regexp.MustCompile(word).FindAllString(templateText, -1) {
					data[key] = unknownResult("credentials", name, key)
				}
			}
			return data
		},

		// Sprig gives these two in a random order, which a plan would take for a change.
		"keys": func(objects ...map[string]any) []string {
			keys := []string{}
			for _, object := range objects {
				keys = append(keys, slices.Sorted(maps.Keys(object))...)
			}
			return keys
		},
		"values": func(object map[string]any) []any {
			values := []any{}
			for _, key := range slices.Sorted(maps.Keys(object)) {
				values = append(values, object[key])
			}
			return values
		},
	}
}

// The fields of a condition have types of their own, as in Crossplane. So `eq` accepts them and `lower` does not.
type (
	conditionType   string
	conditionStatus string
	conditionReason string
)

type condition struct {
	Type               conditionType   `json:"type"`
	Status             conditionStatus `json:"status"`
	LastTransitionTime any             `json:"lastTransitionTime"`
	Reason             conditionReason `json:"reason"`
	Message            string          `json:"message,omitempty"`
	ObservedGeneration int64           `json:"observedGeneration,omitempty"`
}

// resourceCondition takes a resource, or an entry of `.observed.resources`.
func resourceCondition(wanted string, resource map[string]any) condition {
	status := valueAt[map[string]any](resource, "resource", "status")
	if status == nil {
		status = valueAt[map[string]any](resource, "status")
	}
	for _, found := range valueAt[[]any](status, "conditions") {
		if valueAt[string](found, "type") == wanted {
			return condition{
				Type:               conditionType(wanted),
				Status:             conditionStatus(valueAt[string](found, "status")),
				LastTransitionTime: valueAt[any](found, "lastTransitionTime"),
				Reason:             conditionReason(valueAt[string](found, "reason")),
				Message:            valueAt[string](found, "message"),
				ObservedGeneration: valueAt[int64](found, "observedGeneration"),
			}
		}
	}
	return condition{Type: conditionType(wanted), Status: "Unknown"}
}

// valueAt gives the value at a path, or the zero value if it is missing or has another type.
func valueAt[T any](value any, path ...string) T {
	for _, key := range path {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	typed, _ := value.(T)
	return typed
}

// copyAt gives a copy, so that `set` and `merge` on the result leave the request as it is.
func copyAt[T any](value any, path ...string) T {
	return valueAt[T](deepCopy(valueAt[any](value, path...)))
}

func deepCopy(value any) any {
	switch original := value.(type) {
	case map[string]any:
		copied := make(map[string]any, len(original))
		for key, field := range original {
			copied[key] = deepCopy(field)
		}
		return copied
	case []any:
		copied := make([]any, len(original))
		for index, item := range original {
			copied[index] = deepCopy(item)
		}
		return copied
	}
	return value
}
