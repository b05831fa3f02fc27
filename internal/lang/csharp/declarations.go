package csharp

import (
	"bytes"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func hasModifier(n syntax.Node, word string) bool {
	for child := range n.Children() {
		if (child.Kind() == "modifier" || !child.IsNamed()) && child.Text() == word {
			return true
		}
	}
	return false
}

// flagsOf reads modifiers. A member with no access modifier is private, except in an interface.
func (x *extractor) flagsOf(n syntax.Node) facts.Flags {
	var flags facts.Flags
	open, virtual := x.class.isInterface || x.class.id == 0 || n.Has("explicit_interface_specifier"), x.class.isInterface
	if x.class.isInterface {
		flags = facts.Exported
	}
	for modifier := range n.Named() {
		if modifier.Kind() != "modifier" {
			continue
		}
		switch modifier.Text() {
		case "public", "protected":
			flags, open = flags|facts.Exported, true
		case "internal":
			open = true
		case "file":
			flags |= facts.FileLocal
		case "static", "const":
			flags |= facts.Static
		case "override":
			flags, virtual = flags|facts.Overrides, true
		case "virtual", "abstract":
			virtual = true
		}
	}
	if !open {
		flags |= facts.Private
	}
	if !virtual {
		flags |= facts.Final
	}
	return flags
}

// describe fills in what all declarations share. The signature runs from the modifiers up to stop.
func (x *extractor) describe(n, name, stop syntax.Node, kind facts.Kind) build.Decl {
	d := build.Decl{
		Name: identifier(name), Kind: kind, Flags: x.flagsOf(n), Whole: build.At(n), NameAt: build.At(name),
		Signature: build.Before(n, stop), Doc: build.DocBefore(n),
	}
	for child := range n.Children() {
		if child.Kind() != "attribute_list" && !child.IsExtra() {
			d.Signature.Start = min(child.Start(), d.Signature.End)
			break
		}
	}
	return d
}

func identifier(n syntax.Node) string { return strings.TrimPrefix(n.Text(), "@") }

func (x *extractor) typeDeclaration(n syntax.Node) {
	kind := facts.KindClass
	switch n.Kind() {
	case "interface_declaration":
		kind = facts.KindInterface
	case "enum_declaration":
		kind = facts.KindEnum
	}
	body, params := n.Field("body"), n.ChildOfKind("parameter_list")
	d := x.describe(n, n.Field("name"), body, kind)
	if hasModifier(n, "partial") {
		d.Flags |= facts.Partial | facts.OpenEnded // A source generator may add another part.
	}
	if d.Name == "_" {
		x.extensionBlock(n)
		return
	}
	hasTests := declaresTests(body)
	if hasTests {
		d.Flags |= facts.TestCode
	}
	id, outer := x.Declare(d), x.class
	// Bases are looked up outside the type, but may use its type parameters.
	x.EnterOwner(id)
	x.typeParameters(id, n)
	x.Decl(id).Bases = x.bases(n.ChildOfKind("base_list"), kind)
	x.Enter(id)
	x.class = classState{id: id, name: d.Name, isInterface: kind == facts.KindInterface, route: classRoute(n, d.Name), hasTests: hasTests}
	x.attributes(id, n)
	if params.Exists() {
		x.primaryConstructor(n, params)
	}
	x.members(body)
	if n.Kind() == "struct_declaration" || n.Has("struct") {
		x.implicitConstructor(n)
	}
	x.class = outer
	x.Leave()
	x.Leave()
}

// extensionBlock reads `extension(T receiver) { ... }`, which parse has turned into a class.
func (x *extractor) extensionBlock(n syntax.Node) {
	id := x.Declare(build.Decl{Kind: facts.KindClass, Whole: build.At(n)})
	x.Enter(id)
	x.typeParameters(id, n)
	for _, p := range x.parameters(n.ChildOfKind("parameter_list"), 0) {
		x.Decl(id).Receiver = p.Expr
	}
	x.members(n.Field("body"))
	x.Leave()
}

func (x *extractor) bases(list syntax.Node, kind facts.Kind) facts.List {
	var bases []facts.ExprID
	for base := range list.Named() {
		if base.Kind() == "primary_constructor_base_type" {
			base = base.Field("type")
		}
		if base.Kind() != "argument_list" && kind != facts.KindEnum {
			bases = append(bases, x.typeName(base, facts.UseInherit))
		}
	}
	return x.Exprs(bases...)
}

// primaryConstructor declares the constructor, and its parameters as members, which a record makes public.
func (x *extractor) primaryConstructor(class, list syntax.Node) {
	id := x.Declare(build.Decl{
		Name: x.class.name, Kind: facts.KindConstructor, Flags: x.Decl(x.class.id).Flags&facts.Exported | x.testHook(),
		Whole: build.At(list), Signature: build.At(list),
	})
	x.Enter(id)
	params := x.parameters(list, 0)
	x.setParameters(id, params, list)
	bases := class.ChildOfKind("base_list")
	args := bases.ChildOfKind("argument_list")
	if !args.Exists() {
		args = bases.ChildOfKind("primary_constructor_base_type").ChildOfKind("argument_list")
	}
	if bases.Exists() {
		x.callWith(x.Member(x.Of(facts.OpSuper, x.Ref(x.class.id)), constructorName), bases.Line(), args)
	}
	x.Leave()
	for _, p := range params {
		field := x.Declare(build.Decl{Name: x.File.Names[p.Name], Kind: facts.KindField, Flags: facts.Hidden | facts.Typed, Whole: build.At(list)})
		x.Decl(field).Value = p.Expr
	}
}

// implicitConstructor gives a struct the one without parameters, which it keeps beside any others.
func (x *extractor) implicitConstructor(structure syntax.Node) {
	hasOthers := structure.Has("parameter_list")
	for member := range structure.Field("body").Named() {
		if member.Kind() == "constructor_declaration" && !hasModifier(member, "static") {
			if member.Field("parameters").NamedCount() == 0 {
				return
			}
			hasOthers = true
		}
	}
	if hasOthers {
		x.Declare(build.Decl{Name: x.class.name, Kind: facts.KindConstructor, Flags: facts.Hidden | facts.Exported, Whole: build.At(structure.Field("name"))})
	}
}

// testHook marks the constructor and Dispose of a test class, which xUnit uses for set-up and tear-down.
func (x *extractor) testHook() facts.Flags {
	if x.class.hasTests {
		return facts.Test
	}
	return 0
}

func (x *extractor) typeParameters(owner facts.DeclID, n syntax.Node) {
	ids := map[string]facts.DeclID{}
	for param := range n.ChildOfKind("type_parameter_list").Named() {
		name := identifier(param.Field("name"))
		ids[name] = x.DeclareIn(owner, build.Decl{Name: name, Kind: facts.KindTypeParam, Flags: facts.Local, Whole: build.At(param)})
		x.Bind(name, ids[name])
	}
	for clause := range n.Named() {
		if clause.Kind() != "type_parameter_constraints_clause" {
			continue
		}
		var bounds []facts.ExprID
		for constraint := range clause.Named() {
			if typ := constraint.Field("type"); typ.Exists() {
				bounds = append(bounds, x.instance(typ, facts.UseType))
			}
		}
		if id := ids[identifier(clause.NamedChild(0))]; id != 0 && bounds != nil {
			x.Decl(id).Value = x.Union(bounds...)
		}
	}
}

func (x *extractor) delegate(n syntax.Node) {
	id := x.Declare(x.describe(n, n.Field("name"), syntax.Node{}, facts.KindType))
	x.Enter(id)
	x.Push()
	x.typeParameters(id, n)
	x.Decl(id).Value = x.Func(x.instance(n.Field("type"), facts.UseType), x.parameters(n.Field("parameters"), 0)...)
	x.Leave()
	x.Leave()
}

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
		d.Flags |= facts.Abstract
	}
	if isTestMethod(n) {
		d.Flags |= facts.Test
	} else if slices.Contains([]string{"Dispose", "DisposeAsync", "InitializeAsync"}, d.Name) {
		d.Flags |= x.testHook()
	}
	id := x.Declare(d)
	x.function(id, n)
	if x.Decl(id).Flags.Has(facts.Extension) {
		// It can still be called as a static method of its class.
		x.Alias(d.Name, x.Ref(id), 0, d.NameAt)
	}
}

func (x *extractor) declareFunction(n syntax.Node, flags facts.Flags) facts.DeclID {
	d := x.describe(n, n.Field("name"), n.Field("body"), facts.KindFunction)
	d.Flags = flags
	return x.Declare(d)
}

// function reads a method or a local function that has been declared.
func (x *extractor) function(id facts.DeclID, n syntax.Node) {
	x.Enter(id)
	defer x.Leave()
	x.attributes(id, n)
	x.typeParameters(id, n)
	x.instance(n.ChildOfKind("explicit_interface_specifier").NamedChild(0), facts.UseType)
	d, list := x.Decl(id), n.Field("parameters")
	params := x.parameters(list, 0)
	if len(params) > 0 && hasModifier(list.NamedChild(0), "this") {
		d.Receiver, d.Flags, params = params[0].Expr, d.Flags&^facts.Static|facts.Extension, params[1:]
		if d.Receiver == 0 {
			d.Receiver = x.Builtin("object")
		}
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
	x.entryPoints(id, n)
	x.body(n.Field("body"), x.Of(facts.OpUnwrap, d.Value))
}

func (x *extractor) setParameters(id facts.DeclID, params []facts.Operand, list syntax.Node) {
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
			x.value(p.NamedChild(p.NamedCount() - 1))
		}
		// The grammar knows params only on arrays, so parse may have masked it.
		if bytes.HasSuffix(bytes.TrimSpace(x.source[:p.Field("type").Start()]), []byte("params")) {
			flags = facts.Spread
		}
		x.attributes(0, p)
		add(p.Field("name"), p.Field("type"), flags)
	}
	if name := list.Field("name"); name.Exists() {
		add(name, list.Field("type"), facts.Spread)
	}
	return params
}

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
		d.Flags |= facts.Abstract
	}
	id := x.Declare(d)
	x.Enter(id)
	x.attributes(id, n)
	x.instance(n.ChildOfKind("explicit_interface_specifier").NamedChild(0), facts.UseType)
	value := x.instance(n.Field("type"), facts.UseType)
	x.Decl(id).Value = value
	if list := n.Field("parameters"); list.Exists() {
		x.setParameters(id, x.parameters(list, 0), list)
	}
	x.body(n.Field("value"), value)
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
		x.Decl(id).Value = value
		x.expecting(initializerOf(declarator), value)
		x.Leave()
	}
}

func initializerOf(declarator syntax.Node) syntax.Node {
	if !declarator.Has("=") {
		return syntax.Node{}
	}
	return declarator.NamedChild(declarator.NamedCount() - 1)
}

func (x *extractor) enumMember(n syntax.Node) {
	d := x.describe(n, n.Field("name"), syntax.Node{}, facts.KindField)
	d.Flags, d.Signature = facts.Exported|facts.Static, build.Range{}
	id := x.Declare(d)
	x.Decl(id).Value = x.Of(facts.OpInstance, x.Ref(x.class.id))
	x.Enter(id)
	x.attributes(id, n)
	x.value(n.Field("value"))
	x.Leave()
}
