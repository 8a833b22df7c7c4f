package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reference"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

// The AWS provider's VPC and Subnet, in both generations. The cloud assigns their ids, and a Subnet refers to a VPC.
type (
	vpc          struct{}
	subnet       struct{}
	modernSubnet struct {
		Modern[subnet] `json:",inline"`
	}
	legacySubnet struct {
		Legacy[subnet] `json:",inline"`
	}
)

func (s *modernSubnet) DeepCopyObject() runtime.Object { return clone(s) }
func (s *legacySubnet) DeepCopyObject() runtime.Object { return clone(s) }

func (s *modernSubnet) ResolveReferences(ctx context.Context, kube client.Reader) error {
	return resolveVPC(ctx, kube, s, &Modern[vpc]{})
}

func (s *legacySubnet) ResolveReferences(ctx context.Context, kube client.Reader) error {
	return resolveVPC(ctx, kube, s, &Legacy[vpc]{})
}

func resolveVPC(ctx context.Context, kube client.Reader, from stored, target resource.Managed) error {
	parameters, _ := from.state()
	written, _ := parameters["vpcIdRef"].(map[string]any)
	if written == nil {
		return nil
	}
	resolved, err := reference.NewAPIResolver(kube, from).Resolve(ctx, reference.ResolutionRequest{
		CurrentValue: parameters.text("vpcId"),
		Reference:    &xpv2.Reference{Name: Parameters(written).text("name")},
		Namespace:    from.GetNamespace(),
		To:           reference.To{Managed: target},
		Extract:      reference.ExternalName(),
	})
	if err == nil {
		parameters["vpcId"] = resolved.ResolvedValue
	}
	return err
}

// assigning is a connector to a cloud that chooses the id of each resource that it creates.
type assigning struct{ connector }

func (a assigning) Connect(ctx context.Context, mg resource.Managed) (managed.ExternalClient, error) {
	connected, err := a.connector.Connect(ctx, mg)
	if err != nil {
		return nil, err
	}
	return assigned{connected.(external)}, nil
}

type assigned struct{ external }

func (a assigned) Create(ctx context.Context, mg resource.Managed) (managed.ExternalCreation, error) {
	id := make([]byte, 8)
	if _, err := rand.Read(id); err != nil {
		return managed.ExternalCreation{}, err
	}
	meta.SetExternalName(mg, fmt.Sprintf("%s-0%x", strings.ToLower(a.kind), id))
	return a.external.Create(ctx, mg)
}

// setUpNetworks needs a manager of its own, because these kinds use the AWS provider's configs.
func setUpNetworks(parent ctrl.Manager, opts options) error {
	version := func(group string) schema.GroupVersion { return schema.GroupVersion{Group: group, Version: "v1beta1"} }
	modern, legacy := version("ec2.aws.m.upbound.io"), version("ec2.aws.upbound.io")
	modernConfigs, legacyConfigs := version("aws.m.upbound.io"), version("aws.upbound.io")
	mgr, err := newManager(parent.GetConfig(), modernConfigs)
	if err != nil {
		return err
	}
	assignsIDs := func(kind string) []managed.ReconcilerOption {
		return []managed.ReconcilerOption{
			managed.WithExternalConnector(assigning{connector{kube: mgr.GetClient(), cloud: opts.cloud, kind: kind}}),
			// The default would make metadata.name the external name.
			managed.WithInitializers(),
		}
	}
	return errors.Join(
		setUpModernConfigs(mgr, modernConfigs),
		setUpLegacyConfigs(mgr, legacyConfigs),
		setUpResource[Modern[vpc]](mgr, modern.WithKind("VPC"), opts, assignsIDs("VPC")...),
		setUpResource[Legacy[vpc]](mgr, legacy.WithKind("VPC"), opts, assignsIDs("VPC")...),
		setUpResource[modernSubnet](mgr, modern.WithKind("Subnet"), opts, assignsIDs("Subnet")...),
		setUpResource[legacySubnet](mgr, legacy.WithKind("Subnet"), opts, assignsIDs("Subnet")...),
		parent.Add(manager.RunnableFunc(mgr.Start)),
	)
}
