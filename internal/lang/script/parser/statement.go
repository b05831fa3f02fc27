package parser

import "github.com/zeroproof/zeroproof/internal/syntax/descent"

func (p *parser) block() { p.braces("statement_block", p.statement) }

func (p *parser) statement() {
	m := p.Mark()
	p.Enter()
	if kind := p.statementParts(); kind != "" {
		p.Group(m, kind)
	}
	p.Leave()
}

// statementParts reads a statement and returns its kind, or "" if it is a node already.
func (p *parser) statementParts() string {
	switch p.Text {
	case "{":
		p.block()
		return ""
	case ";":
		p.Take()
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
		p.Take()
		p.statement()
		p.Expect("while")
		p.parenthesized()
		p.Accept(";")
		return "do_statement"
	case "switch":
		p.Take()
		p.parenthesized()
		p.braces("switch_body", p.switchCase)
		return "switch_statement"
	case "try":
		return p.tryStatement()
	case "return":
		return p.jump("return_statement", p.expression)
	case "throw":
		return p.jump("throw_statement", p.expression)
	case "break":
		return p.jump("break_statement", p.label)
	case "continue", "debugger":
		return p.jump("continue_statement", p.label)
	case "import":
		if after := p.Peek().Text; after != "(" && after != "." {
			return p.importStatement()
		}
	case "export":
		return p.exportStatement()
	case "@":
		if p.decorators(); p.Text == "export" {
			return p.exportStatement()
		}
		return p.classParts(true)
	}
	if p.declaration() {
		return ""
	}
	if p.Class == descent.Word && p.ByteAt(p.End) == ':' {
		p.label()
		p.Take()
		p.statement()
		return "labeled_statement"
	}
	p.expression()
	p.semicolon()
	return "expression_statement"
}

func (p *parser) label() { p.Name("statement_identifier", "") }

func (p *parser) jump(kind string, operand func()) string {
	if p.Take(); !p.atStatementEnd() {
		operand()
	}
	p.semicolon()
	return kind
}

// headed reads a keyword, an expression in parentheses and a statement.
func (p *parser) headed(head, body string) {
	p.Take()
	p.parenthesized()
	p.Label(head)
	p.statement()
	p.Label(body)
}

func (p *parser) ifStatement() string {
	p.headed("condition", "consequence")
	if m := p.Mark(); p.Accept("else") {
		p.statement()
		p.Group(m, "else_clause")
		p.Label("alternative")
	}
	return "if_statement"
}

func (p *parser) forStatement() string {
	p.Take()
	p.Accept("await")
	p.Expect("(")
	kind := "for_statement"
	if p.Attempt(p.loopVariable) {
		kind = "for_in_statement"
		p.Take()
		p.Label("operator")
		p.expression()
		p.Label("right")
	} else {
		if !p.declaration() {
			p.optionalExpression(";")
			p.Expect(";")
		}
		p.optionalExpression(";")
		p.Expect(";")
		p.optionalExpression(")")
	}
	p.Expect(")")
	p.statement()
	p.Label("body")
	return kind
}

func (p *parser) loopVariable() bool {
	if p.startsVariables() {
		p.Accept("await")
		p.Take()
		p.Label("kind")
	}
	p.pattern()
	p.Label("left")
	return p.Text == "in" || p.Text == "of"
}

func (p *parser) optionalExpression(closer string) {
	if p.Text != closer {
		p.expression()
	}
}

func (p *parser) switchCase() {
	m, kind := p.Mark(), "switch_default"
	if !p.Accept("default") {
		kind = "switch_case"
		p.Expect("case")
		p.alternative()
		p.Label("value")
	}
	for p.Expect(":"); p.Before("}") && p.Text != "case" && p.Text != "default"; {
		p.recovering(p.statement)
	}
	p.Group(m, kind)
}

func (p *parser) tryStatement() string {
	p.Take()
	p.block()
	if m := p.Mark(); p.Accept("catch") {
		if p.Accept("(") {
			p.pattern()
			p.Label("parameter")
			p.annotation("type")
			p.Expect(")")
		}
		p.block()
		p.Label("body")
		p.Group(m, "catch_clause")
	}
	if m := p.Mark(); p.Accept("finally") {
		p.block()
		p.Group(m, "finally_clause")
	}
	return "try_statement"
}
