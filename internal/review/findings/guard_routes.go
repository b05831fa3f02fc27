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

// routeIndex holds the routes of one tree by their keys, and by their keys and their handlers at head.
type routeIndex struct {
	byKey     map[string][]*graph.Route
	byServing map[serving][]*graph.Route
	order     []serving
}

type serving struct {
	key     string
	handler graph.Symbol
}

func indexRoutes(g *graph.Graph, atHead func(graph.Symbol) graph.Symbol) routeIndex {
	index := routeIndex{byKey: map[string][]*graph.Route{}, byServing: map[serving][]*graph.Route{}}
	for _, route := range g.Routes() {
		if route.ForTests {
			continue
		}
		s := serving{route.Key(), atHead(handlerOf(route))}
		if index.byServing[s] == nil {
			index.order = append(index.order, s)
		}
		index.byKey[s.key], index.byServing[s] = append(index.byKey[s.key], route), append(index.byServing[s], route)
	}
	return index
}

// routePairs is shared by the rules, so a caller must not change it.
func (r *Review) routePairs() []routePair {
	if r.knownRoutePairs == nil {
		r.knownRoutePairs = r.pairRoutes()
	}
	return r.knownRoutePairs
}

// pairRoutes matches routes by their paths, and those whose path changed by their handlers.
func (r *Review) pairRoutes() (pairs []routePair) {
	head := indexRoutes(r.Head, func(s graph.Symbol) graph.Symbol { return s })
	if head.order == nil {
		return nil
	}
	base := indexRoutes(r.Base, func(s graph.Symbol) graph.Symbol {
		if now, exists := r.Diff.SymbolAtHead(s); exists {
			return now
		}
		return graph.Symbol{File: -1}
	})
	moved := map[graph.Symbol][]*graph.Route{}
	for _, s := range base.order {
		if route := base.byServing[s][0]; head.byKey[s.key] == nil && route.Bodies() != nil {
			moved[s.handler] = append(moved[s.handler], route)
		}
	}
	for _, s := range head.order {
		routes, before := head.byServing[s], base.byServing[s]
		isNew := before == nil && moved[s.handler] == nil && len(head.byKey[s.key]) > len(base.byKey[s.key])
		if len(base.byKey[s.key]) == 1 && len(head.byKey[s.key]) == 1 {
			before = base.byKey[s.key]
		} else if before == nil {
			before = slices.DeleteFunc(slices.Clone(moved[s.handler]), func(other *graph.Route) bool {
				// A path that lost a parameter may have lost what its check was about.
				return other.Method != routes[0].Method || strings.Count(other.Pattern.Text, "{") > strings.Count(routes[0].Pattern.Text, "{")
			})
		}
		for i, route := range routes {
			pair := routePair{head: route, isNew: isNew}
			if len(before) == len(routes) && isAsWellKnown(route, before[i]) {
				pair.base = before[i]
			}
			pairs = append(pairs, pair)
		}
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
