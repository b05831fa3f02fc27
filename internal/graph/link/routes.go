package link

import (
	"cmp"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
)

// Route is a method and a path that the application answers.
type Route struct {
	// Method is in upper case, or empty for any.
	Method  string
	Pattern urlpath.Pattern
	// Name is the one from which code can make its path, with its namespaces.
	Name string
	// Handlers is empty if they are a library's, or could not be found.
	Handlers []Symbol
	// helpers are the other methods of a class that handles it, which the framework may call on the way.
	helpers []Symbol
	// DeclaredAt is the code that registers it, on Line.
	DeclaredAt Symbol
	Line       int
	// Rooted says that every prefix of its path is known.
	Rooted bool
	// ForTests says that test code registers or mounts it.
	ForTests bool
	// needsImport says that only a test whose program holds the handler can reach it.
	needsImport bool
	// isInner marks the path inside a mounted application. It only takes requests.
	isInner bool
	turn    turn
	// mayPassOn says that its handler can leave a request to the routes after it.
	mayPassOn bool
	source    routeSource
}

// Label names a route for the reader: "GET /users/{id}".
func (r *Route) Label() string { return cmp.Or(r.Method, "ANY") + " " + r.Pattern.Text }

// Key is the same for two routes that differ only in the names of their parameters.
func (r *Route) Key() string { return r.Method + " " + r.Pattern.Example() }

// Routes lists every route, once for each place where it is mounted.
func (g *Graph) Routes() []*Route { return g.entryTable().routes }

// addRoute makes entry points of a route's handlers.
func (g *Graph) addRoute(r *Route, isUnresolved bool) {
	t := g.entryTable()
	r.ForTests = r.ForTests || g.IsTestCode(r.DeclaredAt)
	if t.answering = append(t.answering, r); r.isInner {
		return
	}
	t.routes = append(t.routes, r)
	if r.ForTests && !g.IsTestCode(r.DeclaredAt) {
		return // A test's own prefix is no entry point of the application.
	}
	declared := facts.Entry{Kind: facts.EntryRoute, Method: r.Method, Name: r.Pattern.Text, Line: uint32(r.Line)}
	if isUnresolved {
		t.unresolved = append(t.unresolved, Entry{declared, r.DeclaredAt, r.DeclaredAt, r})
	}
	for _, handlers := range [...][]Symbol{r.Handlers, r.helpers} {
		for _, handler := range handlers {
			t.add(Entry{declared, handler, r.DeclaredAt, r})
		}
	}
}

// Serves reports whether a route would answer a request, or is written like it.
func (e Entry) Serves(method, path string) bool {
	if e.route == nil || !methodsAgree(e.Method, method) {
		return false
	}
	asked := urlpath.Parse(path)
	address, ok := urlpath.ParseAddress(asked.Example())
	fit, fits := e.route.Pattern.Match(address, !e.route.Rooted)
	return asked.Text == e.Name || ok && fits && (fit.Whole() || !e.route.Rooted)
}

func methodsAgree(a, b string) bool { return a == "" || b == "" || a == b }
