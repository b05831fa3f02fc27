package clang

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// typedefName returns the name that `typedef struct { ... } name;` gives a type without one.
func typedefName(specifier syntax.Node) syntax.Node {
	if parent := specifier.Parent(); parent.Kind() == "type_definition" && specifier.Field("body").Exists() && !specifier.Field("name").Exists() {
		return parent.ChildOfKind("type_identifier", "primitive_type")
	}
	return syntax.Node{}
}

// typeSpecifier declares the class or enum that n defines, and returns an instance of it.
func (x *extractor) typeSpecifier(n syntax.Node) facts.ExprID {
	name, whole := n.Field("name"), n
	hasDeclarator := n.FieldName() == "type" && n.Parent().Field("declarator").Exists()
	if parent := n.Parent(); n.FieldName() == "type" {
		if !name.Exists() {
			name = typedefName(n)
		}
		if declarator := parent.Field("declarator"); !declarator.Exists() || declarator.Text() == name.Text() || parent.Kind() == "type_definition" {
			whole = parent
		}
	}
	isEnum := n.Kind() == "enum_specifier"
	if !name.Exists() && x.AtMemberLevel() && !hasDeclarator {
		// The members of a nameless union or enum are those of the scope around it.
		if isEnum {
			x.enumerators(n.Field("body"), 0)
		} else {
			x.members(n.Field("body"))
		}
		return 0
	}
	d := x.describe(whole, lastName(name), facts.KindClass)
	d.Signature.End = n.Field("body").Start()
	if whole.Next().Kind() == ";" {
		d.Whole.End = whole.Next().End()
	}
	if isEnum {
		d.Kind = facts.KindEnum
	}
	if x.dialect == cSource && x.Current() == 0 {
		d.Flags &^= facts.Exported
	}
	id := x.declareNamed(d, name)
	if isEnum {
		x.enum(id, n)
	} else {
		x.within(id, n, func(d *facts.Decl) { x.classBody(d, n, name) })
	}
	return x.Of(facts.OpInstance, x.Ref(id))
}

func (x *extractor) classBody(d *facts.Decl, n, name syntax.Node) {
	x.attach(d, name)
	if written := unqualified(name); written.Kind() == "template_type" {
		x.typeArguments(written.Field("arguments"))
		d.Overload = x.Intern("(" + x.written(written.Field("arguments")).inside().text() + ")")
		d.Marks = x.List(facts.Operand{Name: x.Intern(specializationMark)})
	}
	var bases []facts.ExprID
	x.inHead = d.Receiver == 0
	for base := range n.ChildOfKind("base_class_clause").Named() {
		if base.Kind() != "access_specifier" && base.Kind() != "attribute_declaration" {
			// Making the class makes its bases, hence the second site.
			inherited := x.Use(x.path(base, facts.WantType), base.Line(), facts.UseInherit)
			bases = append(bases, x.Use(inherited, base.Line(), facts.UseValue))
		}
	}
	d.Bases, x.inHead = x.Exprs(bases...), false
	x.class, x.derived, x.private = x.Ref(x.Current()), len(bases) > 0, n.Kind() == "class_specifier"
	x.className = strings.TrimPrefix(x.className+"."+x.File.Name(d.Name), ".")
	if n.Kind() == "union_specifier" {
		x.usedWhole("a union", x.Of(facts.OpInstance, x.class), n.Line())
	}
	x.catchUp(n.Field("body").Start()) // A macro in the head, such as one that exports the class, declares no member.
	x.members(n.Field("body"))
}

// enum declares the enumerators as members. Those of an enum without a scope are also names of the scope around it.
func (x *extractor) enum(id facts.DeclID, n syntax.Node) {
	x.instance(n.Field("base"))
	var members []facts.DeclID
	x.within(id, n, func(*facts.Decl) { members = x.enumerators(n.Field("body"), x.Of(facts.OpInstance, x.Ref(id))) })
	if n.Has("class") || n.Has("struct") {
		return
	}
	for _, member := range members {
		name := x.File.Name(x.Decl(member).Name)
		if x.AtMemberLevel() {
			x.Alias(name, x.Ref(member), x.Decl(id).Flags&(facts.FileLocal|facts.Exported), build.At(n))
		} else {
			x.Bind(name, member)
		}
	}
}

func (x *extractor) enumerators(list syntax.Node, value facts.ExprID) []facts.DeclID {
	var members []facts.DeclID
	for n := range list.Named() {
		if n.Kind() != "enumerator" {
			continue
		}
		x.catchUp(n.Start())
		d := x.describe(n, n.Field("name"), facts.KindConstant)
		d.Flags |= facts.Static
		d.Signature = d.NameAt
		id := x.Declare(d)
		x.within(id, n, func(d *facts.Decl) {
			d.Value = value
			x.expr(n.Field("value"))
		})
		members = append(members, id)
	}
	return members
}
