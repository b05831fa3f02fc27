package review

import (
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/query"
)

// studyBase asks the base graph early what later steps will ask it, since it remembers the costly part of each answer.
func (a *analysis) studyBase() (await func()) {
	base, lost := a.base, a.stoppedServing()
	const enoughForTables = 20
	var removed []graph.Symbol
	for _, c := range a.removals() {
		if len(c.breaks) == 0 && len(removed) < enoughForTables {
			removed = append(removed, c.Base.Ref)
		}
	}
	return graph.Meanwhile(func() {
		for _, s := range removed {
			base.Doubts(s)
		}
		query.New(base).ReachExactly(lost).Served()
	})
}

// readTextsAhead has another core read the files that are no code, in which nearly every review looks for names.
func (a *analysis) readTextsAhead() (await func()) {
	var readers []func()
	for _, seed := range a.productSeeds() {
		readers = append(readers, a.head.TextReader(seed.File))
	}
	return graph.Meanwhile(func() {
		for _, read := range readers {
			read()
		}
	})
}
