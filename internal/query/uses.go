package query

import (
	"fmt"
	"path"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/words"
)

// Callers lists what calls s, and counts the unresolved sites that could add to the list.
func (e *Engine) Callers(s graph.Symbol) (callers Results, openSites int) {
	return e.callers(s), e.g.OpenCalls(s) + e.g.ComputedLookups(s)
}

// Users lists what calls s or names it in any other way.
func (e *Engine) Users(s graph.Symbol) Results {
	found := e.gather()
	for _, use := range e.usesOf(s) {
		found.add(use.From, use.Line, use.Link)
	}
	return answer.Of(found.results, func() answer.Why {
		return e.Forecast(e.doubtsOf(s), e.outside("nothing in this repository names it", e.covered(s)...))
	})
}

// covered returns what a target stands for: itself, or for a file its symbols.
func (e *Engine) covered(s graph.Symbol) []graph.Symbol {
	if s.Decl == 0 {
		return e.g.Symbols(int(s.File))
	}
	return []graph.Symbol{s}
}

func (e *Engine) usesOf(s graph.Symbol) []graph.Use {
	var uses []graph.Use
	if s.Decl == 0 {
		uses = slices.Clone(e.g.Renderers(s.File))
	}
	for _, symbol := range e.covered(s) {
		uses = append(uses, e.g.Uses(symbol)...)
	}
	return uses
}

func (e *Engine) doubtsOf(s graph.Symbol) []graph.Doubt {
	var doubts []graph.Doubt
	for _, symbol := range e.covered(s) {
		doubts = append(doubts, e.g.Doubts(symbol)...)
	}
	return doubts
}

func (e *Engine) callers(s graph.Symbol) Results {
	uses, found := e.usesOf(s), e.gather()
	for _, use := range uses {
		if use.Use == facts.UseCall {
			found.add(use.From, use.Line, use.Link)
		}
	}
	return answer.Of(found.results, func() answer.Why {
		var doubts []graph.Doubt
		// A use as a value says more than an import does, so it comes first.
		slices.SortStableFunc(uses, func(a, b graph.Use) int { return int(a.Use) - int(b.Use) })
		for _, use := range uses {
			doubts = append(doubts, e.referenceDoubt(use))
		}
		return e.Forecast(append(doubts, e.doubtsOf(s)...), e.outside("nothing in this repository calls it", e.covered(s)...))
	})
}

func (e *Engine) referenceDoubt(use graph.Use) graph.Doubt {
	note, weight := "used as a value", graph.Pointed
	switch use.Use {
	case facts.UseValue:
		weight = graph.Expected
	case facts.UseImport:
		note = "imported or exported"
	case facts.UseText:
		note = "named in a string"
	case facts.UseType, facts.UseInherit:
		note = "used as a type"
	case facts.UseWrite:
		note = "assigned"
	default:
	}
	file := e.g.Path(use.From)
	return graph.Doubt{
		Reason: answer.PossibleUse, Text: fmt.Sprintf("no call is written, but it is %s at %s:%d", note, path.Base(file), use.Line),
		Evidence: answer.Evidence{Path: file, Line: use.Line, Note: note}, Weight: weight,
	}
}

func (e *Engine) references(s graph.Symbol) Results {
	found, calls := e.gather(), 0
	for _, use := range e.usesOf(s) {
		// To call a variable is to read it.
		if use.Use == facts.UseCall && !e.g.Decl(s).Kind.HoldsValue() {
			calls++
		} else {
			found.add(use.From, use.Line, use.Link)
		}
	}
	return answer.Of(found.results, func() answer.Why {
		absence := "nothing in this repository names it"
		if calls > 0 {
			absence = fmt.Sprintf("it is named only in %s; see callers_of", words.Count(calls, "call"))
		}
		doubts, isCall := e.doubtsOf(s), func(d graph.Doubt) bool { return d.Call }
		if calls == 0 && slices.ContainsFunc(doubts, isCall) {
			absence = "only calls may name it; see callers_of"
		}
		return e.Forecast(slices.DeleteFunc(doubts, isCall), e.outside(absence, e.covered(s)...))
	})
}

// callees lists what s calls in this repository.
func (e *Engine) callees(s graph.Symbol) Results {
	callers := []graph.Symbol{s}
	if s.Decl == 0 || e.g.Decl(s).Kind.HasMembers() {
		callers = append(callers, e.g.Members(s)...)
	}
	found, outside := e.gather(), 0
	var open []graph.Doubt
	for _, caller := range callers {
		out := e.g.Outgoing(caller)
		open, outside = append(open, out.Open...), outside+len(out.Outside)
		for _, callee := range out.Callees {
			found.add(callee.To, callee.Line, callee.Link)
		}
	}
	return answer.Of(found.results, func() answer.Why {
		switch {
		case e.g.Decl(s).Flags.Has(facts.Abstract) && e.g.Decl(s).Kind.IsFunction():
			return e.Explain(open, "it has no body here; see inheritors_of")
		case outside > 0:
			return e.Explain(open, "it calls nothing in this repository by name, only "+words.Count(outside, "outside function"))
		}
		return e.Explain(open, "it calls nothing")
	})
}
