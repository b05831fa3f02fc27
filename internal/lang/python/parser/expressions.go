package parser

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/syntax/descent"
)

func (p *parser) startsExpression() bool {
	switch p.Text {
	case "(", "[", "{", "*", "-", "+", "~", "...", "`", "not", "lambda", "None", "True", "False":
		return true
	}
	return isOperand(p.Class)
}

func isOperand(class descent.Class) bool {
	return class == descent.Word || class == descent.Number || class == descent.Quoted
}

func (p *parser) yieldOrExpressions() {
	if p.Text != "yield" {
		p.expressions()
		return
	}
	p.Prefixed("yield", func() {
		if p.Accept("from") {
			p.expression()
		} else if p.startsExpression() {
			p.expressions()
		}
	})
}

func (p *parser) expressions() { p.commaList("expression_list", p.starred) }

func (p *parser) starred() {
	if p.Text == "*" {
		p.Prefixed("list_splat", p.expression)
	} else {
		p.expression()
	}
}

// element reads an expression in one of the places where := needs no parentheses.
func (p *parser) element() {
	m := p.Mark()
	if p.starred(); p.Text == ":=" {
		p.namedValue(m, "named_expression")
	}
}

// namedValue reads the rest of `name := value` or `name=value`.
func (p *parser) namedValue(m syntax.Mark, kind string) {
	if p.LatestKind() != "identifier" {
		p.Fail()
	}
	p.Label("name")
	p.Take()
	p.expression()
	p.Label("value")
	p.Group(m, kind)
}

func (p *parser) expression() {
	p.Enter()
	m := p.Mark()
	if p.Text == "lambda" {
		p.lambda()
	} else if p.disjunction(); p.Accept("if") {
		p.disjunction()
		p.Expect("else")
		p.expression()
		p.Group(m, "conditional_expression")
	}
	p.Leave()
}

func (p *parser) lambda() {
	p.Prefixed("lambda", func() {
		if m := p.Mark(); p.Text != ":" {
			p.Items(":", func() { p.parameter(false) })
			p.Group(m, "lambda_parameters")
			p.Label("parameters")
		}
		p.Expect(":")
		p.expression()
		p.Label("body")
	})
}

// How tightly the operators bind.
const (
	noOperator = iota
	orLevel
	andLevel
	notLevel
	comparisonLevel
	bitOrLevel
	bitXorLevel
	bitAndLevel
	shiftLevel
	sumLevel
	productLevel
	signLevel
	powerLevel
)

func infixLevel(text string) int {
	switch text {
	case "or":
		return orLevel
	case "and":
		return andLevel
	case "<", "<=", "==", "!=", ">=", ">", "<>", "in", "not", "is":
		return comparisonLevel
	case "|":
		return bitOrLevel
	case "^":
		return bitXorLevel
	case "&":
		return bitAndLevel
	case "<<", ">>":
		return shiftLevel
	case "+", "-":
		return sumLevel
	case "*", "/", "//", "%", "@":
		return productLevel
	case "**":
		return powerLevel
	}
	return noOperator
}

func (p *parser) disjunction() { p.operation(orLevel) }

// operation reads operands and the operators that bind at least as tightly as a level.
func (p *parser) operation(loosest int) {
	p.Enter()
	m := p.Mark()
	p.operand(loosest)
	for level := infixLevel(p.Text); level >= loosest; level = infixLevel(p.Text) {
		if level == comparisonLevel {
			p.comparisons(m)
			continue
		}
		p.Label("left")
		p.Take()
		p.Label("operator")
		p.operation(min(level+1, powerLevel))
		p.Label("right")
		if level <= andLevel {
			p.Group(m, "boolean_operator")
		} else {
			p.Group(m, "binary_operator")
		}
	}
	p.Leave()
}

func (p *parser) operand(loosest int) {
	switch {
	case p.Text == "not" && loosest <= notLevel:
		p.Prefixed("not_operator", func() { p.operation(notLevel) })
	case p.Text == "-" || p.Text == "+" || p.Text == "~":
		p.Prefixed("unary_operator", func() { p.operation(signLevel) })
	case p.Text == "await" && startsPrimary(p.Peek()):
		p.Prefixed("await", p.primary)
	default:
		p.primary()
	}
}

func startsPrimary(l descent.Lexeme) bool {
	switch l.Text {
	case "(", "[", "{", "...", "None", "True", "False":
		return true
	}
	return isOperand(l.Class)
}

// comparisons reads the rest of a < b <= c, which is one node.
func (p *parser) comparisons(m syntax.Mark) {
	for infixLevel(p.Text) == comparisonLevel {
		switch {
		case p.Accept("not"):
			p.Expect("in")
		case p.Accept("is"):
			p.Accept("not")
		default:
			p.Take()
		}
		p.operation(bitOrLevel)
	}
	p.Group(m, "comparison_operator")
}

func (p *parser) primary() {
	m := p.Mark()
	for p.atom(); ; {
		switch p.Text {
		case ".":
			if p.Take(); p.Text == "None" || p.Text == "True" || p.Text == "False" {
				p.Class = descent.Word // They were names in Python 2.
			}
			p.identifier("attribute")
			p.Group(m, "attribute")
		case "(":
			p.Label("function")
			p.arguments("arguments")
			p.Group(m, "call")
		case "[":
			p.Take()
			p.index()
			p.rest("]", p.index)
			p.Group(m, "subscript")
		default:
			return
		}
	}
}

// rest reads the items after the first, and the closing bracket.
func (p *parser) rest(closer string, item func()) {
	if p.Accept(",") {
		p.Items(closer, item)
	}
	p.Expect(closer)
}

func (p *parser) index() {
	m := p.Mark()
	if p.Text != ":" {
		p.element()
	}
	if p.Text == ":" {
		for range 2 {
			if p.Accept(":") && p.startsExpression() {
				p.expression()
			}
		}
		p.Group(m, "slice")
	}
	p.Label("subscript")
}

func (p *parser) arguments(field string) {
	m, kind := p.Mark(), "argument_list"
	if p.Take(); !p.Accept(")") {
		if p.argument(); p.comprehension(")") {
			kind = "generator_expression"
		} else {
			p.rest(")", p.argument)
		}
	}
	p.Group(m, kind)
	p.Label(field)
}

func (p *parser) argument() {
	m := p.Mark()
	if p.Text == "**" {
		p.Prefixed("dictionary_splat", p.expression)
	} else if p.element(); p.Text == "=" {
		p.namedValue(m, "keyword_argument")
	}
}

func (p *parser) atom() {
	switch {
	case p.Class == descent.Word:
		p.TakeAs("identifier")
	case p.Class == descent.Quoted:
		p.strings()
	case p.Class == descent.Number:
		p.number()
	case p.Text == "None":
		p.TakeAs("none")
	case p.Text == "True":
		p.TakeAs("true")
	case p.Text == "False":
		p.TakeAs("false")
	case p.Text == "...":
		p.TakeAs("ellipsis")
	case p.Text == "(":
		p.bracketed(p.inParentheses)
	case p.Text == "[":
		p.bracketed(p.inSquareBrackets)
	case p.Text == "{":
		p.bracketed(p.inBraces)
	case p.Text == "`":
		p.Prefixed("repr_expression", func() { p.expressions(); p.Expect("`") })
	default:
		p.Fail()
	}
}

func (p *parser) number() {
	switch {
	case p.Class != descent.Number:
		p.Fail()
	case strings.ContainsAny(p.Text, ".eE") && !strings.ContainsAny(p.Text, "xX"):
		p.TakeAs("float")
	default:
		p.TakeAs("integer")
	}
}

// bracketed reads a node whose kind is known only once its inside has been read.
func (p *parser) bracketed(inside func() (kind string)) {
	m := p.Mark()
	p.Take()
	p.Group(m, inside())
}

func (p *parser) inParentheses() (kind string) {
	if p.Accept(")") {
		return "tuple"
	}
	if p.Text == "yield" {
		p.yieldOrExpressions()
	} else {
		p.element()
	}
	switch {
	case p.Accept(")"):
		return "parenthesized_expression"
	case p.comprehension(")"):
		return "generator_expression"
	}
	p.rest(")", p.element)
	return "tuple"
}

func (p *parser) inSquareBrackets() (kind string) {
	if p.Accept("]") {
		return "list"
	}
	if p.element(); p.comprehension("]") {
		return "list_comprehension"
	}
	p.rest("]", p.element)
	return "list"
}

func (p *parser) inBraces() (kind string) {
	if p.Accept("}") {
		return "dictionary"
	}
	isDictionary := p.entry()
	switch {
	case isDictionary && p.comprehension("}"):
		return "dictionary_comprehension"
	case p.comprehension("}"):
		return "set_comprehension"
	}
	p.rest("}", func() {
		if p.entry() != isDictionary {
			p.Fail()
		}
	})
	if isDictionary {
		return "dictionary"
	}
	return "set"
}

// entry reads an item of a dictionary or of a set.
func (p *parser) entry() (ofDictionary bool) {
	if p.Text == "**" {
		p.Prefixed("dictionary_splat", p.expression)
		return true
	}
	m := p.Mark()
	if p.element(); p.Text != ":" {
		return false
	}
	p.Label("key")
	p.Take()
	p.expression()
	p.Label("value")
	p.Group(m, "pair")
	return true
}

// comprehension reads the clauses after a first element and the closing bracket, if there are such clauses.
func (p *parser) comprehension(closer string) bool {
	if p.Text != "for" && p.Text != "async" {
		return false
	}
	for p.Label("body"); p.Before(closer); {
		if p.Text == "if" {
			p.Prefixed("if_clause", p.disjunction)
			continue
		}
		m := p.Mark()
		p.loopTargets()
		// Python 2 allows [x for x in 1, 2].
		if closer == "]" {
			p.commaList("expression_list", p.disjunction)
		} else {
			p.disjunction()
		}
		p.Label("right")
		p.Group(m, "for_in_clause")
	}
	p.Expect(closer)
	return true
}
