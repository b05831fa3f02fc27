package parser

func isModifier(word string) bool {
	switch word {
	case "public", "private", "protected", "internal", "override", "abstract", "open", "final", "enum", "sealed",
		"annotation", "data", "inner", "value", "companion", "tailrec", "operator", "infix", "inline", "external",
		"suspend", "const", "lateinit", "vararg", "noinline", "crossinline", "reified", "expect", "actual", "in", "out":
		return true
	}
	return false
}

// followsModifier reports whether a word before t can be a modifier rather than a name.
func followsModifier(t *Token) bool {
	switch t.Text {
	case "@", "class", "interface", "object", "fun", "val", "var", "typealias":
		return true
	}
	return t.kind == identifier
}

// header reads annotations and modifiers.
func (p *parser) header() Header {
	first := p.token()
	h := Header{Span: Span{Start: first.Start}, Signature: Span{Start: first.Start}}
	if first.docEnd != 0 {
		h.Doc = Span{int(first.docStart), int(first.docEnd)}
	}
	for {
		switch t := p.token(); {
		case p.is("@"):
			h.Annotations = append(h.Annotations, p.annotation(false)...)
			if h.Keywords == nil {
				h.Signature.Start = p.token().Start
			}
		case isModifier(t.Text) && followsModifier(p.ahead(1)), p.is("fun") && p.ahead(1).Text == "interface":
			p.keyword(&h)
		case p.is("context") && p.ahead(1).Text == "(" && followsModifier(p.afterBracket(1)):
			p.next()
			h.Context = list(p, "(", ")", p.contextParameter)
		default:
			return h
		}
	}
}

func (p *parser) contextParameter() *Variable {
	if p.ahead(1).Text == ":" {
		return p.variable()
	}
	return &Variable{Type: p.typeReference()}
}

func (p *parser) keyword(h *Header) {
	t := p.next()
	t.namesNothing = true
	h.Keywords = append(h.Keywords, t.Text)
}

// declaration returns nil, having read nothing, if none starts here. Only members have accessors.
func (p *parser) declaration(isMember bool) Node {
	first := p.at
	h := p.header()
	switch {
	case p.is("class"), p.is("interface"), p.is("object") && (p.ahead(1).kind == identifier || h.Is("companion")):
		return p.class(h)
	case p.is("fun"):
		return p.function(h)
	case p.is("val"), p.is("var"):
		return p.property(h, isMember)
	case p.accept("typealias"):
		h.Name, h.TypeParameters = p.name(), p.typeParameters()
		p.expect("=")
		alias := &TypeAlias{Header: h, Type: p.typeReference()}
		alias.Span = p.since(h.Start)
		alias.Signature.End = alias.End
		return alias
	}
	p.rewind(first)
	return nil
}

func (p *parser) class(h Header) *Class {
	c := &Class{Header: h}
	keyword := nameOf(p.token())
	p.keyword(&c.Header)
	switch {
	case c.Is("companion") && (p.token().kind != identifier || p.token().newline):
		c.Name = Name{"Companion", keyword.Span}
	case keyword.Text != "object" || p.token().kind == identifier:
		c.Name = p.name()
	}
	c.TypeParameters = p.typeParameters()
	if keyword.Text == "class" {
		c.Primary = p.primaryConstructor()
	}
	for more := p.accept(":"); more; more = p.accept(",") {
		c.Bases = append(c.Bases, p.base())
	}
	c.Constraints = p.constraints()
	c.Signature.End = p.since(h.Start).End
	if p.accept("{") {
		for c.Is("enum") && !p.is(";") && !p.is("}") {
			if c.Entries = append(c.Entries, p.enumEntry()); !p.accept(",") {
				break
			}
		}
		c.Members = p.members()
	}
	c.Span = p.since(h.Start)
	return c
}

func (p *parser) primaryConstructor() *Function {
	first := p.at
	f := &Function{Header: p.header()}
	if !p.accept("constructor") && (p.at != first || !p.is("(")) {
		p.rewind(first)
		return nil
	}
	f.Parameters = p.parameters()
	f.Span = p.since(f.Start)
	f.Signature.End = f.End
	return f
}

func (p *parser) base() Base {
	b := Base{Type: p.typeReference()}
	if b.Constructed = p.continues("("); b.Constructed {
		b.Arguments = p.arguments()
	} else if p.accept("by") {
		inDelegate := p.inDelegate
		p.inDelegate = true
		b.Delegate = p.binary(levelRange)
		p.inDelegate = inDelegate
	}
	return b
}

func (p *parser) enumEntry() *EnumEntry {
	e := &EnumEntry{Header: p.header()}
	e.Name = p.name()
	e.Signature.End = e.Name.End
	if p.is("(") {
		e.Arguments = p.arguments()
	}
	if p.accept("{") {
		e.Members = p.members()
	}
	e.Span = p.since(e.Start)
	return e
}

func (p *parser) members() []Node {
	var all []Node
	p.untilBrace(func() { all = append(all, p.member()) })
	return all
}

func (p *parser) member() Node {
	if declared := p.declaration(true); declared != nil {
		return declared
	}
	f := &Function{Header: p.header()}
	if p.accept("init") {
		return p.block()
	}
	if !p.is("constructor") {
		panic(p.syntaxError())
	}
	f.Name = nameOf(p.token())
	p.keyword(&f.Header)
	f.Parameters = p.parameters()
	f.Signature.End = p.since(f.Start).End
	if p.accept(":") {
		target := &Self{Name: nameOf(p.next())}
		f.Delegation = &Call{Span: target.Span, Callee: target, Arguments: p.arguments()}
	}
	p.functionBody(f)
	return f
}

// receiverAndName splits what follows fun or val at its last dot. An anonymous function has no name.
func (p *parser) receiverAndName() (*Type, Name) {
	if p.is("(") && p.afterBracket(0).Text != "." && p.afterBracket(0).Text != "?." {
		return nil, Name{}
	}
	var annotations []*Annotation
	for p.is("@") {
		annotations = append(annotations, p.annotation(true)...)
	}
	t := p.simpleType()
	t.Annotations = append(annotations, t.Annotations...)
	t.Nullable = t.Nullable || p.is("?.")
	if p.accept(".") || p.accept("?.") {
		if p.is("(") {
			return t, Name{}
		}
		return t, p.name()
	}
	if len(t.Path) == 0 {
		panic(p.syntaxError())
	}
	name := t.Path[len(t.Path)-1].Name
	if t.Path = t.Path[:len(t.Path)-1]; len(t.Path) == 0 {
		return nil, name
	}
	return t, name
}

func (p *parser) function(h Header) *Function {
	f := &Function{Header: h}
	p.expect("fun")
	f.TypeParameters = p.typeParameters()
	f.Receiver, f.Name = p.receiverAndName()
	p.signatureAndBody(f)
	return f
}

func (p *parser) signatureAndBody(f *Function) {
	f.Parameters = p.parameters()
	if p.accept(":") {
		f.Result = p.typeReference()
	}
	f.Constraints = p.constraints()
	f.Signature.End = p.since(f.Start).End
	p.functionBody(f)
}

func (p *parser) functionBody(f *Function) {
	if p.is("{") {
		f.Body = p.block()
	} else if p.accept("=") {
		f.Body = p.expression()
	}
	f.Span = p.since(f.Start)
}

func (p *parser) parameters() []*Variable {
	return list(p, "(", ")", func() *Variable {
		v := p.variable()
		if p.accept("=") {
			v.Default = p.expression()
		}
		return v
	})
}

// variable reads a name or a destructuring, with its modifiers and type.
func (p *parser) variable() *Variable {
	defer p.ascend(p.descend())
	v := &Variable{Header: p.header()}
	if p.is("val") || p.is("var") {
		p.keyword(&v.Header)
	}
	if !p.destructuring(v) {
		v.Name = p.name()
	}
	if p.accept(":") {
		v.Type = p.typeReference()
	}
	v.Span = p.since(v.Start)
	return v
}

func (p *parser) destructuring(v *Variable) bool {
	switch {
	case p.is("("):
		v.Parts = list(p, "(", ")", p.variable)
	case p.is("["):
		v.Parts = list(p, "[", "]", p.variable)
	default:
		return false
	}
	return true
}

func (p *parser) property(h Header, isMember bool) *Property {
	v := &Property{Variable: Variable{Header: h}}
	p.keyword(&v.Header)
	v.TypeParameters = p.typeParameters()
	if !p.is("[") {
		v.Receiver, v.Name = p.receiverAndName()
	}
	if v.Name.Text == "" && !p.destructuring(&v.Variable) {
		panic(p.syntaxError())
	}
	if p.accept(":") {
		v.Type = p.typeReference()
	}
	v.Constraints = p.constraints()
	v.Signature.End = p.since(h.Start).End
	if p.accept("=") {
		v.Default = p.expression()
	} else if p.accept("by") {
		v.Delegate = p.expression()
	}
	for isMember && p.accessor(v) {
	}
	v.Span = p.since(h.Start)
	return v
}

// accessor reads a getter, a setter or an explicit backing field, if one follows.
func (p *parser) accessor(v *Property) bool {
	first := p.at
	p.accept(";")
	f := &Function{Header: p.header()}
	next := p.ahead(1)
	switch isAccessor := p.is("get") || p.is("set"); {
	case p.is("field") && (next.Text == "=" || next.Text == ":"):
		p.variable()
		if p.accept("=") {
			v.Default = p.expression()
		}
	case isAccessor && next.Text == "(" && !next.newline:
		f.Name = p.name()
		p.dismissSince(p.at - 1)
		if p.signatureAndBody(f); f.Name.Text == "get" {
			v.Getter = f
		} else {
			v.Setter = f
		}
	case isAccessor && (next.newline || next.Text == ";" || next.Text == "}"):
		p.next()
		v.Annotations = append(v.Annotations, f.Annotations...)
	default:
		p.rewind(first)
		return false
	}
	return true
}
