package parser

import "github.com/zeroproof/zeroproof/internal/syntax/descent"

// switchExpression reads a switch, which has the same form as a statement.
func (p *parser) switchExpression() {
	p.Prefixed("switch_expression", func() {
		p.condition()
		p.braces("switch_block", p.arm)
		p.Label("body")
	})
}

func (p *parser) arm() {
	m := p.Mark()
	if p.switchLabel(); p.Accept("->") {
		if p.Text == "{" || p.Text == "throw" {
			p.statement()
		} else {
			p.expressionStatement()
		}
		p.Group(m, "switch_rule")
		return
	}
	for p.Expect(":"); p.Before("}") && p.Text != "case" && p.Text != "default"; {
		p.Recovering(p.statement, p.brokenEnd)
	}
	p.Group(m, "switch_block_statement_group")
}

func (p *parser) switchLabel() {
	m, outer := p.Mark(), p.labelNesting
	if p.labelNesting = p.Nesting; !p.Accept("default") {
		p.Expect("case")
		p.Separated(",", func() {
			if !p.Accept("default") && !p.Attempt(p.pattern) {
				p.expression()
			}
		})
		if p.Text == "when" {
			p.Prefixed("guard", p.expression)
		}
	}
	p.labelNesting = outer
	p.Group(m, "switch_label")
}

// pattern reads a type, and reports whether a name or components followed to make a pattern of it.
func (p *parser) pattern() bool {
	m := p.Mark()
	p.modifiers()
	switch p.labelled("type", p.unannotatedType); {
	case p.Class == descent.Word:
		p.identifier("name")
		p.Group(m, "type_pattern")
	case p.Text == "(":
		p.Enter()
		p.List("record_pattern_body", "(", ")", p.component)
		p.Leave()
		p.Group(m, "record_pattern")
	default:
		return false
	}
	return true
}

func (p *parser) component() {
	if p.Text == "_" {
		p.TakeAs("underscore_pattern")
	} else if !p.pattern() {
		p.Fail()
	}
}

// atYield reports whether the word yield starts a statement. Older code may have a variable or a method of that name.
func (p *parser) atYield() bool {
	return p.Text == "yield" && p.lookingAt(func() bool {
		p.Next()
		if p.Text == "(" || p.Text == "++" || p.Text == "--" {
			after := p.Peek().Text
			return after != ";" && (after != ")" || p.atLambda())
		}
		return p.Text == "+" || p.Text == "-" || p.startsOperand()
	})
}
