package review

import (
	"sync"

	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/query"
)

// meanwhile starts work on another core, and returns a function that waits for it.
// The base and head graphs share nothing that changes, so the work may ask one while its caller asks only the other.
func meanwhile(work func()) (await func()) {
	await = sync.OnceFunc(work)
	go func() {
		defer func() { _ = recover() }() // The caller meets the same panic in await, where a server can survive it.
		await()
	}()
	return await
}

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
	return meanwhile(func() {
		for _, s := range removed {
			base.Doubts(s)
		}
		query.New(base).ReachExactly(lost).Served()
	})
}
