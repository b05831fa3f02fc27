package unused

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
)

// Verdict says why a symbol is unused. Its Why is a real absence, or likely none.
type Verdict struct {
	Why answer.Why
	// Users are the unused symbols that still use it.
	Users []graph.Symbol
}

// Judge returns false for a symbol that may be in use, is not the product's own, or goes with unused code around it.
func (f *Finder) Judge(s graph.Symbol) (Verdict, bool) {
	if !f.isSubject(s) || f.IsInUse(s) || f.listedAs(s) != s {
		return Verdict{}, false
	}
	var verdict Verdict
	var doubts []graph.Doubt
	for _, c := range f.visit(s).claims {
		user := f.listedAs(c.from)
		if user == s {
			continue
		}
		if c.doubt == nil && user.Decl != 0 && !slices.Contains(verdict.Users, user) {
			verdict.Users = append(verdict.Users, user)
		}
		if f.visit(c.from).life > dead {
			d := f.asDoubt(c)
			d.Weight = graph.Remote
			doubts = append(doubts, d)
		}
	}
	slices.SortFunc(verdict.Users, graph.Symbol.Compare)
	if len(doubts) == 0 && f.visit(s).life > dead {
		const text = "only its own members use it, and one of them may be in use"
		doubts = []graph.Doubt{{Reason: answer.PossibleUse, Text: text, Weight: graph.Remote}}
	}
	verdict.Why = f.ask.Forecast(doubts, f.absence(s, verdict.Users)).Leaning(answer.LikelyNone)
	return verdict, true
}

// IsInUse reports whether more than remote doubts keep s alive.
func (f *Finder) IsInUse(s graph.Symbol) bool { return f.visit(s).life > remote }

func (f *Finder) isSubject(s graph.Symbol) bool { return !f.runsAnyway(s) && f.standsAlone(s) }

// listedAs returns the outermost unused symbol that holds s, or else s.
func (f *Finder) listedAs(s graph.Symbol) graph.Symbol {
	listed := s
	if owner := f.holder(s); owner != f.g.Parent(s) && f.isSubject(owner) && !f.IsInUse(owner) {
		listed = owner
	}
	for around := listed; around.Decl != 0; {
		if around = f.g.Parent(around); f.isSubject(around) && !f.IsInUse(around) {
			listed = around
		}
	}
	return listed
}

func (f *Finder) asDoubt(c claim) graph.Doubt {
	if c.doubt != nil {
		return *c.doubt
	}
	return graph.Doubt{
		Reason: answer.PossibleUse, Text: fmt.Sprintf("%s uses it, and may be in use itself", f.g.QualifiedName(f.listedAs(c.from))),
		Evidence: answer.Evidence{Path: f.g.Path(c.from), Line: cmp.Or(c.line, int(f.g.Decl(c.from).Line)), Note: "uses it"},
	}
}

func (f *Finder) absence(s graph.Symbol, users []graph.Symbol) string {
	text := "nothing in this repository uses it"
	if len(users) > 0 {
		text = "only unused code uses it"
	}
	if f.g.IsPublic(s) {
		text += "; it is exported, and users outside cannot be seen"
	}
	return text
}
