package csharp

import (
	"bytes"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// instance returns a value of the type that n spells.
func (x *extractor) instance(n syntax.Node, use facts.Use) facts.ExprID {
	switch n.Kind() {
	case "", "implicit_type":
		return 0
	case "predefined_type":
		return x.predefined(n.Text())
	case "nullable_type":
		return x.Union(x.instance(n.Field("type"), use), x.Nothing())
	case "pointer_type", "ref_type", "scoped_type":
		return x.instance(n.Field("type"), use)
	case "array_type":
		x.value(n.Field("rank"))
		return x.Builtin(arrayType, x.instance(n.Field("type"), use))
	case "tuple_type":
		var parts []facts.ExprID
		for element := range n.Named() {
			parts = append(parts, x.instance(element.Field("type"), use))
		}
		return x.Tuple(parts...)
	case "generic_name":
		if function, ok := x.delegateType(n); ok {
			return function
		}
	case "identifier":
		if n.Text() == "Action" {
			return x.Func(x.Nothing())
		}
	}
	return x.Of(facts.OpInstance, x.typeName(n, use))
}

func (x *extractor) predefined(name string) facts.ExprID {
	if name == "void" {
		return x.Nothing()
	}
	return x.Builtin(name)
}

// delegateType reads Func, Action and Predicate, whose type arguments are a signature.
func (x *extractor) delegateType(n syntax.Node) (facts.ExprID, bool) {
	name := n.NamedChild(0).Text()
	if name != "Func" && name != "Action" && name != "Predicate" {
		return 0, false
	}
	types, result := x.typeArguments(n, facts.UseType), x.Nothing()
	if last := len(types) - 1; name == "Func" && last >= 0 {
		types, result = types[:last], types[last]
	}
	params := make([]facts.Operand, len(types))
	for i, typ := range types {
		params[i].Expr = typ
	}
	return x.Func(result, params...), true
}

func (x *extractor) typeArguments(generic syntax.Node, use facts.Use) []facts.ExprID {
	var types []facts.ExprID
	for argument := range generic.ChildOfKind("type_argument_list").Named() {
		types = append(types, x.instance(argument, use))
	}
	return types
}

// typeName returns the type that n names, and records the mention.
func (x *extractor) typeName(n syntax.Node, use facts.Use) facts.ExprID {
	typ, line := x.unusedTypeName(n, "")
	return x.Use(typ, line, use)
}

// unusedTypeName leaves the site to its caller. The suffix completes an attribute's name.
func (x *extractor) unusedTypeName(n syntax.Node, suffix string) (typ facts.ExprID, line int) {
	var outer facts.ExprID
	switch n.Kind() {
	case "qualified_name":
		outer, n = x.typeName(n.Field("qualifier"), facts.UseQualifier), n.Field("name")
	case "alias_qualified_name":
		outer, n = x.Space(""), n.Field("name")
	case "identifier", "generic_name":
	case "predefined_type", "nullable_type", "array_type", "tuple_type":
		return x.Of(facts.OpTypeOf, x.instance(n, facts.UseType)), n.Line()
	default:
		return x.children(n), n.Line()
	}
	return x.simpleName(n, facts.UseType, func(name string) facts.ExprID {
		if outer != 0 {
			return x.MemberAs(outer, name+suffix, facts.WantType)
		}
		if x.IsLocal(name) && !x.IsLocalDecl(name) {
			return x.Global(name+suffix, facts.WantType)
		}
		return x.NameAs(name+suffix, facts.WantType)
	}), n.Line()
}

// simpleName looks up an identifier, and applies any type arguments.
func (x *extractor) simpleName(n syntax.Node, argumentUse facts.Use, lookUp func(string) facts.ExprID) facts.ExprID {
	switch {
	case n.Kind() == "generic_name":
	case bytes.HasPrefix(x.source[n.End():], []byte("<")):
		return lookUp(identifier(n)) // The grammar may have taken its type arguments for comparisons.
	default:
		return x.WithArity(lookUp(identifier(n)), 0)
	}
	named, arguments := lookUp(identifier(n.NamedChild(0))), x.typeArguments(n, argumentUse)
	count := 1 // The commas count, since typeof(Pair<,>) names no argument.
	for token := range n.ChildOfKind("type_argument_list").Children() {
		if token.Kind() == "," {
			count++
		}
	}
	return x.Apply(x.WithArity(named, count), arguments...)
}
