package main

import (
	"encoding/json"

	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// clone stands in for generated deep copies.
func clone[T any](in *T) *T {
	out := new(T)
	data, err := json.Marshal(in)
	if err == nil {
		err = json.Unmarshal(data, out)
	}
	if err != nil {
		panic(err)
	}
	return out
}

// List is the list kind of any object.
type List[T any] struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []T `json:"items"`
}

func (l *List[T]) DeepCopyObject() runtime.Object { return clone(l) }

// GetItems is called only on lists of usages.
func (l *List[T]) GetItems() []resource.ProviderConfigUsage {
	items := make([]resource.ProviderConfigUsage, len(l.Items))
	for i := range l.Items {
		items[i] = any(&l.Items[i]).(resource.ProviderConfigUsage)
	}
	return items
}

// register adds a kind and its list to the scheme.
func register[T any](scheme *runtime.Scheme, group schema.GroupVersion, kind string) {
	scheme.AddKnownTypeWithName(group.WithKind(kind), any(new(T)).(runtime.Object))
	scheme.AddKnownTypeWithName(group.WithKind(kind+"List"), &List[T]{})
	metav1.AddToGroupVersion(scheme, group)
}
