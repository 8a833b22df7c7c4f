package main

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/argoproj/gitops-engine/pkg/sync"
	"github.com/argoproj/gitops-engine/pkg/sync/common"
	"github.com/argoproj/gitops-engine/pkg/utils/kube"
	"github.com/argoproj/gitops-engine/pkg/utils/tracing"
	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/kubectl/pkg/util/openapi"
)

const (
	waveDelay    = 2 * time.Second // Argo CD's default
	pollInterval = 500 * time.Millisecond
)

// sync runs sync operations until one succeeds or the Application's retries are used up. It does not back off.
func (a *application) sync(targets []*unstructured.Unstructured, checks healthChecks) error {
	for _, target := range targets {
		target.SetLabels(labels.Merge(target.GetLabels(), labels.Set{trackingLabel: a.GetName()}))
	}
	kubectl := &kube.KubectlCmd{Log: logr.Discard(), Tracer: tracing.NopTracer{}}
	schemas, _, err := kubectl.LoadOpenAPISchema(a.config)
	if err != nil {
		return err
	}
	retries, _, _ := unstructured.NestedInt64(a.Object, "spec", "syncPolicy", "retry", "limit")
	for ; ; retries-- {
		if err = a.operate(targets, checks, kubectl, schemas); err == nil || retries == 0 {
			return err
		}
		fmt.Println("retrying after:", err)
		time.Sleep(time.Second)
	}
}

// operate builds each step's context from fresh live state. A context that is reused never sees that an object is still being deleted.
func (a *application) operate(targets []*unstructured.Unstructured, checks healthChecks, kubectl kube.Kubectl, schemas openapi.Resources) error {
	options, _, _ := unstructured.NestedStringSlice(a.Object, "spec", "syncPolicy", "syncOptions")
	started, phase, message := metav1.Now(), common.OperationRunning, ""
	var results []common.ResourceSyncResult
	for ; !phase.Completed(); time.Sleep(pollInterval) {
		live, err := a.live(targets...)
		if err != nil {
			return err
		}
		step, cleanUp, err := sync.NewSyncContext("revision", sync.Reconcile(targets, live, "default", a), a.config, a.config, kubectl, "default", schemas,
			sync.WithLogr(logr.Discard()),
			sync.WithInitialState(phase, message, results, started),
			sync.WithPrune(true),
			sync.WithPrunePropagationPolicy(propagation(slices.Contains(options, "PrunePropagationPolicy=background"))),
			sync.WithHealthOverride(checks),
			sync.WithSyncWaveHook(func(_ common.SyncPhase, _ int, final bool) error {
				if !final {
					time.Sleep(waveDelay)
				}
				return nil
			}))
		if err != nil {
			return err
		}
		step.Sync()
		cleanUp()
		previous := message
		if phase, message, results = step.GetState(); message != previous {
			fmt.Println(message)
		}
	}
	if phase.Successful() {
		return nil
	}
	for _, result := range results {
		if result.HookPhase.Failed() {
			message += fmt.Sprintf("; %s: %s", result.ResourceKey.String(), result.Message)
		}
	}
	return errors.New(message)
}
