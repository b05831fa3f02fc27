// Package parser reads TypeScript and JavaScript, with or without JSX, into a syntax tree.
//
// It is several times as fast as the tree-sitter grammars, whose names for nodes and fields it keeps, and it knows
// current syntax that they reject. It accepts more than the language does: a compiler's checks are not its job.
package parser

import (
	"math"
	"strings"

	"github.com/zeroproof/zeroproof/internal/syntax"
)

// Dialect settles the syntax that would otherwise be ambiguous.
type Dialect struct {
	// Types reads f<T>(x) as a call and allows assertions. JSX reads <T> as a tag.
	Types, JSX bool
}

// The budget of a parse counts each byte as often as it is read, which bounds the cost of trying other readings.
const (
	baseWork    = 1 << 20
	workPerByte = 24
)

type parser struct {
	Dialect
	*syntax.Writer
	source string
	token
	// failed makes the token the end of the text, so that every rule returns. fatal is a failure that nothing recovers from.
	failed bool
	fatal  error
	// guessing counts the readings being tried, inside which errors are not recovered from.
	guessing    int
	depth, work int
	// notArrow holds the offsets where parameters were tried in vain.
	notArrow map[int]bool
}

// Parse returns the tree of a file. A statement or member that does not parse is an ERROR node of the tree.
func Parse(source []byte, dialect Dialect) (*syntax.Tree, error) {
	if len(source) > math.MaxInt32 {
		return nil, syntax.ErrTooComplex
	}
	p := &parser{Dialect: dialect, source: string(source), work: baseWork + workPerByte*len(source), notArrow: map[int]bool{}}
	p.Writer = syntax.NewWriter(p.source)
	if strings.HasPrefix(p.source, "#!") {
		p.end = p.lineEnd(0)
		p.Leaf("hash_bang_line", 0, p.end)
	}
	for p.next(); p.class != endOfText; {
		p.recovering((*parser).statement)
	}
	if p.fatal != nil {
		return nil, p.fatal
	}
	return p.Finish("program")
}

func (p *parser) fail() {
	p.failed, p.token = true, token{start: len(p.source), end: len(p.source)}
}

func (p *parser) giveUp(err error) {
	p.fatal = err
	p.fail()
}

// enter and leave go around each rule that can hold itself.
func (p *parser) enter() {
	if p.depth++; p.depth > syntax.MaxDepth {
		p.giveUp(syntax.ErrTooDeep)
	}
}

func (p *parser) leave() { p.depth-- }

type checkpoint struct {
	mark  syntax.Mark
	token token
}

func (p *parser) save() checkpoint { return checkpoint{p.Mark(), p.token} }

func (p *parser) restore(c checkpoint) {
	if p.fatal == nil && c.token.class != endOfText {
		p.Reset(c.mark)
		p.token, p.failed = c.token, false
	}
}

// attempt keeps a reading if it parses and says that it fits, and otherwise leaves no trace of it.
func (p *parser) attempt(read func() bool) bool {
	before := p.save()
	p.guessing++
	fits := read() && !p.failed
	p.guessing--
	if !fits {
		p.restore(before)
	}
	return fits
}

// recovering reads a statement or a member. One that fails becomes an error, which reaches as far as its indentation shows.
func (p *parser) recovering(read func(*parser)) {
	before := p.save()
	read(p)
	if !p.failed || p.guessing > 0 || p.fatal != nil || !before.token.startsLine && p.depth > 0 {
		return
	}
	p.restore(before)
	start, end := p.start, p.lineEnd(p.start)
	indent, _ := p.indentation(strings.LastIndexByte(p.source[:start], '\n') + 1)
	for at := end + 1; at < len(p.source); at = p.lineEnd(at) + 1 {
		own, first := p.indentation(at)
		if first == '\n' {
			continue
		}
		if own < indent || own == indent && !strings.ContainsRune(")]}>.{", rune(first)) {
			break
		}
		end = p.lineEnd(at)
	}
	p.Error(start, end)
	p.work -= end - start
	p.end = end
	p.next()
}

// indentation returns the width and the first character of the line that starts at an offset.
func (p *parser) indentation(line int) (width int, first byte) {
	for at := line; at < len(p.source); at++ {
		if c := p.source[at]; c != ' ' && c != '\t' {
			return at - line, c
		}
	}
	return 0, '\n'
}

func (p *parser) lineEnd(from int) int {
	if at := strings.IndexByte(p.source[from:], '\n'); at >= 0 {
		return from + at
	}
	return len(p.source)
}

// take adds the token, a keyword or punctuation, to the tree.
func (p *parser) take() {
	if p.class == endOfText {
		p.fail()
		return
	}
	p.Token(p.start, p.end)
	p.next()
}

// takeAs adds the token as a named leaf.
func (p *parser) takeAs(kind string) {
	p.Leaf(kind, p.start, p.end)
	p.next()
}

func (p *parser) accept(text string) bool {
	if p.text != text {
		return false
	}
	p.take()
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.fail()
	}
}

// name reads any word as a leaf with a role.
func (p *parser) name(kind, field string) {
	if p.class != word {
		p.fail()
		return
	}
	p.takeAs(kind)
	if field != "" {
		p.Label(field)
	}
}

// before reports whether there is more to read before a closing token.
func (p *parser) before(closer string) bool { return p.text != closer && p.class != endOfText }

// list reads items with commas between them, inside brackets.
func (p *parser) list(kind, opener, closer string, item func(*parser)) {
	m := p.Mark()
	for p.expect(opener); p.before(closer); {
		if item(p); !p.accept(",") {
			break
		}
	}
	p.expect(closer)
	p.Group(m, kind)
}

// braces reads statements or members inside braces.
func (p *parser) braces(kind string, item func(*parser)) {
	m := p.Mark()
	p.enter()
	for p.expect("{"); p.before("}"); {
		p.recovering(item)
	}
	p.expect("}")
	p.leave()
	p.Group(m, kind)
}

func (p *parser) atStatementEnd() bool {
	return p.text == ";" || p.text == "}" || p.startsLine || p.class == endOfText
}

func (p *parser) semicolon() {
	if !p.accept(";") && !p.atStatementEnd() {
		p.fail()
	}
}
