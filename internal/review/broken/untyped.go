package broken

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// guessedMisfits lists the calls on values of unknown type that were taken for a method, and no longer fit it.
func (c *Checker) guessedMisfits(change *diff.Change) []graph.Reference {
	if change.Kind != result.Signature || change.Base == nil {
		return nil
	}
	return slices.DeleteFunc(c.head.GuessedMisfitsOf(change.Head.Ref), func(ref graph.Reference) bool {
		return !c.mayReach(&ref, withdrawal{symbol: change.Base.Ref})
	})
}

// standingOverLibrary says how sure it is that a withdrawn member leaves nothing behind, where its class may inherit one of that name.
func (c *Checker) standingOverLibrary(w withdrawal, ref *graph.Reference) check.Standing {
	switch {
	case !ref.HasLibraryBase:
		return check.Broken
	case c.wrappedItsNamesake(w.symbol):
		return check.Unchecked
	case w.Cause != answer.SymbolRenamed && (ref.TakesPlugins || c.scope.EditsLibraries()):
		return check.Suspect
	}
	return check.Broken
}

// wrappedItsNamesake reports whether a method of the base used something else of its own name, as an override does with super.
func (c *Checker) wrappedItsNamesake(s graph.Symbol) bool {
	span := c.base.Decl(s).Span
	return c.base.Decl(s).Kind.IsFunction() && slices.ContainsFunc(c.base.NamesOfIn(s.File, c.base.Name(s)), func(ref graph.Reference) bool {
		return span.Holds(ref.Line) && len(ref.Bound) == 0 && (!ref.OnUnknown || ref.Use == facts.UseText)
	})
}
