package main

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// The scheme wants one Go type per kind; these tell the generic types apart.
type (
	bucket struct{}
	queue  struct{}
)

// Parameters are the desired state of a resource of any kind.
// Only region and content mean anything here; the rest is kept for the real kinds that the provider stands in for.
type Parameters map[string]any

func (p Parameters) text(field string) string {
	value, _ := p[field].(string)
	return value
}

// Status is the observed state of a resource of any kind.
type Status struct {
	xpv2.ManagedResourceStatus `json:",inline"`
	AtProvider                 struct {
		ID string `json:"id,omitempty"`
	} `json:"atProvider"`
}

// stored is what the external client needs from either generation.
type stored interface {
	resource.Managed
	state() (Parameters, *Status)
}

// Modern is a namespaced managed resource.
type Modern[Kind any] struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              struct {
		xpv2.ManagedResourceSpec `json:",inline"`
		ForProvider              Parameters `json:"forProvider"`
	} `json:"spec"`
	Status Status `json:"status"`
}

func (m *Modern[K]) state() (Parameters, *Status)      { return m.Spec.ForProvider, &m.Status }
func (m *Modern[K]) DeepCopyObject() runtime.Object    { return clone(m) }
func (m *Modern[K]) SetConditions(c ...xpv2.Condition) { m.Status.SetConditions(c...) }
func (m *Modern[K]) GetCondition(t xpv2.ConditionType) xpv2.Condition {
	return m.Status.GetCondition(t)
}
func (m *Modern[K]) GetManagementPolicies() xpv2.ManagementPolicies  { return m.Spec.ManagementPolicies }
func (m *Modern[K]) SetManagementPolicies(p xpv2.ManagementPolicies) { m.Spec.ManagementPolicies = p }
func (m *Modern[K]) GetProviderConfigReference() *xpv2.ProviderConfigReference {
	return m.Spec.ProviderConfigReference
}
func (m *Modern[K]) SetProviderConfigReference(r *xpv2.ProviderConfigReference) {
	m.Spec.ProviderConfigReference = r
}
func (m *Modern[K]) GetWriteConnectionSecretToReference() *xpv2.LocalSecretReference {
	return m.Spec.WriteConnectionSecretToReference
}
func (m *Modern[K]) SetWriteConnectionSecretToReference(r *xpv2.LocalSecretReference) {
	m.Spec.WriteConnectionSecretToReference = r
}

// Legacy is a cluster-scoped managed resource.
type Legacy[Kind any] struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              struct {
		xpv2.ClusterManagedResourceSpec `json:",inline"`
		ForProvider                     Parameters `json:"forProvider"`
	} `json:"spec"`
	Status Status `json:"status"`
}

func (m *Legacy[K]) state() (Parameters, *Status)      { return m.Spec.ForProvider, &m.Status }
func (m *Legacy[K]) DeepCopyObject() runtime.Object    { return clone(m) }
func (m *Legacy[K]) SetConditions(c ...xpv2.Condition) { m.Status.SetConditions(c...) }
func (m *Legacy[K]) GetCondition(t xpv2.ConditionType) xpv2.Condition {
	return m.Status.GetCondition(t)
}
func (m *Legacy[K]) GetManagementPolicies() xpv2.ManagementPolicies  { return m.Spec.ManagementPolicies }
func (m *Legacy[K]) SetManagementPolicies(p xpv2.ManagementPolicies) { m.Spec.ManagementPolicies = p }
func (m *Legacy[K]) GetDeletionPolicy() xpv2.DeletionPolicy          { return m.Spec.DeletionPolicy }
func (m *Legacy[K]) SetDeletionPolicy(p xpv2.DeletionPolicy)         { m.Spec.DeletionPolicy = p }
func (m *Legacy[K]) GetProviderConfigReference() *xpv2.Reference {
	return m.Spec.ProviderConfigReference
}
func (m *Legacy[K]) SetProviderConfigReference(r *xpv2.Reference) { m.Spec.ProviderConfigReference = r }
func (m *Legacy[K]) GetWriteConnectionSecretToReference() *xpv2.SecretReference {
	return m.Spec.WriteConnectionSecretToReference
}
func (m *Legacy[K]) SetWriteConnectionSecretToReference(r *xpv2.SecretReference) {
	m.Spec.WriteConnectionSecretToReference = r
}

var (
	_ resource.ModernManaged = &Modern[bucket]{}
	_ resource.LegacyManaged = &Legacy[bucket]{}
)
