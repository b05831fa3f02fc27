package parser

import "github.com/zeroproof/zeroproof/internal/syntax/descent"

// classParts reads the parts of a class, after any decorators that stand before `export`, and returns its kind.
func (p *parser) classParts(declared bool) string {
	p.decorators()
	p.Accept("abstract")
	if p.Expect("class"); p.Class == descent.Word && p.Text != "extends" && p.Text != "implements" {
		p.Name("type_identifier", "name")
	}
	p.typeParameters()
	heritage := p.Mark()
	if m := p.Mark(); p.Accept("extends") {
		p.operand(inHeritage)
		if p.Label("value"); p.Text == "<" {
			p.typeArguments()
		}
		p.Group(m, "extends_clause")
	}
	p.typeList("implements", "implements_clause")
	p.Group(heritage, "class_heritage")
	p.braces("class_body", p.classMember)
	if p.Label("body"); declared {
		return "class_declaration"
	}
	return "class"
}

func (p *parser) decorators() {
	for p.Text == "@" {
		m := p.Mark()
		p.Take()
		p.operand(inDecorator)
		p.Group(m, "decorator")
		p.Label("decorator")
	}
}

func (p *parser) classMember() {
	if p.Accept(";") {
		return
	}
	p.decorators()
	m := p.Mark()
	if p.Text == "static" && p.Peek().Text == "{" {
		p.Take()
		p.optionalBody()
		p.Group(m, "class_static_block")
		return
	}
	kind := "public_field_definition"
	if p.modifiers(); p.startsIndexSignature() {
		kind = p.indexSignature()
	} else if p.memberName(); p.Text == "(" || p.Text == "<" {
		if p.signature(); p.optionalBody() {
			p.Group(m, "method_definition")
			return
		}
		kind = "method_signature"
	} else {
		p.annotation("type")
		p.initialiser("value")
	}
	p.Group(m, kind)
	p.semicolon()
}

func (p *parser) memberName() {
	p.Accept("*")
	if p.key("name"); !p.Accept("?") {
		p.Accept("!")
	}
}

// modifiers reads the words before a member's or a parameter's name, each of which could also be that name.
func (p *parser) modifiers() {
	for p.Class == descent.Word {
		kind, crossesLines := "", false
		switch p.Text {
		case "public", "private", "protected":
			kind = "accessibility_modifier"
		case "override":
			kind = "override_modifier"
		case "static", "get", "set":
			crossesLines = true
		case "readonly", "abstract", "declare", "async", "accessor":
		default:
			return
		}
		after := p.Peek()
		startsName := after.Class != descent.Punctuation && after.Class != descent.EndOfText || after.Text == "[" || after.Text == "*"
		if !startsName || after.StartsLine && !crossesLines {
			return
		}
		if kind == "" {
			p.Take()
		} else {
			p.TakeAs(kind)
		}
	}
}

// key reads the name of a member or of an entry.
func (p *parser) key(field string) {
	switch m := p.Mark(); p.Class {
	case descent.Word:
		p.TakeAs("property_identifier")
	case descent.PrivateName:
		p.TakeAs("private_property_identifier")
	case descent.Quoted:
		p.TakeAs("string")
	case descent.Number:
		p.TakeAs("number")
	default:
		p.Expect("[")
		p.assignment()
		p.Expect("]")
		p.Group(m, "computed_property_name")
	}
	p.Label(field)
}

func (p *parser) object() { p.List("object", "{", "}", p.entry) }

func (p *parser) entry() {
	if p.Text == "..." {
		p.element()
		return
	}
	if p.Class == descent.Word && p.ByteAt(p.End) != ':' {
		if after := p.Peek().Text; after == "," || after == "}" || after == "=" {
			// A default is allowed because the object may turn out to be a pattern.
			p.withDefault("object_assignment_pattern", func() { p.TakeAs("shorthand_property_identifier") })
			return
		}
	}
	m := p.Mark()
	p.modifiers()
	p.Accept("*")
	if p.key("key"); p.Accept(":") {
		p.assignment()
		p.Label("value")
		p.Group(m, "pair")
		return
	}
	p.Label("name")
	if p.signature(); !p.optionalBody() {
		p.Fail()
	}
	p.Group(m, "method_definition")
}
