package link

import (
	"iter"
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// clientTable holds the code that can send a test to a route without being linked to it.
type clientTable struct {
	// all is the test code that makes requests, and unplaced the part whose requests lead to no known route.
	all, unplaced []Symbol
	// redirects holds the product code that sends its caller on to each route.
	redirects map[*Route][]Symbol
}

var (
	// signsOfClient are what a test writes when it talks to an application, even through a wrapper that no table knows.
	signsOfClient = []string{"client", "api_client", "test_client", "apiClient", "mockMvc", "post", "visit"}
	redirectors   = []string{"redirect", "Redirect", "redirect_to", "HttpResponseRedirect", "RedirectResponse", "reverse", "url_for", "route"}
	// signInPath is where a guard sends whoever it turns away, from any other route.
	signInPath = lazy.Compile(`(?i)(log|sign)[-_]?in/?$`)
)

// Clients lists the test code that makes requests or seems to, whether or not they fit a route.
func (g *Graph) Clients() []Symbol { return g.clientTable().all }

// StrayClients lists the code that may lead to a route of s, beyond its RequestsFor: the test code whose
// requests could not be placed, and the product code that redirects there.
func (g *Graph) StrayClients(s Symbol) []Symbol {
	t := g.clientTable()
	stray := slices.Clone(t.unplaced)
	for _, entry := range g.EntriesOf(s) {
		switch {
		case entry.route == nil:
		case signInPath.MatchString(entry.route.Label()):
			return t.all
		default:
			stray = append(stray, t.redirects[entry.route]...)
		}
	}
	return stray
}

func (g *Graph) clientTable() *clientTable {
	entries := g.entryTable()
	if entries.clients != nil {
		return entries.clients
	}
	t := &clientTable{redirects: map[*Route][]Symbol{}}
	entries.clients = t
	isUnderstood := map[int32]bool{}
	for _, r := range g.requests() {
		t.all, isUnderstood[r.from.File] = append(t.all, r.from), true
		if len(g.fitsOf(r.url)) == 0 {
			t.unplaced = append(t.unplaced, r.from)
		}
	}
	isUnknownTest := func(file int32) bool { return g.Tree().Files[file].Test && !isUnderstood[file] }
	for f, site := range g.sitesNamed(signsOfClient, isUnknownTest) {
		if site.Use != facts.UseText && site.Use != facts.UseWrite && site.Use != facts.UseImport {
			t.all, t.unplaced = append(t.all, f.Visible(site.Owner)), append(t.unplaced, f.Visible(site.Owner))
		}
	}
	for f, site := range g.sitesNamed(redirectors, func(file int32) bool { return !g.Tree().Files[file].Test }) {
		for _, text := range g.textsGivenAt(f, site) {
			for _, route := range slices.Concat(g.RoutesNamed(text), g.routesAt(text)) {
				t.redirects[route] = append(t.redirects[route], f.Visible(site.Owner))
			}
		}
	}
	return t
}

func (g *Graph) routesAt(url string) (routes []*Route) {
	for _, fit := range g.fitsOf(url) {
		routes = append(routes, fit.Route)
	}
	return routes
}

func (g *Graph) textsGivenAt(f *resolve.File, site facts.Site) (texts []string) {
	if _, call := f.Mentioned(&site); call != nil {
		for _, arg := range f.Operands(call.List) {
			texts = append(texts, g.TextsIn(f, arg.Expr, nil)...)
		}
	}
	return texts
}

// sitesNamed yields the sites of some words, in the files that are wanted.
func (g *Graph) sitesNamed(words []string, isWanted func(file int32) bool) iter.Seq2[*resolve.File, facts.Site] {
	isUnwanted := func(file int32) bool { return !isWanted(file) }
	return func(yield func(*resolve.File, facts.Site) bool) {
		for _, fam := range g.Families {
			for _, word := range words {
				n := fam.Intern(word)
				for _, f := range g.LoadAll(slices.DeleteFunc(slices.Clone(g.Mentioning(fam, n)), isUnwanted)) {
					for _, site := range f.SitesOf(n) {
						if !yield(f, site) {
							return
						}
					}
				}
			}
		}
	}
}
