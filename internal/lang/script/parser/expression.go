package parser

import "github.com/zeroproof/zeroproof/internal/syntax"

func (p *parser) expression() {
	m := p.Mark()
	if p.assignment(); p.text == "," {
		for p.accept(",") {
			p.assignment()
		}
		p.Group(m, "sequence_expression")
	}
}

func (p *parser) assignment() { p.assignmentIn(false) }

// alternative reads an expression that a colon must follow.
func (p *parser) alternative() { p.assignmentIn(true) }

func (p *parser) assignmentIn(beforeColon bool) {
	p.enter()
	switch {
	case p.arrow(beforeColon):
	case p.text == "yield":
		m := p.Mark()
		if p.take(); !p.startsLine && (p.accept("*") || p.startsOperand()) {
			p.assignment()
		}
		p.Group(m, "yield_expression")
	default:
		p.conditionalOrAssignment(beforeColon)
	}
	p.leave()
}

func (p *parser) conditionalOrAssignment(beforeColon bool) {
	before := p.save()
	p.binary(0)
	switch p.text {
	case "?":
		p.Label("condition")
		p.take()
		p.alternative()
		p.Label("consequence")
		p.expect(":")
		p.assignmentIn(beforeColon)
		p.Label("alternative")
		p.Group(before.mark, "ternary_expression")
	case "=":
		if first := before.token.text; first == "[" || first == "{" {
			p.reinterpret(before)
		}
		p.Label("left")
		p.initialiser("right")
		p.Group(before.mark, "assignment_expression")
	case "+=", "-=", "*=", "/=", "%=", "**=", "<<=", ">>=", ">>>=", "&=", "|=", "^=", "&&=", "||=", "??=":
		p.operator()
		p.assignment()
		p.Label("right")
		p.Group(before.mark, "augmented_assignment_expression")
	}
}

// reinterpret reads again, as a pattern, a literal that turned out to be assigned to.
func (p *parser) reinterpret(literal checkpoint) {
	p.restore(literal)
	if !p.attempt(func() bool { p.pattern(); return p.text == "=" }) {
		p.chain()
	}
}

func (p *parser) operator() {
	p.Label("left")
	p.take()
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
		level := precedence(p.text)
		switch {
		case level <= above || p.class == word && p.startsLine && p.text[0] != 'i':
			return
		case p.text == "as":
			if p.take(); !p.accept("const") {
				p.typ()
			}
			p.Group(m, "as_expression")
		case p.text == "satisfies":
			p.take()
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
	switch p.text {
	case "!", "-", "+", "~", "typeof", "void", "delete":
		kind = "unary_expression"
	case "++", "--":
		kind = "update_expression"
	case "await":
		if p.peek().startsOperand() {
			kind = "await_expression"
		}
	case "<":
		if !p.JSX {
			kind = "type_assertion"
		}
	}
	if kind == "" {
		if p.chain(); (p.text == "++" || p.text == "--") && !p.startsLine {
			p.Label("argument")
			p.take()
			p.Group(m, "update_expression")
		}
		return
	}
	p.enter()
	if kind == "type_assertion" {
		p.typeArguments()
	} else {
		p.take()
	}
	p.unary()
	p.Label("argument")
	p.Group(m, kind)
	p.leave()
}

func (t token) startsOperand() bool {
	switch t.text {
	case "(", "[", "{", "`", "!", "-", "+", "~", "++", "--", "<", "/", "/=", "@":
		return true
	case "in", "instanceof", "as", "satisfies":
		return false
	}
	return t.class != punctuation && t.class != endOfText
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
	p.enter()
	for p.primary(); p.suffix(m, at); {
	}
	p.leave()
}

func (p *parser) suffix(m syntax.Mark, at place) bool {
	after := p.text
	if after == "?." {
		after = p.peek().text
	}
	switch {
	case after == "[" && at != inDecorator:
		p.Label("object")
		p.accept("?.")
		p.take()
		p.expression()
		p.Label("index")
		p.expect("]")
		p.Group(m, "subscript_expression")
	case (after == "(" || after == "`") && at != inConstructor:
		p.Label("function")
		p.accept("?.")
		p.arguments(m)
	case after == "<":
		return p.Types && at != inConstructor && p.instantiation(m, at)
	case p.text == "." || p.text == "?.":
		p.property(m)
	case p.text == "!" && !p.startsLine:
		p.take()
		p.Group(m, "non_null_expression")
	default:
		return false
	}
	return true
}

func (p *parser) property(m syntax.Mark) {
	p.Label("object")
	if p.take(); p.class == privateName {
		p.takeAs("private_property_identifier")
	} else {
		p.name("property_identifier", "")
	}
	p.Label("property")
	p.Group(m, "member_expression")
}

func (p *parser) arguments(call syntax.Mark) {
	if p.text == "`" {
		p.primary()
	} else {
		p.list("arguments", "(", ")", (*parser).element)
	}
	p.Label("arguments")
	p.Group(call, "call_expression")
}

// instantiation reads type arguments, unless the angle bracket is a comparison.
func (p *parser) instantiation(m syntax.Mark, at place) bool {
	p.Label("function")
	if !p.attempt(func() bool {
		p.accept("?.")
		if p.typeArguments(); p.text == "(" || p.text == "`" {
			return true
		}
		return at != inHeritage && p.text != ">" && p.text != "=" && (p.startsLine || !p.startsOperand())
	}) {
		return false
	}
	if p.text == "(" || p.text == "`" {
		p.arguments(m)
	} else {
		p.Group(m, "instantiation_expression")
	}
	return true
}

// element reads an argument or an item of an array.
func (p *parser) element() {
	m := p.Mark()
	spread := p.accept("...")
	if p.assignment(); spread {
		p.Group(m, "spread_element")
	}
}

func (p *parser) parenthesized() {
	m := p.Mark()
	p.expect("(")
	p.expression()
	p.expect(")")
	p.Group(m, "parenthesized_expression")
}

func (p *parser) primary() {
	switch p.class {
	case word:
		p.wordExpression()
	case quoted:
		p.takeAs("string")
	case number:
		p.takeAs("number")
	case privateName:
		p.takeAs("private_property_identifier")
	default:
		p.bracketed()
	}
}

func (p *parser) bracketed() {
	switch m := p.Mark(); p.text {
	case "(":
		p.parenthesized()
	case "{":
		p.object()
	case "[":
		p.list("array", "[", "]", func(p *parser) {
			if p.text != "," {
				p.element()
			}
		})
	case "`":
		p.template("template_string", "template_substitution", (*parser).expression)
	case "/", "/=":
		p.regex()
	case "<":
		p.jsxElement()
		p.next()
	case "@":
		p.Group(m, p.classParts(false))
	default:
		p.fail()
	}
}

func (p *parser) wordExpression() {
	switch m := p.Mark(); p.text {
	case "this", "super", "null", "true", "false", "undefined":
		p.takeAs(p.text)
	case "function":
		p.Group(m, p.function(false))
	case "class":
		p.Group(m, p.classParts(false))
	case "new", "import":
		if after := p.peek(); after.text == "." {
			p.stretch(p.scan(after.end, false).end)
			p.takeAs("meta_property")
		} else if p.text == "import" {
			p.takeAs("import")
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
	p.take()
	p.operand(inConstructor)
	if p.Label("constructor"); p.Types && p.text == "<" {
		p.attempt(func() bool { p.typeArguments(); return true })
	}
	if p.text == "(" {
		p.list("arguments", "(", ")", (*parser).element)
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
