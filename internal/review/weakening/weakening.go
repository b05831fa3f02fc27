// Package weakening finds the tests that a change stops from checking anything, and tells them from those that it only
// rearranges, or takes away with their code.
package weakening

import (
	"math"
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lexer"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/sources"
)

// Way is how a test was weakened.
type Way uint8

// The ways, the weightiest first.
const (
	Focused Way = iota
	Deleted
	Skipped
	Emptied
)

// Loss is one weakened test.
type Loss struct {
	Way Way
	// Name is the test's, or "" for a file that is one test. For Focused it is the mark, as written.
	Name string
	// Line is at head, unless the file is gone.
	Line int
}

// Change is a change under review.
type Change struct {
	base, head *graph.Graph
	diff       *diff.Diff

	// The rest is worked out when it is first needed.
	files     sources.Files
	tests     map[*diff.Side][]*test
	bySymbol  map[*diff.Symbol]*test
	usages    map[*diff.Side]*usage
	additions *additions
	removals  *removals
}

// New does no work yet.
func New(base, head *graph.Graph, d *diff.Diff) *Change {
	return &Change{
		base: base, head: head, diff: d, files: sources.Files{},
		tests: map[*diff.Side][]*test{}, bySymbol: map[*diff.Symbol]*test{}, usages: map[*diff.Side]*usage{},
	}
}

// In lists what the tests of one file lose.
func (c *Change) In(f *diff.File) []Loss {
	if f.Latest().Generated() || lang.InFolder(f.Path(), "vendor") {
		return nil
	}
	losses := c.newFocus(f)
	var gone []*test
	for _, before := range c.editedTests(f.Base) {
		if !before.runs() {
			continue
		}
		switch after := c.partnerOf(before); {
		case after == nil:
			gone = append(gone, before)
		case !after.runs():
			if c.checksSomething(before) && !c.lostItsSubject(before, before.tokens()) {
				losses = append(losses, Loss{Skipped, after.name, lineOfPair(f, before, after)})
			}
		case c.isEmptied(before, after):
			losses = append(losses, Loss{Emptied, after.name, lineOfPair(f, before, after)})
		}
	}
	for _, before := range gone {
		if !slices.Contains(gone, before.parent) && c.isMissed(before) {
			losses = append(losses, Loss{Deleted, before.name, before.lineIn(f)})
		}
	}
	return losses
}

// isMissed reports whether a test that is gone checked something that is still there, and that nothing checks in its place.
func (c *Change) isMissed(t *test) bool {
	isStillChecked := func() bool { return c.becameHelper(t) || c.wasJoined(t) || c.isReplaced(t) || c.isRedundant(t) }
	return c.checksSomething(t) && !isStillChecked() && !c.wentWithItsCode(t) && !c.outlivedItsCode(t)
}

func (c *Change) sourceOf(side *diff.Side) *sources.Source {
	if side == nil {
		return nil
	}
	return c.files.OfText(side.File, side.Text)
}

// touchedIn returns the tokens on the lines that only this side has. To stay in step with strings and comments,
// it reads each run of them from the start of the symbol before it to that of the next.
func (c *Change) touchedIn(side *diff.Side) (tokens lexer.Tokens) {
	starts := []uint32{1, math.MaxInt32}
	for _, s := range side.Symbols()[1:] {
		starts = append(starts, max(s.Decl.Span.Line, 1))
	}
	slices.Sort(starts)
	var read facts.Span
	for changed := range side.ChangedSpans() {
		if changed.EndLine > read.EndLine {
			from, _ := slices.BinarySearch(starts, changed.Line+1)
			to, _ := slices.BinarySearch(starts, changed.EndLine+1)
			read = facts.Span{Line: max(starts[from-1], read.EndLine+1), EndLine: starts[to] - 1}
			tokens = append(tokens, touched(side, c.sourceOf(side).Within(read))...)
		}
	}
	return tokens
}

// touched keeps the tokens that are on lines which only this side has.
func touched(side *diff.Side, tokens lexer.Tokens) (changed lexer.Tokens) {
	for _, t := range tokens {
		if _, kept := side.Counterpart(t.Line); !kept {
			changed = append(changed, t)
		}
	}
	return changed
}

// lineOfPair points at a test that is still there, or at its old place if it went to another file.
func lineOfPair(f *diff.File, before, after *test) int {
	if after.symbol.Side == f.Head {
		return after.line()
	}
	return before.lineIn(f)
}
