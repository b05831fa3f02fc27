package parser

import "github.com/zeroproof/zeroproof/internal/syntax/descent"

// matchOrSimple reads a line that starts with the word match, which is a keyword only if the line ends in a colon.
func (p *parser) matchOrSimple(own margin) {
	m := p.Mark()
	isMatch := p.Attempt(func() bool {
		p.Take()
		p.commaList("expression_list", p.element)
		p.Expect(":")
		return p.Class == descent.EndOfLine
	})
	if !isMatch {
		p.simpleStatements()
		return
	}
	cases := p.Mark()
	p.indented(own, p.caseClause)
	p.Group(cases, "block")
	p.Label("body")
	p.Group(m, "match_statement")
}

func (p *parser) caseClause(own margin) {
	m := p.Mark()
	p.Expect("case")
	for p.pattern(); p.Accept(",") && p.Text != ":" && p.Text != "if"; {
		p.pattern()
	}
	if p.Text == "if" {
		p.Prefixed("if_clause", p.element)
	}
	p.suite(own, "consequence")
	p.Group(m, "case_clause")
}

func (p *parser) pattern() {
	p.Enter()
	m := p.Mark()
	if p.closedPattern(); p.Accept("|") {
		p.Separated("|", p.closedPattern)
		p.Group(m, "union_pattern")
	}
	if p.Accept("as") {
		p.identifier("")
		p.Group(m, "as_pattern")
	}
	p.Group(m, "case_pattern")
	p.Leave()
}

func (p *parser) closedPattern() {
	m := p.Mark()
	switch {
	case p.Text == "*" || p.Text == "**":
		p.Prefixed("splat_pattern", func() {
			if !p.Accept("_") {
				p.identifier("")
			}
		})
	case p.Text == "(":
		p.List("tuple_pattern", "(", ")", p.pattern)
	case p.Text == "[":
		p.List("list_pattern", "[", "]", p.pattern)
	case p.Text == "{":
		p.List("dict_pattern", "{", "}", p.entryPattern)
	case p.Text == "-" || p.Class == descent.Number:
		p.Accept("-")
		if p.number(); p.Accept("+") || p.Accept("-") {
			p.number()
		}
	case p.Accept("_"):
	case p.Class == descent.Word:
		if p.dottedName(); p.Accept("(") {
			p.Items(")", p.argumentPattern)
			p.Expect(")")
			p.Group(m, "class_pattern")
		}
	default:
		p.atom()
	}
}

func (p *parser) entryPattern() {
	hasKey := p.Text != "**"
	p.Enter()
	if p.closedPattern(); hasKey {
		p.Expect(":")
		p.pattern()
	}
	p.Leave()
}

func (p *parser) argumentPattern() {
	if p.Class != descent.Word || p.Peek().Text != "=" {
		p.pattern()
		return
	}
	m := p.Mark()
	p.identifier("name")
	p.Take()
	p.pattern()
	p.Group(m, "keyword_pattern")
}
