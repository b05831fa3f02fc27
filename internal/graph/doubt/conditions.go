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
				if crowd, isCrowded := g.crowdAround(s, from); isCrowded {
					if !yield(crowd, Symbol{File: s.File}) {
						return
					}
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

// maxWeighedMentions keeps thousands of methods of one name from each weighing thousands of calls.
const maxWeighedMentions = 200

// crowdAround returns one doubt that stands for all the open mentions of a symbol, if there are too many to weigh.
func (g *Graph) crowdAround(s Symbol, from source) (doubt Doubt, isCrowded bool) {
	if !from.mentions {
		return doubt, false
	}
	count := 0
	for _, group := range g.OpenGroups(s) {
		if count += len(group.List); count > maxWeighedMentions {
			doubt = g.MentionDoubt(group.List[0])
			doubt.Weight = Pointed
			return doubt, true
		}
	}
	return doubt, false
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
