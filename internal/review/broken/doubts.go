package broken

import (
	"fmt"
	"path"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework/schema"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/query"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

func (c *Checker) doubtAt(at diff.Place, reason answer.Reason, note string) graph.Doubt {
	return doubtFrom(reason, answer.Evidence{Path: c.head.Tree().Files[at.File].Path, Line: at.Line, Note: note})
}

func doubtFrom(reason answer.Reason, place answer.Evidence) graph.Doubt {
	return graph.Doubt{Reason: reason, Evidence: place, Text: fmt.Sprintf("%s (%s:%d)", place.Note, path.Base(place.Path), place.Line)}
}

func (c *Checker) addDoubt(about *diff.Change, doubt graph.Doubt) {
	c.doubts[about] = append(c.doubts[about], doubt)
}

// uncheckedDoubt is pointed only where the reference names something that the change took away, and nothing else has that name.
func (c *Checker) uncheckedDoubt(ref *graph.Reference, lost loss) graph.Doubt {
	if lost.file >= 0 {
		doubt := c.doubtAt(placeOf(ref), answer.PossibleUse, ref.Key+" is still used, and nothing in the repository defines it there")
		language := c.base.Tree().Files[lost.file].Language
		isInMigration := schema.IsMigrationPath(doubt.Evidence.Path) // It names what it drops.
		if !ref.MayBeOurs || isInMigration || c.mayMeanNamesake(ref) || language != nil && isEveryday(language.Family, ref.Key) {
			doubt.Weight = graph.Remote
		}
		return doubt
	}
	note := ref.Key + " " + ref.Problem
	if ref.Standing != check.Unchecked {
		note = ref.Key + " may come from code that cannot be seen"
	}
	doubt := c.doubtAt(placeOf(ref), answer.Unverified, note)
	doubt.Text, doubt.Weight = "not every reference could be checked: "+doubt.Text, graph.Remote
	return doubt
}

// Doubts lists what keeps it from being certain that the whole change breaks nothing.
func (c *Checker) Doubts() []graph.Doubt {
	return slices.Concat(c.faultDoubts(func(*diff.Change) bool { return true }), c.doubtsAbout(c.scope.Changes), c.doubts[nil])
}

// DoubtsAbout lists what may still count on what some changes took away.
func (c *Checker) DoubtsAbout(changes []*diff.Change) []graph.Doubt {
	isAmong := map[*diff.Change]bool{}
	for _, change := range changes {
		isAmong[change] = true
	}
	return append(c.faultDoubts(func(change *diff.Change) bool { return isAmong[change] }), c.doubtsAbout(changes)...)
}

// faultDoubts keeps a fault that was found from standing under the words "none found".
func (c *Checker) faultDoubts(concerns func(*diff.Change) bool) (doubts []graph.Doubt) {
	for _, fault := range slices.Concat(c.Breaks, c.Suspects) {
		if concerns(fault.Change) && len(doubts) < answer.MaxEvidence {
			doubt := c.doubtAt(diff.Place{File: fault.User.File, Line: fault.Line}, answer.PossibleUse, fault.Detail)
			doubt.Weight = graph.Expected
			doubts = append(doubts, doubt)
		}
	}
	return doubts
}

func (c *Checker) doubtsAbout(changes []*diff.Change) (doubts []graph.Doubt) {
	isSettled := false
	for _, change := range changes {
		if doubts = append(doubts, c.doubts[change]...); isSettled {
			continue
		}
		found, known := c.survivors[change]
		if !known {
			found = slices.Concat(c.surviving(change), c.leftToTwins(change), c.doubtsAboutCalls(change), c.doubtsInOutline(change))
			c.survivors[change] = found
		}
		// Further doubts could change neither the forecast nor the number of places shown.
		doubts = append(doubts, found...)
		isSettled = !query.AllRemote(found) && len(doubts) >= answer.MaxEvidence
	}
	return doubts
}

// surviving keeps the doubts about a symbol or a file that is gone, where other code caused them and still stands.
func (c *Checker) surviving(change *diff.Change) (doubts []graph.Doubt) {
	base, head := change.Base, change.Head
	if base == nil || !withdrawsName(change) && head != nil && !change.Relocated() || c.isNamedAsBefore(change) {
		return nil
	}
	name, hasNamesake := c.base.Describe(base.Ref).Name, !base.IsFile() && c.head.IsDeclared(base.Name)
	for _, d := range c.base.Doubts(base.Ref) {
		file, known := c.base.Tree().Index(d.Evidence.Path)
		if !known || file == base.Side.Index && d.Evidence.Line == int(base.Decl.Line) {
			continue
		}
		if at, kept := c.diff.Follow(int32(file), d.Evidence.Line); kept {
			still := c.doubtAt(at, d.Reason, fmt.Sprintf("%s may still be used: %s", name, d.Evidence.Note))
			if still.Weight = d.Weight; hasNamesake || d.Weight == graph.Expected {
				still.Weight = graph.Remote
			}
			doubts = append(doubts, still)
		}
	}
	return doubts
}

// leftToTwins covers a function that each build defines in a file of its own. Its callers still bind, but not in every build.
func (c *Checker) leftToTwins(change *diff.Change) []graph.Doubt {
	base := change.Base
	if !withdrawsName(change) || !base.Decl.Kind.IsFunction() || c.isNamedAsBefore(change) ||
		base.Side.File.Language.Family.Has(lang.Overloads) {
		return nil
	}
	for _, twin := range c.base.Named(base.Name) {
		if twin.File == base.Ref.File || c.base.Container(twin) != c.base.Container(base.Ref) {
			continue
		}
		if now, exists := c.diff.SymbolAtHead(twin); exists && c.head.Name(now) == base.Name {
			for use := range c.head.EachUse(now) {
				note := fmt.Sprintf("%s is still used, and not every build may have the one in %s", base.Name, path.Base(c.head.Path(now)))
				return []graph.Doubt{c.doubtAt(diff.Place{File: use.From.File, Line: use.Line}, answer.PossibleUse, note)}
			}
		}
	}
	return nil
}

func (c *Checker) isNamedAsBefore(change *diff.Change) bool {
	base, head := change.Base, change.Head
	return head != nil && !head.IsFile() && head.Name == base.Name && head.Decl.Flags == base.Decl.Flags &&
		c.head.Container(head.Ref) == c.base.Container(base.Ref)
}

// doubtsAboutCalls covers what the check of a call cannot see: calls that are not resolved, and the types of the arguments.
func (c *Checker) doubtsAboutCalls(change *diff.Change) (doubts []graph.Doubt) {
	head := change.Head
	if change.Kind != result.Signature || !head.Decl.Kind.IsFunction() {
		return nil
	}
	// Only in a language that checks the shape of a call, and nothing else, is a fitting shape enough.
	family, keepsShape := head.Side.File.Language.Family, change.TakesOldArguments()
	shapeSuffices := family.Has(lang.StrictArity) && family.Has(lang.Untyped)
	if shapeSuffices && keepsShape {
		return nil
	}
	for _, d := range c.head.Doubts(head.Ref) {
		if d.Call || d.Reason == answer.UnreadCode {
			d.Evidence.Note = head.Name + " has a new signature and may be called: " + d.Evidence.Note
			call := doubtFrom(d.Reason, d.Evidence)
			file, _ := c.head.Tree().Index(d.Evidence.Path)
			isUpdated := c.diff.IsNew(diff.Place{File: int32(file), Line: d.Evidence.Line})
			if call.Weight = d.Weight; keepsShape || isUpdated || len(c.head.Named(head.Name)) > 1 {
				call.Weight = graph.Remote
			}
			doubts = append(doubts, call)
		}
	}
	for _, use := range c.head.Uses(head.Ref) {
		checked := shapeSuffices && use.Link == answer.Direct && use.Use == facts.UseCall && !head.Decl.Flags.Has(facts.Wrapped)
		if at := (diff.Place{File: use.From.File, Line: use.Line}); !checked && use.Use != facts.UseImport && !c.diff.IsNew(at) {
			doubt := c.doubtAt(at, answer.Unverified, head.Name+" has a new signature, and an unchanged use could not be checked in full")
			doubt.Weight = graph.Remote
			doubts = append(doubts, doubt)
		}
	}
	return doubts
}
