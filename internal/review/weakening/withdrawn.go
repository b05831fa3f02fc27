package weakening

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/lexer"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/source/tree"
	"github.com/zeroproof/zeroproof/internal/words"
)

// removals is what a change takes out of the product.
type removals struct {
	// words are those that left a file, and that no other file gained.
	words wordSet
	// onLostLines are all the words on the lines that went.
	onLostLines wordSet
	// stems name the files that lost lines.
	stems map[string]bool
	// reached is the code of the base that leads to something which lost lines. It is nil until it is needed.
	reached map[graph.Symbol]bool
}

const (
	// minTellingWord keeps out the short words that any two files share. A status code is long enough.
	minTellingWord = 3
	// maxReached bounds the walk from what was removed.
	maxReached = 20000
)

func (c *Change) removed() *removals {
	if c.removals != nil {
		return c.removals
	}
	c.removals = &removals{words: wordSet{}, onLostLines: wordSet{}, stems: map[string]bool{}}
	gained := wordSet{}
	for _, f := range c.productFiles() {
		lost, kept := wordSet{}, wordSet{}
		if f.Head != nil {
			kept.addText(string(f.Head.Text))
			gained.addText(strings.Join(f.Head.ChangedText(), ""))
		}
		if f.Base != nil {
			lost = c.lostWords(f.Base)
		}
		for word := range lost {
			c.removals.stems[stemOf(f.Base.File.Path)], c.removals.onLostLines[word] = true, true
			if !kept[word] && len(word) >= minTellingWord {
				c.removals.words[word] = true
			}
		}
	}
	for word := range gained {
		delete(c.removals.words, word)
	}
	return c.removals
}

func (c *Change) productFiles() []*diff.File {
	return slices.DeleteFunc(slices.Clone(c.diff.Files), func(f *diff.File) bool {
		return f.Latest().File.Test || f.Latest().File.Class == tree.Passive
	})
}

// lostWords leaves out comments, and the tests that stand beside the product's code.
func (c *Change) lostWords(side *diff.Side) wordSet {
	lost := wordSet{}
	if len(side.Symbols()) == 0 {
		lost.addText(strings.Join(side.ChangedText(), ""))
		return lost
	}
	isTest := map[int]bool{}
	for _, s := range side.Symbols()[1:] {
		if side.Graph.IsTestCode(s.Ref) {
			for line := s.Decl.Span.Line; line <= s.Decl.Span.EndLine; line++ {
				isTest[int(line)] = true
			}
		}
	}
	return lost.add(slices.DeleteFunc(c.touchedIn(side), func(t lexer.Token) bool { return isTest[t.Line] }))
}

// stemOf is the same for a file and for the tests that are named after it: cart.rb, cart_spec.rb and CartTest.php.
func stemOf(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	return strings.Join(slices.DeleteFunc(words.Of(name), func(part string) bool {
		return part == "test" || part == "tests" || part == "spec"
	}), "")
}

// lostItsSubject reports whether some code of a test names what the product no longer has.
func (c *Change) lostItsSubject(t *test, code lexer.Tokens) bool {
	return c.ownWords(t, code).shareIn(c.removed().words) > 0
}

// wentWithItsCode reports whether the change also takes something out of the code that a test was for.
func (c *Change) wentWithItsCode(t *test) bool {
	stems := c.removed().stems
	if len(stems) == 0 {
		return false
	}
	file := t.symbol.Side.File
	echoesLostLines := c.ownWords(t, t.tokens()).shareIn(c.removed().onLostLines) >= nearShare
	if echoesLostLines || c.lostItsSubject(t, t.tokens()) || file.Test && stems[stemOf(file.Path)] {
		return true
	}
	// Set-up that stands around a test runs for it too.
	for s := t.symbol; s != nil; s = s.Parent {
		if c.reachingRemovals()[s.Ref] && (file.Test || s == t.symbol) {
			return true
		}
	}
	return false
}

// outlivedItsCode reports whether a test names something that the base had lost already.
func (c *Change) outlivedItsCode(t *test) bool {
	return slices.ContainsFunc(c.base.NamesIn(t.symbol.Ref.File, t.tokens().Span().Holds), func(ref graph.Reference) bool {
		// A name that may be a library's counts only if it is the type that the file is named after.
		isOutsideType := len(ref.Bound) == 0 && ref.Use != facts.UseText && ref.Key != strings.ToLower(ref.Key)
		isSubject := isOutsideType && stemOf(ref.Key) == stemOf(t.symbol.Side.File.Path)
		return (ref.Standing >= check.Suspect || isSubject) && !c.base.IsDeclared(ref.Key)
	})
}

func (c *Change) reachingRemovals() map[graph.Symbol]bool {
	r := c.removed()
	if r.reached == nil {
		r.reached = map[graph.Symbol]bool{}
		walk := c.base.Walk(c.shrunkenCode()...)
		for i := range maxReached {
			visit, found := walk.At(i, graph.TierImplicit)
			if !found {
				break
			}
			r.reached[visit.Symbol] = true
		}
	}
	return r.reached
}

// shrunkenCode lists the product's symbols that lost lines, or whose template or route did.
func (c *Change) shrunkenCode() (symbols []graph.Symbol) {
	for _, change := range c.diff.Changes {
		keepsItsCode := change.Kind == result.Moved || change.Kind == result.Renamed && !change.Edited()
		if change.Base == nil || c.base.IsTestCode(change.Base.Ref) || keepsItsCode {
			continue
		}
		if _, deleted := c.diff.Size(change); deleted > 0 {
			symbols = append(symbols, change.Base.Ref)
		}
	}
	for _, f := range c.productFiles() {
		if f.Base != nil && f.Base.File.Class == tree.Other && len(f.Base.ChangedText()) > 0 {
			for _, use := range c.base.Renderers(int32(f.Base.Index)) {
				symbols = append(symbols, use.From)
			}
		}
	}
	for _, route := range c.base.Routes() {
		if _, kept := c.diff.Follow(route.DeclaredAt.File, route.Line); !kept && !route.ForTests {
			symbols = append(symbols, route.Handlers...)
		}
	}
	return symbols
}
