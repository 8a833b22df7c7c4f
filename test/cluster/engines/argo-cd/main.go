// Command argo-cd drives Argo CD's sync engine as the application controller does, without the rest of Argo CD.
//
//	argo-cd sync|delete REQUEST.json
//	argo-cd health REQUEST.json    prints the health of each object
package main

import (
	"encoding/json"
	"fmt"
	"os"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

type request struct {
	Kubeconfig     string
	Application    *unstructured.Unstructured
	Customizations string // resource.customizations of argocd-cm
	Objects        []*unstructured.Unstructured
}

func main() {
	if err := run(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(command, file string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var r request
	if err := json.Unmarshal(text, &r); err != nil {
		return err
	}
	checks, err := readHealthChecks(r.Customizations)
	if err != nil {
		return err
	}
	if command == "health" {
		return printHealth(checks, r.Objects)
	}
	app, err := connect(r.Kubeconfig, r.Application)
	if err != nil {
		return err
	}
	if command == "delete" {
		return app.delete()
	}
	return app.sync(r.Objects, checks)
}
