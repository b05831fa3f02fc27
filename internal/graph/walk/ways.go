package walk

import (
	"iter"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/doubt"
)

// Way says what makes a step, for those who weigh steps.
type Way uint8

// The ways in which code can lead to a symbol.
const (
	// ByRunning is what a loader or a test runner does unasked.
	ByRunning Way = iota
	// ByMention is a site that names the symbol, or may.
	ByMention
	// ByRequest is a request whose whole path and method are those of the symbol's route.
	ByRequest
	// ByLooseRequest is a request that may be for the symbol's route.
	ByLooseRequest
	// ByEscape is the code around a function that is handed on where it is written.
	ByEscape
	// ByWiring is what a framework runs for the code: its middleware, or the template that it renders.
	ByWiring
	// ByDoubt is any other doubt that leads to some code.
	ByDoubt
)

// Step is code that leads to a symbol.
type Step struct {
	From Symbol
	// Line is where it does so, or 0 if that is not known.
	Line uint32
	// Guard and Use are those of a mention, and Weight is that of a doubt.
	Guard  facts.Guard
	Way    Way
	Use    facts.Use
	Weight doubt.Weight
}

// Steps yields the code one step before s, in one tier. Where a search starts at a variable, its readers count.
func (g *Graph) Steps(s Symbol, tier Tier, isStart bool) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		for _, list := range g.stepsAt(s, tier, isStart) {
			for _, step := range list.from {
				if !yield(step) {
					return
				}
			}
		}
	}
}

func (l *stepList) addLead(lead doubt.Lead) {
	step := Step{From: lead.From, Way: ByDoubt, Weight: lead.Doubt.Weight}
	if lead.IsWiring {
		step.Way = ByWiring
	}
	l.from = append(l.from, step)
}

func (l *stepList) addBy(way Way, from ...Symbol) *stepList {
	for _, s := range from {
		l.from = append(l.from, Step{From: s, Way: way})
	}
	return l
}

// isLike reports whether two steps differ only in their line.
func (s Step) isLike(other Step) bool {
	s.Line = other.Line
	return s == other
}

func (g *Graph) addRequests(l *stepList, handler Symbol) {
	for _, request := range g.RequestsFor(handler) {
		step := Step{From: request.From, Line: uint32(request.Line), Way: ByLooseRequest}
		if request.Exact {
			step.Way = ByRequest
		}
		l.from = append(l.from, step)
	}
}
