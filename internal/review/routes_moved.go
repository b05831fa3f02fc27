package review

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// signsOfRouting matches a line that may help to declare a route: one with a path, a mark or a router.
var signsOfRouting = lazy.Compile(`["'` + "`" + `]/|^\s*(?:@|#?\[[A-Za-z])|` +
	`(?i:rout|mount|blueprint|mux|prefix|urlpatterns)|\.use\(|\.Group\(|\.Map[A-Z]`)

// findRouteMoves reports whether the base's routes may differ from the head's, since listing them is costly.
func (a *analysis) findRouteMoves() bool {
	isList := func(f *diff.File) bool { return framework.IsRouteList(f.Path()) }
	changes := slices.DeleteFunc(slices.Clone(a.changes), func(c *change) bool { return c.out.Role == result.TestCode })
	if slices.ContainsFunc(a.files, isList) || slices.ContainsFunc(changes, mayHoldRoutePart) || hasSignsOfRouting(changes) {
		return true
	}
	if len(changes) == 0 {
		return false
	}
	routeFiles := a.head.RouteFiles()
	return slices.ContainsFunc(changes, func(c *change) bool {
		if slices.ContainsFunc(a.head.EntriesOf(c.Head.Ref), func(e graph.Entry) bool { return e.DeclaredAt != e.Symbol }) || a.isOwnHandler(c) {
			return c.Kind != result.Modified || c.Head.IsFile()
		}
		return slices.Contains(routeFiles, c.Head.Ref.File)
	})
}

// isOwnHandler reports whether a function is a route by a mark that it carries, and declares no other.
func (a *analysis) isOwnHandler(c *change) bool {
	return c.Head.Decl.Marks.Len > 0 && len(a.head.EntriesOf(c.Head.Ref)) > 0
}

// mayHoldRoutePart reports whether a change takes away what may be a handler, or edits what may be a prefix or a base class.
func mayHoldRoutePart(c *change) bool {
	switch {
	case c.Head == nil || c.Relocated() || c.Kind == result.Renamed:
		return true
	case c.Head.IsFile():
		return c.TouchesStatements()
	}
	return c.Base != nil && !c.isFunction()
}

func hasSignsOfRouting(changes []*change) bool {
	edits := make([]*diff.Change, len(changes))
	for i, c := range changes {
		edits[i] = c.Change
	}
	return diff.AnyChangedLine(edits, signsOfRouting.MatchString)
}

// listRoutesAtOnce has both trees list their routes side by side, if both will be needed.
func (a *analysis) listRoutesAtOnce() {
	if base := a.base; a.mayMoveRoutes() {
		await := graph.Meanwhile(func() { base.Routes() })
		a.head.Routes()
		await()
	}
}

// formerRequesters are the tests that requested, at base, a route that is gone.
func (a *analysis) formerRequesters() (tests []graph.Symbol) {
	for _, route := range a.checked.LostRoutes {
		for _, handler := range route.Handlers {
			for _, requester := range a.base.RequestsFor(handler) {
				if now, exists := a.diff.SymbolAtHead(requester.From); exists {
					tests = append(tests, now)
				}
			}
		}
	}
	return tests
}
