package parser

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/syntax/descent"
)

func (p *parser) expression() {
	p.Enter()
	m := p.Mark()
	switch p.operation(orLevel); p.Text {
	case "?":
		p.Label("condition")
		p.Take()
		p.labelled("consequence", p.expression)
		p.Expect(":")
		p.labelled("alternative", p.expression)
		p.Group(m, "ternary_expression")
	case "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ">>>=":
		p.Label("left")
		p.labelled("operator", p.Take)
		p.labelled("right", p.expression)
		p.Group(m, "assignment_expression")
	}
	p.Leave()
}

// How tightly the operators bind.
const (
	noOperator = iota
	orLevel
	andLevel
	bitOrLevel
	bitXorLevel
	bitAndLevel
	equalityLevel
	orderLevel
	shiftLevel
	sumLevel
	productLevel
)

func (p *parser) infixLevel() int {
	switch p.joinAngles(); p.Text {
	case "||":
		return orLevel
	case "&&":
		return andLevel
	case "|":
		return bitOrLevel
	case "^":
		return bitXorLevel
	case "&":
		return bitAndLevel
	case "==", "!=":
		return equalityLevel
	case "<", ">", "<=", ">=", "instanceof":
		return orderLevel
	case "<<", ">>", ">>>":
		return shiftLevel
	case "+", "-":
		return sumLevel
	case "*", "/", "%":
		return productLevel
	}
	return noOperator
}

// operation reads operands and the operators that bind at least as tightly as a level.
func (p *parser) operation(loosest int) {
	m := p.Mark()
	p.unary()
	for level := p.infixLevel(); level >= loosest; level = p.infixLevel() {
		if p.Label("left"); p.Accept("instanceof") {
			if p.Attempt(p.pattern) {
				p.Label("pattern")
			} else {
				p.labelled("right", p.anyType)
			}
			p.Group(m, "instanceof_expression")
			continue
		}
		p.labelled("operator", p.Take)
		p.operation(level + 1)
		p.Label("right")
		p.Group(m, "binary_expression")
	}
}

func (p *parser) unary() {
	p.Enter()
	switch m := p.Mark(); {
	case p.Text == "+" || p.Text == "-" || p.Text == "!" || p.Text == "~":
		p.labelled("operator", p.Take)
		p.labelled("operand", p.unary)
		p.Group(m, "unary_expression")
	case p.Text == "++" || p.Text == "--":
		p.Prefixed("update_expression", p.unary)
	case p.Text == "(" && p.Attempt(p.lambdaParameters):
		p.lambda(m)
	case p.Text == "(" && p.Attempt(p.castTypes):
		p.labelled("value", p.unary)
		p.Group(m, "cast_expression")
	default:
		if p.chain(); p.atArrow() && p.LatestKind() == "identifier" {
			p.lambda(m)
		}
		for p.Accept("++") || p.Accept("--") {
			p.Group(m, "update_expression")
		}
	}
	p.Leave()
}

func (p *parser) atArrow() bool { return p.Text == "->" && p.Nesting != p.labelNesting }

func (p *parser) atLambda() bool { return p.lookingAt(p.lambdaParameters) }

// lambdaParameters reads a list in parentheses, and reports whether an arrow follows.
func (p *parser) lambdaParameters() bool {
	areInferred := p.Attempt(func() bool {
		p.List("inferred_parameters", "(", ")", func() { p.identifier("") })
		return true
	})
	if !areInferred {
		p.parameters()
	}
	return p.atArrow()
}

// lambda reads the arrow and the body.
func (p *parser) lambda(m syntax.Mark) {
	p.Label("parameters")
	if p.Take(); p.Text == "{" {
		p.block()
	} else {
		p.expression()
	}
	p.Label("body")
	p.Group(m, "lambda_expression")
}

// castTypes reads types in parentheses, and reports whether what follows makes a cast of them: (a) - b is none.
func (p *parser) castTypes() bool {
	p.Take()
	p.Separated("&", func() { p.labelled("type", p.anyType) })
	isPrimitive := p.LatestKind() == "integral_type" || p.LatestKind() == "floating_point_type"
	p.Expect(")")
	return isPrimitive || p.startsOperand()
}

// startsOperand leaves out the signs, which may also stand between operands.
func (p *parser) startsOperand() bool {
	switch p.Text {
	case "(", "!", "~", "this", "super", "new", "switch", "true", "false", "null":
		return true
	}
	return p.Class == descent.Word || p.Class == descent.Number || p.Class == descent.Quoted || primitiveKind(p.Text) != ""
}

func (p *parser) parenthesized() {
	m := p.Mark()
	p.Expect("(")
	p.expression()
	p.Expect(")")
	p.Group(m, "parenthesized_expression")
}

func (p *parser) arguments() {
	p.List("argument_list", "(", ")", p.expression)
	p.Label("arguments")
}

// chain reads an operand with its members, calls and indexes.
func (p *parser) chain() {
	start := p.Save()
	isName := p.Class == descent.Word
	for p.atom(); ; {
		if isName = isName && p.LatestKind() != "method_invocation"; isName && p.continuesType() {
			p.Restore(start)
			p.typeOperand()
			isName = false
		}
		switch p.Text {
		case ".":
			p.selection(start.Mark)
		case "[":
			isName = false
			p.Label("array")
			p.Take()
			p.labelled("index", p.expression)
			p.Expect("]")
			p.Group(start.Mark, "array_access")
		case "::":
			p.Take()
			if p.optionalTypeArguments(); !p.Accept("new") {
				p.identifier("")
			}
			p.Group(start.Mark, "method_reference")
		default:
			return
		}
	}
}

// continuesType reports whether what follows a name shows it to be a type: A.class, A[]::new or A<B>::c.
func (p *parser) continuesType() bool {
	switch p.Text {
	case ".":
		return p.Peek().Text == "class"
	case "<":
		return p.lookingAt(func() bool { p.typeArguments(); return p.Text == "::" || p.Text == "[" || p.Text == "." })
	}
	return p.atDimension()
}

// typeOperand reads a class literal, or the type that starts a method reference.
func (p *parser) typeOperand() {
	m := p.Mark()
	if p.anyType(); p.Text != "::" {
		p.Expect(".")
		p.Expect("class")
		p.Group(m, "class_literal")
	}
}

// selection reads a dot and what it selects from the latest node.
func (p *parser) selection(m syntax.Mark) {
	p.Label("object")
	if p.Take(); p.Text == "new" {
		p.creation(m)
	} else if !p.invocation(m) {
		p.Label("field")
		p.Group(m, "field_access")
	}
}

// invocation reads a name, this or super. If arguments follow, it makes a call of all since a mark, and reports that.
func (p *parser) invocation(m syntax.Mark) bool {
	kind, field := "method_invocation", "name"
	switch p.optionalTypeArguments(); p.Text {
	case "this", "super":
		kind, field = "explicit_constructor_invocation", "constructor"
		p.TakeAs(p.Text)
	default:
		p.identifier("")
	}
	if p.Text != "(" {
		return false
	}
	p.Label(field)
	p.arguments()
	p.Group(m, kind)
	return true
}

func (p *parser) atom() {
	switch m := p.Mark(); {
	case p.Class == descent.Word || p.Text == "this" || p.Text == "super" || p.Text == "<":
		p.invocation(m)
	case p.Class == descent.Number:
		p.TakeAs(numberKind(p.Text))
	case p.Class == descent.Quoted && p.Text[0] == '"':
		p.TakeAs("string_literal")
	case p.Class == descent.Quoted:
		p.TakeAs("character_literal")
	case p.Text == "null":
		p.TakeAs("null_literal")
	case p.Text == "true" || p.Text == "false":
		p.TakeAs(p.Text)
	case p.Text == "(":
		p.parenthesized()
	case p.Text == "new":
		p.creation(m)
	case p.Text == "switch":
		p.switchExpression()
	default:
		p.typeOperand()
	}
}

func numberKind(text string) string {
	marks := ".eEfFdD"
	if isHex(text) {
		marks = "pP"
	}
	if strings.ContainsAny(text, marks) {
		return "floating_point_literal"
	}
	return "integer_literal"
}

// creation reads `new` and the rest of an object or an array.
func (p *parser) creation(m syntax.Mark) {
	p.Take()
	p.optionalTypeArguments()
	p.annotations()
	if p.labelled("type", p.elementType); p.Text == "(" {
		if p.arguments(); p.Text == "{" {
			p.classBody()
		}
		p.Group(m, "object_creation_expression")
		return
	}
	if p.Text != "[" && p.Text != "@" {
		p.Fail()
	}
	for (p.Text == "[" || p.Text == "@") && !p.atDimension() {
		size := p.Mark()
		p.annotations()
		p.Expect("[")
		p.expression()
		p.Expect("]")
		p.Group(size, "dimensions_expr")
		p.Label("dimensions")
	}
	if p.dimensions(); p.Text == "{" {
		p.labelled("value", p.initialValue)
	}
	p.Group(m, "array_creation_expression")
}
