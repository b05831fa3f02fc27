package doubt

import "iter"

// EachDoubt yields the Doubts of a symbol that can matter, each with the code that has to be in use for it to hold.
// That is the symbol's file where it holds in any case. The cheapest come first, since a reader may need only one.
func (g *Graph) EachDoubt(s Symbol) iter.Seq2[Doubt, Symbol] {
	return func(yield func(Doubt, Symbol) bool) {
		for cost := range costCount {
			for _, from := range g.sourcesFor(s) {
				if from.cost() != cost {
					continue
				}
				for _, doubt := range g.doubtsFrom(from, s, false) {
					needs := Symbol{File: s.File}
					if from.trace == AsDoubt || from.trace == AsPath {
						needs = doubt.from
					}
					if !yield(doubt, needs) {
						return
					}
				}
			}
		}
	}
}

const costCount = 3

// cost ranks the open mentions first, then the ways in which a program is started. The rest may search every file.
func (from source) cost() int {
	switch {
	case from.mentions:
		return 0
	case from.trace == ByProcess:
		return 1
	}
	return 2
}
