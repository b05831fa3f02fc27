package parser

import "github.com/zeroproof/zeroproof/internal/syntax/descent"

// primitiveKind returns the kind of the type that a keyword names, or "".
func primitiveKind(text string) string {
	switch text {
	case "byte", "short", "int", "long", "char":
		return "integral_type"
	case "float", "double":
		return "floating_point_type"
	case "boolean":
		return "boolean_type"
	case "void":
		return "void_type"
	}
	return ""
}

func (p *parser) anyType() {
	m := p.Mark()
	isAnnotated := p.annotations()
	if p.Text == "?" {
		if p.Take(); p.Accept("extends") || p.Accept("super") {
			p.Enter()
			p.anyType()
			p.Leave()
		}
		p.Group(m, "wildcard")
	} else if p.unannotatedType(); isAnnotated {
		p.Group(m, "annotated_type")
	}
}

func (p *parser) unannotatedType() {
	m := p.Mark()
	if p.elementType(); p.atDimension() {
		p.Label("element")
		p.dimensions()
		p.Group(m, "array_type")
	}
}

// elementType reads a type that is no array.
func (p *parser) elementType() {
	if kind := primitiveKind(p.Text); kind != "" {
		p.Wrapped(kind)
		return
	}
	m := p.Mark()
	for p.Name("type_identifier", ""); ; {
		if p.Text == "<" {
			p.typeArguments()
			p.Group(m, "generic_type")
		}
		if p.Text != "." {
			return
		}
		if after := p.Peek(); after.Class != descent.Word && after.Text != "@" {
			return
		}
		p.Take()
		p.annotations()
		p.Name("type_identifier", "")
		p.Group(m, "scoped_type_identifier")
	}
}

func (p *parser) typeArguments() {
	p.Enter()
	p.List("type_arguments", "<", ">", p.anyType)
	p.Leave()
}

func (p *parser) optionalTypeArguments() {
	if p.Text == "<" {
		p.labelled("type_arguments", p.typeArguments)
	}
}

// atDimension reports whether empty brackets come next, with any annotations before them.
func (p *parser) atDimension() bool {
	if p.Text == "@" {
		return p.lookingAt(func() bool { return p.annotations() && p.atDimension() })
	}
	return p.Text == "[" && p.Peek().Text == "]"
}

// dimensions reads the empty brackets that come next, if any.
func (p *parser) dimensions() {
	if !p.atDimension() {
		return
	}
	m := p.Mark()
	for p.atDimension() {
		p.annotations()
		p.Expect("[")
		p.Expect("]")
	}
	p.Group(m, "dimensions")
	p.Label("dimensions")
}

// typeParameters reads <T extends A & B, U>, if that is there.
func (p *parser) typeParameters() {
	if p.Text != "<" {
		return
	}
	p.List("type_parameters", "<", ">", func() {
		m := p.Mark()
		p.annotations()
		if p.Name("type_identifier", ""); p.Text == "extends" {
			p.Prefixed("type_bound", func() { p.Separated("&", p.anyType) })
		}
		p.Group(m, "type_parameter")
	})
	p.Label("type_parameters")
}

func (p *parser) atAnnotation() bool { return p.Text == "@" && p.Peek().Text != "interface" }

// annotations reads those that come next, and reports whether there were any.
func (p *parser) annotations() (found bool) {
	for ; p.atAnnotation(); found = true {
		p.annotation()
	}
	return found
}

func (p *parser) annotation() {
	p.Prefixed("annotation", func() {
		if p.labelled("name", p.qualifiedName); p.Text == "(" {
			p.Enter()
			p.List("annotation_argument_list", "(", ")", p.annotationArgument)
			p.Leave()
			p.Label("arguments")
		}
	})
}

func (p *parser) annotationArgument() {
	if p.Class != descent.Word || p.Peek().Text != "=" {
		p.elementValue()
		return
	}
	m := p.Mark()
	p.identifier("key")
	p.Take()
	p.labelled("value", p.elementValue)
	p.Group(m, "element_value_pair")
}

func (p *parser) elementValue() {
	switch p.Text {
	case "@":
		p.annotation()
	case "{":
		p.initializer("element_value_array_initializer", p.elementValue)
	default:
		p.expression()
	}
}

// initializer reads the items of an array in braces. An empty one may be written {,}.
func (p *parser) initializer(kind string, item func()) {
	p.Enter()
	p.Prefixed(kind, func() {
		if !p.Accept(",") {
			p.Items("}", item)
		}
		p.Expect("}")
	})
	p.Leave()
}
