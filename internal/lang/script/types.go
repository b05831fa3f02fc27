package script

import (
	"strconv"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/words"
)

// typeOf reads a type and returns an instance of it, or 0 if that may be anything.
func (r *reader) typeOf(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "":
		return 0
	case "type_annotation", "parenthesized_type", "readonly_type":
		return r.typeOf(n.NamedChild(0))
	case "predefined_type":
		return r.predefinedType(n.Text())
	case "literal_type":
		return r.literalType(n.NamedChild(0))
	case "type_identifier", "nested_type_identifier":
		return r.b.Of(facts.OpInstance, r.typeName(n, facts.UseType))
	case "generic_type":
		return r.genericType(n)
	case "named_type":
		return r.typeOf(n.Field("type"))
	case "array_type":
		return r.b.Builtin("Array", r.typeOf(n.NamedChild(0)))
	case "tuple_type":
		return r.tupleType(n)
	case "union_type", "intersection_type":
		return r.b.Union(r.typesIn(n)...)
	case "function_type":
		return r.functionType(n)
	case "object_type":
		s := slot{Decl: build.Decl{Whole: build.At(n), Flags: facts.Structural}}
		id := r.declare(s, facts.KindInterface)
		r.typeMembers(id, n)
		return r.b.Of(facts.OpInstance, r.b.Ref(id))
	case "this_type":
		return r.this.self
	case "type_query":
		value := r.mention(n.NamedChild(0), facts.UseType)
		if n.Parent().Kind() == "type_annotation" && words.IsCapitalised(n.NamedChild(0).Text()) {
			return r.b.Union(value, 0) // Any class of the same shape passes for `kind: typeof Clock`.
		}
		return value
	case "member_expression", "call_expression":
		return r.b.Of(facts.OpInstance, r.importedType(n))
	case "lookup_type":
		return r.lookupType(n)
	case "conditional_type":
		r.b.Push()
		defer r.b.Leave()
		r.typeOf(n.Field("left"))
		r.inferred = append(r.inferred, nil)
		r.typeOf(n.Field("right"))
		for _, name := range r.inferred[len(r.inferred)-1] {
			r.b.Local(name, 0)
		}
		r.inferred = r.inferred[:len(r.inferred)-1]
		return r.b.Union(r.typeOf(n.Field("consequence")), r.typeOf(n.Field("alternative")))
	case "infer_type":
		if last := len(r.inferred) - 1; last >= 0 {
			r.inferred[last] = append(r.inferred[last], n.NamedChild(0).Text())
		}
		r.typeOf(n.NamedChild(1))
		return 0
	case "index_type_query", "template_literal_type":
		r.typesIn(n)
		return r.b.Builtin("string")
	case "type_predicate":
		r.typesIn(n)
		return r.b.Builtin("boolean")
	}
	r.typesIn(n)
	return 0
}

func (r *reader) typesIn(n syntax.Node) []facts.ExprID {
	var types []facts.ExprID
	for child := range n.Named() {
		types = append(types, r.typeOf(child))
	}
	return types
}

func (r *reader) predefinedType(name string) facts.ExprID {
	switch name {
	case "any", "unknown", "object", "const":
		return 0
	case "void", "never":
		return r.b.Nothing()
	}
	return r.b.Builtin(name)
}

func (r *reader) literalType(n syntax.Node) facts.ExprID {
	if n.Kind() == "string" {
		return r.b.Builtin("string")
	}
	return r.value(n)
}

// typeName returns the type, not an instance, that a name means.
func (r *reader) typeName(n syntax.Node, use facts.Use) facts.ExprID {
	switch n.Kind() {
	case "nested_type_identifier":
		name := n.Field("name")
		return r.b.Use(r.b.MemberAs(r.mention(n.Field("module"), facts.UseQualifier), name.Text(), facts.WantType), name.Line(), use)
	case "member_expression", "call_expression":
		return r.importedType(n)
	}
	return r.b.Use(r.b.NameAs(n.Text(), facts.WantType), n.Line(), use)
}

// baseType returns the type that an extends or implements clause names.
func (r *reader) baseType(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "type_identifier", "nested_type_identifier":
		return r.typeName(n, facts.UseInherit)
	case "generic_type":
		if name := n.Field("name"); isUtilityType(name.Text()) {
			arguments := n.Field("type_arguments")
			r.typeOf(arguments.NamedChild(1))
			return r.baseType(arguments.NamedChild(0))
		}
		return r.withTypeArguments(r.typeName(n.Field("name"), facts.UseInherit), n.Field("type_arguments"))
	}
	return r.b.Of(facts.OpTypeOf, r.typeOf(n))
}

// isUtilityType names the built-in types that have the members of their first argument, or some of them.
func isUtilityType(name string) bool {
	switch name {
	case "Partial", "Required", "Readonly", "NonNullable", "Pick", "Omit", "Exclude", "Extract", "NoInfer":
		return true
	}
	return false
}

func (r *reader) genericType(n syntax.Node) facts.ExprID {
	name := n.Field("name")
	generic := r.typeName(name, facts.UseType)
	arguments := r.typesIn(n.Field("type_arguments"))
	if len(arguments) > 0 && r.topLevel[name.Text()] == nil {
		switch first := arguments[0]; {
		case isUtilityType(name.Text()):
			return first
		case name.Text() == "Record" && len(arguments) == 2:
			id := r.declare(slot{Decl: build.Decl{Whole: build.At(n), Flags: facts.OpenEnded}}, facts.KindInterface)
			r.b.Decl(r.declare(unspelled(&owner{decl: id}, indexMember, n), facts.KindMethod)).Value = arguments[1]
			return r.b.Of(facts.OpInstance, r.b.Ref(id))
		case name.Text() == "Awaited":
			return r.b.Of(facts.OpUnwrap, first)
		case name.Text() == "ReturnType" || name.Text() == "InstanceType":
			return r.b.Result(first, facts.Operand{Flags: facts.Spread})
		case name.Text() == "Parameters" || name.Text() == "ConstructorParameters":
			return r.b.Builtin("Array", 0)
		}
	}
	return r.b.Of(facts.OpInstance, r.b.Apply(generic, arguments...))
}

func (r *reader) withTypeArguments(x facts.ExprID, arguments syntax.Node) facts.ExprID {
	if !arguments.Exists() {
		return x
	}
	return r.b.Apply(x, r.typesIn(arguments)...)
}

func (r *reader) tupleType(n syntax.Node) facts.ExprID {
	var parts []facts.ExprID
	variadic := false
	for part := range n.Named() {
		if part.Kind() == "rest_type" {
			parts, variadic = append(parts, r.b.Of(facts.OpIter, r.typeOf(part.NamedChild(0)))), true
		} else {
			parts = append(parts, r.typeOf(part))
		}
	}
	if variadic {
		return r.b.Builtin("Array", r.b.Union(parts...))
	}
	return r.b.Tuple(parts...)
}

func (r *reader) functionType(n syntax.Node) facts.ExprID {
	r.b.Push()
	defer r.b.Leave()
	result, params := r.functionParts(n, r.this, 0)
	return r.b.Func(result, params...)
}

func (r *reader) lookupType(n syntax.Node) facts.ExprID {
	object, key := r.typeOf(n.NamedChild(0)), n.NamedChild(1)
	if literal := key.NamedChild(0); key.Kind() == "literal_type" {
		if position, err := strconv.ParseUint(literal.Text(), 10, 16); err == nil {
			return r.b.Nth(facts.OpPart, object, int(position))
		}
		return r.memberOf(object, literal, facts.UseType)
	}
	r.typeOf(key)
	return r.b.Of(facts.OpIndex, object)
}

// importedType reads `import("./module").Type`.
func (r *reader) importedType(n syntax.Node) facts.ExprID {
	if object, name, ok := selection(n); ok {
		return r.memberOf(r.importedType(object), name, facts.UseType)
	}
	return r.mention(n, facts.UseType)
}

func (r *reader) typeParameters(list syntax.Node) {
	for n := range list.Named() {
		id := r.declare(named(n.Field("name"), n), facts.KindTypeParam)
		bound, fallback := r.typeOf(n.Field("constraint")), r.typeOf(n.Field("value"))
		if bound == 0 && fallback != 0 {
			bound = r.b.Union(fallback, 0)
		}
		r.b.Decl(id).Value = bound
	}
}

func (r *reader) interfaceDeclaration(s slot, n syntax.Node) {
	s.Flags, s.Contract = s.Flags|facts.Structural, facts.Enforced
	s.Signature = build.Before(n, n.Field("body"))
	id := r.declare(s, facts.KindInterface)
	r.b.Enter(id)
	r.typeParameters(n.Field("type_parameters"))
	var bases []facts.ExprID
	for base := range n.ChildOfKind("extends_type_clause").Named() {
		bases = append(bases, r.baseType(base))
	}
	r.b.Decl(id).Bases = r.b.Exprs(bases...)
	r.typeMembers(id, n.Field("body"))
	r.b.Leave()
}

// typeAlias declares an alias of an object type as an interface, and any other as what it stands for.
func (r *reader) typeAlias(s slot, n syntax.Node) {
	value := n.Field("value")
	s.Signature = build.Before(n, value)
	kind, flag := facts.KindType, facts.Transparent
	if value.Kind() == "object_type" {
		kind, flag = facts.KindInterface, facts.Structural
	}
	s.Flags, s.Contract = s.Flags|flag, facts.Enforced
	id := r.declare(s, kind)
	r.b.Enter(id)
	r.typeParameters(n.Field("type_parameters"))
	if kind == facts.KindInterface {
		r.typeMembers(id, value)
	} else {
		r.b.Decl(id).Value = r.typeOf(value)
	}
	r.b.Leave()
}

func (r *reader) typeMembers(id facts.DeclID, body syntax.Node) {
	outer, members := r.this, r.instanceOwner(id)
	if r.b.Decl(id).Flags.Has(facts.Hidden) {
		members.flags = facts.Hidden
	} else {
		r.this = members
	}
	for n := range body.Named() {
		r.typeMember(members, n)
	}
	r.this = outer
}

func (r *reader) signatureSlot(o *owner, n syntax.Node) slot {
	s := r.keySlot(o, n.Field("name"), n)
	if s.Contract = requirement(n); n.Has("?") {
		s.Flags |= facts.MayLack
	}
	return s
}

// unspelled is the slot of a member that stands behind an operator.
func unspelled(o *owner, name string, n syntax.Node) slot {
	return slot{owner: o, Decl: build.Decl{Name: name, Flags: facts.Hidden | facts.Abstract | facts.MayLack, Whole: build.At(n), NameAt: build.At(n)}}
}

func (r *reader) typeMember(o *owner, n syntax.Node) {
	switch n.Kind() {
	case "method_signature":
		if !overloadsNext(n) {
			r.method(r.signatureSlot(o, n), n, 0)
		}
	case "property_signature":
		s, annotation := r.signatureSlot(o, n), n.Field("type")
		if function := annotation.NamedChild(0); function.Kind() == "function_type" {
			r.function(s, function, facts.KindMethod, 0)
		} else {
			r.holder(s, facts.KindField, syntax.Node{}, annotation)
		}
	case "call_signature":
		r.function(unspelled(o, callMember, n), n, facts.KindMethod, 0)
	case "index_signature":
		r.b.Decl(o.decl).Flags |= facts.OpenEnded
		id := r.declare(unspelled(o, indexMember, n), facts.KindMethod)
		r.b.Push()
		if mapped := n.ChildOfKind("mapped_type_clause"); mapped.Exists() {
			r.b.Local(mapped.Field("name").Text(), 0)
			r.typeOf(mapped.Field("type"))
			r.typeOf(mapped.Field("alias"))
		}
		r.typeOf(n.Field("index_type"))
		r.b.Decl(id).Value = r.typeOf(n.Field("type"))
		r.b.Leave()
	default:
		r.statement(n)
	}
}
