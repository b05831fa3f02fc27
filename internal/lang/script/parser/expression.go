package parser

import (
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/syntax/descent"
)

func (p *parser) expression() {
	m := p.Mark()
	if p.assignment(); p.Text == "," {
		for p.Accept(",") {
			p.assignment()
		}
		p.Group(m, "sequence_expression")
	}
}

func (p *parser) assignment() { p.assignmentIn(false) }

// alternative reads an expression that a colon must follow.
func (p *parser) alternative() { p.assignmentIn(true) }

func (p *parser) assignmentIn(beforeColon bool) {
	p.Enter()
	switch {
	case p.arrow(beforeColon):
	case p.Text == "yield":
		m := p.Mark()
		if p.Take(); !p.StartsLine && (p.Accept("*") || startsOperand(p.Lexeme)) {
			p.assignment()
		}
		p.Group(m, "yield_expression")
	default:
		p.conditionalOrAssignment(beforeColon)
	}
	p.Leave()
}

func (p *parser) conditionalOrAssignment(beforeColon bool) {
	before := p.Save()
	p.binary(0)
	switch p.Text {
	case "?":
		p.Label("condition")
		p.Take()
		p.alternative()
		p.Label("consequence")
		p.Expect(":")
		p.assignmentIn(beforeColon)
		p.Label("alternative")
		p.Group(before.Mark, "ternary_expression")
	case "=":
		if first := before.Text; first == "[" || first == "{" {
			p.reinterpret(before)
		}
		p.Label("left")
		p.initialiser("right")
		p.Group(before.Mark, "assignment_expression")
	case "+=", "-=", "*=", "/=", "%=", "**=", "<<=", ">>=", ">>>=", "&=", "|=", "^=", "&&=", "||=", "??=":
		p.operator()
		p.assignment()
		p.Label("right")
		p.Group(before.Mark, "augmented_assignment_expression")
	}
}

// reinterpret reads again, as a pattern, a literal that turned out to be assigned to.
func (p *parser) reinterpret(literal descent.Checkpoint) {
	p.Restore(literal)
	if !p.Attempt(func() bool { p.pattern(); return p.Text == "=" }) {
		p.chain()
	}
}

func (p *parser) operator() {
	p.Label("left")
	p.Take()
	p.Label("operator")
}

func precedence(operator string) int {
	switch operator {
	case "??", "||":
		return 1
	case "&&":
		return 2
	case "|":
		return 3
	case "^":
		return 4
	case "&":
		return 5
	case "==", "!=", "===", "!==":
		return 6
	case "<", ">", "<=", ">=", "instanceof", "in", "as", "satisfies":
		return 7
	case "<<", ">>", ">>>":
		return 8
	case "+", "-":
		return 9
	case "*", "/", "%":
		return 10
	case "**":
		return 11
	}
	return 0
}

// binary reads operands that are joined by operators of more than the given precedence.
func (p *parser) binary(above int) {
	m := p.Mark()
	for p.unary(); ; {
		p.joinAngles()
		level := precedence(p.Text)
		switch {
		case level <= above || p.Class == descent.Word && p.StartsLine && p.Text[0] != 'i':
			return
		case p.Text == "as":
			if p.Take(); !p.Accept("const") {
				p.typ()
			}
			p.Group(m, "as_expression")
		case p.Text == "satisfies":
			p.Take()
			p.typ()
			p.Group(m, "satisfies_expression")
		default:
			p.operator()
			p.binary(level)
			p.Label("right")
			p.Group(m, "binary_expression")
		}
	}
}

func (p *parser) unary() {
	m, kind := p.Mark(), ""
	switch p.Text {
	case "!", "-", "+", "~", "typeof", "void", "delete":
		kind = "unary_expression"
	case "++", "--":
		kind = "update_expression"
	case "await":
		if startsOperand(p.Peek()) {
			kind = "await_expression"
		}
	case "<":
		if !p.JSX {
			kind = "type_assertion"
		}
	}
	if kind == "" {
		if p.chain(); (p.Text == "++" || p.Text == "--") && !p.StartsLine {
			p.Label("argument")
			p.Take()
			p.Group(m, "update_expression")
		}
		return
	}
	p.Enter()
	if kind == "type_assertion" {
		p.typeArguments()
	} else {
		p.Take()
	}
	p.unary()
	p.Label("argument")
	p.Group(m, kind)
	p.Leave()
}

func startsOperand(t descent.Lexeme) bool {
	switch t.Text {
	case "(", "[", "{", "`", "!", "-", "+", "~", "++", "--", "<", "/", "/=", "@":
		return true
	case "in", "instanceof", "as", "satisfies":
		return false
	}
	return t.Class != descent.Punctuation && t.Class != descent.EndOfText
}

// place says what may not go on from an operand, because it belongs to the code around it.
type place uint8

const (
	anywhere place = iota
	// inConstructor stops before arguments, inDecorator before a computed name, and inHeritage before type arguments.
	inConstructor
	inDecorator
	inHeritage
)

func (p *parser) chain() { p.operand(anywhere) }

// operand reads a primary expression with the members, indexes and calls that follow it.
func (p *parser) operand(at place) {
	m := p.Mark()
	p.Enter()
	for p.primary(); p.suffix(m, at); {
	}
	p.Leave()
}

func (p *parser) suffix(m syntax.Mark, at place) bool {
	after := p.Text
	if after == "?." {
		after = p.Peek().Text
	}
	switch {
	case after == "[" && at != inDecorator:
		p.Label("object")
		p.Accept("?.")
		p.Take()
		p.expression()
		p.Label("index")
		p.Expect("]")
		p.Group(m, "subscript_expression")
	case (after == "(" || after == "`") && at != inConstructor:
		p.Label("function")
		p.Accept("?.")
		p.arguments(m)
	case after == "<":
		return p.Types && at != inConstructor && p.instantiation(m, at)
	case p.Text == "." || p.Text == "?.":
		p.property(m)
	case p.Text == "!" && !p.StartsLine:
		p.Take()
		p.Group(m, "non_null_expression")
	default:
		return false
	}
	return true
}

func (p *parser) property(m syntax.Mark) {
	p.Label("object")
	if p.Take(); p.Class == descent.PrivateName {
		p.TakeAs("private_property_identifier")
	} else {
		p.Name("property_identifier", "")
	}
	p.Label("property")
	p.Group(m, "member_expression")
}

func (p *parser) arguments(call syntax.Mark) {
	if p.Text == "`" {
		p.primary()
	} else {
		p.List("arguments", "(", ")", p.element)
	}
	p.Label("arguments")
	p.Group(call, "call_expression")
}

// instantiation reads type arguments, unless the angle bracket is a comparison.
func (p *parser) instantiation(m syntax.Mark, at place) bool {
	p.Label("function")
	if !p.Attempt(func() bool {
		p.Accept("?.")
		if p.typeArguments(); p.Text == "(" || p.Text == "`" {
			return true
		}
		return at != inHeritage && p.Text != ">" && p.Text != "=" && (p.StartsLine || !startsOperand(p.Lexeme))
	}) {
		return false
	}
	if p.Text == "(" || p.Text == "`" {
		p.arguments(m)
	} else {
		p.Group(m, "instantiation_expression")
	}
	return true
}

// element reads an argument or an item of an array.
func (p *parser) element() {
	m := p.Mark()
	spread := p.Accept("...")
	if p.assignment(); spread {
		p.Group(m, "spread_element")
	}
}

func (p *parser) parenthesized() {
	m := p.Mark()
	p.Expect("(")
	p.expression()
	p.Expect(")")
	p.Group(m, "parenthesized_expression")
}

func (p *parser) primary() {
	switch p.Class {
	case descent.Word:
		p.wordExpression()
	case descent.Quoted:
		p.TakeAs("string")
	case descent.Number:
		p.TakeAs("number")
	case descent.PrivateName:
		p.TakeAs("private_property_identifier")
	default:
		p.bracketed()
	}
}

func (p *parser) bracketed() {
	switch m := p.Mark(); p.Text {
	case "(":
		p.parenthesized()
	case "{":
		p.object()
	case "[":
		p.List("array", "[", "]", func() {
			if p.Text != "," {
				p.element()
			}
		})
	case "`":
		p.template("template_string", "template_substitution", p.expression)
	case "/", "/=":
		p.regex()
	case "<":
		p.jsxElement()
		p.Next()
	case "@":
		p.Group(m, p.classParts(false))
	default:
		p.Fail()
	}
}

func (p *parser) wordExpression() {
	switch m := p.Mark(); p.Text {
	case "this", "super", "null", "true", "false", "undefined":
		p.TakeAs(p.Text)
	case "function":
		p.Group(m, p.function(false))
	case "class":
		p.Group(m, p.classParts(false))
	case "new", "import":
		if after := p.Peek(); after.Text == "." {
			p.Respan(p.Start, p.scan(after.End, false).End)
			p.TakeAs("meta_property")
		} else if p.Text == "import" {
			p.TakeAs("import")
		} else {
			p.construction(m)
		}
	default:
		if p.startsAsyncFunction() {
			p.Group(m, p.function(false))
		} else {
			p.identifier()
		}
	}
}

func (p *parser) construction(m syntax.Mark) {
	p.Take()
	p.operand(inConstructor)
	if p.Label("constructor"); p.Types && p.Text == "<" {
		p.Attempt(func() bool { p.typeArguments(); return true })
	}
	if p.Text == "(" {
		p.List("arguments", "(", ")", p.element)
		p.Label("arguments")
	}
	p.Group(m, "new_expression")
}

func isReserved(name string) bool {
	switch name {
	case "break", "case", "catch", "class", "const", "continue", "do", "else", "export", "extends", "finally", "for", "function", "if",
		"import", "in", "instanceof", "new", "return", "switch", "throw", "try", "typeof", "var", "void", "while":
		return true
	}
	return false
}
