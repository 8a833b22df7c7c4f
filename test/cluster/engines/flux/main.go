// Command flux applies, prunes and waits with Flux's own libraries, with the options that kustomize-controller gives them.
// The inventory, which is private to that controller, is the caller's: Stale lists what has left it.
//
//	flux reconcile|delete REQUEST.json
//	flux health REQUEST.json    prints the health of each object
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/fluxcd/cli-utils/pkg/kstatus/polling"
	"github.com/fluxcd/cli-utils/pkg/kstatus/polling/clusterreader"
	"github.com/fluxcd/cli-utils/pkg/kstatus/polling/engine"
	"github.com/fluxcd/pkg/apis/kustomize"
	"github.com/fluxcd/pkg/runtime/cel"
	"github.com/fluxcd/pkg/ssa"
	"github.com/fluxcd/pkg/ssa/normalize"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const group = "kustomize.toolkit.fluxcd.io"

var waiting = ssa.WaitOptions{Interval: 500 * time.Millisecond, Timeout: 3 * time.Minute}

type request struct {
	Kubeconfig    string
	Kustomization struct {
		Metadata metav1.ObjectMeta
		Spec     struct {
			Wait             bool
			DeletionPolicy   string
			HealthCheckExprs []kustomize.CustomHealthCheck
		}
	}
	Objects, Stale []*unstructured.Unstructured
}

func main() {
	if err := run(context.Background(), os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, command, file string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var r request
	if err := json.Unmarshal(text, &r); err != nil {
		return err
	}
	if command == "health" {
		return printHealth(ctx, r)
	}
	manager, err := newManager(r)
	if err != nil {
		return err
	}
	if command == "reconcile" {
		return reconcile(ctx, manager, r)
	}
	deleted, err := prune(ctx, manager, r)
	if err != nil || r.Kustomization.Spec.DeletionPolicy != "WaitForTermination" {
		return err
	}
	return manager.WaitForSetTermination(deleted, waiting)
}

func newManager(r request) (*ssa.ResourceManager, error) {
	config, err := clientcmd.BuildConfigFromFlags("", r.Kubeconfig)
	if err != nil {
		return nil, err
	}
	kube, err := client.New(config, client.Options{})
	if err != nil {
		return nil, err
	}
	newReader, err := cel.NewStatusReader(r.Kustomization.Spec.HealthCheckExprs)
	if err != nil {
		return nil, err
	}
	poller := polling.NewStatusPoller(kube, kube.RESTMapper(), polling.Options{
		CustomStatusReaders:  []engine.StatusReader{newReader(kube.RESTMapper())},
		ClusterReaderFactory: engine.ClusterReaderFactoryFunc(clusterreader.NewDirectClusterReader),
	})
	return ssa.NewResourceManager(kube, poller, ssa.Owner{Field: "kustomize-controller", Group: group}), nil
}

func reconcile(ctx context.Context, manager *ssa.ResourceManager, r request) error {
	manager.SetOwnerLabels(r.Objects, r.Kustomization.Metadata.Name, r.Kustomization.Metadata.Namespace)
	if err := normalize.UnstructuredList(r.Objects); err != nil {
		return err
	}
	options := ssa.DefaultApplyOptions()
	options.WaitInterval = waiting.Interval
	applied, err := manager.ApplyAllStaged(ctx, r.Objects, options)
	if err != nil {
		return err
	}
	if _, err := prune(ctx, manager, r); err != nil || !r.Kustomization.Spec.Wait || len(r.Objects) == 0 {
		return err
	}
	return manager.WaitForSet(applied.ToObjMetadataSet(), waiting)
}

func prune(ctx context.Context, manager *ssa.ResourceManager, r request) (*ssa.ChangeSet, error) {
	return manager.DeleteAll(ctx, r.Stale, ssa.DeleteOptions{
		PropagationPolicy: metav1.DeletePropagationBackground,
		Inclusions:        manager.GetOwnerLabels(r.Kustomization.Metadata.Name, r.Kustomization.Metadata.Namespace),
		Exclusions:        map[string]string{group + "/prune": "disabled", group + "/reconcile": "disabled"},
	})
}

func printHealth(ctx context.Context, r request) error {
	evaluator, err := cel.NewStatusEvaluator(&r.Kustomization.Spec.HealthCheckExprs[0].HealthCheckExpressions)
	if err != nil {
		return err
	}
	for _, object := range r.Objects {
		if result, err := evaluator.Evaluate(ctx, object); err != nil {
			fmt.Println("Unknown")
		} else {
			fmt.Println(result.Status)
		}
	}
	return nil
}
