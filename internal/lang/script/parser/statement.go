package parser

func (p *parser) block() { p.braces("statement_block", (*parser).statement) }

func (p *parser) statement() {
	m := p.Mark()
	p.enter()
	if kind := p.statementParts(); kind != "" {
		p.Group(m, kind)
	}
	p.leave()
}

// statementParts reads a statement and returns its kind, or "" if it is a node already.
func (p *parser) statementParts() string {
	switch p.text {
	case "{":
		p.block()
		return ""
	case ";":
		p.take()
		return "empty_statement"
	case "if":
		return p.ifStatement()
	case "for":
		return p.forStatement()
	case "while":
		p.headed("condition", "body")
		return "while_statement"
	case "with":
		p.headed("object", "body")
		return "with_statement"
	case "do":
		p.take()
		p.statement()
		p.expect("while")
		p.parenthesized()
		p.accept(";")
		return "do_statement"
	case "switch":
		p.take()
		p.parenthesized()
		p.braces("switch_body", (*parser).switchCase)
		return "switch_statement"
	case "try":
		return p.tryStatement()
	case "return":
		return p.jump("return_statement", (*parser).expression)
	case "throw":
		return p.jump("throw_statement", (*parser).expression)
	case "break":
		return p.jump("break_statement", (*parser).label)
	case "continue", "debugger":
		return p.jump("continue_statement", (*parser).label)
	case "import":
		if after := p.peek().text; after != "(" && after != "." {
			return p.importStatement()
		}
	case "export":
		return p.exportStatement()
	case "@":
		if p.decorators(); p.text == "export" {
			return p.exportStatement()
		}
		return p.classParts(true)
	}
	if p.declaration() {
		return ""
	}
	if p.class == word && p.byteAt(p.end) == ':' {
		p.label()
		p.take()
		p.statement()
		return "labeled_statement"
	}
	p.expression()
	p.semicolon()
	return "expression_statement"
}

func (p *parser) label() { p.name("statement_identifier", "") }

func (p *parser) jump(kind string, operand func(*parser)) string {
	if p.take(); !p.atStatementEnd() {
		operand(p)
	}
	p.semicolon()
	return kind
}

// headed reads a keyword, an expression in parentheses and a statement.
func (p *parser) headed(head, body string) {
	p.take()
	p.parenthesized()
	p.Label(head)
	p.statement()
	p.Label(body)
}

func (p *parser) ifStatement() string {
	p.headed("condition", "consequence")
	if m := p.Mark(); p.accept("else") {
		p.statement()
		p.Group(m, "else_clause")
		p.Label("alternative")
	}
	return "if_statement"
}

func (p *parser) forStatement() string {
	p.take()
	p.accept("await")
	p.expect("(")
	kind := "for_statement"
	if p.attempt(p.loopVariable) {
		kind = "for_in_statement"
		p.take()
		p.Label("operator")
		p.expression()
		p.Label("right")
	} else {
		if !p.declaration() {
			p.optionalExpression(";")
			p.expect(";")
		}
		p.optionalExpression(";")
		p.expect(";")
		p.optionalExpression(")")
	}
	p.expect(")")
	p.statement()
	p.Label("body")
	return kind
}

func (p *parser) loopVariable() bool {
	if p.startsVariables() {
		p.accept("await")
		p.take()
		p.Label("kind")
	}
	p.pattern()
	p.Label("left")
	return p.text == "in" || p.text == "of"
}

func (p *parser) optionalExpression(closer string) {
	if p.text != closer {
		p.expression()
	}
}

func (p *parser) switchCase() {
	m, kind := p.Mark(), "switch_default"
	if !p.accept("default") {
		kind = "switch_case"
		p.expect("case")
		p.alternative()
		p.Label("value")
	}
	for p.expect(":"); p.before("}") && p.text != "case" && p.text != "default"; {
		p.recovering((*parser).statement)
	}
	p.Group(m, kind)
}

func (p *parser) tryStatement() string {
	p.take()
	p.block()
	if m := p.Mark(); p.accept("catch") {
		if p.accept("(") {
			p.pattern()
			p.Label("parameter")
			p.annotation("type")
			p.expect(")")
		}
		p.block()
		p.Label("body")
		p.Group(m, "catch_clause")
	}
	if m := p.Mark(); p.accept("finally") {
		p.block()
		p.Group(m, "finally_clause")
	}
	return "try_statement"
}
