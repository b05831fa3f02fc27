package java

import (
	"iter"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func isAnnotation(n syntax.Node) bool { return n.Kind() == "annotation" }

func isPrimitive(n syntax.Node) bool {
	switch n.Kind() {
	case "integral_type", "floating_point_type", "boolean_type", "void_type":
		return true
	}
	return false
}

// lastNamed returns the last named child.
func lastNamed(n syntax.Node) (last syntax.Node) {
	for last = range n.Named() {
	}
	return last
}

// typeName returns the class or interface that n names.
func (r *reader) typeName(n syntax.Node, use facts.Use) facts.ExprID {
	switch n.Kind() {
	case "type_identifier", "identifier":
		return r.Use(r.NameAs(n.Text(), facts.WantType), n.Line(), use)
	case "scoped_type_identifier", "scoped_identifier":
		r.annotations(n)
		outer, name := r.typeName(n.NamedChild(0), facts.UseQualifier), lastNamed(n)
		return r.Use(r.MemberAs(outer, name.Text(), facts.WantType), name.Line(), use)
	case "generic_type":
		return r.applied(r.typeName(n.NamedChild(0), use), n.ChildOfKind("type_arguments"))
	case "annotated_type":
		r.annotations(n)
		return r.typeName(lastNamed(n), use)
	case "array_type":
		return r.Of(facts.OpTypeOf, r.instance(n))
	}
	r.walk(n)
	return 0
}

// applied gives a generic type or method its arguments. The diamond gives none.
func (r *reader) applied(generic facts.ExprID, arguments syntax.Node) facts.ExprID {
	var instances []facts.ExprID
	for argument := range arguments.Named() {
		instances = append(instances, r.instance(argument))
	}
	if instances == nil {
		return generic
	}
	return r.Apply(generic, instances...)
}

// instance returns a value of the type that n names.
func (r *reader) instance(n syntax.Node) facts.ExprID {
	switch kind := n.Kind(); {
	case !n.Exists():
		return 0
	case isPrimitive(n):
		return r.Builtin(n.Text())
	case kind == "array_type":
		return r.declared(n.Field("element"), n.Field("dimensions"))
	case kind == "annotated_type" || kind == "wildcard":
		r.annotations(n)
		if bound := lastNamed(n); !isAnnotation(bound) {
			return r.instance(bound)
		}
		return 0
	}
	return r.Of(facts.OpInstance, r.typeName(n, facts.UseType))
}

// declared is instance for a type that is followed by brackets.
func (r *reader) declared(element, dimensions syntax.Node) facts.ExprID {
	return r.arrayOf(r.instance(element), element, r.rank(dimensions))
}

func (r *reader) rank(dimensions syntax.Node) int {
	r.annotations(dimensions)
	return strings.Count(dimensions.Text(), "[")
}

// arrayOf names an array of primitives by its element, since overloads often differ in nothing else.
func (r *reader) arrayOf(value facts.ExprID, element syntax.Node, rank int) facts.ExprID {
	for i := range rank {
		if i == 0 && isPrimitive(element) {
			value = r.Builtin(element.Text()+"[]", value)
		} else {
			value = r.Builtin("Array", value)
		}
	}
	return value
}

// erased spells a type without its package, arguments and annotations.
func erased(n syntax.Node) string {
	switch n.Kind() {
	case "generic_type":
		return erased(n.NamedChild(0))
	case "scoped_type_identifier", "annotated_type":
		return erased(lastNamed(n))
	case "array_type":
		return erased(n.Field("element")) + brackets(n.Field("dimensions"))
	}
	return n.Text()
}

func brackets(dimensions syntax.Node) string {
	return strings.Repeat("[]", strings.Count(dimensions.Text(), "["))
}

// typeParameters declares all before it reads any bound, since a bound may name a later one.
func (r *reader) typeParameters(list syntax.Node) {
	var ids []facts.DeclID
	for n := range list.Named() {
		ids = append(ids, r.Declare(build.Decl{Name: n.ChildOfKind("type_identifier").Text(), Kind: facts.KindTypeParam, Whole: build.At(n)}))
	}
	for n := range list.Named() {
		r.annotations(n)
		if bounds := n.ChildOfKind("type_bound"); bounds.Exists() {
			r.Decl(ids[0]).Value = r.anyOf(bounds.Named())
		}
		ids = ids[1:]
	}
}

// anyOf is a value that has the members of all the types.
func (r *reader) anyOf(types iter.Seq[syntax.Node]) facts.ExprID {
	var instances []facts.ExprID
	for n := range types {
		instances = append(instances, r.instance(n))
	}
	return r.Union(instances...)
}
