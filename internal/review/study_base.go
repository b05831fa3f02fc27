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
