package rust

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// instance returns a value of the type that n spells.
func (x *extractor) instance(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "", "lifetime", "use_bounds", "removed_trait_bound":
		return 0
	case "primitive_type":
		return x.Builtin(n.Text())
	case "unit_type":
		return x.Builtin("unit")
	case "never_type":
		return x.Nothing()
	case "reference_type", "pointer_type", "higher_ranked_trait_bound":
		return x.instance(n.Field("type"))
	case "dynamic_type", "abstract_type":
		return x.instance(n.Field("trait"))
	case "bounded_type", "trait_bounds":
		return x.bounded(x.bounds(n))
	case "array_type":
		x.expr(n.Field("length"))
		return x.Builtin("Vec", x.instance(n.Field("element")))
	case "tuple_type":
		parts := x.instances(n)
		if len(parts) == 1 && !n.Has(",") {
			return parts[0]
		}
		return x.Tuple(parts...)
	case "function_type":
		var params []facts.Operand
		for _, param := range x.instances(n.Field("parameters")) {
			params = append(params, facts.Operand{Expr: param})
		}
		return x.Func(x.instance(n.Field("return_type")), params...)
	case "parameter", "type_binding":
		x.instances(n.Field("type_arguments"))
		return x.instance(n.Field("type"))
	case "type_identifier", "scoped_type_identifier", "generic_type":
		switch n.Text() {
		case "_":
			return 0
		case "Self":
			return x.selfValue
		}
		return x.Of(facts.OpInstance, x.namedType(n, facts.UseType))
	}
	x.expr(n)
	return 0
}

func (x *extractor) instances(list syntax.Node) []facts.ExprID {
	var values []facts.ExprID
	for n := range list.Named() {
		if n.Kind() != "lifetime" {
			values = append(values, x.instance(n))
		}
	}
	return values
}

// namedType returns the type that a path names, or 0 if n is another sort of type.
func (x *extractor) namedType(n syntax.Node, use facts.Use) facts.ExprID {
	switch n.Kind() {
	case "type_identifier", "scoped_type_identifier", "generic_type", "generic_type_with_turbofish":
		return x.Use(x.path(n, facts.WantType), n.Line(), use)
	}
	x.instance(n)
	return 0
}

// bounds returns an instance of each trait in a list of bounds, except those that add no method of ours.
func (x *extractor) bounds(list syntax.Node) []facts.ExprID {
	var values []facts.ExprID
	for bound := range list.Named() {
		if value := x.instance(bound); value != 0 && !slices.Contains(markerTraits, lastName(bound)) {
			values = append(values, value)
		}
	}
	return values
}

// bounded is a value of which only its bounds are known.
func (x *extractor) bounded(bounds []facts.ExprID) facts.ExprID {
	if len(bounds) == 0 {
		return 0
	}
	return x.Union(bounds...)
}

// generics declares the type parameters of the current item, with the bounds of its where clause.
func (x *extractor) generics(item syntax.Node) {
	list, where := item.Field("type_parameters"), item.ChildOfKind("where_clause")
	if !list.Exists() && !where.Exists() {
		return
	}
	declared := map[string]facts.DeclID{}
	for param := range list.Named() {
		if name := param.Field("name"); name.Exists() && name.Kind() != "lifetime" {
			declared[name.Text()] = x.Declare(build.Decl{Name: nameOf(name), Kind: facts.KindTypeParam, Whole: build.At(param)})
		}
	}
	bounds := map[string][]facts.ExprID{}
	for param := range list.Named() {
		bounds[param.Field("name").Text()] = x.bounds(param.Field("bounds"))
		x.instance(param.Field("default_type"))
		x.instance(param.Field("type"))
		x.expr(param.Field("value"))
	}
	for predicate := range where.Named() {
		left := predicate.Field("left")
		x.instance(left)
		bounds[left.Text()] = append(bounds[left.Text()], x.bounds(predicate.Field("bounds"))...)
	}
	for param := range list.Named() {
		if name := param.Field("name").Text(); declared[name] != 0 {
			x.Decl(declared[name]).Value = x.bounded(bounds[name])
		}
	}
}
