package main

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

// standIn is a namespaced kind of a real provider, which is served over the folder like our own.
type standIn struct {
	kind    schema.GroupVersionKind
	configs schema.GroupVersion
}

func parseStandIn(text string) (standIn, error) {
	parts := strings.FieldsFunc(text, func(r rune) bool { return r == '/' || r == '=' })
	if len(parts) != 5 {
		return standIn{}, fmt.Errorf("%q is not GROUP/VERSION/KIND=CONFIG_GROUP/VERSION", text)
	}
	return standIn{
		kind:    schema.GroupVersionKind{Group: parts[0], Version: parts[1], Kind: parts[2]},
		configs: schema.GroupVersion{Group: parts[3], Version: parts[4]},
	}, nil
}

// setUpStandIns gives each kind a manager of its own, because a scheme takes a Go type for one kind only.
func setUpStandIns(parent ctrl.Manager, opts options) error {
	served := map[schema.GroupVersion]bool{}
	for _, each := range opts.standIns {
		mgr, err := newManager(parent.GetConfig(), each.configs)
		if err == nil {
			err = setUpResource[Modern[bucket]](mgr, each.kind, opts)
		}
		if err == nil && !served[each.configs] {
			served[each.configs] = true
			err = setUpModernConfigs(mgr, each.configs)
		}
		if err == nil {
			err = parent.Add(manager.RunnableFunc(mgr.Start))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
