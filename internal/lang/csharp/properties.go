package csharp

import (
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// property declares a field if the compiler writes the accessors, and otherwise one method for them all.
func (x *extractor) property(n syntax.Node) {
	accessors, name := n.Field("accessors"), n.Field("name")
	stop, hasCode := accessors, n.Field("value").Kind() == "arrow_expression_clause"
	if hasCode {
		stop = n.Field("value")
	}
	for accessor := range accessors.Named() {
		hasCode = hasCode || accessor.Field("body").Exists()
	}
	d := x.describe(n, name, stop, facts.KindMethod)
	switch d.Flags |= facts.Getter | facts.Setter; {
	case n.Kind() == "indexer_declaration":
		d.Name, d.NameAt, d.Flags = indexerName, build.At(n.ChildOfKind("this")), d.Flags&^(facts.Getter|facts.Setter)
	case !hasCode && d.Flags.Has(facts.Final):
		d.Kind, d.Flags = facts.KindField, d.Flags&^(facts.Getter|facts.Setter)
	}
	if !hasCode && d.Kind == facts.KindMethod {
		d.Flags, d.Contract = d.Flags|facts.Abstract, x.requirement(n)
	}
	id := x.Declare(d)
	x.Enter(id)
	x.attributes(id, n)
	x.explicitInterface(id, n)
	value := x.instance(n.Field("type"), facts.UseType)
	if list := n.Field("parameters"); list.Exists() {
		x.setParameters(id, x.parameters(list, 0), list)
	}
	x.Decl(id).Value = x.Given(value, x.body(n.Field("value"), value))
	x.Local("value", value)
	x.Local("field", value)
	for accessor := range accessors.Named() {
		x.attributes(0, accessor)
		x.body(accessor.Field("body"), value)
	}
	x.Leave()
}

func (x *extractor) fields(n syntax.Node) {
	declaration, first := n.ChildOfKind("variable_declaration"), true
	var value facts.ExprID
	for declarator := range declaration.Named() {
		if declarator.Kind() != "variable_declarator" {
			continue
		}
		d := x.describe(n, declarator.Field("name"), syntax.Node{}, facts.KindField)
		if d.Signature = (build.Range{}); !first {
			d.Whole = build.At(declarator)
		}
		id := x.Declare(d)
		x.Enter(id)
		if x.attributes(id, n); first {
			value, first = x.instance(declaration.Field("type"), facts.UseType), false
		}
		x.Decl(id).Value = x.Given(value, x.expecting(initializerOf(declarator), value))
		x.Leave()
	}
}

func initializerOf(declarator syntax.Node) syntax.Node {
	if !declarator.Has("=") {
		return syntax.Node{}
	}
	if self := declarator.ChildOfKind("this"); self.Exists() {
		return self
	}
	return lastNamed(declarator)
}

func (x *extractor) enumMember(n syntax.Node) {
	d := x.describe(n, n.Field("name"), syntax.Node{}, facts.KindField)
	d.Flags, d.Access, d.Signature = facts.Exported|facts.Static, facts.OpenAccess, build.Range{}
	id := x.Declare(d)
	x.Decl(id).Value = x.Of(facts.OpInstance, x.Ref(x.class.id))
	x.Enter(id)
	x.attributes(id, n)
	x.value(n.Field("value"))
	x.Leave()
}
