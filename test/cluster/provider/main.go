// A Crossplane provider for tests: crossplane-runtime's own reconcilers over a folder as the cloud.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"os"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/providerconfig"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

var (
	modernResources = schema.GroupVersion{Group: "store.fake.m.crossplane.io", Version: "v1alpha1"}
	legacyResources = schema.GroupVersion{Group: "store.fake.crossplane.io", Version: "v1alpha1"}
	modernConfigs   = schema.GroupVersion{Group: "fake.m.crossplane.io", Version: "v1alpha1"}
	legacyConfigs   = schema.GroupVersion{Group: "fake.crossplane.io", Version: "v1alpha1"}
)

const usageKind = "ProviderConfigUsage"

type options struct {
	cloud    string
	policies bool
	standIns []standIn
	networks bool
}

func main() {
	flags := flag.NewFlagSet("provider", flag.ExitOnError)
	kubeconfig := flags.String("kubeconfig", "", "the test cluster; no other is ever looked for")
	cloud := flags.String("cloud", "", "the folder that stands for the cloud")
	policies := flags.Bool("enable-management-policies", true, "as in a real provider")
	networks := flags.Bool("networks", false, "serve the AWS provider's VPC and Subnet too, in both generations")
	var standIns []standIn
	flags.Func("stand-in", "a real provider's kind to serve too, as GROUP/VERSION/KIND=CONFIG_GROUP/VERSION", func(text string) error {
		parsed, err := parseStandIn(text)
		standIns = append(standIns, parsed)
		return err
	})
	if err := flags.Parse(os.Args[1:]); err != nil || *kubeconfig == "" || *cloud == "" {
		log.Fatal("usage: provider --kubeconfig FILE --cloud FOLDER")
	}
	if err := run(*kubeconfig, options{cloud: *cloud, policies: *policies, standIns: standIns, networks: *networks}); err != nil {
		log.Fatal(err)
	}
}

func run(kubeconfig string, opts options) error {
	ctrl.SetLogger(logr.FromSlogHandler(slog.NewTextHandler(os.Stderr, nil)))
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return err
	}
	config.QPS = -1

	mgr, err := newManager(config, modernConfigs)
	if err != nil {
		return err
	}
	if opts.networks {
		if err := setUpNetworks(mgr, opts); err != nil {
			return err
		}
	}
	if err := errors.Join(
		setUpModernConfigs(mgr, modernConfigs),
		setUpLegacyConfigs(mgr, legacyConfigs),
		setUpResource[Modern[bucket]](mgr, modernResources.WithKind("Bucket"), opts),
		setUpResource[Modern[queue]](mgr, modernResources.WithKind("Queue"), opts),
		setUpResource[Legacy[bucket]](mgr, legacyResources.WithKind("Bucket"), opts),
		setUpResource[Legacy[queue]](mgr, legacyResources.WithKind("Queue"), opts),
		setUpStandIns(mgr, opts),
	); err != nil {
		return err
	}
	go func() {
		<-mgr.Elected()
		fmt.Println("provider started")
	}()
	return mgr.Start(ctrl.SetupSignalHandler())
}

// newManager makes a manager that knows the namespaced generation's configs in this group.
func newManager(config *rest.Config, configs schema.GroupVersion) (ctrl.Manager, error) {
	scheme := runtime.NewScheme()
	if err := corev1.AddToScheme(scheme); err != nil {
		return nil, err
	}
	register[modernUsage](scheme, configs, usageKind)
	register[namespacedConfig](scheme, configs, "ProviderConfig")
	register[clusterConfig](scheme, configs, "ClusterProviderConfig")
	return ctrl.NewManager(config, ctrl.Options{
		Scheme:  scheme,
		Metrics: metrics.Options{BindAddress: "0"},
		// A deleted Secret must fail the very next connect.
		Client: client.Options{Cache: &client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}}}},
	})
}

func setUpModernConfigs(mgr ctrl.Manager, configs schema.GroupVersion) error {
	return errors.Join(
		setUpConfig[namespacedConfig](mgr, configs.WithKind("ProviderConfig"), &modernUsage{}),
		setUpConfig[clusterConfig](mgr, configs.WithKind("ClusterProviderConfig"), &modernUsage{}),
	)
}

func setUpLegacyConfigs(mgr ctrl.Manager, configs schema.GroupVersion) error {
	register[legacyUsage](mgr.GetScheme(), configs, usageKind)
	register[legacyConfig](mgr.GetScheme(), configs, "ProviderConfig")
	return setUpConfig[legacyConfig](mgr, configs.WithKind("ProviderConfig"), &legacyUsage{})
}

func setUpResource[T any](mgr ctrl.Manager, kind schema.GroupVersionKind, opts options, more ...managed.ReconcilerOption) error {
	register[T](mgr.GetScheme(), kind.GroupVersion(), kind.Kind)
	settings := []managed.ReconcilerOption{
		managed.WithExternalConnector(connector{kube: mgr.GetClient(), cloud: opts.cloud, kind: kind.Kind}),
		managed.WithPollIntervalHook(pollInterval),
		// The folder is never stale, so a new resource needs no time to appear.
		managed.WithCreationGracePeriod(0),
	}
	if opts.policies {
		settings = append(settings, managed.WithManagementPolicies())
	}
	reconciler := managed.NewReconciler(mgr, resource.ManagedKind(kind), append(settings, more...)...)
	return builder(mgr, kind).For(any(new(T)).(client.Object)).WithEventFilter(resource.DesiredStateChanged()).Complete(reconciler)
}

// pollInterval keeps tests from waiting for readiness, and the objects that they leave behind from using the CPU.
func pollInterval(mg resource.Managed, _ time.Duration) time.Duration {
	if mg.GetCondition(xpv2.TypeReady).Status == corev1.ConditionTrue {
		return 10 * time.Second
	}
	return time.Second
}

func setUpConfig[T any](mgr ctrl.Manager, kind schema.GroupVersionKind, usage client.Object) error {
	reconciler := providerconfig.NewReconciler(mgr, resource.ProviderConfigKinds{
		Config:    kind,
		Usage:     kind.GroupVersion().WithKind(usageKind),
		UsageList: kind.GroupVersion().WithKind(usageKind + "List"),
	})
	return builder(mgr, kind).For(any(new(T)).(client.Object)).
		Watches(usage, &resource.EnqueueRequestForProviderConfig{Kind: kind.Kind}).Complete(reconciler)
}

// builder starts a controller that retries much sooner than a real provider's would.
func builder(mgr ctrl.Manager, kind schema.GroupVersionKind) *ctrl.Builder {
	return ctrl.NewControllerManagedBy(mgr).Named(kind.GroupKind().String()).WithOptions(controller.Options{
		MaxConcurrentReconciles: 8,
		RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](100*time.Millisecond, 2*time.Second),
	})
}
