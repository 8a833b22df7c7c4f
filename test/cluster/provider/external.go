package main

import (
	"context"
	"path/filepath"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
)

// external is the reconciler's client for one kind in one account.
type external struct {
	account account
	kind    string
}

// id is Kind/name, or Kind/name@region. Both generations of a kind address the same resources.
func (e external) id(mg resource.Managed) string {
	id := e.kind + "/" + meta.GetExternalName(mg)
	if desired, _ := mg.(stored).state(); desired.text("region") != "" {
		id += "@" + desired.text("region")
	}
	return id
}

func (e external) Observe(_ context.Context, mg resource.Managed) (managed.ExternalObservation, error) {
	found, err := e.account.observe(e.id(mg))
	if found == nil {
		return managed.ExternalObservation{}, err
	}
	// As in upjet, Ready and atProvider are set only for a resource that exists.
	desired, status := mg.(stored).state()
	status.AtProvider.ID = e.id(mg)
	mg.SetConditions(xpv2.Available())
	login := []byte(filepath.Base(string(e.account)))
	return managed.ExternalObservation{
		ResourceExists:    true,
		ResourceUpToDate:  found.Content == desired.text("content"),
		ConnectionDetails: managed.ConnectionDetails{"account": login, "kubeconfig": login},
	}, nil
}

func (e external) Create(_ context.Context, mg resource.Managed) (managed.ExternalCreation, error) {
	desired, _ := mg.(stored).state()
	return managed.ExternalCreation{}, e.account.create(e.id(mg), desired.text("content"))
}

func (e external) Update(_ context.Context, mg resource.Managed) (managed.ExternalUpdate, error) {
	desired, _ := mg.(stored).state()
	return managed.ExternalUpdate{}, e.account.update(e.id(mg), desired.text("content"))
}

func (e external) Delete(_ context.Context, mg resource.Managed) (managed.ExternalDelete, error) {
	return managed.ExternalDelete{}, e.account.delete(e.id(mg))
}

func (external) Disconnect(context.Context) error { return nil }
