package weakening

import (
	"strings"
	"unicode"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lexer"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/words"
)

// commonWords say nothing of what a test is about.
var commonWords = lang.WordSet(`def func function fn fun void public private static class const let var val new return async await if else
	for in range do end self this nil null None true false True False not and or with as is it test Test testing t T err string int
	import from use using package require pass the a an to of be should when that`)

// wordSet holds the names, numbers and words of strings in some code.
type wordSet map[string]bool

func (w wordSet) addText(text string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if !commonWords()[word] {
			w[word] = true
		}
	}
}

func (w wordSet) add(tokens lexer.Tokens) wordSet {
	for _, t := range tokens {
		if t.Kind != lexer.Sign {
			w.addText(t.Text)
		}
	}
	return w
}

// shareIn returns the part of these words that another set has.
func (w wordSet) shareIn(other wordSet) float64 {
	shared := 0
	for word := range w {
		if other[word] {
			shared++
		}
	}
	return float64(shared) / float64(max(len(w), 1))
}

// titleWords are the same for test_adds_tax, TestAddsTax and "should add tax", but for the plural.
func titleWords(name string) wordSet {
	w := wordSet{}
	for _, part := range words.Of(name) {
		if !commonWords()[part] {
			w[strings.TrimSuffix(part, "s")] = true
		}
	}
	return w
}

// bodyWords leaves out the words of a test's name or title, and the names of its assertions.
func (t *test) bodyWords(tokens lexer.Tokens) wordSet {
	w := wordSet{}
	for i, token := range tokens {
		isTitle := token.Text == t.name && token.Line <= t.headerLine()
		if token.Kind != lexer.Sign && !isTitle && !assertsAt(tokens, i) {
			w.addText(token.Text)
		}
	}
	return w
}

// ownWords are those of some code of a test that at most a few of the tests which stay in its file have too.
func (c *Change) ownWords(t *test, tokens lexer.Tokens) wordSet {
	usage := c.usageIn(t.symbol.Side)
	own := t.bodyWords(tokens)
	for word := range own {
		if usage.byWord[word] > 1 && 2*usage.byWord[word] > usage.tests {
			delete(own, word)
		}
	}
	return own
}

// usage counts the tests that stay in a file, and those of them that hold each word.
type usage struct {
	tests  int
	byWord map[string]int
}

func (c *Change) usageIn(side *diff.Side) *usage {
	if c.usages[side] == nil {
		u := &usage{byWord: map[string]int{}}
		for _, t := range c.testsOf(side) {
			if len(t.subtests()) == 0 && c.partnerOf(t) != nil {
				u.tests++
				for word := range t.bodyWords(t.tokens()) {
					u.byWord[word]++
				}
			}
		}
		c.usages[side] = u
	}
	return c.usages[side]
}
