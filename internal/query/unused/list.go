package unused

import (
	"fmt"
	"iter"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// Result is an unused symbol, with the reason why it has no users.
type Result struct {
	answer.Symbol
	Reason     answer.Reason     `json:"reason"`
	Confidence string            `json:"confidence"`
	Evidence   []answer.Evidence `json:"evidence,omitempty"`
	Likely     answer.Likely     `json:"likely,omitempty"`
	// UsedBy lists the ids of the unused symbols that still use it.
	UsedBy []string `json:"used_by,omitempty"`
}

// List judges every symbol of some files. The proven results come first, and each part is in the order of the source.
func (f *Finder) List(files []int32) answer.Answer[Result] {
	var proven, likely []Result
	for s := range f.subjectsOf(files) {
		verdict, isUnused := f.Judge(s)
		if !isUnused {
			continue
		}
		why := verdict.Why
		result := Result{
			Symbol: f.g.Describe(s), Reason: why.Reason(), Confidence: why.Confidence(), Evidence: why.Evidence(), Likely: why.Likely(),
		}
		for _, user := range verdict.Users {
			result.UsedBy = append(result.UsedBy, f.g.ID(user))
		}
		if result.Reason == answer.Absent {
			proven = append(proven, result)
		} else {
			likely = append(likely, result)
		}
	}
	return answer.Of(slices.Concat(proven, likely), func() answer.Why { return f.whyNone(files) })
}

func (f *Finder) subjectsOf(files []int32) iter.Seq[graph.Symbol] {
	return func(yield func(graph.Symbol) bool) {
		for _, index := range files {
			if !f.isProduct(index) {
				continue
			}
			for _, s := range f.g.Symbols(int(index)) {
				if f.isSubject(s) && !yield(s) {
					return
				}
			}
		}
	}
}

// whyNone explains an empty list. It is a real absence only if all was read, and no symbol is kept by a doubt alone.
func (f *Finder) whyNone(files []int32) answer.Why {
	doubts := f.unread(files)
	if len(doubts) == 0 && !slices.ContainsFunc(files, func(index int32) bool { return f.g.Tree().Files[index].Summary != nil }) {
		return answer.Because(answer.NotIndexed, "no file there is the repository's own source in a supported language")
	}
	strict := New(f.ask)
	strict.enough, strict.projects = sure, f.projects
	var public int
	for s := range strict.subjectsOf(files) {
		if strict.isPublicAPI(s) {
			public++
		}
		if len(doubts) >= answer.MaxEvidence {
			break
		}
		if strict.visit(s).life < sure {
			doubts = append(doubts, strict.keptInDoubt(s))
		}
	}
	if len(doubts) > 0 {
		first := doubts[0]
		var evidence []answer.Evidence
		for _, d := range doubts {
			evidence = append(evidence, d.Evidence)
		}
		return answer.First(answer.Because(first.Reason, first.Text, evidence...), f.ask.Absent(""))
	}
	absence := "each function, type and constant of the product there is used or is an entry point"
	if public > 0 {
		absence += fmt.Sprintf(", or is in a library's public API (%d)", public)
	}
	return f.ask.Absent(absence)
}

func (f *Finder) keptInDoubt(s graph.Symbol) graph.Doubt {
	n := f.visit(s)
	strongest := slices.MaxFunc(n.claims, func(a, b claim) int {
		return int(min(a.upTo, f.visit(a.from).life)) - int(min(b.upTo, f.visit(b.from).life))
	})
	d := f.asDoubt(strongest)
	d.Text = fmt.Sprintf("%s has no certain use, but %s", f.g.QualifiedName(s), d.Text)
	d.Evidence = answer.Evidence{Path: f.g.Path(s), Line: int(f.g.Decl(s).Line), Note: "no certain use"}
	return d
}

// unread lists the product's source that may hold dead code, and was not read in full.
func (f *Finder) unread(files []int32) (doubts []graph.Doubt) {
	for _, index := range files {
		entry := &f.g.Tree().Files[index]
		place := answer.Evidence{Path: entry.Path}
		switch {
		case entry.Test || entry.Generated:
			continue
		case entry.Skip != nil && entry.Skip.Cause != tree.ThirdParty && entry.Skip.Cause != tree.Symlink:
			place.Note = entry.Skip.Why
		case entry.Summary != nil && len(entry.Summary.Errors) > 0:
			place.Line, place.Note = int(entry.Summary.Errors[0].Line), "syntax error"
		default:
			continue
		}
		doubts = append(doubts, graph.Doubt{Reason: answer.UnreadCode, Text: entry.Path + " was not read: " + place.Note, Evidence: place})
	}
	return doubts
}
