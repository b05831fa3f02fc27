package langtest

import (
	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
)

// Misfits counts the calls of a name whose arguments do not fit.
func Misfits(g *graph.Graph, name string) (count int) {
	for _, ref := range g.NamesOf(name) {
		if ref.Cause == answer.CallMisfit {
			count++
		}
	}
	return count
}
