package broken

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// routesAtBase lists the application's routes, if the change can have moved one. It leaves out those in code that was not read.
func (c *Checker) routesAtBase() (routes []*graph.Route) {
	if !c.scope.MayMoveRoutes() {
		return nil
	}
	for _, route := range c.base.Routes() {
		if f := c.diff.AtBase(int(route.DeclaredAt.File)); !route.ForTests && (f == nil || slices.Contains(c.scope.Files, f)) {
			routes = append(routes, route)
		}
	}
	return routes
}

func (c *Checker) disturbedRouteNames() (refs []graph.Reference) {
	seen := map[string]bool{"": true}
	for _, route := range c.routesAtBase() {
		if !seen[route.Name] && len(c.head.RoutesCalled(route.Name)) == 0 {
			refs = append(refs, c.head.RouteNamesOf(route.Name)...)
		}
		seen[route.Name] = true
	}
	return refs
}

func (c *Checker) lossOfRouteName(ref, _ *graph.Reference) (loss, bool) {
	if !c.scope.MayMoveRoutes() || len(c.base.RoutesCalled(ref.Key)) == 0 {
		return loss{}, false
	}
	route := c.base.RoutesCalled(ref.Key)[0]
	lost := loss{Blame{Target: ref.Key, Cause: answer.RouteGone}, -1, ref.Standing}
	lost.Detail = fmt.Sprintf("uses the route name %s, which went with %s", ref.Key, route.Label())
	at := slices.IndexFunc(c.head.Routes(), func(now *graph.Route) bool {
		return now.Key() == route.Key() && now.Name != "" && len(c.base.RoutesCalled(now.Name)) == 0
	})
	if at >= 0 {
		lost.Detail = fmt.Sprintf("uses the route name %s, which is now %s", ref.Key, c.head.Routes()[at].Name)
	}
	// A route that is still in sight has not taken its name to a place that cannot be read, and neither has one that was only deleted.
	if isPlain := at >= 0 || !c.writesCodeBeside(route); isPlain && !ref.MayBeOurs && !c.scope.EditsLibraries() {
		lost.standing = check.Broken
	} else if ref.Standing == check.Unbound {
		lost.standing = check.Suspect
	}
	return lost, true
}

// writesCodeBeside reports whether the change adds any line of product code in the language of a route.
func (c *Checker) writesCodeBeside(route *graph.Route) bool {
	language := c.base.Tree().Files[route.DeclaredAt.File].Language
	return slices.ContainsFunc(c.diff.Files, func(f *diff.File) bool {
		return f.Head != nil && !f.Head.File.Test && f.Head.File.Language == language && (f.Base == nil || len(f.Head.ChangedText()) > 0)
	})
}
