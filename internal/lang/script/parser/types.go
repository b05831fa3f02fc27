package parser

import "github.com/zeroproof/zeroproof/internal/syntax"

// annotation reads `: Type` if it is there.
func (p *parser) annotation(field string) {
	if m := p.Mark(); p.accept(":") {
		p.resultType()
		p.Group(m, "type_annotation")
		p.Label(field)
	}
}

// resultType reads a type or a predicate: `x is T`, `asserts x`.
func (p *parser) resultType() {
	m := p.Mark()
	asserts := p.text == "asserts" && p.nameFollows()
	if asserts {
		p.take()
	} else if p.class != word || p.byteAt(p.end) != ' ' || p.peek().text != "is" || p.peek().startsLine {
		p.typ()
		return
	}
	if p.name("identifier", "name"); !p.startsLine && p.accept("is") {
		p.typ()
	}
	p.Group(m, "type_predicate")
}

func (p *parser) typ() { p.typeIn(true) }

// typeIn reads a type. After the `extends` of a conditional type, another needs brackets.
func (p *parser) typeIn(conditional bool) {
	m := p.Mark()
	p.enter()
	if !p.functionType() {
		p.joinedTypes("|", conditional)
		if conditional && p.text == "extends" && !p.startsLine {
			p.Label("left")
			p.take()
			p.typeIn(false)
			p.Label("right")
			p.expect("?")
			p.typ()
			p.Label("consequence")
			p.expect(":")
			p.typ()
			p.Label("alternative")
			p.Group(m, "conditional_type")
		}
	}
	p.leave()
}

func (p *parser) functionType() bool {
	m, start := p.Mark(), p.start
	switch {
	case p.text == "new" || p.text == "abstract" && p.peek().text == "new":
		p.accept("abstract")
		p.take()
		p.parameters()
	case p.text == "<":
		p.parameters()
	case p.text != "(" || !p.mayStartArrow() || p.notArrow[start]:
		return false
	case !p.attempt(func() bool { p.parameters(); return p.text == "=>" }):
		p.notArrow[start] = true
		return false
	}
	p.expect("=>")
	p.resultType()
	p.Label("return_type")
	p.Group(m, "function_type")
	return true
}

// joinedTypes reads a union, or with "&" an intersection.
func (p *parser) joinedTypes(operator string, conditional bool) {
	m, kind := p.Mark(), "union_type"
	joined := p.accept(operator)
	for {
		if operator == "|" {
			p.joinedTypes("&", conditional)
		} else {
			kind = "intersection_type"
			p.prefixedType(conditional)
		}
		if !p.accept(operator) {
			break
		}
		joined = true
	}
	if joined {
		p.Group(m, kind)
	}
}

func (p *parser) prefixedType(conditional bool) {
	m, kind := p.Mark(), ""
	switch p.text {
	case "keyof":
		kind = "index_type_query"
	case "readonly", "unique", "?":
		// The question mark is Flow's, which like the others changes nothing that is followed.
		kind = "readonly_type"
	case "infer":
		if p.nameFollows() {
			p.inferType(conditional)
			return
		}
	}
	if kind == "" || !p.peek().startsOperand() {
		p.postfixType()
		return
	}
	p.enter()
	p.take()
	p.prefixedType(conditional)
	p.Group(m, kind)
	p.leave()
}

func (p *parser) inferType(conditional bool) {
	m := p.Mark()
	p.take()
	if p.name("type_identifier", ""); p.text == "extends" {
		p.attempt(func() bool {
			p.take()
			p.typeIn(false)
			return !conditional || p.text != "?"
		})
	}
	p.Group(m, "infer_type")
}

func (p *parser) postfixType() {
	m := p.Mark()
	for p.primaryType(); p.text == "[" && !p.startsLine; {
		kind := "array_type"
		if p.take(); p.text != "]" {
			kind = "lookup_type"
			p.typ()
		}
		p.expect("]")
		p.Group(m, kind)
	}
}

func (p *parser) primaryType() {
	switch m := p.Mark(); p.text {
	case "any", "unknown", "never", "void", "string", "number", "boolean", "symbol", "object", "bigint", "const":
		if p.byteAt(p.end) == '.' {
			p.typeReference(m)
		} else {
			p.takeAs("predefined_type")
		}
	case "this":
		p.takeAs("this_type")
	case "{":
		p.braces("object_type", (*parser).typeMember)
	case "[":
		p.list("tuple_type", "[", "]", (*parser).tupleMember)
	case "(":
		p.take()
		p.typ()
		p.expect(")")
		p.Group(m, "parenthesized_type")
	case "`":
		p.template("template_literal_type", "template_type", (*parser).typ)
	case "typeof":
		p.take()
		p.queriedValue()
		p.Group(m, "type_query")
	case "import":
		p.importedModule()
		p.genericArguments(m, "generic_type")
	case "-", "null", "undefined", "true", "false":
		p.accept("-")
		p.primary()
		p.Group(m, "literal_type")
	default:
		if p.class == quoted || p.class == number {
			p.primary()
			p.Group(m, "literal_type")
		} else {
			p.typeReference(m)
		}
	}
}

func (p *parser) typeReference(m syntax.Mark) {
	if p.byteAt(p.end) != '.' {
		p.name("type_identifier", "")
	} else {
		p.name("identifier", "")
		for p.text == "." && p.byteAt(p.peek().end) == '.' {
			p.property(m)
		}
		p.Label("module")
		p.expect(".")
		p.name("type_identifier", "name")
		p.Group(m, "nested_type_identifier")
	}
	p.genericArguments(m, "generic_type")
}

func (p *parser) genericArguments(m syntax.Mark, kind string) {
	if p.text == "<" && !p.startsLine {
		p.Label("name")
		p.typeArguments()
		p.Group(m, kind)
	}
}

func (p *parser) queriedValue() {
	m := p.Mark()
	if p.text == "import" {
		p.importedModule()
	} else {
		p.dottedName()
	}
	p.genericArguments(m, "instantiation_expression")
}

// importedModule reads `import("m").a.b` in a type.
func (p *parser) importedModule() {
	m := p.Mark()
	p.takeAs("import")
	p.Label("function")
	for p.arguments(m); p.text == "."; {
		p.property(m)
	}
}

func (p *parser) tupleMember() {
	m := p.Mark()
	spread := p.accept("...")
	if after := p.peek(); p.class == word && (after.text == ":" || after.text == "?" && p.scan(after.end, false).text == ":") {
		named := p.Mark()
		p.name("identifier", "name")
		p.accept("?")
		p.annotation("type")
		p.Group(named, "named_type")
	} else {
		p.typ()
		p.accept("?")
	}
	if spread {
		p.Group(m, "rest_type")
	}
}

func (p *parser) typeArguments() {
	p.list("type_arguments", "<", ">", (*parser).typ)
	p.Label("type_arguments")
}

func (p *parser) typeParameters() {
	if p.text != "<" {
		return
	}
	p.list("type_parameters", "<", ">", func(p *parser) {
		m := p.Mark()
		for (p.text == "const" || p.text == "in" || p.text == "out") && p.peek().class == word && p.peek().text != "extends" {
			p.take()
		}
		p.name("type_identifier", "name")
		if p.accept("extends") || p.accept(":") {
			p.typ()
			p.Label("constraint")
		}
		if p.accept("=") {
			p.typ()
			p.Label("value")
		}
		p.Group(m, "type_parameter")
	})
	p.Label("type_parameters")
}

// typeList reads a clause of types after a keyword, if it is there.
func (p *parser) typeList(keyword, kind string) {
	m := p.Mark()
	for more := p.accept(keyword); more; more = p.accept(",") {
		p.postfixType()
	}
	p.Group(m, kind)
}

func (p *parser) typeMember() {
	m, kind := p.Mark(), "property_signature"
	if p.text == "+" || p.text == "-" {
		p.take()
	}
	p.modifiers()
	if after := p.peek().text; p.text == "new" && (after == "(" || after == "<") {
		p.take()
	}
	if p.text == "(" || p.text == "<" {
		kind = "call_signature"
		p.signature()
	} else if p.startsIndexSignature() {
		kind = p.indexSignature()
	} else if p.memberName(); p.text == "(" || p.text == "<" {
		kind = "method_signature"
		p.signature()
	} else {
		p.annotation("type")
	}
	if p.Group(m, kind); !p.accept(",") {
		p.semicolon()
	}
}

func (p *parser) startsIndexSignature() bool {
	if p.text != "[" {
		return false
	}
	name := p.peek()
	after := p.scan(name.end, false).text
	return name.class == word && (after == ":" || after == "in")
}

func (p *parser) indexSignature() string {
	p.take()
	m := p.Mark()
	if p.name("identifier", "name"); p.accept("in") {
		p.typ()
		if p.Label("type"); p.accept("as") {
			p.typ()
			p.Label("alias")
		}
		p.Group(m, "mapped_type_clause")
	} else {
		p.annotation("index_type")
	}
	if p.expect("]"); p.text == "+" || p.text == "-" {
		p.take()
	}
	p.accept("?")
	p.annotation("type")
	return "index_signature"
}
