package csharp

import (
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
		case "public":
			flags, open = flags|facts.Exported, true
		case "protected":
			flags, open = flags|facts.Exported|facts.Protected, true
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
		case "sealed":
			virtual = virtual && !x.class.isInterface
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
	d.Access = accessOf(n, d.Flags)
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
		d.Access = facts.OpenAccess                // Another part may have the modifier.
		d.Flags |= facts.Partial | facts.OpenEnded // A source generator may add another part.
	}
	if d.Name == "_" {
		x.extensionBlock(n)
		return
	}
	d.Contract = facts.TypeContract(kind == facts.KindClass && !hasModifier(n, "abstract"))
	hasTests := declaresTests(body)
	if hasTests {
		d.Flags |= facts.TestCode
	}
	id, outer := x.Declare(d), x.class
	x.Decl(id).Testing = testingOfType(n)
	// Bases are looked up outside the type, but may use its type parameters.
	x.EnterOwner(id)
	x.typeParameters(id, n)
	x.Decl(id).Bases = x.bases(n.ChildOfKind("base_list"), kind)
	x.Enter(id)
	x.class = classState{id: id, name: d.Name, isInterface: kind == facts.KindInterface, hasTests: hasTests}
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
	var bases []facts.Operand
	for base := range list.Named() {
		if base.Kind() == "primary_constructor_base_type" {
			base = base.Field("type")
		}
		if base.Kind() != "argument_list" && kind != facts.KindEnum {
			bases = append(bases, facts.Operand{Expr: x.typeName(base, facts.UseInherit), Flags: basePromise(len(bases), dotted(base))})
		}
	}
	if kind == facts.KindEnum {
		bases = append(bases, facts.Operand{Expr: x.Of(facts.OpTypeOf, x.Builtin(enumType))})
	}
	return x.List(bases...)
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
