package walk

import (
	"github.com/zeroproof/zeroproof/internal/graph/doubt"
)

// Walk goes backward from some symbols to the code that leads to them: by the surest
// steps first, and within a tier nearest first. It goes only as far as it is read.
type Walk struct {
	g      *Graph
	visits []Visit
	// tier is being explored; queues holds its unexpanded visits by distance.
	tier     Tier
	queues   [][]int32
	distance int
	stamp    uint32
}

// Visit is a symbol that a Walk has reached.
type Visit struct {
	Symbol   Symbol
	Tier     Tier
	Distance int
	// next is the visit one step nearer the start, or -1.
	next int32
	// list and item locate the step that was taken.
	list *stepList
	item int32
}

// Walk starts a walk from the given symbols, which are its first visits.
func (g *Graph) Walk(from ...Symbol) *Walk {
	w := &Walk{g: g}
	w.claim()
	for _, s := range from {
		w.visit(Visit{Symbol: s, next: -1})
	}
	return w
}

// claim marks the walk's visits on the graph's nodes, which another walk may have used since.
func (w *Walk) claim() {
	if w.stamp == 0 || w.stamp != w.g.walks {
		w.g.walks++
		w.stamp = w.g.walks
		for _, v := range w.visits {
			w.g.stops.At(v.Symbol).walk = w.stamp
		}
	}
}

func (w *Walk) visit(v Visit) {
	if n := w.g.stops.At(v.Symbol); n.walk != w.stamp {
		n.walk = w.stamp
		w.visits = append(w.visits, v)
		w.enqueue(int32(len(w.visits) - 1))
	}
}

func (w *Walk) enqueue(i int32) {
	distance := w.visits[i].Distance
	for len(w.queues) <= distance {
		w.queues = append(w.queues, nil)
	}
	w.queues[distance] = append(w.queues[distance], i)
}

// At returns visit i, walking on as needed, unless it would lie beyond the given tier.
func (w *Walk) At(i int, upTo Tier) (Visit, bool) {
	for i >= len(w.visits) && w.advance(upTo) {
	}
	if i >= len(w.visits) || w.visits[i].Tier > upTo {
		return Visit{}, false
	}
	return w.visits[i], true
}

// advance expands one visit, and reports false when the tiers up to upTo are exhausted.
func (w *Walk) advance(upTo Tier) bool {
	for w.distance < len(w.queues) && len(w.queues[w.distance]) == 0 {
		w.distance++
	}
	if w.distance == len(w.queues) {
		if w.tier >= upTo {
			return false
		}
		w.tier, w.distance = w.tier+1, 0
		for i := range w.visits {
			w.enqueue(int32(i))
		}
		return true
	}
	w.claim()
	i := w.queues[w.distance][0]
	w.queues[w.distance] = w.queues[w.distance][1:]
	v := w.visits[i]
	// A visit from an earlier tier has had its surer steps taken already.
	first := TierDirect
	if v.Tier < w.tier {
		first = w.tier
	}
	for tier := first; tier <= w.tier; tier++ {
		for _, list := range w.g.stepsAt(v.Symbol, tier, v.next < 0) {
			if list.crossed == w.stamp {
				continue
			}
			list.crossed = w.stamp
			for item, step := range list.from {
				w.visit(Visit{Symbol: step.From, Tier: w.tier, Distance: v.Distance + 1, next: i, list: list, item: int32(item)})
			}
		}
	}
	return true
}

// stepsAt is stepsTo, and where a walk starts at a variable also the code that reads it.
func (g *Graph) stepsAt(s Symbol, tier Tier, isStart bool) []*stepList {
	if isStart && g.Decl(s).Kind.HoldsValue() {
		return append(g.useSteps(s, tier), g.stepsTo(s, tier)...)
	}
	return g.stepsTo(s, tier)
}

// Path lists the symbols from a visit to the start of the walk.
func (w *Walk) Path(v Visit) []Symbol {
	symbols := make([]Symbol, 1, v.Distance+1)
	for symbols[0] = v.Symbol; v.next >= 0; symbols = append(symbols, v.Symbol) {
		v = w.visits[v.next]
	}
	return symbols
}

// Line returns the line where a visit takes its first step, or else that of its name.
func (w *Walk) Line(v Visit) int {
	if v.list != nil && v.list.from[v.item].Line != 0 {
		return int(v.list.from[v.item].Line)
	}
	return int(w.g.Decl(v.Symbol).Line)
}

// DoubtOn returns the open step nearest the start on a visit's path.
func (w *Walk) DoubtOn(v Visit) (doubt doubt.Doubt, on Visit, found bool) {
	for ; v.next >= 0; v = w.visits[v.next] {
		if v.list.explain != nil {
			on, found = w.visits[v.next], true
			doubt = w.g.About(v.list.explain(int(v.item)), on.Symbol)
		}
	}
	return doubt, on, found
}
