package parser

func (p *parser) startsAsyncFunction() bool {
	if p.text != "async" {
		return false
	}
	after := p.peek()
	return after.text == "function" && !after.startsLine
}

// function reads the parts of a function and returns its kind.
func (p *parser) function(declared bool) string {
	p.accept("async")
	p.take()
	p.accept("*")
	if declared || p.class == word {
		p.name("identifier", "name")
	}
	p.signature()
	switch hasBody := p.optionalBody(); {
	case !declared:
		return "function_expression"
	case hasBody:
		return "function_declaration"
	}
	p.semicolon()
	return "function_signature"
}

func (p *parser) optionalBody() bool {
	if p.text != "{" {
		return false
	}
	p.block()
	p.Label("body")
	return true
}

func (p *parser) signature() {
	p.parameters()
	p.annotation("return_type")
}

func (p *parser) parameters() {
	p.typeParameters()
	p.list("formal_parameters", "(", ")", (*parser).parameter)
	p.Label("parameters")
}

func (p *parser) parameter() {
	m, kind := p.Mark(), "required_parameter"
	p.decorators()
	p.modifiers()
	switch p.text {
	case "...":
		p.rest((*parser).binding)
	case "this":
		p.takeAs("this")
	default:
		p.binding()
	}
	if p.Label("pattern"); p.accept("?") {
		kind = "optional_parameter"
	}
	p.annotation("type")
	p.initialiser("value")
	p.Group(m, kind)
}

// arrow reads an arrow function if one starts here. In the first branch of a
// conditional, `(a) : b => c` is one only if the conditional's own colon follows.
func (p *parser) arrow(beforeColon bool) bool {
	m, start := p.Mark(), p.start
	if !p.mayStartArrow() || p.notArrow[start] {
		return false
	}
	hasBody := false
	if !p.attempt(func() bool {
		if p.text == "async" && p.peek().text != "=>" {
			p.take()
		}
		if p.class == word {
			p.name("identifier", "parameter")
			return p.text == "=>"
		}
		if p.parameters(); p.text != ":" || !p.Types {
			return p.text == "=>"
		}
		if p.annotation("return_type"); !beforeColon || p.text != "=>" {
			return p.text == "=>"
		}
		p.arrowBody(true)
		hasBody = true
		return p.text == ":"
	}) {
		p.notArrow[start] = true
		return false
	}
	if !hasBody {
		p.arrowBody(beforeColon)
	}
	p.Group(m, "arrow_function")
	return true
}

// mayStartArrow looks a token or two ahead, which spares most expressions a second reading.
func (p *parser) mayStartArrow() bool {
	switch {
	case p.text == "async":
		after := p.peek()
		return !after.startsLine && (after.text == "(" || after.text == "<" || after.text == "=>" || after.class == word && after.text != "function")
	case p.class == word:
		c := p.byteAt(p.end)
		return (c <= ' ' || c == '=' || c == '/') && p.peek().text == "=>"
	case p.text == "<":
		if !p.JSX {
			return p.Types
		}
		first := p.peek()
		second := p.scan(first.end, false).text
		return p.Types && (first.text == "const" || second == "," || second == "extends" || second == "=")
	case p.text != "(":
		return false
	}
	first := p.peek()
	if first.class != word {
		return first.text == ")" || first.text == "{" || first.text == "[" || first.text == "..."
	}
	second := p.scan(first.end, false).text
	return second == ")" || second == "," || second == ":" || second == "=" || second == "?"
}

func (p *parser) arrowBody(beforeColon bool) {
	if p.take(); !p.optionalBody() {
		p.assignmentIn(beforeColon)
		p.Label("body")
	}
}

// binding reads a name or a pattern that declares names.
func (p *parser) binding() { p.destructuring((*parser).binding, (*parser).identifier) }

// pattern reads the target of an assignment, whose leaves may be members.
func (p *parser) pattern() { p.destructuring((*parser).pattern, (*parser).chain) }

func (p *parser) identifier() {
	if isReserved(p.text) {
		p.fail()
	}
	p.name("identifier", "")
}

func (p *parser) destructuring(inner, leaf func(*parser)) {
	p.enter()
	switch p.text {
	case "[":
		p.list("array_pattern", "[", "]", func(p *parser) {
			if p.text == "..." {
				p.rest(inner)
			} else if p.text != "," {
				p.withDefault("assignment_pattern", inner)
			}
		})
	case "{":
		p.list("object_pattern", "{", "}", func(p *parser) { p.patternEntry(inner) })
	default:
		leaf(p)
	}
	p.leave()
}

func (p *parser) patternEntry(inner func(*parser)) {
	switch m := p.Mark(); {
	case p.text == "...":
		p.rest(inner)
	case p.class == word && p.peek().text != ":":
		p.withDefault("object_assignment_pattern", func(p *parser) { p.takeAs("shorthand_property_identifier_pattern") })
	default:
		p.key("key")
		p.expect(":")
		p.withDefault("assignment_pattern", inner)
		p.Label("value")
		p.Group(m, "pair_pattern")
	}
}

func (p *parser) withDefault(kind string, target func(*parser)) {
	m := p.Mark()
	if target(p); p.text == "=" {
		p.Label("left")
		p.initialiser("right")
		p.Group(m, kind)
	}
}

func (p *parser) rest(target func(*parser)) {
	m := p.Mark()
	p.take()
	target(p)
	p.Group(m, "rest_pattern")
}
