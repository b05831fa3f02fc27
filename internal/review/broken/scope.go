package broken

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// lossOfScope covers a bare name on a kept line whose import, variable or prop the change took out of the file.
// The head alone cannot tell such a name from a global of some page or library.
func (c *Checker) lossOfScope(ref, before *graph.Reference) (loss, bool) {
	f := c.diff.AtHead(int(ref.From.File))
	if !ref.IsOutOfScope || f == nil || f.Base == nil || c.diff.IsNew(placeOf(ref)) || !dropsWord(f.Base, ref.Key) {
		return loss{}, false
	}
	isGlobal := func(old graph.Reference) bool { return old.Standing >= check.Unbound && old.Problem == ref.Problem }
	// The withdrawal of a symbol says more.
	meantIt := func(w withdrawal) bool {
		return before != nil && int(w.symbol.File) == f.Base.Index && slices.Contains(before.Bound, w.symbol)
	}
	if slices.ContainsFunc(c.withdrawn[ref.Key], meantIt) || slices.ContainsFunc(c.base.NamesOf(ref.Key), isGlobal) {
		return loss{}, false
	}
	lost := ownFault(ref)
	lost.Detail = fmt.Sprintf("uses %s, which the file no longer declares or imports", ref.Key)
	// A library that used to be imported may now come with the page.
	if mayBeLibrary := ref.Use == facts.UseQualifier && c.scope.EditsLibraries(); mayBeLibrary {
		lost.standing = max(lost.standing, check.Suspect)
	} else {
		lost.standing = check.Broken
	}
	return lost, true
}

// dropsWord reports whether a line that the change removes or replaces holds a word.
func dropsWord(base *diff.Side, word string) bool {
	for _, other := range lang.Words(strings.Join(base.ChangedText(), "")) {
		if other == word {
			return true
		}
	}
	return false
}
