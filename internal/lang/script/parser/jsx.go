package parser

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/syntax/descent"
)

// jsxElement reads an element and stops at its last token, since what follows that may be text.
func (p *parser) jsxElement() {
	m := p.Mark()
	p.Enter()
	defer p.Leave()
	if p.Take(); p.Text != ">" {
		p.jsxName()
		if p.Label("name"); p.Text == "<" {
			p.typeArguments()
		}
	}
	for p.Before(">") && p.Text != "/" {
		p.jsxAttribute()
		p.Label("attribute")
	}
	selfClosing := p.Accept("/")
	if p.closeWith(">"); selfClosing {
		p.Group(m, "jsx_self_closing_element")
		return
	}
	p.Group(m, "jsx_opening_element")
	p.Label("open_tag")
	p.jsxChildren()
	closing := p.Mark()
	p.Expect("<")
	if p.Expect("/"); p.Text != ">" {
		p.jsxName()
	}
	p.closeWith(">")
	p.Group(closing, "jsx_closing_element")
	p.Label("close_tag")
	p.Group(m, "jsx_element")
}

// closeWith adds a token without looking at what follows it.
func (p *parser) closeWith(text string) {
	if p.Text != text {
		p.Fail()
		return
	}
	p.Token(p.Start, p.End)
}

// jsxChildren stops at the start of the closing tag.
func (p *parser) jsxChildren() {
	for !p.Failed() {
		from := p.End
		length := strings.IndexAny(p.Source[from:], "<{")
		if length < 0 {
			p.Spend(len(p.Source) - from)
			p.Fail()
			return
		}
		if !isLineBreak(p.Source[from:from+length]) && length > 0 {
			p.Leaf("jsx_text", from, from+length)
		}
		p.Respan(from, from+length)
		switch p.Next(); {
		case p.Text == "{":
			p.jsxExpression()
		case p.Peek().Text == "/":
			return
		default:
			p.jsxElement()
		}
	}
}

// isLineBreak recognises the white space between two children that is not rendered.
func isLineBreak(text string) bool {
	return strings.Contains(text, "\n") && strings.Trim(text, " \t\r\n") == ""
}

// jsxWord takes in the hyphens and colons that a name in JSX may have.
func (p *parser) jsxWord() {
	for p.Class == descent.Word && (p.ByteAt(p.End) == '-' || p.ByteAt(p.End) == ':') {
		p.Respan(p.Start, p.wordEnd(p.End+1))
	}
}

func (p *parser) jsxName() {
	p.jsxWord()
	p.dottedName()
}

func (p *parser) jsxAttribute() {
	if p.Text == "{" {
		p.jsxExpression()
		p.Next()
		return
	}
	m := p.Mark()
	p.jsxWord()
	if p.Name("property_identifier", ""); p.Accept("=") {
		p.jsxValue()
		p.Next()
	}
	p.Group(m, "jsx_attribute")
}

func (p *parser) jsxValue() {
	switch quote := p.ByteAt(p.Start); quote {
	case '{':
		p.jsxExpression()
	case '<':
		p.jsxElement()
	default:
		// Such a string has no escapes, and may span lines.
		length := strings.IndexByte(p.Source[min(p.Start+1, len(p.Source)):], quote)
		if quote != '"' && quote != '\'' || length < 0 {
			p.Fail()
			return
		}
		p.Respan(p.Start, p.Start+length+len(`""`))
		p.Leaf("string", p.Start, p.End)
	}
}

func (p *parser) jsxExpression() {
	m := p.Mark()
	if p.Take(); p.Text == "..." {
		p.element()
	} else {
		p.optionalExpression("}")
	}
	p.closeWith("}")
	p.Group(m, "jsx_expression")
}
