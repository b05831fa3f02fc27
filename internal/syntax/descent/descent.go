// Package descent is what our recursive-descent parsers share: a cursor over lexemes that writes a syntax tree as it goes,
// tries other readings, recovers from errors, and bounds depth and work. A language adds its scanner and its rules.
package descent

import (
	"math"
	"strings"

	"github.com/zeroproof/zeroproof/internal/syntax"
)

// Class is the sort of a lexeme. A scanner uses those that its language needs.
type Class uint8

// The classes.
const (
	EndOfText Class = iota
	EndOfLine
	Word
	Keyword
	PrivateName
	Number
	Quoted
	Punctuation
)

// A Lexeme is a piece of the source that has not been added to the tree.
type Lexeme struct {
	Text       string
	Start, End int
	// Nesting counts the brackets that are open after it, for a language whose line breaks depend on that.
	Nesting    int32
	Class      Class
	StartsLine bool
}

// The budget of a parse counts each byte as often as it is read, which bounds the cost of trying other readings.
const (
	baseWork    = 1 << 20
	workPerByte = 24
)

// A Parser stands at the lexeme that is to be read next. After a failure that is the end of the text, so every rule returns
// with no need to check.
type Parser struct {
	*syntax.Writer
	Lexeme
	Source string
	scan   func()

	failed   bool
	failedAt int
	// fatal is a failure that nothing recovers from.
	fatal error
	// guessing counts the readings being tried, inside which errors are not recovered from.
	guessing    int
	depth, work int
}

// Parse returns the tree that read writes, under a root of the given kind. scan replaces the lexeme with the one after it,
// and adds the comments that it passes.
func (p *Parser) Parse(source []byte, root string, scan func(), read func()) (*syntax.Tree, error) {
	if len(source) > math.MaxInt32 {
		return nil, syntax.ErrTooComplex
	}
	p.Source, p.scan, p.work = string(source), scan, baseWork+workPerByte*len(source)
	p.Writer = syntax.NewWriter(p.Source)
	p.Next()
	if read(); p.fatal != nil {
		return nil, p.fatal
	}
	return p.Finish(root)
}

// Next moves on by one lexeme.
func (p *Parser) Next() {
	if p.failed {
		return
	}
	from := p.End
	p.scan()
	p.Spend(p.End - from)
}

// Peek returns the lexeme after this one.
func (p *Parser) Peek() Lexeme {
	before := p.Save()
	p.Next()
	next := p.Lexeme
	p.Restore(before)
	return next
}

// Respan makes the lexeme another range of the source, where only a rule can tell how far it reaches.
func (p *Parser) Respan(start, end int) {
	if !p.failed {
		read := max(end-p.End, 0)
		p.Start, p.End, p.Text = start, end, p.Source[start:end]
		p.Spend(read)
	}
}

// Spend charges the budget for bytes that were read.
func (p *Parser) Spend(bytes int) {
	if p.work -= bytes; p.work < 0 {
		p.giveUp(syntax.ErrTooComplex)
	}
}

// ByteAt returns a byte of the source, or 0 past its end.
func (p *Parser) ByteAt(at int) byte {
	if at < len(p.Source) {
		return p.Source[at]
	}
	return 0
}

// LineEnd returns the offset of the next line break, or of the end of the source.
func (p *Parser) LineEnd(from int) int {
	if at := strings.IndexByte(p.Source[from:], '\n'); at >= 0 {
		return from + at
	}
	return len(p.Source)
}

// Fail notes a syntax error at the lexeme.
func (p *Parser) Fail() {
	if !p.failed {
		p.failed, p.failedAt = true, p.Start
	}
	p.Lexeme = Lexeme{Start: len(p.Source), End: len(p.Source)}
}

// Failed reports whether there is an error that has not been recovered from.
func (p *Parser) Failed() bool { return p.failed }

func (p *Parser) giveUp(err error) {
	p.fatal = err
	p.Fail()
}

// Enter and Leave go around each rule that can hold itself.
func (p *Parser) Enter() {
	if p.depth++; p.depth > syntax.MaxDepth {
		p.giveUp(syntax.ErrTooDeep)
	}
}

// Leave undoes Enter.
func (p *Parser) Leave() { p.depth-- }

// A Checkpoint is a place to go back to.
type Checkpoint struct {
	syntax.Mark
	Lexeme
}

// Save returns the present place.
func (p *Parser) Save() Checkpoint { return Checkpoint{p.Mark(), p.Lexeme} }

// Restore goes back to a place, and forgets any error since.
func (p *Parser) Restore(c Checkpoint) {
	if p.fatal == nil && c.Class != EndOfText {
		p.Reset(c.Mark)
		p.Lexeme, p.failed = c.Lexeme, false
	}
}

// Attempt keeps a reading if it parses and says that it fits, and otherwise leaves no trace of it.
func (p *Parser) Attempt(read func() bool) bool {
	before := p.Save()
	p.guessing++
	fits := read() && !p.failed
	p.guessing--
	if !fits {
		p.Restore(before)
	}
	return fits
}

// Recovering reads a statement or a member. One that fails becomes an ERROR node. brokenEnd is then called at its first
// lexeme, with the offset of the failure, and returns where the node ends.
func (p *Parser) Recovering(read func(), brokenEnd func(failedAt int) int) {
	before := p.Save()
	if read(); !p.failed || p.guessing > 0 || p.fatal != nil {
		return
	}
	p.Restore(before)
	end := brokenEnd(p.failedAt)
	if p.Restore(before); p.failed {
		return
	}
	p.Respan(before.Start, max(end, before.End))
	p.Error(p.Start, p.End)
	p.Nesting = 0
	p.Next()
}

// Label gives the latest node its role in its parent. A rule that failed may have added no node, and labels none.
func (p *Parser) Label(field string) {
	if !p.failed {
		p.Writer.Label(field)
	}
}

// Take adds the lexeme, a keyword or punctuation, to the tree.
func (p *Parser) Take() {
	if p.Class == EndOfText {
		p.Fail()
		return
	}
	p.Token(p.Start, p.End)
	p.Next()
}

// TakeAs adds the lexeme as a named leaf.
func (p *Parser) TakeAs(kind string) {
	p.Leaf(kind, p.Start, p.End)
	p.Next()
}

// Accept takes the lexeme if it has the text.
func (p *Parser) Accept(text string) bool {
	if p.Text != text {
		return false
	}
	p.Take()
	return true
}

// Expect takes the lexeme, which must have the text.
func (p *Parser) Expect(text string) {
	if !p.Accept(text) {
		p.Fail()
	}
}

// Name reads a word as a leaf, with a role unless field is empty.
func (p *Parser) Name(kind, field string) {
	if p.Class != Word {
		p.Fail()
		return
	}
	p.TakeAs(kind)
	if field != "" {
		p.Label(field)
	}
}

// Wrapped reads a node that is one token.
func (p *Parser) Wrapped(kind string) { p.Prefixed(kind, func() {}) }

// Prefixed reads a node that is a token and what follows it.
func (p *Parser) Prefixed(kind string, rest func()) {
	m := p.Mark()
	p.Take()
	rest()
	p.Group(m, kind)
}

// Before reports whether there is more to read before a closing lexeme.
func (p *Parser) Before(closer string) bool { return p.Text != closer && p.Class != EndOfText }

// Separated reads one item or more, with a separator between them.
func (p *Parser) Separated(separator string, item func()) {
	for item(); p.Accept(separator); {
		item()
	}
}

// Items reads what stands before a closing lexeme: items with commas between them, and perhaps one after the last.
func (p *Parser) Items(closer string, item func()) {
	for p.Before(closer) {
		if item(); !p.Accept(",") {
			break
		}
	}
}

// List reads items inside brackets as one node.
func (p *Parser) List(kind, opener, closer string, item func()) {
	m := p.Mark()
	p.Expect(opener)
	p.Items(closer, item)
	p.Expect(closer)
	p.Group(m, kind)
}
