package clang

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// inner returns the declarator inside another, or nothing if n is the name.
func inner(n syntax.Node) syntax.Node {
	if !strings.HasSuffix(n.Kind(), "declarator") || n.Kind() == "structured_binding_declarator" {
		return syntax.Node{}
	}
	if child := n.Field("declarator"); child.Exists() {
		return child
	}
	for child := range n.Named() {
		if kind := child.Kind(); child.FieldName() == "" && (strings.HasSuffix(kind, "declarator") || strings.HasSuffix(kind, "identifier") ||
			strings.HasSuffix(kind, "_name") || strings.HasPrefix(kind, "template_") || kind == "primitive_type") {
			return child
		}
	}
	return syntax.Node{}
}

// innermost returns the name that a declarator declares and, if that is a function, the node with its parameters.
func innermost(n syntax.Node) (name, function syntax.Node) {
	for ; n.Exists(); n = inner(n) {
		switch kind := n.Kind(); {
		case kind == "function_declarator":
			function = n
		case kind == "pointer_declarator" || kind == "reference_declarator" || kind == "array_declarator":
			function = syntax.Node{}
		case unqualified(n).Kind() == "pointer_type_declarator":
			name, _ = innermost(inner(unqualified(n)))
			return name, syntax.Node{}
		case unqualified(n).Kind() == "operator_cast":
			for function = unqualified(n).Field("declarator"); function.Exists() && !function.Field("parameters").Exists(); {
				function = inner(function)
			}
			return n, function
		case !strings.HasSuffix(kind, "declarator") || kind == "structured_binding_declarator":
			return n, function
		}
	}
	return n, function
}

// declared is what a declarator makes of a type.
type declared struct {
	name  syntax.Node
	value facts.ExprID
	// result and params are those of the innermost function in it.
	result      facts.ExprID
	params      []facts.Operand
	isReference bool
}

func (x *extractor) declarator(n syntax.Node, base facts.ExprID) declared {
	d := declared{value: base}
	for isFunction := false; n.Exists(); n = inner(n) {
		switch kind := strings.TrimPrefix(n.Kind(), "abstract_"); kind {
		case "pointer_declarator", "array_declarator":
			x.expr(n.Field("size"))
			if !isFunction {
				d.value = x.pointerTo(d.value)
			}
			isFunction = false
		case "reference_declarator":
			d.isReference = true
		case "function_declarator":
			d.params, d.result, isFunction = x.parameters(n.Field("parameters")), d.value, true
			if trailing := n.ChildOfKind("trailing_return_type"); trailing.Exists() {
				x.Push()
				x.bindParameters(d.params)
				d.result = x.instance(trailing.NamedChild(0))
				x.Leave()
			}
			d.value = x.Func(d.result, d.params...)
		default:
			if cast := unqualified(n); cast.Kind() == "operator_cast" {
				return x.declarator(cast.Field("declarator"), x.instance(cast.Field("type")))
			}
			if !inner(n).Exists() {
				d.name, _ = innermost(n)
			}
		}
	}
	return d
}
