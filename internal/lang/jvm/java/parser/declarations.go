package parser

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/syntax/descent"
)

// place is where a declaration stands, which says what it may be.
type place uint8

const (
	inFile place = iota
	inClass
	inBlock
)

func (p *parser) topLevel() {
	m := p.Mark()
	switch {
	case p.Text == "import":
		p.importDeclaration()
	case p.Attempt(func() bool { p.annotations(); return p.Text == "package" }):
		p.Take()
		p.qualifiedName()
		p.Expect(";")
		p.Group(m, "package_declaration")
	case p.Attempt(func() bool { p.annotations(); p.Accept("open"); return p.Accept("module") && p.Class == descent.Word }):
		p.qualifiedName()
		p.braces("module_body", p.moduleDirective)
		p.Label("body")
		p.Group(m, "module_declaration")
	default:
		p.statementAt(inFile)
	}
}

func (p *parser) importDeclaration() {
	m, kind := p.Mark(), "import_declaration"
	if p.Take(); p.Text == "module" && p.Peek().Class == descent.Word {
		kind = "module_import_declaration"
		p.Take()
	}
	p.Accept("static")
	if p.qualifiedName(); p.Accept(".") {
		p.Wrapped("asterisk")
	}
	p.Expect(";")
	p.Group(m, kind)
}

func (p *parser) moduleDirective() {
	switch p.Text {
	case "requires", "exports", "opens", "uses", "provides":
		p.Prefixed(p.Text+"_module_directive", func() {
			for p.Text == "static" || p.Text == "transitive" && p.Peek().Class != descent.Punctuation {
				p.Take()
			}
			if p.qualifiedName(); p.Accept("to") || p.Accept("with") {
				p.Separated(",", p.qualifiedName)
			}
			p.Expect(";")
		})
	default:
		p.Fail()
	}
}

const nonSealed = "non-sealed"

func (p *parser) atModifier() bool {
	switch p.Text {
	case "public", "protected", "private", "abstract", "static", "final", "strictfp", "default", "synchronized", "native",
		"transient", "volatile", "@":
		return true
	case "sealed":
		after := p.Peek()
		return after.Class == descent.Keyword && after.Text != "instanceof" || after.Text == "@"
	case "non":
		return strings.HasPrefix(p.Source[p.Start:], nonSealed) && !isWordByte(p.ByteAt(p.Start+len(nonSealed)))
	}
	return false
}

func (p *parser) modifiers() {
	m := p.Mark()
	for p.annotations(); p.Text != "@" && p.atModifier(); p.annotations() {
		if p.Text == "non" {
			p.Respan(p.Start, p.Start+len(nonSealed))
		}
		p.Take()
	}
	p.Group(m, "modifiers")
}

// typeKind returns the kind of the type declaration whose keyword comes next, or "".
func (p *parser) typeKind() string {
	switch p.Text {
	case "class":
		return "class_declaration"
	case "interface":
		return "interface_declaration"
	case "enum":
		return "enum_declaration"
	case "@":
		return "annotation_type_declaration"
	case "record":
		if p.Peek().Class == descent.Word {
			return "record_declaration"
		}
	}
	return ""
}

func (p *parser) member() {
	switch {
	case p.Accept(";"):
	case p.Text == "{":
		p.block()
	case p.Text == "static" && p.Peek().Text == "{":
		p.Prefixed("static_initializer", p.block)
	default:
		p.declaration(inClass)
	}
}

func (p *parser) declaration(at place) {
	m := p.Mark()
	p.modifiers()
	if kind := p.typeKind(); kind != "" {
		p.typeDeclaration(kind)
		p.Group(m, kind)
		return
	}
	p.typeParameters()
	p.annotations()
	if at == inClass && p.Class == descent.Word {
		switch p.Peek().Text {
		case "(":
			p.identifier("name")
			p.function()
			p.Group(m, "constructor_declaration")
			return
		case "{":
			p.identifier("name")
			p.labelled("body", p.block)
			p.Group(m, "compact_constructor_declaration")
			return
		}
	}
	p.labelled("type", p.unannotatedType)
	p.afterType(m, at)
}

// afterType reads the rest of a method, or of a declaration of fields or variables.
func (p *parser) afterType(m syntax.Mark, at place) {
	first := p.Mark()
	if p.declaredName(); p.Text == "(" && at != inBlock {
		p.function()
		p.Group(m, "method_declaration")
		return
	}
	p.declarators(first)
	if at == inBlock {
		p.Group(m, "local_variable_declaration")
	} else {
		p.Group(m, "field_declaration")
	}
}

func (p *parser) declaredName() {
	p.identifier("name")
	p.dimensions()
}

// declarators reads up to the semicolon, from after the first name.
func (p *parser) declarators(m syntax.Mark) {
	for {
		if p.Accept("=") {
			p.labelled("value", p.initialValue)
		}
		p.Group(m, "variable_declarator")
		if p.Label("declarator"); !p.Accept(",") {
			break
		}
		m = p.Mark()
		p.declaredName()
	}
	p.Expect(";")
}

func (p *parser) initialValue() {
	if p.Text == "{" {
		p.initializer("array_initializer", p.initialValue)
	} else {
		p.expression()
	}
}

// function reads what follows the name of a method, a constructor or an annotation's element.
func (p *parser) function() {
	p.parameters()
	if p.dimensions(); p.Text == "throws" {
		p.Prefixed("throws", p.typeList)
	}
	if p.Accept("default") {
		p.labelled("value", p.elementValue)
	}
	if !p.Accept(";") {
		p.labelled("body", p.block)
	}
}

func (p *parser) parameters() {
	p.List("formal_parameters", "(", ")", p.parameter)
	p.Label("parameters")
}

func (p *parser) parameter() {
	m, kind := p.Mark(), "formal_parameter"
	p.modifiers()
	p.labelled("type", p.unannotatedType)
	if p.annotations(); p.Accept("...") {
		kind = "spread_parameter"
	}
	if p.Text != "this" {
		p.declaredName()
	}
	if p.Accept(".") || p.Text == "this" {
		kind = "receiver_parameter"
		p.Expect("this")
	}
	p.Group(m, kind)
}

func (p *parser) typeDeclaration(kind string) {
	p.Accept("@")
	p.Take()
	p.identifier("name")
	if p.typeParameters(); kind == "record_declaration" {
		p.parameters()
	}
	if p.Text == "extends" && kind == "class_declaration" {
		p.Prefixed("superclass", p.anyType)
		p.Label("superclass")
	}
	if p.Text == "extends" || p.Text == "implements" {
		p.Prefixed("super_interfaces", p.typeList)
	}
	if p.Text == "permits" {
		p.Prefixed("permits", p.typeList)
		p.Label("permits")
	}
	if kind == "enum_declaration" {
		p.labelled("body", p.enumBody)
	} else {
		p.classBody()
	}
}

func (p *parser) typeList() { p.Separated(",", p.anyType) }

// classBody reads the body that comes next, of any type but an enumeration.
func (p *parser) classBody() {
	p.braces("class_body", p.member)
	p.Label("body")
}

func (p *parser) enumBody() {
	m := p.Mark()
	p.Expect("{")
	for p.Accept(","); p.Text != ";" && p.Before("}"); {
		if p.enumConstant(); !p.Accept(",") {
			break
		}
	}
	if p.Text == ";" {
		p.Prefixed("enum_body_declarations", func() { p.untilBrace(p.member) })
	}
	p.closeBrace()
	p.Group(m, "enum_body")
}

func (p *parser) enumConstant() {
	m := p.Mark()
	p.modifiers()
	if p.identifier("name"); p.Text == "(" {
		p.arguments()
	}
	if p.Text == "{" {
		p.classBody()
	}
	p.Group(m, "enum_constant")
}
