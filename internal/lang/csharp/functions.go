package csharp

import (
	"bytes"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func (x *extractor) method(n syntax.Node) {
	name, body := n.Field("name"), n.Field("body")
	d := x.describe(n, name, body, facts.KindMethod)
	switch n.Kind() {
	case "constructor_declaration":
		d.Kind, d.Flags = facts.KindConstructor, d.Flags|x.testHook()
		if initializer := n.ChildOfKind("constructor_initializer"); initializer.Exists() {
			d.Signature.End = initializer.Start()
		}
		if d.Flags.Has(facts.Static) {
			d.Name, d.Kind, d.Flags = ".cctor", facts.KindMethod, d.Flags|facts.Initializer
		}
	case "destructor_declaration":
		d.Name = "~" + d.Name
	case "operator_declaration":
		d.Name, d.NameAt = "operator "+n.Field("operator").Text(), build.At(n.Field("operator"))
	case "conversion_operator_declaration":
		d.Name, d.NameAt = "operator "+dotted(n.Field("type")), build.At(n.ChildOfKind("operator"))
	}
	if !body.Exists() {
		d.Flags, d.Contract = d.Flags|facts.Abstract, x.requirement(n)
	}
	if isTestMethod(n) {
		d.Flags |= facts.Test
	} else if slices.Contains([]string{"Dispose", "DisposeAsync", "InitializeAsync"}, d.Name) {
		d.Flags |= x.testHook()
	}
	id := x.Declare(d)
	if d.Flags.Has(facts.Test) {
		x.Decl(id).Testing = testingOf(n)
	}
	x.function(id, n)
	if x.Decl(id).Flags.Has(facts.Extension) {
		// It can still be called as a static method of its class.
		x.Alias(d.Name, x.Ref(id), 0, d.NameAt)
	}
}

func (x *extractor) declareFunction(n syntax.Node, flags facts.Flags) facts.DeclID {
	d := x.describe(n, n.Field("name"), n.Field("body"), facts.KindFunction)
	d.Flags, d.Access = flags, facts.OpenAccess
	return x.Declare(d)
}

// function reads a method or a local function that has been declared.
func (x *extractor) function(id facts.DeclID, n syntax.Node) {
	x.Enter(id)
	defer x.Leave()
	x.attributes(id, n)
	x.typeParameters(id, n)
	x.explicitInterface(id, n)
	d, list := x.Decl(id), n.Field("parameters")
	params := x.parameters(list, 0)
	if len(params) > 0 && hasModifier(list.NamedChild(0), "this") {
		d.Receiver, d.Flags, params = params[0].Expr, d.Flags&^facts.Static|facts.Extension, params[1:]
		if d.Receiver == 0 {
			d.Receiver = x.Builtin("object")
		}
	}
	if len(params) == 1 && n.Has("explicit") {
		params[0].Flags |= facts.Explicit
	}
	x.setParameters(id, params, list)
	returns := n.Field("returns")
	if !returns.Exists() {
		returns = n.Field("type")
	}
	d.Value = x.instance(returns, facts.UseType)
	if d.Kind == facts.KindConstructor {
		x.chainedConstructor(n)
	}
	if n.Field("name").Text() == "Main" && x.Decl(id).Flags.Has(facts.Static) {
		x.Entry(facts.EntryMain, "", "main", 0, n.Line())
	}
	x.Give(id, x.body(n.Field("body"), x.Of(facts.OpUnwrap, d.Value)))
}

// explicitInterface reads the IShape of `int IShape.Area()`.
func (x *extractor) explicitInterface(id facts.DeclID, n syntax.Node) {
	if name := n.ChildOfKind("explicit_interface_specifier").NamedChild(0); name.Exists() {
		x.Decl(id).Bases = x.List(facts.Operand{Expr: x.typeName(name, facts.UseType), Flags: facts.Explicit})
	}
}

func (x *extractor) setParameters(id facts.DeclID, params []facts.Operand, list syntax.Node) {
	if x.isConditional(list) {
		x.Decl(id).Flags |= facts.Wrapped
	}
	var types []string
	for p := range list.Named() {
		if p.FieldName() == "type" {
			types = append(types, dotted(p))
		} else if p.Kind() == "parameter" {
			types = append(types, dotted(p.Field("type")))
		}
	}
	x.Decl(id).Params, x.Decl(id).Overload = x.List(params...), x.Intern("("+strings.Join(types, ",")+")")
}

// chainedConstructor records this(...) or base(...), which is base() if neither is written.
func (x *extractor) chainedConstructor(n syntax.Node) {
	initializer, op, line := n.ChildOfKind("constructor_initializer"), facts.OpSuper, n.Field("name").Line()
	switch {
	case initializer.Has("this"):
		op, line = facts.OpSelf, initializer.Line()
	case initializer.Exists():
		line = initializer.Line()
	case x.Decl(x.class.id).Bases.Len == 0 && !x.Decl(x.class.id).Flags.Has(facts.Partial):
		return
	}
	x.callWith(x.Member(x.Of(op, x.Ref(x.class.id)), constructorName), line, initializer.ChildOfKind("argument_list"))
}

// body reads a block or an expression body, and returns what it gives.
func (x *extractor) body(n syntax.Node, result facts.ExprID) facts.ExprID {
	outerResult, outerReturned := x.result, x.returned
	defer func() { x.result, x.returned = outerResult, outerReturned }()
	x.result, x.returned = result, nil
	switch n.Kind() {
	case "block":
		x.value(n)
		return x.Union(x.returned...)
	case "arrow_expression_clause":
		n = n.NamedChild(0)
	}
	return x.expecting(n, result)
}

// parameters declares the parameters as locals. Those of a lambda may take their types from expected.
func (x *extractor) parameters(list syntax.Node, expected facts.ExprID) []facts.Operand {
	var params []facts.Operand
	add := func(name, typ syntax.Node, flags facts.OperandFlags) {
		value := x.Nth(facts.OpParam, expected, len(params))
		if typ.Exists() {
			value = x.instance(typ, facts.UseType)
		}
		x.Local(identifier(name), value)
		if flags.Has(facts.Spread) {
			value = x.Of(facts.OpIter, value)
		}
		params = append(params, facts.Operand{Expr: value, Name: x.Intern(identifier(name)), Flags: flags})
	}
	if list.Kind() == "implicit_parameter" {
		add(list, syntax.Node{}, 0)
	}
	for p := range list.Named() {
		if p.Kind() != "parameter" {
			continue
		}
		var flags facts.OperandFlags
		if p.Has("=") {
			flags = facts.HasDefault
			x.value(lastNamed(p))
		}
		// The grammar knows params only on arrays, so parse may have masked it.
		if bytes.HasSuffix(bytes.TrimSpace(x.source[:p.Field("type").Start()]), []byte("params")) {
			flags = facts.Spread
		}
		if hasModifier(p, "out") || hasModifier(p, "ref") && !hasModifier(p, "readonly") {
			flags |= facts.ByReference
		}
		x.attributes(0, p)
		add(p.Field("name"), p.Field("type"), flags)
	}
	if name := list.Field("name"); name.Exists() {
		add(name, list.Field("type"), facts.Spread)
	}
	return params
}
