// Package parser reads Python into a syntax tree: version 3.14, and the forms that only Python 2 had.
//
// It checks syntax and indentation, and accepts some code that only a later stage of the compiler rejects.
package parser

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/syntax/descent"
)

type parser struct{ descent.Parser }

// Parse returns the tree of a file. A statement that does not parse is an ERROR node of the tree, and so is a wrong margin.
func Parse(source []byte) (*syntax.Tree, error) {
	p := &parser{}
	return p.Parse(source, "module", p.scan, func() { p.lines("", -1, p.statement) })
}

// A margin is the white space that a line starts with.
type margin string

// margin returns that of the line which the lexeme starts. That line begins earlier if a lone backslash continues it.
func (p *parser) margin() margin {
	before := strings.TrimRight(p.Source[:p.Start], " \t")
	if continued, ok := strings.CutSuffix(before, "\\\n"); ok {
		if earlier := strings.TrimRight(continued, " \t"); len(earlier) < len(continued) && strings.HasSuffix(earlier, "\n") {
			return margin(continued[len(earlier):])
		}
	}
	return margin(p.Source[len(before):p.Start])
}

func (m margin) width() int {
	const tabStop = 8
	if strings.IndexByte(string(m), '\t') < 0 {
		return len(m)
	}
	width := 0
	for i := range len(m) {
		if width++; m[i] == '\t' {
			width += -width & (tabStop - 1)
		}
	}
	return width
}

// lines reads the items that are indented further than a width. One whose margin is not the expected one is still read.
func (p *parser) lines(expected margin, outerWidth int, item func(margin)) {
	for p.Class != descent.EndOfText {
		own := p.margin()
		if own.width() <= outerWidth {
			return
		}
		if own != expected {
			p.Error(p.Start-len(own), p.Start)
		}
		p.Recovering(func() { item(own) }, p.brokenEnd)
		if p.Class == descent.EndOfLine {
			p.Next()
		}
	}
}

// indented reads the lines under a header whose line has ended.
func (p *parser) indented(header margin, item func(margin)) {
	p.endLine()
	first := p.margin()
	if p.Class == descent.EndOfText || first.width() <= header.width() {
		p.Fail()
		return
	}
	if !strings.HasPrefix(string(first), string(header)) {
		p.Error(p.Start-len(first), p.Start) // Which is deeper depends on the width of a tab.
	}
	p.Enter()
	p.lines(first, header.width(), item)
	p.Leave()
}

// suite reads a colon and the block after it.
func (p *parser) suite(header margin, field string) {
	p.Expect(":")
	m := p.Mark()
	if p.Class == descent.EndOfLine {
		p.indented(header, p.statement)
	} else {
		p.simpleStatements()
	}
	p.Group(m, "block")
	p.Label(field)
}

func (p *parser) endLine() {
	if p.Class != descent.EndOfLine {
		p.Fail()
	}
	p.Next()
}

// brokenEnd passes a statement up to the first line, from its failure on, that may start another. Brackets may be unbalanced
// and are not counted. Strings are passed whole, or the code after one would be taken for a string.
func (p *parser) brokenEnd(failedAt int) (end int) {
	for width := p.margin().width(); p.Class != descent.EndOfText; {
		if p.Class == descent.Quoted {
			p.skipString()
		}
		endsLine := p.Class == descent.EndOfLine
		if !endsLine {
			end = p.End
		}
		p.Nesting = 0
		if p.Next(); endsLine && p.Start >= failedAt && p.margin().width() <= width && !continuesStatement(p.Text) {
			break
		}
	}
	return end
}

func continuesStatement(text string) bool {
	switch text {
	case ")", "]", "}", "elif", "else", "except", "finally":
		return true
	}
	return false
}

func (p *parser) identifier(field string) { p.Name("identifier", field) }

// commaList reads an item, or as one node several with commas between them and no brackets around.
func (p *parser) commaList(kind string, item func()) {
	m := p.Mark()
	if item(); p.Text != "," {
		return
	}
	for p.Accept(",") && p.startsExpression() {
		item()
	}
	p.Group(m, kind)
}
