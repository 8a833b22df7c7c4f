package main

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/argoproj/gitops-engine/pkg/utils/kube"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

const trackingLabel = "app.kubernetes.io/instance"

type servedKind struct {
	resource   schema.GroupVersionResource
	namespaced bool
}

type application struct {
	*unstructured.Unstructured
	config *rest.Config
	client dynamic.Interface
	kinds  map[schema.GroupKind]servedKind
}

func connect(kubeconfig string, manifest *unstructured.Unstructured) (*application, error) {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return nil, err
	}
	config.QPS, config.Burst, config.Timeout = 300, 600, 3*time.Minute
	lists, err := discovery.NewDiscoveryClientForConfigOrDie(config).ServerPreferredResources()
	if err != nil {
		return nil, err
	}
	app := &application{manifest, config, dynamic.NewForConfigOrDie(config), map[schema.GroupKind]servedKind{}}
	for _, list := range lists {
		version, _ := schema.ParseGroupVersion(list.GroupVersion)
		for _, each := range list.APIResources {
			if isTracked(version.Group, each.Kind) {
				app.kinds[version.WithKind(each.Kind).GroupKind()] = servedKind{version.WithResource(each.Name), each.Namespaced}
			}
		}
	}
	return app, nil
}

// Listing every kind at every step would only cost time.
func isTracked(group, kind string) bool {
	builtIn := []string{"Namespace", "Secret", "ConfigMap", "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding"}
	ofCrossplane := strings.HasSuffix(group, ".crossplane.io") || strings.HasSuffix(group, ".upbound.io")
	return slices.Contains(builtIn, kind) || ofCrossplane && !strings.HasSuffix(kind, "ConfigUsage") && !strings.HasSuffix(kind, "Revision")
}

func (a *application) IsNamespaced(kind schema.GroupKind) (bool, error) {
	return a.kinds[kind].namespaced, nil
}

// live reads what Argo CD's cache would hold: the tracked objects that have no owner, and those that are in Git.
func (a *application) live(targets ...*unstructured.Unstructured) (map[kube.ResourceKey]*unstructured.Unstructured, error) {
	inGit := map[kube.ResourceKey]bool{}
	for _, target := range targets {
		inGit[kube.GetResourceKey(target)] = true
	}
	objects := map[kube.ResourceKey]*unstructured.Unstructured{}
	for _, kind := range a.kinds {
		list, err := a.client.Resource(kind.resource).List(context.Background(), metav1.ListOptions{LabelSelector: trackingLabel + "=" + a.GetName()})
		if err != nil {
			return nil, err
		}
		for _, object := range list.Items {
			if key := kube.GetResourceKey(&object); len(object.GetOwnerReferences()) == 0 || inGit[key] {
				objects[key] = &object
			}
		}
	}
	return objects, nil
}

func propagation(background bool) *metav1.DeletionPropagation {
	if background {
		return new(metav1.DeletePropagationBackground)
	}
	return new(metav1.DeletePropagationForeground)
}
