// A composition function that runs an inline template with Go's own text/template and Sprig. It stands in for
// function-go-templating, and has only those of its features that a synthesized Composition uses.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"text/template"

	"github.com/Masterminds/sprig/v3"
	function "github.com/crossplane/function-sdk-go"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/yaml"
)

const (
	nameAnnotation  = "gotemplating.fn.crossplane.io/composition-resource-name"
	readyAnnotation = "gotemplating.fn.crossplane.io/ready"
)

var verdicts = map[string]fnv1.Ready{"True": fnv1.Ready_READY_TRUE, "False": fnv1.Ready_READY_FALSE}

type server struct {
	fnv1.UnimplementedFunctionRunnerServiceServer
}

func (server) RunFunction(_ context.Context, request *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	answer := response.To(request, response.DefaultTTL)
	desired, err := compose(request)
	if err != nil {
		response.Fatal(answer, err)
		return answer, nil
	}
	answer.Desired = desired
	return answer, nil
}

func execute(request *fnv1.RunFunctionRequest) (io.Reader, error) {
	source, _, err := unstructured.NestedString(request.GetInput().AsMap(), "inline", "template")
	if err != nil {
		return nil, err
	}
	parsed, err := template.New("manifests").Funcs(sprig.TxtFuncMap()).Parse(source)
	if err != nil {
		return nil, err
	}
	text, err := protojson.Marshal(request)
	if err != nil {
		return nil, err
	}
	// Kubernetes' decoder keeps whole numbers as int64, as the real function does.
	var dot map[string]any
	if err := json.Unmarshal(text, &dot); err != nil {
		return nil, err
	}
	output := &bytes.Buffer{}
	return output, parsed.Execute(output, dot)
}

func compose(request *fnv1.RunFunctionRequest) (*fnv1.State, error) {
	output, err := execute(request)
	if err != nil {
		return nil, err
	}
	desired := &fnv1.State{Resources: map[string]*fnv1.Resource{}}
	for decoder := yaml.NewYAMLOrJSONDecoder(output, 1024); ; {
		var document map[string]any
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return desired, nil
		} else if err != nil {
			return nil, err
		}
		if document == nil {
			continue
		}
		annotations, _, err := unstructured.NestedStringMap(document, "metadata", "annotations")
		if err != nil {
			return nil, err
		}
		unstructured.RemoveNestedField(document, "metadata", "annotations", nameAnnotation)
		unstructured.RemoveNestedField(document, "metadata", "annotations", readyAnnotation)
		name, isComposed := annotations[nameAnnotation]
		if !isComposed {
			if document["kind"] != request.GetObserved().GetComposite().GetResource().AsMap()["kind"] {
				return nil, fmt.Errorf("a %v lacks the annotation %s", document["kind"], nameAnnotation)
			}
			delete(document, "metadata")
		}
		body, err := structpb.NewStruct(document)
		if err != nil {
			return nil, err
		}
		resource := &fnv1.Resource{Resource: body, Ready: verdicts[annotations[readyAnnotation]]}
		if isComposed {
			desired.Resources[name] = resource
		} else {
			desired.Composite = resource
		}
	}
}

// answerLines answers each line of the input, which is a request in JSON, with a line of output.
func answerLines() error {
	input, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	for line := range bytes.Lines(input) {
		request := &fnv1.RunFunctionRequest{}
		if err := protojson.Unmarshal(line, request); err != nil {
			return err
		}
		answer, _ := server{}.RunFunction(context.Background(), request)
		text, err := protojson.Marshal(answer)
		if err != nil {
			return err
		}
		fmt.Printf("%s\n", text)
	}
	return nil
}

func main() {
	address := flag.String("address", "", "where to serve; without it, requests are read from the standard input")
	certificates := flag.String("tls-certs-dir", "", "the folder with tls.crt, tls.key and ca.crt")
	flag.Parse()
	var err error
	if *address == "" {
		err = answerLines()
	} else {
		err = function.Serve(server{},
			function.Listen("tcp", *address), function.MTLSCertificates(*certificates), function.WithMetricsServer(""))
	}
	if err != nil {
		log.Fatal(err)
	}
}
