package main

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// connector tracks the usage, then reads the config and its credentials, on every pass.
type connector struct {
	kube  client.Client
	cloud string
	kind  string
}

func (c connector) Connect(ctx context.Context, mg resource.Managed) (managed.ExternalClient, error) {
	if err := c.track(ctx, mg); err != nil {
		return nil, fmt.Errorf("cannot track ProviderConfig usage: %w", err)
	}
	config, err := c.configOf(ctx, mg)
	if err != nil {
		return nil, fmt.Errorf("cannot get ProviderConfig: %w", err)
	}
	name, err := c.accountOf(ctx, config)
	if err != nil {
		return nil, err
	}
	if !filepath.IsLocal(name) {
		return nil, fmt.Errorf("the credentials name no account")
	}
	return external{account: account(filepath.Join(c.cloud, name)), kind: c.kind}, nil
}

func (c connector) accountOf(ctx context.Context, config *ConfigSpec) (string, error) {
	switch source := config.Credentials.Source; source {
	case xpv2.CredentialsSourceNone:
		return config.Account, nil
	case xpv2.CredentialsSourceSecret:
		name, err := resource.CommonCredentialExtractor(ctx, source, c.kube, config.Credentials.CommonCredentialSelectors)
		return string(name), err
	default:
		// A real provider's identity, such as IRSA, has one account of that name.
		return string(source), nil
	}
}

func (c connector) track(ctx context.Context, mg resource.Managed) error {
	if legacy, ok := mg.(resource.LegacyManaged); ok {
		return resource.NewLegacyProviderConfigUsageTracker(c.kube, &legacyUsage{}).Track(ctx, legacy)
	}
	return resource.NewProviderConfigUsageTracker(c.kube, &modernUsage{}).Track(ctx, mg.(resource.ModernManaged))
}

func (c connector) configOf(ctx context.Context, mg resource.Managed) (*ConfigSpec, error) {
	if legacy, ok := mg.(resource.LegacyManaged); ok {
		config := &legacyConfig{}
		return &config.Spec, c.kube.Get(ctx, client.ObjectKey{Name: legacy.GetProviderConfigReference().Name}, config)
	}
	switch ref := mg.(resource.ModernManaged).GetProviderConfigReference(); ref.Kind {
	case "ClusterProviderConfig":
		config := &clusterConfig{}
		return &config.Spec, c.kube.Get(ctx, client.ObjectKey{Name: ref.Name}, config)
	case "ProviderConfig":
		config := &namespacedConfig{}
		err := c.kube.Get(ctx, client.ObjectKey{Namespace: mg.GetNamespace(), Name: ref.Name}, config)
		// As in the AWS, GCP and Azure providers, the written namespace is ignored.
		if secret := config.Spec.Credentials.SecretRef; secret != nil {
			secret.Namespace = mg.GetNamespace()
		}
		return &config.Spec, err
	default:
		return nil, fmt.Errorf("unknown kind %q", ref.Kind)
	}
}
