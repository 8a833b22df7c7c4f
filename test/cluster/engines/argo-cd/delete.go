package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/argoproj/gitops-engine/pkg/sync/common"
	"github.com/argoproj/gitops-engine/pkg/sync/resource"
	"github.com/argoproj/gitops-engine/pkg/sync/syncwaves"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// delete stands in for the deletion of an Application, which is private to Argo CD's controller: the highest wave goes
// at once, nothing more while an object is terminating, and a refusal is tried again.
func (a *application) delete() error {
	policy := propagation(slices.Contains(a.GetFinalizers(), "resources-finalizer.argocd.argoproj.io/background"))
	for ; ; time.Sleep(pollInterval) {
		live, err := a.live()
		if err != nil {
			return err
		}
		var remaining []*unstructured.Unstructured
		for _, object := range live {
			if !resource.HasAnnotationOption(object, common.AnnotationSyncOptions, common.SyncOptionDisableDeletion) {
				remaining = append(remaining, object)
			}
		}
		if len(remaining) == 0 {
			return nil
		}
		if slices.ContainsFunc(remaining, func(object *unstructured.Unstructured) bool { return object.GetDeletionTimestamp() != nil }) {
			continue
		}
		highest := syncwaves.Wave(slices.MaxFunc(remaining, func(x, y *unstructured.Unstructured) int { return syncwaves.Wave(x) - syncwaves.Wave(y) }))
		for _, object := range remaining {
			if syncwaves.Wave(object) != highest {
				continue
			}
			client := a.client.Resource(a.kinds[object.GroupVersionKind().GroupKind()].resource).Namespace(object.GetNamespace())
			if err := client.Delete(context.Background(), object.GetName(), metav1.DeleteOptions{PropagationPolicy: policy}); err != nil {
				fmt.Println("retrying after:", err)
			}
		}
	}
}
