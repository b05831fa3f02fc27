package doubt

import "iter"

// EachDoubt yields the Doubts of a symbol that can matter, each with the code that has to be in use for it to hold. That is the symbol's file
// where it holds in any case. Open mentions come first: they cost least, and a reader may need only one.
func (g *Graph) EachDoubt(s Symbol) iter.Seq2[Doubt, Symbol] {
	return func(yield func(Doubt, Symbol) bool) {
		for _, mentions := range []bool{true, false} {
			for _, from := range g.sourcesFor(s) {
				if from.mentions != mentions {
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
