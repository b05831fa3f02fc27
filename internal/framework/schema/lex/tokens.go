// Package lex splits code and SQL into words, strings and brackets. That is enough to read migrations and models,
// whose meaning lies in literals that the facts do not keep.
package lex

import (
	"slices"
)

// Kind is the sort of a token.
type Kind uint8

// The sorts of token.
const (
	// Word is a name, a keyword or a number.
	Word Kind = iota + 1
	// Text is a string or a Ruby symbol, without its quotes.
	Text
	// Mark is punctuation. Every way to select a member is written ".".
	Mark
)

// Token is one piece of a file.
type Token struct {
	Kind Kind
	Text string
	// Indent is that of its line, and First says that it opens the line.
	Line, Indent int
	First        bool
	// Within is the innermost bracket around it, or 0.
	Within byte
	// span is the distance from an opening bracket to its partner.
	span int
}

// InList reports whether a token stands among arguments or items, and not among statements.
func (t Token) InList() bool { return t.Within == '(' || t.Within == '[' }

// Tokens is a run of tokens. Its methods take any position, and find nothing outside the run.
type Tokens []Token

// At returns a token, or the zero one.
func (ts Tokens) At(i int) Token {
	if i < 0 || i >= len(ts) {
		return Token{}
	}
	return ts[i]
}

// Is reports whether a token is one of these words or marks.
func (ts Tokens) Is(i int, texts ...string) bool {
	t := ts.At(i)
	return t.Kind != Text && slices.Contains(texts, t.Text)
}

// After returns the position after a token, or after the whole group that it opens.
func (ts Tokens) After(i int) int { return min(i+ts.At(i).span+1, len(ts)) }

// Inside returns what stands between the bracket at i and its partner.
func (ts Tokens) Inside(i int) Tokens {
	if ts.At(i).span == 0 {
		return nil
	}
	return ts[i+1 : min(i+ts[i].span, len(ts))]
}

// Find returns the position of the first of these words or marks that is outside all brackets, or the length.
func (ts Tokens) Find(texts ...string) int {
	i := 0
	for i < len(ts) && !ts.Is(i, texts...) {
		i = ts.After(i)
	}
	return i
}

// Has reports whether one of these words or marks stands anywhere in the run.
func (ts Tokens) Has(texts ...string) bool {
	return slices.ContainsFunc(ts, func(t Token) bool { return t.Kind != Text && slices.Contains(texts, t.Text) })
}

// Split cuts a run at the commas outside brackets.
func (ts Tokens) Split() (items []Tokens) {
	for len(ts) > 0 {
		end := ts.Find(",")
		if end > 0 {
			items = append(items, ts[:end])
		}
		ts = ts[min(end+1, len(ts)):]
	}
	return items
}

// Linked pairs the brackets of a run, in place. One that is never closed runs to the end.
func (ts Tokens) Linked() Tokens {
	var open []int
	for i := range ts {
		if last := len(open) - 1; last >= 0 && ts.Is(i, ")", "]", "}") {
			ts[open[last]].span, open = i-open[last], open[:last]
		}
		if ts[i].Within, ts[i].span = 0, 0; len(open) > 0 {
			ts[i].Within = ts[open[len(open)-1]].Text[0]
		}
		if ts.Is(i, "(", "[", "{") {
			ts[i].span, open = len(ts)-i, append(open, i)
		}
	}
	return ts
}
