package parser

import "github.com/zeroproof/zeroproof/internal/syntax/descent"

func (p *parser) startsAsyncFunction() bool {
	if p.Text != "async" {
		return false
	}
	after := p.Peek()
	return after.Text == "function" && !after.StartsLine
}

// function reads the parts of a function and returns its kind.
func (p *parser) function(declared bool) string {
	p.Accept("async")
	p.Take()
	p.Accept("*")
	if declared || p.Class == descent.Word {
		p.Name("identifier", "name")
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
	if p.Text != "{" {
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
	p.List("formal_parameters", "(", ")", p.parameter)
	p.Label("parameters")
}

func (p *parser) parameter() {
	m, kind := p.Mark(), "required_parameter"
	p.decorators()
	p.modifiers()
	switch p.Text {
	case "...":
		p.rest(p.binding)
	case "this":
		p.TakeAs("this")
	default:
		p.binding()
	}
	if p.Label("pattern"); p.Accept("?") {
		kind = "optional_parameter"
	}
	p.annotation("type")
	p.initialiser("value")
	p.Group(m, kind)
}

// arrow reads an arrow function if one starts here. In the first branch of a
// conditional, `(a) : b => c` is one only if the conditional's own colon follows.
func (p *parser) arrow(beforeColon bool) bool {
	m, start := p.Mark(), p.Start
	if !p.mayStartArrow() || p.notArrow[start] {
		return false
	}
	hasBody := false
	if !p.Attempt(func() bool {
		if p.Text == "async" && p.Peek().Text != "=>" {
			p.Take()
		}
		if p.Class == descent.Word {
			p.Name("identifier", "parameter")
			return p.Text == "=>"
		}
		if p.parameters(); p.Text != ":" || !p.Types {
			return p.Text == "=>"
		}
		if p.annotation("return_type"); !beforeColon || p.Text != "=>" {
			return p.Text == "=>"
		}
		p.arrowBody(true)
		hasBody = true
		return p.Text == ":"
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
	case p.Text == "async":
		after := p.Peek()
		return !after.StartsLine &&
			(after.Text == "(" || after.Text == "<" || after.Text == "=>" || after.Class == descent.Word && after.Text != "function")
	case p.Class == descent.Word:
		c := p.ByteAt(p.End)
		return (c <= ' ' || c == '=' || c == '/') && p.Peek().Text == "=>"
	case p.Text == "<":
		if !p.JSX {
			return p.Types
		}
		first := p.Peek()
		second := p.scan(first.End, false).Text
		return p.Types && (first.Text == "const" || second == "," || second == "extends" || second == "=")
	case p.Text != "(":
		return false
	}
	first := p.Peek()
	if first.Class != descent.Word {
		return first.Text == ")" || first.Text == "{" || first.Text == "[" || first.Text == "..."
	}
	second := p.scan(first.End, false).Text
	return second == ")" || second == "," || second == ":" || second == "=" || second == "?"
}

func (p *parser) arrowBody(beforeColon bool) {
	if p.Take(); !p.optionalBody() {
		p.assignmentIn(beforeColon)
		p.Label("body")
	}
}

// binding reads a name or a pattern that declares names.
func (p *parser) binding() { p.destructuring(p.binding, p.identifier) }

// pattern reads the target of an assignment, whose leaves may be members.
func (p *parser) pattern() { p.destructuring(p.pattern, p.chain) }

func (p *parser) identifier() {
	if isReserved(p.Text) {
		p.Fail()
	}
	p.Name("identifier", "")
}

func (p *parser) destructuring(inner, leaf func()) {
	p.Enter()
	switch p.Text {
	case "[":
		p.List("array_pattern", "[", "]", func() {
			if p.Text == "..." {
				p.rest(inner)
			} else if p.Text != "," {
				p.withDefault("assignment_pattern", inner)
			}
		})
	case "{":
		p.List("object_pattern", "{", "}", func() { p.patternEntry(inner) })
	default:
		leaf()
	}
	p.Leave()
}

func (p *parser) patternEntry(inner func()) {
	switch m := p.Mark(); {
	case p.Text == "...":
		p.rest(inner)
	case p.Class == descent.Word && p.Peek().Text != ":":
		p.withDefault("object_assignment_pattern", func() { p.TakeAs("shorthand_property_identifier_pattern") })
	default:
		p.key("key")
		p.Expect(":")
		p.withDefault("assignment_pattern", inner)
		p.Label("value")
		p.Group(m, "pair_pattern")
	}
}

func (p *parser) withDefault(kind string, target func()) {
	m := p.Mark()
	if target(); p.Text == "=" {
		p.Label("left")
		p.initialiser("right")
		p.Group(m, kind)
	}
}

func (p *parser) rest(target func()) {
	m := p.Mark()
	p.Take()
	target()
	p.Group(m, "rest_pattern")
}
