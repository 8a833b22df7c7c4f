package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"k8s.io/apimachinery/pkg/util/yaml"
)

// decodeDocuments reads a template's output with the decoder that the real function uses.
func decodeDocuments(stream []byte) (string, error) {
	decoder := yaml.NewYAMLOrJSONDecoder(bytes.NewReader(stream), 1024)
	var documents []string
	for {
		var document json.RawMessage
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return "[" + strings.Join(documents, ",") + "]", nil
		}
		if err != nil {
			return "", err
		}
		if len(document) > 0 {
			documents = append(documents, string(document))
		}
	}
}
