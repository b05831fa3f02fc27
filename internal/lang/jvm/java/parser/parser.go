// Package parser reads Java, up to version 25, into a syntax tree.
//
// It accepts more than the language does: a compiler's checks are not its job.
package parser

import (
	"bytes"
	"strings"

	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/syntax/descent"
)

type parser struct {
	descent.Parser
	// labelNesting is the nesting of the case label being read, where an arrow ends the label and starts no lambda.
	labelNesting int32
	// lastLineEnd is where anything ends that is never closed.
	lastLineEnd int
}

const noLabel = -1

// Parse returns the tree of a file. A statement or member that does not parse is an ERROR node of the tree.
func Parse(source []byte) (*syntax.Tree, error) {
	p := &parser{labelNesting: noLabel, lastLineEnd: len(bytes.TrimRight(source, "\n"))}
	return p.Parse(source, "program", p.scan, func() {
		for p.Class != descent.EndOfText {
			p.Recovering(p.topLevel, p.brokenEnd)
		}
	})
}

// braces reads statements or members inside braces.
func (p *parser) braces(kind string, item func()) {
	m := p.Mark()
	p.Expect("{")
	p.untilBrace(item)
	p.closeBrace()
	p.Group(m, kind)
}

func (p *parser) untilBrace(item func()) {
	for p.Enter(); p.Before("}"); {
		p.Recovering(item, p.brokenEnd)
	}
	p.Leave()
}

// closeBrace keeps what stands inside a brace that the file never closes, and marks the end of the file as an error.
func (p *parser) closeBrace() {
	if p.Class == descent.EndOfText {
		p.Error(p.lastLineEnd, p.lastLineEnd)
	} else {
		p.Expect("}")
	}
}

// brokenEnd passes a statement or a member, with its blocks, up to the first place after its failure where another may start.
func (p *parser) brokenEnd(failedAt int) (end int) {
	indent, braces, brackets := p.indentation(), 0, 0
	for {
		switch p.Text {
		case "{":
			braces++
		case "}":
			braces--
		case "(":
			brackets++
		case ")":
			brackets--
		}
		hasEnded := p.Text == ";" && brackets <= 0
		end = p.End
		if p.Next(); p.Class == descent.EndOfText {
			return end
		}
		if braces > 0 || p.Start < failedAt || continuesStatement(p.Text) {
			continue
		}
		if hasEnded || p.Text == "}" || p.StartsLine && p.indentation() <= indent {
			return end
		}
	}
}

func continuesStatement(text string) bool {
	switch text {
	case "{", ")", ".", "else", "catch", "finally":
		return true
	}
	return false
}

// indentation returns the width of the white space that the lexeme's line starts with.
func (p *parser) indentation() int {
	line := p.Source[strings.LastIndexByte(p.Source[:p.Start], '\n')+1 : p.Start]
	p.Spend(len(line))
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

// lookingAt reports whether a reading fits, and leaves no trace of it.
func (p *parser) lookingAt(read func() bool) (fits bool) {
	p.Attempt(func() bool {
		fits = read() && !p.Failed()
		return false
	})
	return fits
}

func (p *parser) identifier(field string) { p.Name("identifier", field) }

// labelled reads a node, and gives it a role.
func (p *parser) labelled(field string, read func()) {
	read()
	p.Label(field)
}

// qualifiedName reads a.b.c, and stops before .* if that follows.
func (p *parser) qualifiedName() {
	m := p.Mark()
	for p.identifier(""); p.Text == "." && p.Peek().Text != "*"; {
		p.Take()
		p.identifier("")
		p.Group(m, "scoped_identifier")
	}
}
