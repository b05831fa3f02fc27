package parser

// declaration reads one if one starts here. Most of their keywords are also plain names.
func (p *parser) declaration() bool {
	m := p.Mark()
	kind := p.declarationParts()
	if kind != "" {
		p.Group(m, kind)
	}
	return kind != ""
}

// nameFollows reports whether the next token is a name on the same line.
func (p *parser) nameFollows() bool {
	after := p.peek()
	return after.class == word && !after.startsLine && after.text != "in" && after.text != "instanceof" && after.text != "as" && after.text != "of"
}

func (p *parser) declarationParts() string {
	switch p.text {
	case "const", "var", "let", "using", "await":
		if p.text == "const" && p.peek().text == "enum" {
			p.take()
			return p.enum()
		}
		if p.startsVariables() {
			return p.variables()
		}
	case "function":
		return p.function(true)
	case "async":
		if p.startsAsyncFunction() {
			return p.function(true)
		}
	case "class":
		return p.classParts(true)
	case "abstract":
		if after := p.peek(); after.text == "class" && !after.startsLine {
			return p.classParts(true)
		}
	case "namespace", "module":
		if p.nameFollows() || p.peek().class == quoted && !p.peek().startsLine {
			return p.namespace()
		}
	case "interface", "type", "enum", "declare":
		if p.nameFollows() {
			return p.typeDeclaration()
		}
	}
	return ""
}

func (p *parser) startsVariables() bool {
	switch p.text {
	case "const", "var":
		return true
	case "let":
		after := p.peek()
		return after.class == word && after.text != "in" && after.text != "instanceof" || after.text == "[" || after.text == "{"
	case "using":
		return p.nameFollows()
	case "await":
		after := p.peek()
		return after.text == "using" && p.scan(after.end, false).class == word
	}
	return false
}

func (p *parser) variables() string {
	kind := "lexical_declaration"
	if p.text == "var" {
		kind = "variable_declaration"
	}
	p.accept("await")
	p.take()
	p.Label("kind")
	for more := true; more; more = p.accept(",") {
		m := p.Mark()
		p.binding()
		p.Label("name")
		p.accept("!")
		p.annotation("type")
		p.initialiser("value")
		p.Group(m, "variable_declarator")
	}
	p.semicolon()
	return kind
}

func (p *parser) initialiser(field string) bool {
	if !p.accept("=") {
		return false
	}
	p.assignment()
	p.Label(field)
	return true
}

func (p *parser) typeDeclaration() string {
	keyword := p.text
	if keyword == "enum" {
		return p.enum()
	}
	p.take()
	if keyword == "declare" {
		p.enter()
		if p.accept("global") {
			p.block()
		} else if !p.declaration() {
			p.fail()
		}
		p.leave()
		return "ambient_declaration"
	}
	p.name("type_identifier", "name")
	p.typeParameters()
	if keyword == "type" {
		p.expect("=")
		p.typ()
		p.Label("value")
		p.semicolon()
		return "type_alias_declaration"
	}
	p.typeList("extends", "extends_type_clause")
	p.braces("interface_body", (*parser).typeMember)
	p.Label("body")
	return "interface_declaration"
}

func (p *parser) enum() string {
	p.take()
	p.name("identifier", "name")
	p.list("enum_body", "{", "}", func(p *parser) {
		m := p.Mark()
		if p.key("name"); p.initialiser("value") {
			p.Group(m, "enum_assignment")
		}
	})
	p.Label("body")
	return "enum_declaration"
}

func (p *parser) namespace() string {
	if p.take(); p.class == quoted {
		p.takeAs("string")
	} else {
		p.dottedName()
	}
	if p.Label("name"); p.text == "{" {
		p.block()
		p.Label("body")
	} else {
		p.semicolon()
	}
	return "internal_module"
}

// dottedName reads a.b.c as an expression.
func (p *parser) dottedName() {
	m := p.Mark()
	if p.text == "this" {
		p.takeAs("this")
	} else {
		p.name("identifier", "")
	}
	for p.text == "." {
		p.property(m)
	}
}

func (p *parser) importStatement() string {
	p.take()
	// These are modifiers unless they are the name that is imported.
	if after := p.peek(); (p.text == "type" || p.text == "typeof" || p.text == "defer" || p.text == "source") &&
		after.text != "," && after.text != "=" && (after.text != "from" || p.scan(after.end, false).class != quoted) {
		p.take()
	}
	if p.class == word && p.peek().text == "=" {
		return p.importAssignment()
	}
	if p.class != quoted {
		m := p.Mark()
		for more := true; more; more = p.accept(",") {
			switch p.text {
			case "*":
				p.wholeModule("namespace_import")
			case "{":
				p.list("named_imports", "{", "}", func(p *parser) { p.specifier("import_specifier") })
			default:
				p.name("identifier", "")
			}
		}
		p.Group(m, "import_clause")
		p.expect("from")
	}
	p.moduleSource()
	p.semicolon()
	return "import_statement"
}

func (p *parser) importAssignment() string {
	m := p.Mark()
	p.name("identifier", "")
	p.take()
	if p.text != "require" || p.peek().text != "(" {
		p.dottedName()
		p.semicolon()
		return "import_alias"
	}
	p.take()
	p.take()
	p.moduleSource()
	p.expect(")")
	p.Group(m, "import_require_clause")
	p.semicolon()
	return "import_statement"
}

func (p *parser) moduleSource() {
	if p.class != quoted {
		p.fail()
		return
	}
	p.takeAs("string")
	p.Label("source")
	if m := p.Mark(); p.text == "with" && p.peek().text == "{" || p.text == "assert" && !p.startsLine {
		p.take()
		p.object()
		p.Group(m, "import_attribute")
	}
}

func (p *parser) wholeModule(kind string) {
	m := p.Mark()
	if p.take(); p.accept("as") {
		p.exportedName("alias")
		p.Group(m, kind)
	}
}

func (p *parser) specifier(kind string) {
	m := p.Mark()
	if after := p.peek(); (p.text == "type" || p.text == "typeof") && (after.class == quoted || after.class == word && after.text != "as") {
		p.take()
	}
	if p.exportedName("name"); p.accept("as") {
		p.exportedName("alias")
	}
	p.Group(m, kind)
}

func (p *parser) exportedName(field string) {
	if p.class == quoted {
		p.takeAs("string")
		p.Label(field)
	} else {
		p.name("identifier", field)
	}
}

func (p *parser) exportStatement() string {
	p.take()
	if after := p.peek().text; p.text == "type" && (after == "{" || after == "*") {
		p.take()
	}
	switch p.text {
	case "*", "{":
		if p.text == "*" {
			p.wholeModule("namespace_export")
		} else {
			p.list("export_clause", "{", "}", func(p *parser) { p.specifier("export_specifier") })
		}
		if p.accept("from") {
			p.moduleSource()
		}
	case "=":
		p.take()
		p.assignment()
	case "as":
		p.take()
		p.expect("namespace")
		p.name("identifier", "")
	default:
		if isDefault := p.accept("default"); !isDefault || p.startsNamedDeclaration() {
			p.statement()
			p.Label("declaration")
			return "export_statement"
		}
		// What ends in a brace needs no semicolon, and nothing goes on from it.
		if p.text == "function" || p.text == "class" || p.startsAsyncFunction() {
			p.primary()
			p.Label("value")
			p.accept(";")
			return "export_statement"
		}
		p.assignment()
		p.Label("value")
	}
	p.semicolon()
	return "export_statement"
}

func (p *parser) startsNamedDeclaration() bool {
	t := p.token
	if p.startsAsyncFunction() {
		t = p.peek()
	}
	after := p.scan(t.end, false)
	switch t.text {
	case "function":
		if after.text == "*" {
			after = p.scan(after.end, false)
		}
		return after.class == word
	case "class":
		return after.class == word && after.text != "extends" && after.text != "implements"
	case "abstract", "interface":
		return p.nameFollows()
	}
	return t.text == "@"
}
