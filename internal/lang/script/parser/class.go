package parser

// classParts reads the parts of a class, after any decorators that stand before `export`, and returns its kind.
func (p *parser) classParts(declared bool) string {
	p.decorators()
	p.accept("abstract")
	if p.expect("class"); p.class == word && p.text != "extends" && p.text != "implements" {
		p.name("type_identifier", "name")
	}
	p.typeParameters()
	heritage := p.Mark()
	if m := p.Mark(); p.accept("extends") {
		p.operand(inHeritage)
		if p.Label("value"); p.text == "<" {
			p.typeArguments()
		}
		p.Group(m, "extends_clause")
	}
	p.typeList("implements", "implements_clause")
	p.Group(heritage, "class_heritage")
	p.braces("class_body", (*parser).classMember)
	if p.Label("body"); declared {
		return "class_declaration"
	}
	return "class"
}

func (p *parser) decorators() {
	for p.text == "@" {
		m := p.Mark()
		p.take()
		p.operand(inDecorator)
		p.Group(m, "decorator")
		p.Label("decorator")
	}
}

func (p *parser) classMember() {
	if p.accept(";") {
		return
	}
	p.decorators()
	m := p.Mark()
	if p.text == "static" && p.peek().text == "{" {
		p.take()
		p.optionalBody()
		p.Group(m, "class_static_block")
		return
	}
	kind := "public_field_definition"
	if p.modifiers(); p.startsIndexSignature() {
		kind = p.indexSignature()
	} else if p.memberName(); p.text == "(" || p.text == "<" {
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
	p.accept("*")
	if p.key("name"); !p.accept("?") {
		p.accept("!")
	}
}

// modifiers reads the words before a member's or a parameter's name, each of which could also be that name.
func (p *parser) modifiers() {
	for p.class == word {
		kind, crossesLines := "", false
		switch p.text {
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
		after := p.peek()
		startsName := after.class != punctuation && after.class != endOfText || after.text == "[" || after.text == "*"
		if !startsName || after.startsLine && !crossesLines {
			return
		}
		if kind == "" {
			p.take()
		} else {
			p.takeAs(kind)
		}
	}
}

// key reads the name of a member or of an entry.
func (p *parser) key(field string) {
	switch m := p.Mark(); p.class {
	case word:
		p.takeAs("property_identifier")
	case privateName:
		p.takeAs("private_property_identifier")
	case quoted:
		p.takeAs("string")
	case number:
		p.takeAs("number")
	default:
		p.expect("[")
		p.assignment()
		p.expect("]")
		p.Group(m, "computed_property_name")
	}
	p.Label(field)
}

func (p *parser) object() { p.list("object", "{", "}", (*parser).entry) }

func (p *parser) entry() {
	if p.text == "..." {
		p.element()
		return
	}
	if p.class == word && p.byteAt(p.end) != ':' {
		if after := p.peek().text; after == "," || after == "}" || after == "=" {
			// A default is allowed because the object may turn out to be a pattern.
			p.withDefault("object_assignment_pattern", func(p *parser) { p.takeAs("shorthand_property_identifier") })
			return
		}
	}
	m := p.Mark()
	p.modifiers()
	p.accept("*")
	if p.key("key"); p.accept(":") {
		p.assignment()
		p.Label("value")
		p.Group(m, "pair")
		return
	}
	p.Label("name")
	if p.signature(); !p.optionalBody() {
		p.fail()
	}
	p.Group(m, "method_definition")
}
