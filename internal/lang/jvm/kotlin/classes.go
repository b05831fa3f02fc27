package kotlin

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/kotlin/parser"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
)

// class is the type being read. The zero class is the file's top level.
type class struct {
	id          facts.DeclID
	name        string
	outer       *class
	annotations platform.Annotations
	isInterface bool
	// superclass is the simple name of the base whose constructor it calls.
	superclass string
	// parameters are the primary constructor's that are no properties. Initializers see them.
	parameters []facts.Operand
}

// describe fills in what all declarations share.
func (r *reader) describe(h *parser.Header, kind facts.Kind) build.Decl {
	d := build.Decl{
		Name: h.Name.Text, Kind: kind, Whole: build.Range(h.Span), NameAt: build.Range(h.Name.Span),
		Signature: build.Range(h.Signature), Doc: build.Range(h.Doc),
	}
	switch isTopLevel := r.Current() == 0; {
	case !r.AtMemberLevel():
	case isTopLevel && (r.isScript || h.Is("private")):
		d.Flags = facts.FileLocal | facts.Private
	case h.Is("private"):
		d.Flags, d.Access = facts.Private, facts.TypeAccess
	case h.Is("protected"):
		d.Flags, d.Access = facts.Exported, facts.HeirOrPackageAccess // As Java sees it.
	case !h.Is("internal"):
		d.Flags = facts.Exported
	}
	if h.Is("override") {
		d.Flags |= facts.Overrides
	}
	return d
}

func (r *reader) classDeclaration(n *parser.Class) facts.ExprID {
	kind := facts.KindClass
	switch {
	case n.Is("interface"):
		kind = facts.KindInterface
	case n.Is("enum"):
		kind = facts.KindEnum
	case n.Is("object") && n.Name.Text != "":
		kind = facts.KindObject
	}
	d := r.describe(&n.Header, kind)
	if n.Is("companion") {
		d.Flags |= facts.Companion
	}
	if n.Is("expect") || n.Is("actual") {
		d.Flags |= facts.Partial
	}
	hasBody := func(entry *parser.EnumEntry) bool { return len(entry.Members) > 0 }
	isAbstract := kind == facts.KindInterface || n.Is("abstract") || n.Is("sealed") || slices.ContainsFunc(n.Entries, hasBody)
	if !d.Flags.Has(facts.Partial) && !n.Is(platform.External) {
		d.Contract = facts.TypeContract(!isAbstract)
	}
	c := &class{id: r.Declare(d), name: d.Name, isInterface: kind == facts.KindInterface}
	if d.Name != "" && !r.AtMemberLevel() {
		r.notes.set(d.Name, note{callable: true})
	}
	defer r.leave(r.enterClass(c))
	r.typeParameters(&n.Header)
	c.annotations = r.annotations(n.Annotations)
	r.Annotate(c.annotations, nil)
	if c.isInterface || n.Is("abstract") {
		r.Decl(c.id).Testing |= facts.Template
	}

	primary := r.primaryConstructor(n)
	r.bases(n, primary)
	for _, entry := range n.Entries {
		r.enumEntry(entry)
	}
	r.members(n.Members, primary)
	if kind == facts.KindObject {
		r.Generated(c.id, "INSTANCE", facts.KindField, facts.Static, r.Ref(c.id))
	}
	return r.Instance(c.id)
}

func (r *reader) enterClass(c *class) mark {
	m := r.enter(c.id)
	c.outer, r.class = r.class, c
	r.receivers = append(r.receivers, receiver{label: c.name, value: r.Of(facts.OpSelf, r.Ref(c.id)), isClass: true})
	return m
}

// primaryConstructor declares it, and the properties among its parameters. It returns 0 if there is none.
func (r *reader) primaryConstructor(n *parser.Class) facts.DeclID {
	c, written := r.class, n.Primary
	if written == nil {
		return 0
	}
	d := r.describe(&written.Header, facts.KindConstructor)
	d.Name = c.name
	id := r.Declare(d)
	m := r.enter(id)
	r.Annotate(r.annotations(written.Annotations), c.annotations)
	parameters := r.parameters(id, written)
	r.leave(m)

	var copied []facts.Operand
	for i, p := range written.Parameters {
		value := r.parameterValue(p, parameters[i].Expr)
		if !p.Is("val") && !p.Is("var") {
			c.parameters = append(c.parameters, facts.Operand{Name: parameters[i].Name, Expr: value})
			continue
		}
		// The property takes only its name, so that the parameter's type stays in the constructor's signature.
		d := r.describe(&p.Header, facts.KindField)
		d.Whole, d.Signature, d.Flags = d.NameAt, d.NameAt, d.Flags|facts.Typed
		property := r.Decl(r.Declare(d))
		property.Value = value
		property.Marks = r.marks(p)
		if n.Is("data") || n.Is("value") {
			r.MarkComponent(property)
		}
		if n.Is("data") {
			r.Generated(c.id, componentName(i), facts.KindMethod, 0, value)
			copied = append(copied, facts.Operand{Name: parameters[i].Name, Expr: value, Flags: facts.HasDefault})
		}
	}
	if copied != nil {
		r.Generated(c.id, "copy", facts.KindMethod, 0, r.Of(facts.OpSelf, r.Ref(c.id)), copied...)
	}
	return id
}

// marks gives a property the annotations of its parameter, whose sites are the constructor's.
func (r *reader) marks(p *parser.Variable) facts.List {
	marks := make([]facts.Operand, len(p.Annotations))
	for i, a := range p.Annotations {
		marks[i].Name = r.Intern(lastName(a.Type).Text)
	}
	return r.List(marks...)
}

// initializer opens the scope of code that runs as part of the primary constructor and sees its parameters.
func (r *reader) initializer(owner facts.DeclID) mark {
	m := r.enter(owner)
	for _, p := range r.class.parameters {
		r.local(r.File.File.Name(p.Name), p.Expr, false)
	}
	return m
}

func (r *reader) bases(n *parser.Class, primary facts.DeclID) {
	c := r.class
	var bases []facts.Operand
	isConstructed := func(base parser.Base) bool { return base.Constructed }
	r.PushHeader()
	for _, base := range n.Bases {
		operand := facts.Operand{Expr: r.typeName(base.Type, facts.UseInherit)}
		if base.Delegate != nil {
			operand.Flags = facts.Delegated
		} else if !base.Constructed && slices.ContainsFunc(n.Bases, isConstructed) {
			operand.Flags = facts.Promised
		}
		bases = append(bases, operand)
	}
	r.Leave()
	if n.Is("annotation") {
		bases = append(bases, facts.Operand{Expr: r.Standard("Annotation")})
	}
	if n.Is("enum") {
		bases = append(bases, facts.Operand{Expr: r.EnumMembers(c.id)})
		r.Generated(c.id, "entries", facts.KindField, facts.Static, r.Builtin("List", r.Instance(c.id)))
	}
	r.Decl(c.id).Bases = r.List(bases...)

	defer r.leave(r.initializer(primary))
	for i, base := range n.Bases {
		r.value(base.Delegate)
		if name := lastName(base.Type); base.Constructed {
			c.superclass = name.Text
			if flags := r.TestFlags(name.Text); c.isSpec() && flags.Has(facts.TestCode) {
				r.Decl(c.id).Flags |= flags
				if primary != 0 {
					r.Decl(primary).Flags |= flags
				}
			}
			if primary == 0 && len(base.Arguments) > 0 {
				r.Generated(c.id, c.name, facts.KindConstructor, 0, 0)
			}
			r.call(bases[i].Expr, platform.Call{Line: r.line(name)}, base.Arguments)
		}
	}
}

// isSpec reports whether the class is a Kotest or Spek specification, whose blocks are tests.
func (c *class) isSpec() bool {
	return strings.HasSuffix(c.superclass, "Spec") || c.superclass == "Spek"
}

func (r *reader) members(members []parser.Node, primary facts.DeclID) {
	for _, member := range members {
		if block, ok := member.(*parser.Block); ok {
			m := r.initializer(primary)
			r.statements(block.Statements, 0)
			r.leave(m)
		} else {
			r.value(member)
		}
	}
}

func (r *reader) enumEntry(n *parser.EnumEntry) {
	d := r.describe(&n.Header, facts.KindConstant)
	d.Flags |= facts.Static | facts.Typed
	id, enum := r.Declare(d), r.class.id
	r.Decl(id).Value = r.Instance(enum)
	defer r.leave(r.enter(id))
	r.Annotate(r.annotations(n.Annotations), nil)
	r.call(r.Member(r.Ref(enum), platform.Constructor), platform.Call{Line: r.line(n.Name)}, n.Arguments)
	if len(n.Members) > 0 {
		body := &class{id: r.Declare(build.Decl{Kind: facts.KindClass, Whole: d.Whole})}
		r.Decl(body.id).Bases = r.Exprs(r.Ref(enum))
		defer r.leave(r.enterClass(body))
		r.members(n.Members, 0)
	}
}

func (r *reader) typeAlias(n *parser.TypeAlias) {
	d := r.describe(&n.Header, facts.KindType)
	d.Flags |= facts.Transparent
	id := r.Declare(d)
	defer r.leave(r.enter(id))
	r.typeParameters(&n.Header)
	r.Annotate(r.annotations(n.Annotations), nil)
	r.Decl(id).Value = r.instance(n.Type)
}

// super is super, super<Base> or super@Outer.
func (r *reader) super(n *parser.Self) facts.ExprID {
	if n.Base != nil {
		return r.typeName(n.Base, facts.UseType)
	}
	c := r.class
	for n.Label != "" && c.name != n.Label && c.outer != nil {
		c = c.outer
	}
	return r.Of(facts.OpSuper, r.Ref(c.id))
}

// keywords returns the modifiers that blind spots ask about.
func keywords(h *parser.Header) []string {
	return slices.DeleteFunc([]string{platform.Operator, platform.External}, func(word string) bool { return !h.Is(word) })
}
