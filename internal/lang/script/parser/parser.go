// Package parser reads TypeScript and JavaScript, with or without JSX, into a syntax tree.
//
// It is several times as fast as the tree-sitter grammars, whose names for nodes and fields it keeps, and it knows
// current syntax that they reject. It accepts more than the language does: a compiler's checks are not its job.
package parser

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/syntax/descent"
)

// Dialect settles the syntax that would otherwise be ambiguous.
type Dialect struct {
	// Types reads f<T>(x) as a call and allows assertions. JSX reads <T> as a tag.
	Types, JSX bool
}

type parser struct {
	Dialect
	descent.Parser
	// notArrow holds the offsets where parameters were tried in vain.
	notArrow map[int]bool
}

// Parse returns the tree of a file. A statement or member that does not parse is an ERROR node of the tree.
func Parse(source []byte, dialect Dialect) (*syntax.Tree, error) {
	p := &parser{Dialect: dialect, notArrow: map[int]bool{}}
	return p.Parse(source, "program", func() { p.Lexeme = p.scan(p.End, true) }, p.program)
}

func (p *parser) program() {
	if strings.HasPrefix(p.Source, "#!") {
		p.Respan(0, p.LineEnd(0))
		p.TakeAs("hash_bang_line")
	}
	for p.Class != descent.EndOfText {
		p.Recovering(p.statement, p.brokenEnd)
	}
}

// recovering reads a statement or a member inside braces. The error of one that starts no line is left to the code around it.
func (p *parser) recovering(read func()) {
	if p.StartsLine {
		p.Recovering(read, p.brokenEnd)
	} else {
		read()
	}
}

// brokenEnd lets an error reach as far as its indentation shows.
func (p *parser) brokenEnd(int) int {
	end := p.LineEnd(p.Start)
	indent, _ := p.indentation(strings.LastIndexByte(p.Source[:p.Start], '\n') + 1)
	for at := end + 1; at < len(p.Source); at = p.LineEnd(at) + 1 {
		own, first := p.indentation(at)
		if first == '\n' {
			continue
		}
		if own < indent || own == indent && !strings.ContainsRune(")]}>.{", rune(first)) {
			break
		}
		end = p.LineEnd(at)
	}
	return end
}

// indentation returns the width and the first character of the line that starts at an offset.
func (p *parser) indentation(line int) (width int, first byte) {
	for at := line; at < len(p.Source); at++ {
		if c := p.Source[at]; c != ' ' && c != '\t' {
			return at - line, c
		}
	}
	return 0, '\n'
}

// braces reads statements or members inside braces.
func (p *parser) braces(kind string, item func()) {
	m := p.Mark()
	p.Enter()
	for p.Expect("{"); p.Before("}"); {
		p.recovering(item)
	}
	p.Expect("}")
	p.Leave()
	p.Group(m, kind)
}

func (p *parser) atStatementEnd() bool {
	return p.Text == ";" || p.Text == "}" || p.StartsLine || p.Class == descent.EndOfText
}

func (p *parser) semicolon() {
	if !p.Accept(";") && !p.atStatementEnd() {
		p.Fail()
	}
}
