package findings

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/guard"
)

// routePair is a route of the head with what it was at base, if that is known. isNew says that the base had nothing like it.
type routePair struct {
	base, head *graph.Route
	isNew      bool
}

// routePairs matches routes by their paths, and those whose path changed by their handlers.
func (r *Review) routePairs() (pairs []routePair) {
	isForTests := func(route *graph.Route) bool { return route.ForTests }
	routes := slices.DeleteFunc(slices.Clone(r.Head.Routes()), isForTests)
	if len(routes) == 0 {
		return nil
	}
	atHead := map[string]int{}
	for _, route := range routes {
		atHead[route.Key()]++
	}
	byKey, moved := map[string][]*graph.Route{}, map[graph.Symbol][]*graph.Route{}
	for _, route := range slices.DeleteFunc(slices.Clone(r.Base.Routes()), isForTests) {
		key := route.Key()
		if byKey[key] = append(byKey[key], route); atHead[key] == 0 && route.Bodies() != nil {
			moved[handlerOf(route)] = append(moved[handlerOf(route)], route)
		}
	}
	for _, route := range routes {
		key := route.Key()
		was, existed := r.Diff.SymbolAtBase(handlerOf(route))
		same := slices.DeleteFunc(slices.Clone(byKey[key]), func(other *graph.Route) bool { return !existed || handlerOf(other) != was })
		switch {
		case len(byKey[key]) == 1 && atHead[key] == 1:
			same = byKey[key]
		case len(same) == 0 && existed:
			same = slices.DeleteFunc(slices.Clone(moved[was]), func(other *graph.Route) bool { return other.Method != route.Method })
		}
		pair := routePair{head: route, isNew: len(same) == 0 && atHead[key] > len(byKey[key]) && (!existed || moved[was] == nil)}
		if len(same) == 1 && isAsWellKnown(route, same[0]) {
			pair.base = same[0]
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

// isAsWellKnown is false if the head hides a route's handler or its mounts, and with them perhaps its checks.
func isAsWellKnown(now, before *graph.Route) bool {
	return (now.Rooted || !before.Rooted) && (now.Handlers != nil || before.Handlers == nil)
}

// handlerOf returns a route's handler, or else the code that declares it.
func handlerOf(route *graph.Route) graph.Symbol {
	if bodies := route.Bodies(); bodies != nil {
		return bodies[0]
	}
	return route.DeclaredAt
}

// isSafe reports whether requests with a method are meant to change nothing.
func isSafe(method string) bool { return method == "GET" || method == "HEAD" || method == "OPTIONS" }

func describeCheck(c *guard.Check) string {
	const longest = 60
	label := []rune(strings.ReplaceAll(c.Label(), "`", "'"))
	if len(label) > longest {
		label = append(label[:longest], '…')
	}
	if c.IsCondition {
		return "the check `" + string(label) + "`"
	}
	return "`" + string(label) + "`"
}
