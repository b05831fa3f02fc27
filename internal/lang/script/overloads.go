package script

import (
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// exportedWhole returns a declaration with the `export` or `declare` before it.
func exportedWhole(n syntax.Node) syntax.Node {
	for n.Parent().Kind() == "export_statement" || n.Parent().Kind() == "ambient_declaration" {
		n = n.Parent()
	}
	return n
}

// neighbour returns the declaration next to whole, in the direction of step.
func neighbour(whole syntax.Node, step func(syntax.Node) syntax.Node) syntax.Node {
	n := step(whole)
	for n.Exists() && (n.IsExtra() || !n.IsNamed() || n.Kind() == "decorator") {
		n = step(n)
	}
	if n.Kind() == "export_statement" {
		n = n.Field("declaration")
	}
	if n.Kind() == "ambient_declaration" {
		n = n.NamedChild(0)
	}
	return n
}

func isSignature(n syntax.Node) bool {
	switch n.Kind() {
	case "function_signature", "method_signature":
		return !n.Has("get") && !n.Has("set")
	}
	return false
}

func isOverloadOf(signature, n syntax.Node) bool {
	return isSignature(signature) && n.Field("parameters").Exists() && n.Field("name").Text() == signature.Field("name").Text() &&
		signature.Has("static") == n.Has("static")
}

// overloadsNext reports whether a signature is an overload of the declaration after it, which then reads it.
func overloadsNext(whole syntax.Node) bool {
	next := neighbour(whole, syntax.Node.Next)
	return next.Exists() && isOverloadOf(neighbour(exportedWhole(next), syntax.Node.Prev), next)
}

// isLeftBehind reports whether a signature stands before the body of another function, so that nothing implements it.
func isLeftBehind(signature, whole syntax.Node) bool {
	next := neighbour(whole, syntax.Node.Next)
	for isOverloadOf(signature, next) && isSignature(next) {
		next = neighbour(exportedWhole(next), syntax.Node.Next)
	}
	return signature.Parent().Kind() != "ambient_declaration" && next.Kind() == "function_declaration" && !isOverloadOf(signature, next)
}

// overloadsBefore returns the signatures that overload n, nearest first.
func overloadsBefore(n syntax.Node) (overloads []syntax.Node) {
	if isFunction(n) {
		return nil
	}
	for at := neighbour(exportedWhole(n), syntax.Node.Prev); isOverloadOf(at, n); at = neighbour(exportedWhole(at), syntax.Node.Prev) {
		overloads = append(overloads, at)
	}
	return overloads
}

// mergeOverloads gives one function the results and parameter types of all its signatures.
func (r *reader) mergeOverloads(overloads []syntax.Node, result facts.ExprID, params []facts.Operand, implemented bool) (facts.ExprID, []facts.Operand) {
	var results []facts.ExprID
	if !implemented {
		results = append(results, result)
	}
	types := make([][]facts.ExprID, len(params))
	for _, overload := range overloads {
		r.b.Push()
		own, ownParams := r.functionParts(overload, r.this, 0)
		r.b.Leave()
		results = append(results, own)
		for i, param := range ownParams {
			if i == len(params) {
				params, types = append(params, facts.Operand{Flags: param.Flags | facts.HasDefault}), append(types, nil)
			}
			types[i] = append(types[i], param.Expr)
			params[i].Flags |= param.Flags & facts.HasDefault
		}
		for i := len(ownParams); i < len(params); i++ {
			params[i].Flags |= facts.HasDefault
		}
	}
	for i := range params {
		if params[i].Expr != 0 {
			types[i] = append(types[i], params[i].Expr)
		}
		if len(types[i]) > 0 {
			params[i].Expr = r.b.Union(types[i]...)
		}
	}
	return r.b.Union(results...), params
}
