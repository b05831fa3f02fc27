package java

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// class is the type being read. The zero class is the file's top level.
type class struct {
	id          facts.DeclID
	name        string
	annotations platform.Annotations
	// superclass is the simple name of the class that it extends, if any.
	superclass     string
	isInterface    bool
	hasConstructor bool
	// components are a record's.
	components parameters
}

// member reads a child of a file or of a type's body.
func (r *reader) member(n syntax.Node) {
	switch n.Kind() {
	case "package_declaration":
		r.packageDeclaration(n)
	case "import_declaration":
		r.importDeclaration(n)
	case "module_import_declaration":
	case "module_declaration":
		r.moduleDeclaration(n)
	case "field_declaration":
		r.fields(n)
	case "enum_constant":
		r.enumConstant(n)
	case "enum_body_declarations":
		r.members(n)
	default:
		r.walk(n)
	}
}

func (r *reader) members(body syntax.Node) {
	for n := range body.Named() {
		r.member(n)
	}
}

// describe fills in what all declarations share. The signature leaves out the leading annotations.
func (r *reader) describe(n, name syntax.Node, kind facts.Kind, signatureEnd int) build.Decl {
	d := build.Decl{Name: name.Text(), Kind: kind, Whole: build.At(n), NameAt: build.At(name), Doc: build.DocBefore(n)}
	d.Signature = build.Range{Start: n.Start(), End: signatureEnd}
	if r.class.isInterface && r.AtMemberLevel() {
		d.Flags = facts.Exported
	} else if r.AtMemberLevel() && r.lombok == noLombok { // Lombok may give another access.
		d.Access = facts.PackageAccess
	}
	leading := true
	for modifier := range n.ChildOfKind("modifiers").Children() {
		leading = leading && (isAnnotation(modifier) || modifier.IsExtra())
		if next := modifier.Next(); leading && next.Exists() {
			d.Signature.Start = next.Start()
		} else if leading {
			d.Signature.Start = modifier.Parent().Next().Start()
		}
		switch modifier.Kind() {
		case "public":
			d.Flags, d.Access = d.Flags|facts.Exported, facts.OpenAccess
		case "protected":
			d.Flags, d.Access = d.Flags|facts.Exported, facts.HeirOrPackageAccess
		case "private":
			d.Flags, d.Access = d.Flags&^facts.Exported|facts.Private, facts.TypeAccess
		case "static":
			d.Flags |= facts.Static
		case "final":
			d.Flags |= facts.Final
		}
	}
	return d
}

func (r *reader) typeDeclaration(n syntax.Node, kind facts.Kind) {
	name, body := n.Field("name"), n.Field("body")
	c := &class{name: name.Text(), isInterface: kind == facts.KindInterface}
	c.id = r.Declare(r.describe(n, name, kind, build.Before(n, body).End))
	r.Enter(c.id)
	r.typeParameters(n.Field("type_parameters"))
	c.annotations = r.annotations(n.ChildOfKind("modifiers"))
	r.Annotate(c.annotations, nil)
	isAbstract := c.isInterface || n.ChildOfKind("modifiers").Has("abstract")
	if isAbstract {
		r.Decl(c.id).Testing |= facts.Template
	}
	r.Decl(c.id).Contract = facts.TypeContract(!isAbstract && !hasConstantWithBody(body))
	var bases []facts.Operand
	r.PushHeader()
	if superclass := n.Field("superclass").NamedChild(0); superclass.Exists() {
		c.superclass = erased(superclass)
		bases = append(bases, facts.Operand{Expr: r.typeName(superclass, facts.UseInherit)})
	}
	for base := range n.ChildOfKind("super_interfaces").Named() {
		bases = append(bases, facts.Operand{Expr: r.typeName(base, facts.UseInherit), Flags: facts.Promised})
	}
	r.Leave()
	switch n.Kind() {
	case "enum_declaration":
		bases = append(bases, facts.Operand{Expr: r.EnumMembers(c.id)})
	case "record_declaration":
		bases = append(bases, facts.Operand{Expr: r.Standard("Record")})
	case "annotation_type_declaration":
		bases = append(bases, facts.Operand{Expr: r.Standard("Annotation")})
	}
	r.Decl(c.id).Bases = r.List(bases...)
	r.walk(n.Field("permits"))

	outer := r.class
	r.class = c
	if n.Kind() == "record_declaration" {
		r.recordComponents(n.Field("parameters"), body)
	}
	r.members(body)
	r.lombokClass(c, n)
	if !c.hasConstructor {
		r.implicitSuperCall(name.Line())
	}
	r.class = outer
	r.Leave()
}

// hasConstantWithBody reports whether an enumeration may leave methods to its constants.
func hasConstantWithBody(body syntax.Node) bool {
	for n := range body.Named() {
		if n.Kind() == "enum_constant" && n.Field("body").Exists() {
			return true
		}
	}
	return false
}

// recordComponents declares a record's fields, and the accessors and constructor that its body does not spell out.
func (r *reader) recordComponents(list, body syntax.Node) {
	c := r.class
	c.components = r.parameters(list)
	written := map[string]bool{}
	for n := range body.Named() {
		if n.Kind() == "method_declaration" && n.Field("parameters").NamedCount() == 0 {
			written[n.Field("name").Text()] = true
		}
		if n.Kind() == "compact_constructor_declaration" ||
			n.Kind() == "constructor_declaration" && strings.Join(erasedTypes(n.Field("parameters")), ",") == strings.Join(c.components.types, ",") {
			written[platform.Constructor] = true
		}
	}
	for i, name := range c.components.names {
		value := c.components.values[i]
		r.Generated(c.id, name.Text(), facts.KindField, facts.Private, value)
		if at := build.At(name); !written[name.Text()] {
			const flags = facts.Getter | facts.Exported | facts.Typed
			accessor := r.Decl(r.Declare(build.Decl{Name: name.Text(), Kind: facts.KindField, Flags: flags, Whole: at, NameAt: at, Signature: at}))
			r.MarkComponent(accessor)
			// As a method reference it may take the record.
			accessor.Value = r.Func(value, facts.Operand{Flags: facts.HasDefault})
		}
	}
	if at := build.At(list); !written[platform.Constructor] {
		flags := r.Decl(c.id).Flags & facts.Exported
		canonical := r.Decl(r.Declare(build.Decl{Name: c.name, Kind: facts.KindConstructor, Flags: flags, Whole: at, Signature: at}))
		canonical.Params, canonical.Overload = r.List(c.components.operands...), r.Overload(c.components.types)
	}
}

// anonymousClass declares the body of `new Base() {...}` or of an enum constant, and returns its instance.
func (r *reader) anonymousClass(body syntax.Node, base facts.ExprID) facts.ExprID {
	id := r.Declare(build.Decl{Kind: facts.KindClass, Contract: facts.TypeContract(true), Whole: build.At(body)})
	r.Decl(id).Bases = r.Exprs(base)
	outer := r.class
	r.class = &class{id: id}
	r.Enter(id)
	r.members(body)
	r.Leave()
	r.class = outer
	return r.Instance(id)
}

func (r *reader) enumConstant(n syntax.Node) {
	name := n.Field("name")
	d := r.describe(n, name, facts.KindConstant, name.End())
	d.Flags, d.Access = d.Flags|facts.Static|facts.Exported|facts.Typed, facts.OpenAccess
	id := r.Declare(d)
	r.Decl(id).Value = r.Instance(r.class.id)
	r.Enter(id)
	r.Annotate(r.annotations(n.ChildOfKind("modifiers")), nil)
	r.call(r.ownConstructor(), platform.Call{Line: name.Line()}, n.Field("arguments"))
	if body := n.Field("body"); body.Exists() {
		r.anonymousClass(body, r.Ref(r.class.id))
	}
	r.Leave()
}

func (r *reader) fields(n syntax.Node) {
	first := true
	for declarator := range n.Fields("declarator") {
		name := declarator.Field("name")
		d := r.describe(n, name, facts.KindField, name.End())
		if !first {
			d.Whole, d.Signature = build.At(declarator), build.At(name)
		}
		if r.class.isInterface {
			d.Flags |= facts.Static | facts.Final
		}
		switch {
		case d.Flags.Has(facts.Static) && d.Flags.Has(facts.Final):
			d.Kind = facts.KindConstant
		case r.class.id == 0:
			d.Kind = facts.KindVariable
		}
		d.Flags |= facts.Typed | facts.Final | r.fileLocal()
		id := r.Declare(d)
		r.Enter(id)
		annotations := r.annotations(n.ChildOfKind("modifiers"))
		r.Annotate(annotations, nil)
		r.Decl(id).Value = r.declared(n.Field("type"), declarator.Field("dimensions"))
		if initial := declarator.Field("value"); initial.Exists() {
			r.Give(id, r.expecting(initial, r.Decl(id).Value))
		}
		r.Leave()
		r.lombokAccessors(id, annotations)
		first = false
	}
}

// fileLocal is the flag of a method or field in a compact source file, which no other file can name.
func (r *reader) fileLocal() facts.Flags {
	if r.class.id == 0 {
		return facts.FileLocal
	}
	return 0
}
