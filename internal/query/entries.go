package query

import "github.com/zeroproof/zeroproof/internal/graph"

// EntriesThrough lists the entry points of s that lead to some reached symbols, or to some of its own lines.
func (e *Engine) EntriesThrough(s graph.Symbol, isReached func(graph.Symbol) bool, lines []int) []graph.Entry {
	if !e.g.HasInlineHandlers(s) {
		return e.g.EntriesOf(s)
	}
	for _, callee := range e.g.Outgoing(s).Callees {
		if isReached(callee.To) {
			lines = append(lines, callee.Line)
		}
	}
	return e.g.EntriesOnLines(s, lines)
}
