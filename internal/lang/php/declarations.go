package php

import (
	"iter"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func describe(n, name syntax.Node, kind facts.Kind) build.Decl {
	d := build.Decl{Name: name.Text(), Kind: kind, Flags: facts.Exported, Whole: build.At(n), NameAt: build.At(name), Doc: build.DocBefore(n)}
	if !kind.HoldsValue() {
		d.Signature = build.Before(n, n.Field("body"))
		d.Signature.Start = max(d.Signature.Start, n.Field("attributes").End())
	}
	if n.ChildOfKind("visibility_modifier").Text() == "private" {
		d.Flags = facts.Private
	}
	if n.Has("static_modifier") {
		d.Flags |= facts.Static
	}
	return d
}

// classDeclaration also reads interfaces, traits, enums and anonymous classes. A named one is global wherever it stands.
func (x *extractor) classDeclaration(n syntax.Node) facts.DeclID {
	d, parent := describe(n, n.Field("name"), facts.KindClass), facts.DeclID(0)
	switch n.Kind() {
	case "interface_declaration":
		d.Kind = facts.KindInterface
	case "enum_declaration":
		d.Kind = facts.KindEnum
	case "anonymous_class":
		d.Flags, parent = facts.Local|facts.Escapes, x.Current()
	}
	if n.Kind() != "trait_declaration" {
		d.Contract = facts.TypeContract(d.Kind != facts.KindInterface && !n.Has("abstract_modifier"))
	}
	if x.isTestCase(n) {
		d.Flags |= facts.TestCode
	}
	id := x.DeclareIn(parent, d)
	if n.Has("abstract_modifier") || n.Kind() == "trait_declaration" {
		x.Decl(id).Testing = facts.Template
	}
	outerClass, outerConstructor := x.class, x.constructorText
	x.constructorText = constructorOf(n.Field("body")).Text()
	x.Enter(id)
	x.class, x.inTrait = id, n.Kind() == "trait_declaration" || x.inTrait && parent != 0
	x.marks(id, n)
	x.Decl(id).Bases = x.bases(n)
	if d.Kind == facts.KindEnum {
		x.enumMembers(n.Field("name"))
	}
	x.children(n.Field("body"))
	x.Leave()
	x.class, x.constructorText = outerClass, outerConstructor
	return id
}

// enumMembers declares what the language gives to an enumeration.
func (x *extractor) enumMembers(name syntax.Node) {
	at := build.Range{Start: name.Start(), End: name.Start()}
	for _, property := range []string{"$name", "$value"} {
		x.DeclareIn(x.class, build.Decl{Name: property, Kind: facts.KindField, Flags: facts.Hidden, Whole: at})
	}
	for _, method := range []string{"cases", "from", "tryFrom"} {
		x.DeclareIn(x.class, build.Decl{Name: method, Kind: facts.KindMethod, Flags: facts.Hidden | facts.Static | facts.Wrapped, Whole: at})
	}
}

// bases puts traits first, as lookup does.
func (x *extractor) bases(class syntax.Node) facts.List {
	var lists []syntax.Node
	for member := range class.Field("body").Named() {
		if member.Kind() == "use_declaration" {
			lists = append(lists, member)
		}
	}
	var bases []facts.Operand
	for _, list := range append(lists, class.ChildOfKind("base_clause"), class.ChildOfKind("class_interface_clause")) {
		var flags facts.OperandFlags
		if list.Kind() == "class_interface_clause" {
			flags = facts.Promised
		}
		for name := range list.Named() {
			if isName(name) {
				bases = append(bases, facts.Operand{Expr: x.classOf(name, facts.UseInherit), Flags: flags})
			}
		}
	}
	return x.List(bases...)
}

// traitAliases reads `use T { old as new; }`.
func (x *extractor) traitAliases(n syntax.Node) {
	for clause := range n.ChildOfKind("use_list").Named() {
		old, alias := clause.NamedChild(0), lastChild(clause)
		from := x.classNamed("parent")
		if old.Kind() == "class_constant_access_expression" {
			from, old = x.classOf(old.NamedChild(0), facts.UseQualifier), old.NamedChild(1)
		}
		method := x.Use(x.MemberAs(from, old.Text(), facts.WantFunction), old.Line(), facts.UseValue)
		if clause.Kind() == "use_as_clause" && alias.Kind() == "name" && alias != old {
			x.Alias(alias.Text(), method, 0, build.At(clause))
		} else if clause.Kind() == "use_as_clause" {
			x.Alias(old.Text(), method, 0, build.At(clause)) // It has another visibility here.
		}
	}
}

func (x *extractor) marks(id facts.DeclID, n syntax.Node) {
	var marks []facts.Operand
	for _, name := range docblockOf(n).annotations() {
		marks = append(marks, facts.Operand{Name: x.Intern(name)})
	}
	for attribute := range attributesOf(n) {
		class := attribute.NamedChild(0).Text()
		call := x.call(x.classNamed(class), attribute.Line(), attribute.Field("parameters"))
		marks = append(marks, facts.Operand{Name: x.Intern(lastName(class)), Expr: call})
	}
	if id != 0 {
		x.Decl(id).Marks = x.List(marks...)
	}
}

var openHooks = lang.WordSet("__call __callStatic __get __set")

func (x *extractor) function(n syntax.Node) {
	d, parent := describe(n, n.Field("name"), facts.KindFunction), facts.DeclID(0)
	if n.Kind() == "method_declaration" {
		d.Kind, d.Access, parent = facts.KindMethod, x.accessOf(n), x.class
		for attribute := range attributesOf(n) {
			if x.resolve(attribute.NamedChild(0).Text()) == "Override" && d.Name != "__toString" { // Every class that has it is Stringable.
				d.Flags |= facts.Overrides
			}
		}
		if openHooks()[d.Name] {
			x.Decl(parent).Flags |= facts.OpenEnded
		}
		if isTestMethod(d.Name, n) || isTestHook(d.Name, n) {
			d.Flags |= facts.Test
		}
	}
	if d.Name == constructorName {
		d.Kind = facts.KindConstructor
	}
	if !n.Field("body").Exists() {
		d.Flags, d.Contract = d.Flags|facts.Abstract, facts.Required
	}
	id := x.DeclareIn(parent, d)
	if d.Flags.Has(facts.Test) {
		x.markTest(id, d.Name, n)
	}
	x.Enter(id)
	defer x.newFrame(id)()
	x.marks(id, n)
	if provider := docblockOf(n).typeOf("@dataProvider", ""); provider != "" && x.class != 0 {
		x.Call(x.MemberAs(x.classNamed("$this"), provider, facts.WantFunction), n.Line(), facts.Operand{Flags: facts.Spread})
	}
	result, params := x.signatureAndBody(n)
	x.Decl(id).Value, x.Decl(id).Params = result, x.List(params...)
	x.Leave()
}

// signatureAndBody reads any function inside its scope.
func (x *extractor) signatureAndBody(n syntax.Node) (result facts.ExprID, params []facts.Operand) {
	doc, outer := docblockOf(n), x.returned
	for p := range n.Field("parameters").Named() {
		params = append(params, x.parameter(p, doc))
	}
	// PHP ignores arguments that are left over.
	params = append(params, facts.Operand{Flags: facts.Spread})
	x.returned = nil
	body := x.value(n.Field("body"))
	if n.Kind() != "arrow_function" {
		body = x.Union(x.returned...)
	}
	returned := x.returned
	x.returned = outer
	if result = x.declared(n.Field("return_type"), doc.typeOf("@return", "")); result == 0 && n.Field("body").Exists() {
		if result = body; !isFluent(n.Field("body"), len(returned)) {
			result = x.Union(body, 0) // An override may return something else.
		}
	}
	return x.Given(result, body), params
}

// isFluent reports whether a body's only return is its last statement, and gives $this.
func isFluent(body syntax.Node, returns int) bool {
	last := lastChild(body)
	return returns == 1 && last.Kind() == "return_statement" && last.NamedChild(0).Text() == "$this"
}

func (x *extractor) parameter(p syntax.Node, doc docblock) facts.Operand {
	name := p.Field("name")
	if name.Kind() == "by_ref" {
		name = name.NamedChild(0)
	}
	value := x.declared(p.Field("type"), doc.typeOf("@param", name.Text()))
	operand := facts.Operand{Expr: value, Name: x.Intern(strings.TrimPrefix(name.Text(), "$"))}
	if x.marks(0, p); p.Field("default_value").Exists() {
		x.value(p.Field("default_value"))
		operand.Flags = facts.HasDefault
	}
	switch p.Kind() {
	case "variadic_parameter":
		operand.Flags, value = facts.Spread, x.Builtin("array", value)
	case "property_promotion_parameter":
		x.hiddenField(name, value, facts.Typed, x.accessOf(p))
		x.value(p.ChildOfKind("property_hook_list"))
	}
	x.Local(x.frame+name.Text(), value)
	return operand
}

func (x *extractor) hiddenField(name syntax.Node, value facts.ExprID, flags facts.Flags, access facts.Access) {
	if x.class != 0 {
		d := build.Decl{Name: "$" + strings.TrimPrefix(name.Text(), "$"), Kind: facts.KindField, Flags: facts.Hidden | flags, Whole: build.At(name)}
		d.Access = access
		x.Decl(x.DeclareIn(x.class, d)).Value = value
	}
}

// isSetByConstructor reports whether an untyped property holds only what its own class assigns to it.
func (x *extractor) isSetByConstructor(d build.Decl, declaration, element syntax.Node) bool {
	if d.Flags != facts.Private || element.Kind() != "property_element" || element.NamedCount() > 1 || declaration.Field("attributes").Exists() || x.inTrait {
		return false
	}
	return strings.Contains(x.constructorText, "$this->"+d.Name[1:]+" = ")
}

func constructorOf(body syntax.Node) syntax.Node {
	for member := range body.Named() {
		if member.Kind() == "method_declaration" && member.Field("name").Text() == constructorName {
			return member
		}
	}
	return syntax.Node{}
}

// values reads a declaration of properties, of constants, or of an enum's case.
func (x *extractor) values(n syntax.Node) {
	kind, elements := facts.KindField, []syntax.Node{}
	if x.class == 0 || x.Current() != x.class {
		kind = facts.KindConstant
	}
	for element := range n.Named() {
		if element.Kind() == "property_element" || element.Kind() == "const_element" {
			elements = append(elements, element)
		}
	}
	if n.Kind() == "enum_case" {
		elements = append(elements, n)
	}
	for i, element := range elements {
		name := element.ChildOfKind("name", "variable_name")
		d := describe(n, name, kind)
		if d.Access = x.accessOf(n); i > 0 {
			d.Whole = build.At(element)
		}
		id := x.Declare(d)
		x.Enter(id)
		x.marks(id, n)
		typ := x.declared(n.Field("type"), docblockOf(n).typeOf("@var", ""))
		if n.Kind() == "enum_case" {
			typ = x.Of(facts.OpInstance, x.Ref(x.class))
		}
		if initial := lastChild(element); initial != name {
			x.Give(id, x.value(initial))
		}
		if x.Decl(id).Value = typ; typ != 0 {
			x.Decl(id).Flags |= facts.Typed
		} else if x.isSetByConstructor(d, n, element) {
			x.Decl(id).Value = x.Nothing()
		}
		x.value(n.ChildOfKind("property_hook_list"))
		x.Leave()
	}
}

func attributesOf(n syntax.Node) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		for group := range n.Field("attributes").Named() {
			for attribute := range group.Named() {
				if !yield(attribute) {
					return
				}
			}
		}
	}
}
