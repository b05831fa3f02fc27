package lexer

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// Kind is the sort of a token.
type Kind uint8

// The sorts of token. A number is a Word.
const (
	Sign Kind = iota + 1
	Word
	String
)

// Token is a word, a string without its quotes, or a sign.
type Token struct {
	Text string
	// Indent is that of its line, and StartsLine marks the first token there.
	Line, Indent int
	StartsLine   bool
	Kind         Kind
	// Bracket is the innermost one around it, or 0.
	Bracket byte
	// width is the distance from an opening bracket to its partner.
	width int32
}

// Opens reports whether the token is an opening bracket.
func (t Token) Opens() bool { return t.width > 0 }

// InList reports whether a token stands among arguments or items, and not among statements.
func (t Token) InList() bool { return t.Bracket == '(' || t.Bracket == '[' }

// Is reports whether the token is one of these words or signs. A string never is.
func (t Token) Is(texts ...string) bool { return t.Kind != String && slices.Contains(texts, t.Text) }

// Tokens is a run of tokens. Its methods take any position, and find nothing outside the run.
type Tokens []Token

// Linked pairs the brackets of a run, in place. One that is never closed runs to the end.
func (ts Tokens) Linked() Tokens {
	var open []int
	for i := range ts {
		t := &ts[i]
		isAmong := func(brackets string) bool { return t.Kind == Sign && strings.IndexByte(brackets, t.Text[0]) >= 0 }
		if last := len(open) - 1; last >= 0 && isAmong(")]}") {
			ts[open[last]].width, open = int32(i-open[last]), open[:last]
		}
		if t.Bracket, t.width = 0, 0; len(open) > 0 {
			t.Bracket = ts[open[len(open)-1]].Text[0]
		}
		if isAmong("([{") {
			t.width, open = int32(len(ts)-i), append(open, i)
		}
	}
	return ts
}

// At returns the zero Token for a position outside the run.
func (ts Tokens) At(i int) Token {
	if i < 0 || i >= len(ts) {
		return Token{}
	}
	return ts[i]
}

// Is reports whether the token at a position is one of these words or signs.
func (ts Tokens) Is(i int, texts ...string) bool { return ts.At(i).Is(texts...) }

// Has reports whether any token is one of these words or signs.
func (ts Tokens) Has(texts ...string) bool {
	return slices.ContainsFunc(ts, func(t Token) bool { return t.Is(texts...) })
}

// Spells reports whether these words and signs stand in a row from a position.
func (ts Tokens) Spells(from int, texts ...string) bool {
	for i, text := range texts {
		if !ts.Is(from+i, text) {
			return false
		}
	}
	return true
}

// Next returns the position after a token, or after the brackets that it opens.
func (ts Tokens) Next(i int) int { return min(i+int(ts.At(i).width)+1, len(ts)) }

// Inside returns what the bracket at a position holds.
func (ts Tokens) Inside(i int) Tokens {
	if !ts.At(i).Opens() {
		return nil
	}
	return ts[i+1 : min(i+int(ts[i].width), len(ts))]
}

// Outer yields the tokens that no bracket of the run holds.
func (ts Tokens) Outer() iter.Seq2[int, Token] {
	return func(yield func(int, Token) bool) {
		for i := 0; i < len(ts) && yield(i, ts[i]); {
			i = ts.Next(i)
		}
	}
}

// Find returns the position of the first outer token that is one of these, or the length.
func (ts Tokens) Find(texts ...string) int {
	i := 0
	for i < len(ts) && !ts[i].Is(texts...) {
		i = ts.Next(i)
	}
	return i
}

// Cut splits the run at the first outer token that is one of these.
func (ts Tokens) Cut(texts ...string) (before, after Tokens, found bool) {
	if i := ts.Find(texts...); i < len(ts) {
		return ts[:i], ts[i+1:], true
	}
	return ts, nil, false
}

// Split returns the parts between outer separators, without the empty ones.
func (ts Tokens) Split(separators ...string) (parts []Tokens) {
	for len(ts) > 0 {
		var part Tokens
		if part, ts, _ = ts.Cut(separators...); len(part) > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

// Line returns the tokens from a position to the end of its line, or of the brackets that open on it.
func (ts Tokens) Line(from int) Tokens {
	end := ts.Next(from)
	for end < len(ts) && !ts[end].StartsLine {
		end = ts.Next(end)
	}
	return ts[min(from, end):end]
}

// Lines yields each Line of the run.
func (ts Tokens) Lines() iter.Seq[Tokens] {
	return func(yield func(Tokens) bool) {
		for at := 0; at < len(ts); {
			line := ts.Line(at)
			if at += len(line); !yield(line) {
				return
			}
		}
	}
}

// Within returns the tokens on some lines.
func (ts Tokens) Within(span facts.Span) Tokens {
	from := func(line uint32) int {
		return sort.Search(len(ts), func(i int) bool { return ts[i].Line >= int(line) })
	}
	return ts[from(span.Line):from(max(span.EndLine+1, span.Line))]
}

// Span returns the lines that the run is on.
func (ts Tokens) Span() facts.Span {
	return facts.SpanOf(ts.At(0).Line, ts.At(len(ts)-1).Line)
}
