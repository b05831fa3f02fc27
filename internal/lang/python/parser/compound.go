package parser

import "github.com/zeroproof/zeroproof/internal/syntax/descent"

// statement reads a compound statement, or a line of simple ones.
func (p *parser) statement(own margin) {
	first := p.Text
	if first == "async" {
		first = p.Peek().Text
	}
	switch first {
	case "def":
		p.function(own)
	case "for":
		p.forStatement(own)
	case "with":
		p.withStatement(own)
	default:
		p.synchronous(own)
	}
}

func (p *parser) synchronous(own margin) {
	switch p.Text {
	case "if":
		p.ifStatement(own)
	case "while":
		p.Prefixed("while_statement", func() {
			p.conditional(own, "body")
			p.elseClause(own)
		})
	case "try":
		p.Prefixed("try_statement", func() { p.tryClauses(own) })
	case "class":
		p.class(own)
	case "@":
		p.decorated(own)
	case "match":
		p.matchOrSimple(own)
	default:
		p.simpleStatements()
	}
}

// atClause reports whether a later clause of the statement with this margin comes next.
func (p *parser) atClause(keyword string, own margin) bool {
	return p.Text == keyword && p.margin() == own
}

func (p *parser) conditional(own margin, blockField string) {
	p.element()
	p.Label("condition")
	p.suite(own, blockField)
}

func (p *parser) ifStatement(own margin) {
	p.Prefixed("if_statement", func() {
		for p.conditional(own, "consequence"); p.atClause("elif", own); {
			p.Prefixed("elif_clause", func() { p.conditional(own, "consequence") })
			p.Label("alternative")
		}
		p.elseClause(own)
	})
}

func (p *parser) elseClause(own margin) {
	if p.atClause("else", own) {
		p.Prefixed("else_clause", func() { p.suite(own, "body") })
		p.Label("alternative")
	}
}

func (p *parser) forStatement(own margin) {
	m := p.Mark()
	p.loopTargets()
	p.expressions()
	p.Label("right")
	p.suite(own, "body")
	p.elseClause(own)
	p.Group(m, "for_statement")
}

func (p *parser) tryClauses(own margin) {
	p.suite(own, "body")
	if !p.atClause("finally", own) {
		if !p.atClause("except", own) {
			p.Fail()
		}
		for p.atClause("except", own) {
			p.exceptClause(own)
		}
		p.elseClause(own)
	}
	if p.atClause("finally", own) {
		p.Prefixed("finally_clause", func() { p.suite(own, "body") })
	}
}

func (p *parser) exceptClause(own margin) {
	m, kind := p.Mark(), "except_clause"
	if p.Take(); p.Accept("*") {
		kind = "except_group_clause"
	}
	if p.Text != ":" {
		p.aliased(p.expressions)
	}
	p.suite(own, "body")
	p.Group(m, kind)
}

// aliased reads a value, and `as target` if that follows.
func (p *parser) aliased(value func()) {
	m := p.Mark()
	if value(); p.Accept("as") {
		p.target()
		p.Label("alias")
		p.Group(m, "as_pattern")
	}
}

func (p *parser) withStatement(own margin) {
	m := p.Mark()
	p.Accept("async")
	p.Take()
	clause := p.Mark()
	if p.Text != "(" || !p.Attempt(p.parenthesizedItems) {
		p.Separated(",", p.withItem)
	}
	p.Group(clause, "with_clause")
	p.suite(own, "body")
	p.Group(m, "with_statement")
}

func (p *parser) parenthesizedItems() bool {
	p.Take()
	p.withItem()
	p.rest(")", p.withItem)
	return p.Text == ":"
}

func (p *parser) withItem() {
	m := p.Mark()
	p.aliased(p.expression)
	p.Group(m, "with_item")
}

func (p *parser) decorated(own margin) {
	m := p.Mark()
	for p.Text == "@" {
		p.Prefixed("decorator", p.element)
		if p.endLine(); p.margin() != own {
			p.Fail()
		}
	}
	if p.Text == "class" {
		p.class(own)
	} else {
		p.function(own)
	}
	p.Label("definition")
	p.Group(m, "decorated_definition")
}

func (p *parser) class(own margin) {
	p.Prefixed("class_definition", func() {
		p.identifier("name")
		if p.typeParameters(); p.Text == "(" {
			p.arguments("superclasses")
		}
		p.suite(own, "body")
	})
}

func (p *parser) function(own margin) {
	m := p.Mark()
	p.Accept("async")
	p.Expect("def")
	p.identifier("name")
	p.typeParameters()
	p.List("parameters", "(", ")", func() { p.parameter(true) })
	if p.Label("parameters"); p.Accept("->") {
		p.annotation("return_type")
	}
	p.suite(own, "body")
	p.Group(m, "function_definition")
}

func (p *parser) parameter(mayHaveType bool) {
	m, name := p.Mark(), func() { p.identifier("") }
	switch {
	case p.Text == "/":
		p.Wrapped("positional_separator")
		return
	case p.Text == "*" && p.Peek().Class != descent.Word:
		p.Wrapped("keyword_separator")
		return
	case p.Text == "*":
		p.Prefixed("list_splat_pattern", name)
	case p.Text == "**":
		p.Prefixed("dictionary_splat_pattern", name)
	case p.Text == "(":
		p.List("tuple_pattern", "(", ")", p.target) // Python 2 unpacks an argument.
	default:
		name()
	}
	kind, withDefault := "", "default_parameter"
	if mayHaveType && p.Accept(":") {
		kind, withDefault = "typed_parameter", "typed_default_parameter"
		p.annotation("type")
	}
	if p.Accept("=") {
		kind = withDefault
		p.expression()
		p.Label("value")
	}
	if kind != "" {
		p.Group(m, kind)
	}
}

func (p *parser) annotation(field string) {
	m := p.Mark()
	p.starred()
	p.Group(m, "type")
	p.Label(field)
}

// typeParameters reads [T: Bound = Default, *Ts, **P], if that is there.
func (p *parser) typeParameters() {
	if p.Text != "[" {
		return
	}
	p.List("type_parameters", "[", "]", func() {
		m := p.Mark()
		if p.Text == "*" || p.Text == "**" {
			p.Take()
		}
		if p.identifier("name"); p.Accept(":") {
			p.annotation("bound")
		}
		if p.Accept("=") {
			p.annotation("default")
		}
		p.Group(m, "type_parameter")
	})
	p.Label("type_parameters")
}
