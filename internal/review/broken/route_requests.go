package broken

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// A URL that no route answers may well be another server's, so a request is checked only against the routes that a change takes away.
func noRequestsIn(*graph.Graph, int32, check.Lines) []graph.Reference { return nil }
func noRequestsOf(*graph.Graph, string) []graph.Reference             { return nil }

// disturbedRequests lists the requests that a route took at base, and that none takes as well at head.
func (c *Checker) disturbedRequests() (refs []graph.Reference) {
	c.LostRoutes = c.routesAtBase()
	if c.LostRoutes == nil {
		return nil
	}
	kept, words := routeKeys(c.head), map[string]bool{}
	c.LostRoutes = slices.DeleteFunc(c.LostRoutes, func(route *graph.Route) bool { return kept[route.Key()] })
	for _, route := range c.LostRoutes {
		if own := route.Pattern.Words(); own != nil {
			words[own[len(own)-1]] = true
		}
	}
	if len(c.LostRoutes) == 0 {
		return nil
	}
	c.doubtRequestsOf(c.LostRoutes[0])
	c.LostRoutes = slices.DeleteFunc(c.LostRoutes, c.diff.MayRegisterAnew)
	old, rewritten := routeKeys(c.base), map[string]bool{}
	for _, r := range c.head.RequestsSpelling(slices.Sorted(maps.Keys(words))) {
		if r.Method == http.MethodOptions {
			continue // Middleware mostly answers it.
		}
		before := c.base.Answers(r)
		if len(before) == 0 || !slices.Contains(c.LostRoutes, before[0].Route) || !c.base.IsConvincing(r, before[0]) {
			continue
		}
		was := before[0]
		serves := func(now check.Answer) bool {
			hasSameBase := old[now.Key()] || slices.Equal(now.Pattern.Words(), was.Pattern.Words())
			if now.Literals >= was.Literals && (now.IsWhole || hasSameBase && now.Distance() <= was.Distance()) {
				return true
			}
			// A client puts its base before the path, so the page that had the same address was never what it asked for.
			if r.IsSent && !r.IsLink && old[now.Key()] && (isBelowBase(now.Route, was.Route) || c.isAPIBesidePage(now.Route, was.Route)) {
				return true
			}
			return !old[now.Key()] && now.Literals > 0 && c.mayKeepItsAddress(was.Route, now.Route, rewritten)
		}
		// A path that the change writes itself is most likely served in a way that cannot be read, as by a router in the browser.
		isWrittenAnew := c.diff.IsNew(diff.Place{File: r.From.File, Line: r.Line})
		if isWrittenAnew || slices.ContainsFunc(c.head.Answers(r), serves) || c.head.MayBePrefix(r) || c.head.ExpectsNoRoute(r) ||
			c.head.MayBeRewritten(r) {
			continue
		}
		refs = append(refs, graph.Reference{
			From: r.From, Line: r.Line, Key: was.Label(), Standing: check.Suspect, Cause: answer.RouteGone,
			Problem: fmt.Sprintf("requests %s, which is no longer a route", was.Label()),
		})
	}
	return refs
}

func (c *Checker) lossOfRequest(ref, _ *graph.Reference) (loss, bool) { return ownFault(ref), true }

// isBelowBase reports whether one route has the path of another, below some prefix: /api/reports for /reports.
func isBelowBase(route, other *graph.Route) bool {
	path, end := route.Pattern.Example(), other.Pattern.Example()
	return len(path) > len(end) && strings.HasSuffix(path, end)
}

// isAPIBesidePage reports whether a route is below /api, and the lost one was a file that was served outside it.
func (c *Checker) isAPIBesidePage(route, lost *graph.Route) bool {
	_, isServedFile := framework.FileRoute(c.base.Path(lost.DeclaredAt))
	return isServedFile && !framework.IsAPIPath(lost.Pattern.Text) && framework.IsAPIPath(route.Pattern.Text)
}

func routeKeys(g *graph.Graph) map[string]bool {
	keys := map[string]bool{}
	for _, route := range g.Routes() {
		keys[route.Key()] = keys[route.Key()] || !route.ForTests
	}
	return keys
}

func (c *Checker) doubtRequestsOf(lost *graph.Route) {
	note := lost.Label() + " is gone, and a request may put its path together as it runs"
	doubt := doubtFrom(answer.Unverified, answer.Evidence{Path: c.base.Path(lost.DeclaredAt), Line: lost.Line, Note: note})
	doubt.Weight = graph.Remote
	c.addDoubt(nil, doubt)
}

// mayKeepItsAddress reports whether two routes with the same end may be one to a client: the prefix has only gone out of sight,
// or the change edits it in two files, such as the server's and the client's base. rewritten remembers that for each word.
func (c *Checker) mayKeepItsAddress(was, now *graph.Route, rewritten map[string]bool) bool {
	if was.Rooted && !now.Rooted || strings.Contains(now.Pattern.Text, "{?}") {
		return true
	}
	before, after := was.Pattern.Words(), now.Pattern.Words()
	return slices.ContainsFunc(slices.Concat(before, after), func(word string) bool {
		if slices.Contains(before, word) && slices.Contains(after, word) {
			return false
		}
		if _, known := rewritten[word]; !known {
			rewritten[word] = c.filesEditingPrefix(word) > 1
		}
		return rewritten[word]
	})
}

func (c *Checker) filesEditingPrefix(word string) (n int) {
	prefix := regexp.MustCompile(`[/"']` + regexp.QuoteMeta(word) + "/?(?:[\"'`]|\\$\\{|\\s*$)")
	for _, f := range c.diff.Files {
		edits := func(side *diff.Side) bool { return slices.ContainsFunc(side.ChangedText(), prefix.MatchString) }
		if slices.ContainsFunc(f.Sides(), edits) {
			n++
		}
	}
	return n
}
