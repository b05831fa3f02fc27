package java

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// parameters holds a parameter list by position.
type parameters struct {
	names    []syntax.Node
	operands []facts.Operand
	// values are what the names hold, which for a variadic parameter is an array.
	values []facts.ExprID
	types  []string
}

func erasedTypes(list syntax.Node) []string {
	var types []string
	for n := range list.Named() {
		switch declaredType := n.Field("type"); n.Kind() {
		case "spread_parameter":
			types = append(types, erased(declaredType)+"...")
		case "formal_parameter":
			types = append(types, erased(declaredType)+brackets(n.Field("dimensions")))
		}
	}
	return types
}

func (r *reader) parameters(list syntax.Node) parameters {
	p := parameters{types: erasedTypes(list)}
	for n := range list.Named() {
		if n.Kind() == "receiver_parameter" {
			r.walk(n)
			continue
		}
		r.annotations(n)
		r.annotations(n.ChildOfKind("modifiers"))
		declaredType, name := n.Field("type"), n.Field("name")
		operand := facts.Operand{Name: r.Intern(name.Text())}
		if declaredType.Text() != "var" {
			operand.Expr = r.declared(declaredType, n.Field("dimensions"))
		}
		value := operand.Expr
		if n.Kind() == "spread_parameter" {
			operand.Flags, value = facts.Spread, r.arrayOf(value, declaredType, 1)
		}
		p.names, p.operands, p.values = append(p.names, name), append(p.operands, operand), append(p.values, value)
	}
	return p
}

func (r *reader) method(n syntax.Node, kind facts.Kind) {
	name, body, modifiers := n.Field("name"), n.Field("body"), n.ChildOfKind("modifiers")
	if kind == facts.KindConstructor && name.Text() != r.class.name {
		kind = facts.KindMethod // It does not compile, and its class is left without this constructor.
	}
	d := r.describe(n, name, kind, build.Before(n, body).End)
	var keywords []string
	switch {
	case r.class.id == 0:
		d.Kind, d.Flags = facts.KindFunction, d.Flags|r.fileLocal()
	case r.class.name == "":
		d.Flags |= facts.Escapes
	}
	if modifiers.Has("native") {
		keywords = append(keywords, platform.External)
	} else if !body.Exists() {
		d.Flags, d.Contract = d.Flags|facts.Abstract, facts.Required
	}
	if strings.Contains(r.class.superclass, "Test") && modifiers.Has("public") || strings.HasSuffix(r.class.superclass, "TestCase") {
		if platform.IsJUnit3Test(d.Name) && n.Field("parameters").NamedCount() == 0 {
			d.Flags |= r.TestFlags(r.class.superclass)
		}
	}
	id := r.Declare(d)
	r.Enter(id)
	r.typeParameters(n.Field("type_parameters"))
	r.Annotate(append(r.annotations(modifiers), r.annotations(n)...), r.class.annotations, keywords...)

	p := r.class.components
	if n.Kind() != "compact_constructor_declaration" {
		p = r.parameters(n.Field("parameters"))
	}
	for i, name := range p.names {
		r.TypedLocal(name.Text(), p.values[i])
	}
	decl := r.Decl(id)
	decl.Params, decl.Overload = r.List(p.operands...), r.Overload(p.types)
	decl.Value = r.declared(n.Field("type"), n.Field("dimensions"))
	r.Bound(id, p.operands)
	if isMain(d, n.Field("type"), p.types) {
		r.Entry(facts.EntryMain, "", d.Name, 0, name.Line())
	}
	r.walk(n.ChildOfKind("throws"))
	r.value(n.Field("value"))
	if kind == facts.KindConstructor {
		r.class.hasConstructor = true
		if !callsConstructor(body) {
			r.implicitSuperCall(name.Line())
		}
	}
	r.Give(id, r.Union(r.functionBody(body, decl.Value)...))
	r.Leave()
}

func isMain(d build.Decl, result syntax.Node, types []string) bool {
	if d.Name != "main" || result.Kind() != "void_type" || d.Flags.Has(facts.Private) {
		return false
	}
	return len(types) == 0 || len(types) == 1 && (types[0] == "String[]" || types[0] == "String...")
}

// functionBody reads a block and returns the values of its return statements.
func (r *reader) functionBody(body syntax.Node, result facts.ExprID) []facts.ExprID {
	outerResult, outerReturned := r.result, r.returned
	r.result, r.returned = result, nil
	r.walk(body)
	returned := r.returned
	r.result, r.returned = outerResult, outerReturned
	return returned
}

func callsConstructor(body syntax.Node) bool {
	for statement := range body.Named() {
		if statement.Kind() == "expression_statement" && statement.FirstChild().Kind() == "explicit_constructor_invocation" {
			return true
		}
	}
	return false
}

func (r *reader) implicitSuperCall(line int) {
	if r.class.superclass != "" {
		r.Call(r.superConstructor(), line)
	}
}

func (r *reader) superConstructor() facts.ExprID {
	return r.Member(r.Of(facts.OpSuper, r.Ref(r.class.id)), platform.Constructor)
}

func (r *reader) ownConstructor() facts.ExprID {
	return r.Member(r.Ref(r.class.id), platform.Constructor)
}

// lambda reads a lambda that stands where a value of the expected type must.
func (r *reader) lambda(n syntax.Node, expected facts.ExprID) facts.ExprID {
	r.Push()
	defer r.Leave()
	var p parameters
	switch list := n.Field("parameters"); list.Kind() {
	case "formal_parameters":
		p = r.parameters(list)
	case "inferred_parameters":
		for name := range list.Named() {
			p.names = append(p.names, name)
		}
	default:
		p.names = append(p.names, list)
	}
	operands := make([]facts.Operand, len(p.names))
	for i, name := range p.names {
		if i < len(p.values) && p.values[i] != 0 {
			operands[i].Expr = p.values[i]
		} else {
			operands[i].Expr = r.Nth(facts.OpParam, expected, i)
		}
		r.TypedLocal(name.Text(), operands[i].Expr)
	}
	body := n.Field("body")
	if body.Kind() == "block" {
		return r.Func(r.Union(r.functionBody(body, 0)...), operands...)
	}
	return r.Func(r.value(body), operands...)
}
