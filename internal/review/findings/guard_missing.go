package findings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/guard"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// minNeighbours is the number of routes that make a custom. Past maxNeighbours, the rest are not read.
const minNeighbours, maxNeighbours = 3, 60

// guardsMissing finds the new routes that lack a check which their neighbours all have.
func guardsMissing(r *Review) (findings []result.Finding) {
	if r.isSweeping() || !r.MayMoveRoutes() {
		return nil
	}
	var added, old []*graph.Route
	for _, pair := range r.routePairs() {
		if pair.base != nil {
			old = append(old, pair.head)
		} else if pair.isNew && pair.head.Handlers != nil && !framework.OpenPath.MatchString(pair.head.Pattern.Text) {
			added = append(added, pair.head)
		}
	}
	reported := map[graph.Symbol]bool{}
	for _, route := range added {
		handler := handlerOf(route)
		if reported[handler] && route.Bodies() != nil {
			continue
		}
		for _, neighbours := range [...][]*graph.Route{r.inSameController(route, old), belowSamePath(route, old)} {
			if finding, lacks := r.compareWithNeighbours(route, neighbours); lacks {
				findings, reported[handler] = append(findings, finding), true
				break
			}
		}
	}
	return findings
}

// inSameController lists the routes whose handlers stand in the same class or file.
func (r *Review) inSameController(route *graph.Route, all []*graph.Route) []*graph.Route {
	handler := handlerOf(route)
	if handler.File == route.DeclaredAt.File && handler != route.DeclaredAt && !r.Head.Decl(r.Head.Parent(handler)).Kind.IsType() {
		return nil // A list of routes is no controller.
	}
	return onePerHandler(all, func(other *graph.Route) bool { return r.Head.Parent(handlerOf(other)) == r.Head.Parent(handler) })
}

// belowSamePath lists the routes under the longest start of a route's path that has enough of them.
func belowSamePath(route *graph.Route, all []*graph.Route) []*graph.Route {
	for path := strings.TrimSuffix(route.Pattern.Example(), "/"); strings.Contains(path, "/"); path = path[:strings.LastIndex(path, "/")] {
		found := onePerHandler(all, func(other *graph.Route) bool {
			// Paths whose starts are not known can be compared only within a file.
			isComparable := !other.MayLackPrefix() && !route.MayLackPrefix() || other.DeclaredAt.File == route.DeclaredAt.File
			return isComparable && strings.HasPrefix(other.Pattern.Example()+"/", path+"/")
		})
		if len(found) >= minNeighbours {
			return found
		}
	}
	return nil
}

func onePerHandler(all []*graph.Route, isWanted func(*graph.Route) bool) (found []*graph.Route) {
	for _, route := range all {
		isListed := func(other *graph.Route) bool {
			return handlerOf(other) == handlerOf(route) && other.Bodies() != nil
		}
		if len(found) < maxNeighbours && route.Handlers != nil && isWanted(route) && !slices.ContainsFunc(found, isListed) {
			found = append(found, route)
		}
	}
	return found
}

// concerns leaves out a CSRF check on a request that changes nothing, and a right over one thing on a route that names none.
func concerns(lack guard.Lack, route *graph.Route, neighbours []*graph.Route) bool {
	namesNothing := func(route *graph.Route) bool { return !strings.Contains(route.Pattern.Text, "{") }
	if lack.Check.Kind == framework.Permission && !lack.Check.IsLayer && namesNothing(route) {
		return slices.ContainsFunc(neighbours, namesNothing) && (lack.IsShared || !isSafe(route.Method))
	}
	return lack.Check.Kind != framework.CSRF || !isSafe(route.Method)
}

// answersInItsOwnWay reports whether a route has some check of its own, and lacks only a bare condition or a right that it has no need of.
func (r *Review) answersInItsOwnWay(lack guard.Lack, route *graph.Route) bool {
	handler := handlerOf(route)
	f := r.Diff.AtHead(int(handler.File))
	if f == nil || r.Head.ProtectionOf(route).IsEmpty() {
		return false
	}
	isLoginDetail := !lack.Check.IsLayer && lack.Check.IsCondition && lack.Check.Kind == framework.Login
	return isLoginDetail || lack.Check.Kind == framework.Permission && framework.WorksForAsker(f.Head.TextOf(r.Head.Decl(handler).Span))
}

func (r *Review) compareWithNeighbours(route *graph.Route, neighbours []*graph.Route) (result.Finding, bool) {
	// Many applications let anyone read what only some may change.
	mayRead := func(other *graph.Route) bool { return other.Method == "" || isSafe(other.Method) }
	if len(neighbours) < minNeighbours || isSafe(route.Method) && !slices.ContainsFunc(neighbours, mayRead) {
		return result.Finding{}, false
	}
	// A route that is registered apart from all its neighbours was put there on purpose.
	isApart := route.Bodies() != nil && route.DeclaredAt.File != handlerOf(route).File &&
		!slices.ContainsFunc(neighbours, func(other *graph.Route) bool { return other.DeclaredAt.File == route.DeclaredAt.File })
	if isApart {
		return result.Finding{}, false
	}
	var theirs []*guard.Protection
	var evidence []answer.Evidence
	for _, other := range neighbours {
		if theirs = append(theirs, r.Head.ProtectionOf(other)); theirs[len(theirs)-1].IsEmpty() {
			return result.Finding{}, false
		}
		at := r.at(handlerOf(other), "")
		evidence = append(evidence, answer.Evidence{Path: at.Path, Line: at.Line, Note: other.Label()})
	}
	for _, lack := range guard.Lacks(r.Head.ProtectionOf(route), theirs) {
		message := fmt.Sprintf("the new route `%s` does not pass through %s, as the %d routes beside it do",
			route.Label(), describeCheck(lack.Check), len(neighbours))
		if !lack.IsShared {
			message = fmt.Sprintf("the new route `%s` checks no %s, while each of the %d routes beside it checks one, such as %s",
				route.Label(), lack.Check.Kind, len(neighbours), describeCheck(lack.Check))
		}
		if !concerns(lack, route, neighbours) || r.answersInItsOwnWay(lack, route) {
			continue
		}
		finding := r.at(handlerOf(route), message)
		// A layer that the neighbours get where they are registered belongs there too.
		isRegistered := lack.Check.IsLayer && lack.Check.File == route.DeclaredAt.File && lack.Check.File != handlerOf(route).File
		if isRegistered || route.Bodies() == nil || r.Diff.AtHead(int(handlerOf(route).File)) == nil {
			finding.Path, finding.Line = r.Head.Path(route.DeclaredAt), route.Line
		}
		finding.Subject, finding.Evidence = route.Label(), evidence
		return finding, true
	}
	return result.Finding{}, false
}
