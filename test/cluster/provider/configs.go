package main

import (
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// The three kinds of provider config.
type (
	namespacedConfig = Config[struct{ namespaced bool }]
	clusterConfig    = Config[struct{ cluster bool }]
	legacyConfig     = Config[struct{ legacy bool }]
)

// ConfigSpec says which account of the cloud to use.
type ConfigSpec struct {
	// Account is used when the source is None. Otherwise the Secret's value names the account.
	Account     string `json:"account,omitempty"`
	Credentials struct {
		Source                         xpv2.CredentialsSource `json:"source"`
		xpv2.CommonCredentialSelectors `json:",inline"`
	} `json:"credentials"`
}

// Config is a provider config.
type Config[Kind any] struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              ConfigSpec                `json:"spec"`
	Status            xpv2.ProviderConfigStatus `json:"status"`
}

func (c *Config[K]) DeepCopyObject() runtime.Object { return clone(c) }
func (c *Config[K]) GetUsers() int64                { return c.Status.Users }
func (c *Config[K]) SetUsers(users int64)           { c.Status.Users = users }
func (c *Config[K]) SetConditions(conditions ...xpv2.Condition) {
	c.Status.SetConditions(conditions...)
}
func (c *Config[K]) GetCondition(t xpv2.ConditionType) xpv2.Condition {
	return c.Status.GetCondition(t)
}

// The two generations of ProviderConfigUsage.
type (
	modernUsage = Usage[xpv2.ProviderConfigReference]
	legacyUsage = Usage[xpv2.Reference]
)

// Usage records that a resource uses a config.
type Usage[Reference any] struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Config            Reference           `json:"providerConfigRef"`
	Resource          xpv2.TypedReference `json:"resourceRef"`
}

func (u *Usage[R]) DeepCopyObject() runtime.Object             { return clone(u) }
func (u *Usage[R]) GetProviderConfigReference() R              { return u.Config }
func (u *Usage[R]) SetProviderConfigReference(r R)             { u.Config = r }
func (u *Usage[R]) GetResourceReference() xpv2.TypedReference  { return u.Resource }
func (u *Usage[R]) SetResourceReference(r xpv2.TypedReference) { u.Resource = r }
