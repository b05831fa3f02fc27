package link

import (
	"net/http"
	"slices"

	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
)

// Requester is test code that requests a route.
type Requester struct {
	From Symbol
	Line int
	// Exact says that the whole path and the method are known, and lead to this handler and no other.
	Exact bool
}

// RequestsFor lists the test code that requests one of the routes of s, the exact requests first.
func (g *Graph) RequestsFor(s Symbol) []Requester {
	if !slices.ContainsFunc(g.EntriesOf(s), func(e Entry) bool { return e.route != nil }) {
		return nil
	}
	t := g.entryTable()
	if t.requesters == nil {
		t.requesters = g.matchRequests()
	}
	var found []Requester
	listed := map[Symbol]bool{}
	for _, exact := range [...]bool{true, false} {
		for _, r := range t.requesters[s] {
			if r.Exact == exact && !listed[r.From] {
				listed[r.From], found = true, append(found, r)
			}
		}
	}
	return found
}

// routeFit is a route that a request may be for.
type routeFit struct {
	*Route
	fit urlpath.Fit
}

func (g *Graph) matchRequests() map[Symbol][]Requester {
	requesters := map[Symbol][]Requester{}
	add := func(symbols []Symbol, r request, exact bool) {
		for _, s := range symbols {
			requesters[s] = append(requesters[s], Requester{r.from, r.line, exact})
		}
	}
	for _, r := range g.requests() {
		address, ok := urlpath.ParseAddress(r.url)
		if !ok {
			continue
		}
		cannotAnswer := func(route routeFit) bool { return !g.canAnswer(route.Route, r, address) }
		candidates := inTurn(r, slices.DeleteFunc(slices.Clone(g.fitsOf(r.url)), cannotAnswer))
		best := g.bestRoutes(r, candidates)
		isSole := !slices.ContainsFunc(best, func(other routeFit) bool { return !slices.Equal(other.Handlers, best[0].Handlers) })
		for _, route := range best {
			exact := isSole && !r.isUnsent && route.fit.Whole() && (r.method != "" || route.Method == "")
			add(route.Handlers, r, exact)
			add(route.helpers, r, false)
		}
		for _, route := range candidates {
			if route.mayPassOn && route.getsBefore(best[0], r) {
				add(slices.Concat(route.Handlers, route.helpers), r, false)
			}
		}
	}
	return requesters
}

// fitsOf lists the routes that a URL may be for. The list is shared.
func (g *Graph) fitsOf(url string) []routeFit {
	t := g.entryTable()
	fits, known := t.fits[url]
	if !known {
		if address, ok := urlpath.ParseAddress(url); ok {
			fits = g.routesFitting(address)
		}
		t.fits[url] = fits
	}
	return fits
}

// routesFitting falls back on the ends of paths, since a server's settings or a client's base may add a prefix.
func (g *Graph) routesFitting(address urlpath.Address) (found []routeFit) {
	for _, route := range g.entryTable().answering {
		if fit, fits := route.Pattern.Match(address, !route.Rooted); fits {
			found = append(found, routeFit{route, fit})
		}
	}
	if found != nil {
		return found
	}
	for _, route := range g.entryTable().answering {
		if fit, fits := route.Pattern.MatchEnds(address); fits {
			found = append(found, routeFit{route, fit})
		}
	}
	return found
}

// bestRoutes keeps the routes that fit a request best. Of equals, it prefers those that the test loads.
func (g *Graph) bestRoutes(r request, fitting []routeFit) (best []routeFit) {
	for _, route := range fitting {
		if len(best) == 0 || route.fit.Compare(best[0].fit) > 0 {
			best = append(best[:0], route)
		} else if route.fit.Compare(best[0].fit) == 0 {
			best = append(best, route)
		}
	}
	best = preferring(best, func(route routeFit) bool { return route.Method == r.method || r.method == "" })
	best = preferring(best, func(route routeFit) bool { return route.DeclaredAt == r.from || g.Parent(route.DeclaredAt) == r.from })
	best = preferring(best, func(route routeFit) bool { return g.loads(r.from.File, route.DeclaredAt.File) })
	return preferring(best, func(route routeFit) bool { return !route.isInner })
}

// preferring keeps the items that are wanted, unless none is.
func preferring[T any](items []T, wanted func(T) bool) []T {
	if len(items) < 2 || !slices.ContainsFunc(items, wanted) {
		return items
	}
	return slices.DeleteFunc(items, func(item T) bool { return !wanted(item) })
}

func (g *Graph) canAnswer(route *Route, r request, address urlpath.Address) bool {
	switch {
	case !methodsAgree(route.Method, r.method) && (r.method != http.MethodHead || route.Method != http.MethodGet):
		return false
	case r.from.File == route.DeclaredAt.File:
		return true
	case g.IsTestCode(route.DeclaredAt):
		return g.loads(r.from.File, route.DeclaredAt.File) && !g.HoldsTests(route.DeclaredAt.File)
	case address.Remote, route.needsImport && g.FamilyOf[r.from.File] == g.FamilyOf[route.DeclaredAt.File]:
		return g.loads(r.from.File, route.DeclaredAt.File)
	}
	return true
}

// loads reports whether the program of a test holds a file. Where imports do not say, any file of its family may be there.
func (g *Graph) loads(test, file int32) bool {
	if !g.LoadsByImport(file) {
		return g.FamilyOf[test] == g.FamilyOf[file]
	}
	t := g.entryTable()
	if t.loaders[file] == nil {
		t.loaders[file] = slices.Sorted(slices.Values(g.FilesLoading([]int32{file})))
	}
	_, found := slices.BinarySearch(t.loaders[file], test)
	return found
}
