package rust

import (
	"slices"
	"strconv"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// membership is what the items of an impl or trait take from it.
type membership struct {
	owner facts.DeclID
	flags facts.Flags
	// trait tells apart the same-named methods that a type has for several traits.
	trait string
}

// items reads the contents of a file, module, trait or impl.
func (x *extractor) items(list syntax.Node) {
	for n := range list.Named() {
		if read := x.itemReader(n); read != nil {
			read()
		} else {
			x.expr(n)
		}
	}
}

// itemReader declares an item and returns the function that reads its inside, or nil if n is no item.
// The two are apart because the items of a block are in scope before they are written.
func (x *extractor) itemReader(n syntax.Node) func() {
	var kind facts.Kind
	var read func(syntax.Node)
	switch n.Kind() {
	case "function_item", "function_signature_item":
		kind, read = facts.KindFunction, x.function
	case "struct_item", "union_item":
		kind, read = facts.KindClass, x.record
	case "enum_item":
		kind, read = facts.KindEnum, x.enum
	case "trait_item":
		kind, read = facts.KindInterface, x.trait
	case "type_item", "associated_type":
		kind, read = facts.KindType, x.typeAlias
	case "const_item":
		kind, read = facts.KindConstant, x.variable
	case "static_item":
		kind, read = facts.KindVariable, x.variable
	case "mod_item":
		if !n.Field("body").Exists() {
			x.fileModule(n)
			return func() {}
		}
		kind, read = facts.KindModule, x.inlineModule
	case "macro_definition":
		return func() { x.macroDefinition(n) }
	case "impl_item":
		return func() { x.impl(n) }
	case "foreign_mod_item":
		x.items(n.Field("body"))
		return func() {}
	case "use_declaration", "extern_crate_declaration":
		x.useDeclaration(n)
		return func() {}
	case "attribute_item":
		return func() {}
	case "inner_attribute_item":
		return func() { x.innerAttribute(n.NamedChild(0)) }
	default:
		return nil
	}
	p := prefaceOf(n)
	id := x.Declare(x.describe(n, kind, p))
	return func() { x.inside(id, p, func() { read(n) }) }
}

func (x *extractor) inside(id facts.DeclID, p preface, read func()) {
	x.Enter(id)
	x.attributes(p)
	read()
	x.Leave()
}

func (x *extractor) innerAttribute(attribute syntax.Node) {
	if attributeName(attribute) == "cfg" && requiresTest(attribute.Field("arguments")) {
		x.Decl(x.Current()).Flags |= facts.TestCode
	}
}

func (x *extractor) describe(n syntax.Node, kind facts.Kind, p preface) build.Decl {
	name := n.Field("name")
	d := build.Decl{
		Name: nameOf(name), Kind: kind, Flags: p.testFlags() | visibility(n), Doc: p.doc,
		Whole: build.Range{Start: p.start, End: n.End()}, NameAt: build.At(name), Signature: build.Before(n, n.Field("body")),
	}
	if kind >= facts.KindVariable {
		d.Signature = build.Before(n, n.ChildOfKind("="))
	}
	if x.inExample {
		d.Flags |= facts.Hidden
	}
	if d.Name == "_" {
		d.Name = ""
	}
	if x.member.owner != 0 && x.member.owner == x.Current() {
		d.Flags |= x.member.flags
		if kind == facts.KindFunction {
			d.Kind = facts.KindMethod
		}
	}
	return d
}

func visibility(n syntax.Node) facts.Flags {
	if n.ChildOfKind("visibility_modifier").Text() == "pub" {
		return facts.Exported
	}
	return 0
}

func (x *extractor) function(n syntax.Node) {
	d := x.Decl(x.Current())
	x.generics(n)
	var params []facts.Operand
	takesSelf := false
	for param := range n.Field("parameters").Named() {
		pattern := param.Field("pattern")
		switch {
		case param.Kind() == "attribute_item":
			x.attribute(param.NamedChild(0))
		case param.Kind() == "self_parameter" || pattern.Kind() == "self":
			takesSelf = true
			x.instance(param.Field("type"))
		case param.Kind() == "variadic_parameter":
			params = append(params, facts.Operand{Flags: facts.Spread})
		case param.Kind() == "parameter":
			value := x.instance(param.Field("type"))
			if d.Flags.Has(facts.Test) && pattern.Kind() == "identifier" {
				end := x.Excuse(facts.Probing)
				x.Call(x.Global(nameOf(pattern), facts.WantFunction), pattern.Line()) // rstest calls the fixture of that name.
				end()
			}
			x.bind(pattern, value)
			params = append(params, facts.Operand{Expr: value, Name: x.Intern(nameOf(pattern))})
		default:
			params = append(params, facts.Operand{Expr: x.instance(param)})
		}
	}
	d.Params, d.Value = x.List(params...), x.Builtin("unit")
	if result := n.Field("return_type"); result.Exists() {
		d.Value = x.instance(result)
	}
	if n.ChildOfKind("function_modifiers").Has("async") {
		d.Value = x.Builtin("Future", d.Value)
	}
	if d.Kind == facts.KindMethod {
		d.Overload = x.Intern(x.member.trait)
		if !takesSelf && x.member.trait == "" && x.Decl(x.member.owner).Kind != facts.KindInterface {
			d.Flags |= facts.Static
		}
	}
	if !n.Field("body").Exists() {
		d.Flags |= facts.Abstract
		// A condition or a bound may spare an implementation the method.
		isConditional := prefaceOf(n).has("cfg") || n.ChildOfKind("where_clause").Exists()
		if owner := x.Decl(d.Parent); owner.Contract.Has(facts.Enforced) && owner.Kind == facts.KindInterface && !isConditional {
			d.Contract = facts.Required
		}
	}
	if d.Parent == 0 && d.Kind == facts.KindFunction && nameOf(n.Field("name")) == "main" {
		d.Flags |= facts.Test // In a test file it takes the place of the harness.
		x.Entry(facts.EntryMain, "", "main", 0, int(d.Line))
	}
	x.Give(x.Current(), x.expr(n.Field("body")))
}

// record reads a struct, a union or a variant with named fields.
func (x *extractor) record(n syntax.Node) {
	defer x.withSelf(x.Ref(x.Current()), membership{})()
	x.generics(n)
	body := n.Field("body")
	if body.Kind() == "ordered_field_declaration_list" {
		for i, value := range x.positionalFields(body) {
			id := x.Declare(build.Decl{Name: strconv.Itoa(i), Kind: facts.KindField, Flags: facts.Hidden | facts.Typed})
			x.Decl(id).Value = value.Expr
		}
		return
	}
	for field := range body.Named() {
		if field.Kind() == "field_declaration" {
			p := prefaceOf(field)
			x.inside(x.Declare(x.describe(field, facts.KindField, p)), p, func() {
				// A getter of the same name keeps the plain id.
				x.Decl(x.Current()).Overload = x.Intern("#field")
				x.variable(field)
			})
		}
	}
}

func (x *extractor) positionalFields(list syntax.Node) []facts.Operand {
	var fields []facts.Operand
	for n := range list.Named() {
		if n.FieldName() == "type" {
			fields = append(fields, facts.Operand{Expr: x.instance(n)})
		} else if n.Kind() == "attribute_item" {
			x.attribute(n.NamedChild(0))
		}
	}
	return fields
}

func (x *extractor) enum(n syntax.Node) {
	enum := x.Current()
	defer x.withSelf(x.Ref(enum), membership{owner: enum, flags: visibility(n) | facts.Static})()
	x.generics(n)
	for variant := range n.Field("body").Named() {
		if variant.Kind() != "enum_variant" {
			continue
		}
		p, body := prefaceOf(variant), variant.Field("body")
		if body.Kind() == "field_declaration_list" {
			x.inside(x.Declare(x.describe(variant, facts.KindClass, p)), p, func() { x.record(variant) })
			continue
		}
		x.inside(x.Declare(x.describe(variant, facts.KindConstant, p)), p, func() {
			value := x.Of(facts.OpInstance, x.Ref(enum))
			if body.Exists() {
				value = x.Func(value, x.positionalFields(body)...)
			}
			x.Decl(x.Current()).Value = value
			x.expr(variant.Field("value"))
		})
	}
}

func (x *extractor) trait(n syntax.Node) {
	trait := x.Current()
	defer x.withSelf(x.Ref(trait), membership{owner: trait, flags: visibility(n)})()
	x.generics(n)
	var bases []facts.ExprID
	for bound := range n.Field("bounds").Named() {
		if base := x.namedType(bound, facts.UseInherit); base != 0 {
			bases = append(bases, base)
		}
	}
	if !slices.ContainsFunc(prefaceOf(n).attributes, generates) {
		x.Decl(trait).Contract = facts.Enforced
	}
	x.Decl(trait).Bases = x.Exprs(bases...)
	x.items(n.Field("body"))
}

// impl reads an impl block as a hidden class that lends its members and its trait to the type.
func (x *extractor) impl(n syntax.Node) {
	p, target, trait := prefaceOf(n), n.Field("type"), n.Field("trait")
	id := x.DeclareIn(x.Current(), build.Decl{Kind: facts.KindClass, Flags: p.testFlags(), Whole: build.Range{Start: p.start, End: n.End()}})
	x.inside(id, p, func() {
		d := x.Decl(id)
		x.generics(n)
		value := x.instance(target)
		d.Receiver, d.Qualifier = x.Of(facts.OpTypeOf, value), x.Intern(lastName(target))
		member := membership{owner: id}
		if trait.Exists() {
			d.Bases = x.Exprs(x.namedType(trait, facts.UseInherit))
			if !slices.ContainsFunc(p.attributes, generates) && !n.Has("!") && !x.inExample && !x.isWrapped(n) {
				d.Contract = facts.Concrete
			}
			member.flags, member.trait = facts.Overrides|facts.Exported, "("+lang.WithoutSpaces(trait.Text())+")"
		}
		if lastName(trait) == "Display" {
			x.DeclareIn(id, build.Decl{Name: "to_string", Kind: facts.KindMethod, Flags: facts.Hidden | facts.Wrapped})
		}
		defer x.withSelf(d.Receiver, member)()
		x.selfValue = value
		x.items(n.Field("body"))
	})
}

// withSelf gives Self a meaning, until the returned function is called.
func (x *extractor) withSelf(selfType facts.ExprID, member membership) (restore func()) {
	outerType, outerValue, outerMember := x.selfType, x.selfValue, x.member
	x.selfType, x.selfValue, x.member = selfType, x.Of(facts.OpSelf, selfType), member
	return func() { x.selfType, x.selfValue, x.member = outerType, outerValue, outerMember }
}

func (x *extractor) typeAlias(n syntax.Node) {
	d := x.Decl(x.Current())
	x.generics(n)
	d.Flags |= facts.Transparent
	d.Overload = x.Intern(x.member.trait)
	if n.Field("type").Exists() {
		d.Value = x.instance(n.Field("type"))
	} else {
		d.Value = x.bounded(x.bounds(n.Field("bounds")))
	}
}

func (x *extractor) variable(n syntax.Node) {
	d := x.Decl(x.Current())
	d.Flags |= facts.Typed
	d.Value = x.instance(n.Field("type"))
	x.Give(x.Current(), x.expr(n.Field("value")))
}
