package parser

import (
	"reflect"
	"strings"
)

// outline writes a tree on one line, without its positions and its empty fields: -a is Operation(- a).
func outline(v reflect.Value) string {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			return "*" // Only a star projection is nil in a list.
		}
		return outline(v.Elem())
	case reflect.Slice:
		return "[" + joined(v, ", ") + "]"
	case reflect.Struct:
		parts := fieldsOf(v)
		if len(parts) == 1 && isWrapper[v.Type().Name()] {
			return parts[0]
		}
		return v.Type().Name() + "(" + strings.Join(parts, " ") + ")"
	default:
		return v.String()
	}
}

// isWrapper holds the nodes that are written as their content, if they have only one part.
var isWrapper = map[string]bool{
	"Name": true, "Literal": true, "Self": true, "Argument": true, "Segment": true, "Type": true, "Variable": true, "Base": true,
}

// isLabelled holds the fields that would look like their neighbours.
var isLabelled = map[string]bool{
	"Receiver": true, "Result": true, "Else": true, "Delegate": true, "Default": true, "Guard": true, "Finally": true, "Label": true,
	"TypeParameters": true, "Constraints": true, "Context": true, "Alias": true, "Parts": true,
}

func fieldsOf(v reflect.Value) (parts []string) {
	for i := range v.NumField() {
		switch field, value := v.Type().Field(i), v.Field(i); {
		case value.IsZero() || value.Kind() == reflect.Int || field.Type == reflect.TypeFor[Span]():
		case field.Anonymous:
			parts = append(parts, fieldsOf(value)...)
		case value.Kind() == reflect.Bool:
			parts = append(parts, field.Name)
		case field.Name == "Path":
			parts = append(parts, joined(value, "."))
		case field.Name == "Keywords":
			parts = append(parts, joined(value, " "))
		case isLabelled[field.Name]:
			parts = append(parts, field.Name+"="+outline(value))
		default:
			parts = append(parts, outline(value))
		}
	}
	return parts
}

func joined(list reflect.Value, separator string) string {
	items := make([]string, list.Len())
	for i := range items {
		items[i] = outline(list.Index(i))
	}
	return strings.Join(items, separator)
}
