package groovyparser

// expressions reads the tokens up to end as chains of names, calls and brackets, with no regard to precedence.
func (p *parser) expressions(end int) {
	for p.at < end {
		p.chain(end, true)
	}
}

// chain reads a.b(c).d { e }. With takesBlock clear, braces end it.
func (p *parser) chain(end int, takesBlock bool) {
	start, first := p.Mark(), p.at
	isNew := p.token(first - 1).is("new")
	switch t := p.token(first); {
	case p.opens(first, "{"):
		p.braces("closure", "")
	case t.closer > 0:
		p.brackets("brackets")
	case t.kind == "identifier" && p.isVariable(first):
		p.takeAs("variable")
		return
	default:
		if p.take(); t.kind != "identifier" && t.kind != "string" {
			return
		}
	}
	for p.at < end {
		next, followsName := p.token(p.at), p.token(p.at-1).kind == "identifier"
		switch selected := p.token(p.at + 1); {
		case next.is(selectors...) && p.at+1 < end && (selected.kind == "identifier" || selected.kind == "string"):
			p.take()
			p.take()
			p.Group(start, "member")
		case p.opens(p.at, "("):
			if p.brackets("arguments"); isNew && p.at < end && p.opens(p.at, "{") {
				p.braces("anonymous_class", " ")
			}
			p.Group(start, "call")
			isNew = false
		case takesBlock && followsName && p.opens(p.at, "{"):
			p.braces("closure", "")
			p.Group(start, "call")
		case takesBlock && followsName && p.isCommand(first):
			p.inBrackets++
			p.expressions(end)
			p.inBrackets--
			p.Group(start, "call")
		default:
			return
		}
	}
}

// isCommand reports whether the chain from first is called without brackets: println total.
func (p *parser) isCommand(first int) bool {
	before, next := p.token(first-1), p.token(p.at)
	startsStatement := p.token(first).startsLine && !before.is(",", "=", "+", "-", "&&", "||", "?", ".", "(", "[") || before.is("{", ";")
	isArgument := next.kind == "identifier" || next.kind == "string" || next.kind == "number" || next.is("new", "true", "false", "null")
	return startsStatement && isArgument && !next.startsLine && !isTypeWord(p.token(p.at-1)) && p.inBrackets == 0
}

// isVariable recognises the name in `Order order`, `order ->` and `for (order in orders)`.
func (p *parser) isVariable(at int) bool {
	before, next := p.token(at-1), p.token(at+1)
	hasType := isTypeWord(before) && !p.token(at).startsLine && next.is("=", ",", ")", "in", ":")
	return hasType || next.is("->") && !before.is("case") || next.is("in") && p.token(at-2).is("for")
}

func (p *parser) brackets(kind string) {
	start, closer := p.Mark(), p.token(p.at).closer
	p.take()
	p.inBrackets++
	for kind == "parameters" && p.at < closer {
		p.parameter(closer)
	}
	p.expressions(closer)
	p.inBrackets--
	p.take()
	p.Group(start, kind)
}

// parameter reads `Order order = null`, or a bare name, and the comma after it.
func (p *parser) parameter(closer int) {
	start := p.Mark()
	for p.at < closer && !p.token(p.at).is(",") {
		if t := p.token(p.at); t.kind == "identifier" && !isTypeWord(t) && p.token(p.at+1).is("=", ",", ")") && !p.token(p.at-1).is("=") {
			p.takeAs("variable")
		} else {
			p.chain(closer, true)
		}
	}
	if p.Group(start, "parameter"); p.at < closer {
		p.take()
	}
}

func (p *parser) braces(kind, class string) {
	start, closer, outer := p.Mark(), p.token(p.at).closer, p.inBrackets
	p.take()
	p.inBrackets = 0
	p.statements(closer, class)
	p.inBrackets = outer
	p.take()
	p.Group(start, kind)
}
