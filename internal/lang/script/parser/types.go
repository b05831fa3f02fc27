package parser

import (
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/syntax/descent"
)

// annotation reads `: Type` if it is there.
func (p *parser) annotation(field string) {
	if m := p.Mark(); p.Accept(":") {
		p.resultType()
		p.Group(m, "type_annotation")
		p.Label(field)
	}
}

// resultType reads a type or a predicate: `x is T`, `asserts x`.
func (p *parser) resultType() {
	m := p.Mark()
	asserts := p.Text == "asserts" && p.nameFollows()
	if asserts {
		p.Take()
	} else if p.Class != descent.Word || p.ByteAt(p.End) != ' ' || p.Peek().Text != "is" || p.Peek().StartsLine {
		p.typ()
		return
	}
	if p.Name("identifier", "name"); !p.StartsLine && p.Accept("is") {
		p.typ()
	}
	p.Group(m, "type_predicate")
}

func (p *parser) typ() { p.typeIn(true) }

// typeIn reads a type. After the `extends` of a conditional type, another needs brackets.
func (p *parser) typeIn(conditional bool) {
	m := p.Mark()
	p.Enter()
	if !p.functionType() {
		p.joinedTypes("|", conditional)
		if conditional && p.Text == "extends" && !p.StartsLine {
			p.Label("left")
			p.Take()
			p.typeIn(false)
			p.Label("right")
			p.Expect("?")
			p.typ()
			p.Label("consequence")
			p.Expect(":")
			p.typ()
			p.Label("alternative")
			p.Group(m, "conditional_type")
		}
	}
	p.Leave()
}

func (p *parser) functionType() bool {
	m, start := p.Mark(), p.Start
	switch {
	case p.Text == "new" || p.Text == "abstract" && p.Peek().Text == "new":
		p.Accept("abstract")
		p.Take()
		p.parameters()
	case p.Text == "<":
		p.parameters()
	case p.Text != "(" || !p.mayStartArrow() || p.notArrow[start]:
		return false
	case !p.Attempt(func() bool { p.parameters(); return p.Text == "=>" }):
		p.notArrow[start] = true
		return false
	}
	p.Expect("=>")
	p.resultType()
	p.Label("return_type")
	p.Group(m, "function_type")
	return true
}

// joinedTypes reads a union, or with "&" an intersection.
func (p *parser) joinedTypes(operator string, conditional bool) {
	m, kind := p.Mark(), "union_type"
	joined := p.Accept(operator)
	for {
		if operator == "|" {
			p.joinedTypes("&", conditional)
		} else {
			kind = "intersection_type"
			p.prefixedType(conditional)
		}
		if !p.Accept(operator) {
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
	switch p.Text {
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
	if kind == "" || !startsOperand(p.Peek()) {
		p.postfixType()
		return
	}
	p.Enter()
	p.Take()
	p.prefixedType(conditional)
	p.Group(m, kind)
	p.Leave()
}

func (p *parser) inferType(conditional bool) {
	m := p.Mark()
	p.Take()
	if p.Name("type_identifier", ""); p.Text == "extends" {
		p.Attempt(func() bool {
			p.Take()
			p.typeIn(false)
			return !conditional || p.Text != "?"
		})
	}
	p.Group(m, "infer_type")
}

func (p *parser) postfixType() {
	m := p.Mark()
	for p.primaryType(); p.Text == "[" && !p.StartsLine; {
		kind := "array_type"
		if p.Take(); p.Text != "]" {
			kind = "lookup_type"
			p.typ()
		}
		p.Expect("]")
		p.Group(m, kind)
	}
}

func (p *parser) primaryType() {
	switch m := p.Mark(); p.Text {
	case "any", "unknown", "never", "void", "string", "number", "boolean", "symbol", "object", "bigint", "const":
		if p.ByteAt(p.End) == '.' {
			p.typeReference(m)
		} else {
			p.TakeAs("predefined_type")
		}
	case "this":
		p.TakeAs("this_type")
	case "{":
		p.braces("object_type", p.typeMember)
	case "[":
		p.List("tuple_type", "[", "]", p.tupleMember)
	case "(":
		p.Take()
		p.typ()
		p.Expect(")")
		p.Group(m, "parenthesized_type")
	case "`":
		p.template("template_literal_type", "template_type", p.typ)
	case "typeof":
		p.Take()
		p.queriedValue()
		p.Group(m, "type_query")
	case "import":
		p.importedModule()
		p.genericArguments(m, "generic_type")
	case "-", "null", "undefined", "true", "false":
		p.Accept("-")
		p.primary()
		p.Group(m, "literal_type")
	default:
		if p.Class == descent.Quoted || p.Class == descent.Number {
			p.primary()
			p.Group(m, "literal_type")
		} else {
			p.typeReference(m)
		}
	}
}

func (p *parser) typeReference(m syntax.Mark) {
	if p.ByteAt(p.End) != '.' {
		p.Name("type_identifier", "")
	} else {
		p.Name("identifier", "")
		for p.Text == "." && p.ByteAt(p.Peek().End) == '.' {
			p.property(m)
		}
		p.Label("module")
		p.Expect(".")
		p.Name("type_identifier", "name")
		p.Group(m, "nested_type_identifier")
	}
	p.genericArguments(m, "generic_type")
}

func (p *parser) genericArguments(m syntax.Mark, kind string) {
	if p.Text == "<" && !p.StartsLine {
		p.Label("name")
		p.typeArguments()
		p.Group(m, kind)
	}
}

func (p *parser) queriedValue() {
	m := p.Mark()
	if p.Text == "import" {
		p.importedModule()
	} else {
		p.dottedName()
	}
	p.genericArguments(m, "instantiation_expression")
}

// importedModule reads `import("m").a.b` in a type.
func (p *parser) importedModule() {
	m := p.Mark()
	p.TakeAs("import")
	p.Label("function")
	for p.arguments(m); p.Text == "."; {
		p.property(m)
	}
}

func (p *parser) tupleMember() {
	m := p.Mark()
	spread := p.Accept("...")
	if after := p.Peek(); p.Class == descent.Word && (after.Text == ":" || after.Text == "?" && p.scan(after.End, false).Text == ":") {
		named := p.Mark()
		p.Name("identifier", "name")
		p.Accept("?")
		p.annotation("type")
		p.Group(named, "named_type")
	} else {
		p.typ()
		p.Accept("?")
	}
	if spread {
		p.Group(m, "rest_type")
	}
}

func (p *parser) typeArguments() {
	p.List("type_arguments", "<", ">", p.typ)
	p.Label("type_arguments")
}

func (p *parser) typeParameters() {
	if p.Text != "<" {
		return
	}
	p.List("type_parameters", "<", ">", func() {
		m := p.Mark()
		for (p.Text == "const" || p.Text == "in" || p.Text == "out") && p.Peek().Class == descent.Word && p.Peek().Text != "extends" {
			p.Take()
		}
		p.Name("type_identifier", "name")
		if p.Accept("extends") || p.Accept(":") {
			p.typ()
			p.Label("constraint")
		}
		if p.Accept("=") {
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
	for more := p.Accept(keyword); more; more = p.Accept(",") {
		p.postfixType()
	}
	p.Group(m, kind)
}

func (p *parser) typeMember() {
	m, kind := p.Mark(), "property_signature"
	if p.Text == "+" || p.Text == "-" {
		p.Take()
	}
	p.modifiers()
	if after := p.Peek().Text; p.Text == "new" && (after == "(" || after == "<") {
		p.Take()
	}
	if p.Text == "(" || p.Text == "<" {
		kind = "call_signature"
		p.signature()
	} else if p.startsIndexSignature() {
		kind = p.indexSignature()
	} else if p.memberName(); p.Text == "(" || p.Text == "<" {
		kind = "method_signature"
		p.signature()
	} else {
		p.annotation("type")
	}
	if p.Group(m, kind); !p.Accept(",") {
		p.semicolon()
	}
}

func (p *parser) startsIndexSignature() bool {
	if p.Text != "[" {
		return false
	}
	name := p.Peek()
	after := p.scan(name.End, false).Text
	return name.Class == descent.Word && (after == ":" || after == "in")
}

func (p *parser) indexSignature() string {
	p.Take()
	m := p.Mark()
	if p.Name("identifier", "name"); p.Accept("in") {
		p.typ()
		if p.Label("type"); p.Accept("as") {
			p.typ()
			p.Label("alias")
		}
		p.Group(m, "mapped_type_clause")
	} else {
		p.annotation("index_type")
	}
	if p.Expect("]"); p.Text == "+" || p.Text == "-" {
		p.Take()
	}
	p.Accept("?")
	p.annotation("type")
	return "index_signature"
}
