package review

import (
	"cmp"
	"slices"

	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// routeSide is the routes of one tree, with what the change did there.
type routeSide struct {
	*graph.Graph
	// byKey holds the routes that are the same but for the names of their parameters.
	byKey map[string][]*graph.Route
	// edited holds the changed symbols that are in scope.
	edited map[graph.Symbol]*diff.Symbol
}

func newRouteSide(g *graph.Graph) *routeSide {
	side := &routeSide{Graph: g, byKey: map[string][]*graph.Route{}, edited: map[graph.Symbol]*diff.Symbol{}}
	for _, route := range g.Routes() {
		if !route.ForTests {
			side.byKey[route.Key()] = append(side.byKey[route.Key()], route)
		}
	}
	return side
}

// routes lists the routes that came or went, and those whose handler or registration changed.
func (a *analysis) routes() (changed []result.RouteChange) {
	before := a.head
	if a.mayMoveRoutes() {
		before = a.base
	} else if len(a.productSeeds()) == 0 {
		return nil
	}
	unread := a.unreadPaths()
	base, head := newRouteSide(before), newRouteSide(a.head)
	for _, c := range a.changes {
		if c.Base != nil && before == a.base {
			base.edited[c.Base.Ref] = c.Base
		}
		if c.Head != nil {
			head.edited[c.Head.Ref] = c.Head
		}
	}
	list := func(side *routeSide, route *graph.Route, kind result.ChangeKind) {
		if path := side.Path(route.DeclaredAt); !unread[path] && a.scope.holdsPath(path) {
			changed = append(changed, result.RouteChange{Route: route.Label(), Change: kind, Path: path, Line: route.Line})
		}
	}
	for key, routes := range head.byKey {
		switch before := base.byKey[key]; {
		case before == nil:
			list(head, routes[0], result.Added)
		case slices.ContainsFunc(routes, head.isEdited):
			list(head, routes[slices.IndexFunc(routes, head.isEdited)], result.Modified)
		case slices.ContainsFunc(before, base.isEdited), !slices.Equal(base.handlerIDs(before), head.handlerIDs(routes)):
			list(head, routes[0], result.Modified)
		}
	}
	for key, routes := range base.byKey {
		if head.byKey[key] == nil && !a.diff.MayRegisterAnew(routes[0]) {
			list(base, routes[0], result.Removed)
		}
	}
	slices.SortFunc(changed, func(x, y result.RouteChange) int {
		return cmp.Or(cmp.Compare(x.Path, y.Path), cmp.Compare(x.Line, y.Line), cmp.Compare(x.Route, y.Route))
	})
	return changed
}

// isEdited reports whether the change touched a route's handler, or the line that registers it.
func (s *routeSide) isEdited(route *graph.Route) bool {
	isHere := func(entry graph.Entry) bool { return int(entry.Line) == route.Line }
	hasEdit := func(handler graph.Symbol) bool {
		edited := s.edited[handler]
		return edited != nil && (!s.HasInlineHandlers(handler) || slices.ContainsFunc(s.EntriesOnLines(handler, editedLines(edited)), isHere))
	}
	if slices.ContainsFunc(route.Handlers, hasEdit) {
		return true
	}
	around := s.edited[route.DeclaredAt]
	return around != nil && slices.ContainsFunc(around.ChangedLines(), func(lines result.Lines) bool {
		return lines.Start <= route.Line && route.Line <= lines.End
	})
}

func (s *routeSide) handlerIDs(routes []*graph.Route) (ids []string) {
	for _, route := range routes {
		for _, handler := range route.Handlers {
			ids = append(ids, s.ID(handler))
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
