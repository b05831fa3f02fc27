package parser

import "github.com/zeroproof/zeroproof/internal/syntax/descent"

func (p *parser) block() { p.braces("block", p.statement) }

func (p *parser) statement() {
	p.Enter()
	p.statementAt(inBlock)
	p.Leave()
}

func (p *parser) statementAt(at place) {
	switch p.Text {
	case ";":
		p.Take()
	case "{":
		p.block()
	case "if":
		p.Prefixed("if_statement", p.ifParts)
	case "while":
		p.Prefixed("while_statement", func() { p.condition(); p.statement() })
	case "do":
		p.terminated("do_statement", func() { p.statement(); p.Expect("while"); p.condition() })
	case "for":
		p.forStatement()
	case "try":
		p.tryStatement()
	case "switch":
		p.switchExpression()
	case "return":
		p.terminated("return_statement", p.optionalExpression)
	case "throw":
		p.terminated("throw_statement", p.expression)
	case "assert":
		p.terminated("assert_statement", func() { p.Separated(":", p.expression) })
	case "break":
		p.terminated("break_statement", p.optionalLabel)
	case "continue":
		p.terminated("continue_statement", p.optionalLabel)
	default:
		p.ambiguousStatement(at)
	}
}

// ambiguousStatement reads a statement whose first word does not say what it is.
func (p *parser) ambiguousStatement(at place) {
	switch m := p.Mark(); {
	case p.Text == "synchronized" && p.Peek().Text == "(":
		p.Prefixed("synchronized_statement", func() { p.condition(); p.block() })
	case p.atYield():
		p.terminated("yield_statement", p.expression)
	case p.atModifier() || p.typeKind() != "" || p.Text == "<" && at == inFile:
		p.declaration(at)
	case p.variableType():
		p.afterType(m, at)
	default:
		p.expressionStatement()
	}
}

// terminated reads a statement that starts with a keyword and ends with a semicolon.
func (p *parser) terminated(kind string, inside func()) {
	p.Prefixed(kind, func() { inside(); p.Expect(";") })
}

func (p *parser) optionalExpression() {
	if p.Text != ";" {
		p.expression()
	}
}

func (p *parser) optionalLabel() {
	if p.Text != ";" {
		p.identifier("")
	}
}

// variableType reads modifiers and a type, if a name follows them.
func (p *parser) variableType() bool {
	return p.Attempt(func() bool {
		p.modifiers()
		p.labelled("type", p.unannotatedType)
		return p.Class == descent.Word
	})
}

func (p *parser) expressionStatement() {
	m := p.Mark()
	if p.expression(); p.LatestKind() == "identifier" && p.Accept(":") {
		p.statement()
		p.Group(m, "labeled_statement")
		return
	}
	p.Expect(";")
	p.Group(m, "expression_statement")
}

func (p *parser) condition() { p.labelled("condition", p.parenthesized) }

func (p *parser) ifParts() {
	p.condition()
	if p.labelled("consequence", p.statement); p.Accept("else") {
		p.labelled("alternative", p.statement)
	}
}

func (p *parser) forStatement() {
	m := p.Mark()
	p.Take()
	p.Expect("(")
	if variables := p.Mark(); p.variableType() {
		first := p.Mark()
		if p.declaredName(); p.Accept(":") {
			p.labelled("value", p.expression)
			p.Expect(")")
			p.labelled("body", p.statement)
			p.Group(m, "enhanced_for_statement")
			return
		}
		p.declarators(first)
		p.Group(variables, "local_variable_declaration")
	} else {
		p.Items(";", p.expression)
		p.Expect(";")
	}
	p.optionalExpression()
	p.Expect(";")
	p.Items(")", p.expression)
	p.Expect(")")
	p.statement()
	p.Group(m, "for_statement")
}

func (p *parser) tryStatement() {
	m, kind := p.Mark(), "try_statement"
	if p.Take(); p.Accept("(") {
		kind = "try_with_resources_statement"
		for p.resource(); p.Accept(";") && p.Text != ")"; {
			p.resource()
		}
		p.Expect(")")
	}
	for p.block(); p.Text == "catch"; {
		p.Prefixed("catch_clause", func() { p.Expect("("); p.caught(); p.Expect(")"); p.block() })
	}
	if p.Text == "finally" {
		p.Prefixed("finally_clause", p.block)
	}
	p.Group(m, kind)
}

func (p *parser) resource() {
	m := p.Mark()
	if p.variableType() {
		p.declaredName()
		p.Expect("=")
	}
	p.labelled("value", p.expression)
	p.Group(m, "resource")
}

func (p *parser) caught() {
	m := p.Mark()
	p.modifiers()
	types := p.Mark()
	p.Separated("|", p.anyType)
	p.Group(types, "catch_type")
	p.declaredName()
	p.Group(m, "catch_formal_parameter")
}
