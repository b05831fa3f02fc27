package mcp

import (
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/zeroproof/zeroproof/internal/query/ask"
)

func inputSchema[In any](defaults map[string]int) (*jsonschema.Schema, error) {
	patterns := &jsonschema.Schema{Type: "string"}
	for _, name := range ask.PatternNames() {
		patterns.Enum = append(patterns.Enum, name)
	}
	schema, err := jsonschema.For[In](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[pattern](): patterns,
		reflect.TypeFor[targets](): {Type: "array", Items: &jsonschema.Schema{Type: "string"}, MinItems: new(1)},
	}})
	if err != nil {
		return nil, err
	}
	for name, value := range defaults {
		schema.Properties[name].Default, schema.Properties[name].Minimum = json.RawMessage(strconv.Itoa(value)), new(0.0)
	}
	return schema, nil
}

// outputSchema names only the top-level keys. The whole shape would cost an agent more context than most answers do.
func outputSchema[Out any]() (*jsonschema.Schema, error) {
	t := reflect.TypeFor[Out]()
	if wire, isAnswer := t.MethodByName("Wire"); isAnswer {
		t = wire.Type.Out(0) // An answer.Answer is written in that form.
	}
	schema, err := jsonschema.ForType(t, nil)
	if err != nil {
		return nil, err
	}
	for key, property := range schema.Properties {
		schema.Properties[key] = &jsonschema.Schema{Type: property.Type, Types: property.Types}
	}
	return schema, nil
}
