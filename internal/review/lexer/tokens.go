package lexer

import (
	"iter"
	"slices"
	"sort"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// Is reports whether the token is one of these words or signs. A string never is.
func (t Token) Is(texts ...string) bool { return t.Kind != String && slices.Contains(texts, t.Text) }

// Tokens is a run of tokens.
type Tokens []Token

// At returns the zero Token for a position outside the run.
func (ts Tokens) At(i int) Token {
	if i < 0 || i >= len(ts) {
		return Token{}
	}
	return ts[i]
}

// Has reports whether any token is one of these words or signs.
func (ts Tokens) Has(texts ...string) bool {
	return slices.ContainsFunc(ts, func(t Token) bool { return t.Is(texts...) })
}

// Spells reports whether these words and signs stand in a row from a position.
func (ts Tokens) Spells(from int, texts ...string) bool {
	for i, text := range texts {
		if !ts.At(from + i).Is(text) {
			return false
		}
	}
	return true
}

// Next returns the position after a token, or after the brackets that it opens.
func (ts Tokens) Next(i int) int { return min(i+ts.At(i).Width+1, len(ts)) }

// Inside returns what the bracket at a position holds.
func (ts Tokens) Inside(i int) Tokens {
	if ts.At(i).Width == 0 {
		return nil
	}
	return ts[i+1 : min(i+ts[i].Width, len(ts))]
}

// Outer yields the tokens that no bracket of the run holds.
func (ts Tokens) Outer() iter.Seq2[int, Token] {
	return func(yield func(int, Token) bool) {
		for i := 0; i < len(ts) && yield(i, ts[i]); {
			i = ts.Next(i)
		}
	}
}

// Cut splits the run at the first outer token that is one of these.
func (ts Tokens) Cut(texts ...string) (before, after Tokens, found bool) {
	for i, t := range ts.Outer() {
		if t.Is(texts...) {
			return ts[:i], ts[i+1:], true
		}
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

// Within returns the tokens on some lines.
func (ts Tokens) Within(span facts.Span) Tokens {
	from := func(line uint32) int {
		return sort.Search(len(ts), func(i int) bool { return ts[i].Line >= int(line) })
	}
	return ts[from(span.Line):from(max(span.EndLine+1, span.Line))]
}

// Span returns the lines that the run is on.
func (ts Tokens) Span() facts.Span {
	return facts.Span{Line: uint32(ts.At(0).Line), EndLine: uint32(ts.At(len(ts) - 1).Line)}
}
