package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// account is a folder of the cloud: a file per resource, calls.log and settings.json. The harness reads the same files.
type account string

type record struct {
	Content string `json:"content"`
	// GoneAt is when a deletion that was asked for ends, in Unix milliseconds.
	GoneAt int64 `json:"goneAt,omitempty"`
}

type settings struct {
	DeleteMillis int64 `json:"deleteMillis"`
	// StallDeletes makes Delete succeed without effect, so a deletion lasts until a test lets it end.
	StallDeletes bool `json:"stallDeletes"`
	// Stalled does the same for only these ids.
	Stalled []string `json:"stalled"`
	// Refusal is the error with which Delete fails, if it is not empty.
	Refusal string `json:"refusal"`
}

var cloudLock sync.Mutex

func (a account) observe(id string) (found *record, err error) {
	err = a.call("observe", id, func(current *record) (*record, error) {
		found = current
		return nil, nil
	})
	return found, err
}

func (a account) create(id, content string) error {
	return a.call("create", id, func(current *record) (*record, error) {
		if current != nil {
			return nil, fmt.Errorf("%s already exists", id)
		}
		return &record{Content: content}, nil
	})
}

func (a account) update(id, content string) error {
	return a.call("update", id, func(current *record) (*record, error) {
		if current == nil {
			return nil, fmt.Errorf("%s does not exist", id)
		}
		return &record{Content: content, GoneAt: current.GoneAt}, nil
	})
}

func (a account) delete(id string) error {
	return a.call("delete", id, func(current *record) (*record, error) {
		var set settings
		if _, err := readJSON(filepath.Join(string(a), "settings.json"), &set); err != nil {
			return nil, err
		}
		if set.Refusal != "" {
			return nil, errors.New(set.Refusal)
		}
		if current == nil || current.GoneAt != 0 || set.StallDeletes || slices.Contains(set.Stalled, id) {
			return nil, nil
		}
		return &record{Content: current.Content, GoneAt: time.Now().UnixMilli() + set.DeleteMillis}, nil
	})
}

// call logs the verb, hands the live record (or nil) to change, and stores the record that it returns, if any.
func (a account) call(verb, id string, change func(*record) (*record, error)) error {
	cloudLock.Lock()
	defer cloudLock.Unlock()
	if err := a.log(verb, id); err != nil {
		return err
	}
	file := filepath.Join(string(a), url.QueryEscape(id)+".resource")
	current := &record{}
	exists, err := readJSON(file, current)
	if err != nil {
		return err
	}
	if !exists || current.GoneAt != 0 && current.GoneAt <= time.Now().UnixMilli() {
		current = nil
	}
	next, err := change(current)
	if next == nil {
		return err
	}
	return writeJSON(file, next)
}

func (a account) log(verb, id string) error {
	if err := os.MkdirAll(string(a), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(string(a), "calls.log"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(file, "%s %s\n", verb, id)
	return errors.Join(err, file.Close())
}

func readJSON(file string, into any) (exists bool, err error) {
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return true, json.Unmarshal(data, into)
}

// writeJSON replaces the file in one step, since the harness may be reading it.
func writeJSON(file string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if err := os.WriteFile(file+".tmp", data, 0o600); err != nil {
		return err
	}
	return os.Rename(file+".tmp", file)
}
