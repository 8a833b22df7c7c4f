package main

import (
	"fmt"
	"path"

	"github.com/argoproj/gitops-engine/pkg/health"
	lua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// healthChecks holds scripts by `group/kind` pattern, and runs them on the Lua interpreter that Argo CD uses.
type healthChecks map[string]struct {
	Script string `json:"health.lua"`
}

func readHealthChecks(text string) (checks healthChecks, err error) {
	err = yaml.Unmarshal([]byte(text), &checks)
	return checks, err
}

func (checks healthChecks) GetResourceHealth(object *unstructured.Unstructured) (*health.HealthStatus, error) {
	for pattern, check := range checks {
		if matches, _ := path.Match(pattern, object.GroupVersionKind().Group+"/"+object.GetKind()); !matches {
			continue
		}
		state := lua.NewState()
		defer state.Close()
		state.SetGlobal("obj", toLua(state, object.Object))
		if err := state.DoString(check.Script); err != nil {
			return nil, err
		}
		result := state.ToTable(-1)
		return &health.HealthStatus{
			Status:  health.HealthStatusCode(lua.LVAsString(result.RawGetString("status"))),
			Message: lua.LVAsString(result.RawGetString("message")),
		}, nil
	}
	return nil, nil
}

func printHealth(checks healthChecks, objects []*unstructured.Unstructured) error {
	for _, object := range objects {
		status, err := health.GetResourceHealth(object, checks)
		if err != nil {
			return err
		}
		if status == nil {
			status = &health.HealthStatus{Status: "Unchecked"}
		}
		fmt.Println(status.Status)
	}
	return nil
}

func toLua(state *lua.LState, value any) lua.LValue {
	switch typed := value.(type) {
	case string:
		return lua.LString(typed)
	case bool:
		return lua.LBool(typed)
	case int64:
		return lua.LNumber(typed)
	case float64:
		return lua.LNumber(typed)
	case []any:
		table := state.NewTable()
		for _, member := range typed {
			table.Append(toLua(state, member))
		}
		return table
	case map[string]any:
		table := state.NewTable()
		for key, member := range typed {
			table.RawSetString(key, toLua(state, member))
		}
		return table
	}
	return lua.LNil
}
