package broken

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// worstInOutline is the most that can be said of a reference in code that is read in outline: it is suspect if its target went.
func (c *Checker) worstInOutline(ref *graph.Reference, lost loss) check.Standing {
	if lost.file < 0 || ref.Use == facts.UseUnclaimed || ref.Use == facts.UseUnread || c.mayBeRedefined(ref.Key) {
		return check.Unchecked
	}
	return check.Suspect
}

// mayBeRedefined reports whether new code names something without calling it, which may define it in a way that an outline
// does not know: M.parse = cached(parse).
func (c *Checker) mayBeRedefined(name string) bool {
	return slices.ContainsFunc(c.diff.Files, func(f *diff.File) bool {
		return f.Head != nil && f.Head.File.Has(lang.Outline) && f.Head.File.Summary != nil &&
			slices.ContainsFunc(c.head.NamesOfIn(int32(f.Head.Index), name), func(ref graph.Reference) bool {
				return ref.Use != facts.UseCall && c.diff.IsNew(placeOf(&ref))
			})
	})
}

// mayMeanNamesake reports whether what a reference lost is still declared somewhere.
// In an outline, that tells only where the receiver is unknown.
func (c *Checker) mayMeanNamesake(ref *graph.Reference) bool {
	isPinned := c.head.Tree().Files[ref.From.File].Has(lang.Outline) && !ref.OnUnknown && ref.Use != facts.UseUnclaimed
	return !isPinned && c.head.IsDeclared(ref.Key)
}

// doubtsInOutline says that the references in and to such code were not checked. A use that a new signature left as it was is pointed.
func (c *Checker) doubtsInOutline(change *diff.Change) []graph.Doubt {
	latest := change.Latest()
	if !latest.Side.File.Has(lang.Outline) {
		return nil
	}
	if change.Kind == result.Signature {
		for _, use := range c.head.Uses(latest.Ref) {
			if at := (diff.Place{File: use.From.File, Line: use.Line}); use.Use == facts.UseCall && !c.diff.IsNew(at) {
				return []graph.Doubt{c.doubtAt(at, answer.Unverified, latest.Name+" has a new signature, and this call was not checked")}
			}
		}
	}
	text := latest.Side.File.Language.Family.Name + " is read in outline, so its references were matched by name and not checked"
	return []graph.Doubt{{Reason: answer.Unverified, Text: text, Weight: graph.Remote}}
}
