package parser

import "github.com/zeroproof/zeroproof/internal/syntax/descent"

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
	after := p.Peek()
	return after.Class == descent.Word && !after.StartsLine &&
		after.Text != "in" && after.Text != "instanceof" && after.Text != "as" && after.Text != "of"
}

func (p *parser) declarationParts() string {
	switch p.Text {
	case "const", "var", "let", "using", "await":
		if p.Text == "const" && p.Peek().Text == "enum" {
			p.Take()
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
		if after := p.Peek(); after.Text == "class" && !after.StartsLine {
			return p.classParts(true)
		}
	case "namespace", "module":
		if p.nameFollows() || p.Peek().Class == descent.Quoted && !p.Peek().StartsLine {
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
	switch p.Text {
	case "const", "var":
		return true
	case "let":
		after := p.Peek()
		return after.Class == descent.Word && after.Text != "in" && after.Text != "instanceof" || after.Text == "[" || after.Text == "{"
	case "using":
		return p.nameFollows()
	case "await":
		after := p.Peek()
		return after.Text == "using" && p.scan(after.End, false).Class == descent.Word
	}
	return false
}

func (p *parser) variables() string {
	kind := "lexical_declaration"
	if p.Text == "var" {
		kind = "variable_declaration"
	}
	p.Accept("await")
	p.Take()
	p.Label("kind")
	for more := true; more; more = p.Accept(",") {
		m := p.Mark()
		p.binding()
		p.Label("name")
		p.Accept("!")
		p.annotation("type")
		p.initialiser("value")
		p.Group(m, "variable_declarator")
	}
	p.semicolon()
	return kind
}

func (p *parser) initialiser(field string) bool {
	if !p.Accept("=") {
		return false
	}
	p.assignment()
	p.Label(field)
	return true
}

func (p *parser) typeDeclaration() string {
	keyword := p.Text
	if keyword == "enum" {
		return p.enum()
	}
	p.Take()
	if keyword == "declare" {
		p.Enter()
		if p.Accept("global") {
			p.block()
		} else if !p.declaration() {
			p.Fail()
		}
		p.Leave()
		return "ambient_declaration"
	}
	p.Name("type_identifier", "name")
	p.typeParameters()
	if keyword == "type" {
		p.Expect("=")
		p.typ()
		p.Label("value")
		p.semicolon()
		return "type_alias_declaration"
	}
	p.typeList("extends", "extends_type_clause")
	p.braces("interface_body", p.typeMember)
	p.Label("body")
	return "interface_declaration"
}

func (p *parser) enum() string {
	p.Take()
	p.Name("identifier", "name")
	p.List("enum_body", "{", "}", func() {
		m := p.Mark()
		if p.key("name"); p.initialiser("value") {
			p.Group(m, "enum_assignment")
		}
	})
	p.Label("body")
	return "enum_declaration"
}

func (p *parser) namespace() string {
	if p.Take(); p.Class == descent.Quoted {
		p.TakeAs("string")
	} else {
		p.dottedName()
	}
	if p.Label("name"); p.Text == "{" {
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
	if p.Text == "this" {
		p.TakeAs("this")
	} else {
		p.Name("identifier", "")
	}
	for p.Text == "." {
		p.property(m)
	}
}

func (p *parser) importStatement() string {
	p.Take()
	// These are modifiers unless they are the name that is imported.
	if after := p.Peek(); (p.Text == "type" || p.Text == "typeof" || p.Text == "defer" || p.Text == "source") &&
		after.Text != "," && after.Text != "=" && (after.Text != "from" || p.scan(after.End, false).Class != descent.Quoted) {
		p.Take()
	}
	if p.Class == descent.Word && p.Peek().Text == "=" {
		return p.importAssignment()
	}
	if p.Class != descent.Quoted {
		m := p.Mark()
		for more := true; more; more = p.Accept(",") {
			switch p.Text {
			case "*":
				p.wholeModule("namespace_import")
			case "{":
				p.List("named_imports", "{", "}", func() { p.specifier("import_specifier") })
			default:
				p.Name("identifier", "")
			}
		}
		p.Group(m, "import_clause")
		p.Expect("from")
	}
	p.moduleSource()
	p.semicolon()
	return "import_statement"
}

func (p *parser) importAssignment() string {
	m := p.Mark()
	p.Name("identifier", "")
	p.Take()
	if p.Text != "require" || p.Peek().Text != "(" {
		p.dottedName()
		p.semicolon()
		return "import_alias"
	}
	p.Take()
	p.Take()
	p.moduleSource()
	p.Expect(")")
	p.Group(m, "import_require_clause")
	p.semicolon()
	return "import_statement"
}

func (p *parser) moduleSource() {
	if p.Class != descent.Quoted {
		p.Fail()
		return
	}
	p.TakeAs("string")
	p.Label("source")
	if m := p.Mark(); p.Text == "with" && p.Peek().Text == "{" || p.Text == "assert" && !p.StartsLine {
		p.Take()
		p.object()
		p.Group(m, "import_attribute")
	}
}

func (p *parser) wholeModule(kind string) {
	m := p.Mark()
	if p.Take(); p.Accept("as") {
		p.exportedName("alias")
		p.Group(m, kind)
	}
}

func (p *parser) specifier(kind string) {
	m := p.Mark()
	if after := p.Peek(); (p.Text == "type" || p.Text == "typeof") &&
		(after.Class == descent.Quoted || after.Class == descent.Word && after.Text != "as") {
		p.Take()
	}
	if p.exportedName("name"); p.Accept("as") {
		p.exportedName("alias")
	}
	p.Group(m, kind)
}

func (p *parser) exportedName(field string) {
	if p.Class == descent.Quoted {
		p.TakeAs("string")
		p.Label(field)
	} else {
		p.Name("identifier", field)
	}
}

func (p *parser) exportStatement() string {
	p.Take()
	if after := p.Peek().Text; p.Text == "type" && (after == "{" || after == "*") {
		p.Take()
	}
	switch p.Text {
	case "*", "{":
		if p.Text == "*" {
			p.wholeModule("namespace_export")
		} else {
			p.List("export_clause", "{", "}", func() { p.specifier("export_specifier") })
		}
		if p.Accept("from") {
			p.moduleSource()
		}
	case "=":
		p.Take()
		p.assignment()
	case "as":
		p.Take()
		p.Expect("namespace")
		p.Name("identifier", "")
	default:
		if isDefault := p.Accept("default"); !isDefault || p.startsNamedDeclaration() {
			p.statement()
			p.Label("declaration")
			return "export_statement"
		}
		// What ends in a brace needs no semicolon, and nothing goes on from it.
		if p.Text == "function" || p.Text == "class" || p.startsAsyncFunction() {
			p.primary()
			p.Label("value")
			p.Accept(";")
			return "export_statement"
		}
		p.assignment()
		p.Label("value")
	}
	p.semicolon()
	return "export_statement"
}

func (p *parser) startsNamedDeclaration() bool {
	t := p.Lexeme
	if p.startsAsyncFunction() {
		t = p.Peek()
	}
	after := p.scan(t.End, false)
	switch t.Text {
	case "function":
		if after.Text == "*" {
			after = p.scan(after.End, false)
		}
		return after.Class == descent.Word
	case "class":
		return after.Class == descent.Word && after.Text != "extends" && after.Text != "implements"
	case "abstract", "interface":
		return p.nameFollows()
	}
	return t.Text == "@"
}
