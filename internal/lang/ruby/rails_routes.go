package ruby

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// routePlace is a path, with the name that it gives to the helpers of the routes under it.
type routePlace struct{ path, name string }

func (p routePlace) under(segment, name string) routePlace {
	return routePlace{path.Join(p.path, segment), helperName(p.name, name)}
}

// routeScope is what the enclosing blocks of a Rails routes file add to a route.
type routeScope struct {
	routePlace
	module, controller string
	// collection, member and blank, the form for a new member, are those of the innermost resource. In each, isOnResource is set.
	collection, member, blank routePlace
	isOnResource              bool
	// unnested leaves out the resources around it. The members of a shallow resource stand there.
	unnested  routePlace
	isShallow bool
	// pathNames are the path_names: options around it, the innermost last.
	pathNames []syntax.Node
	// isPutAside is set in the definition of a concern, which declares nothing until it is used.
	isPutAside bool
}

// on returns the scope of the innermost resource's "member", "collection" or "new", and for any other word the same scope.
func (s routeScope) on(part string) routeScope {
	switch part {
	case "member":
		s.routePlace, s.isOnResource = s.member, true
	case "collection":
		s.routePlace, s.isOnResource = s.collection, true
	case "new":
		s.routePlace, s.isOnResource = s.blank, true
	}
	return s
}

// within enters a namespace or a scope. Inside member or collection, its name goes before that of the resource.
func (s routeScope) within(segment, name string) routeScope {
	outer, isSingular := s.name, s.member == s.collection
	s.routePlace = s.under(segment, name)
	if isSingular && name != "" {
		s.isOnResource = false
	} else if s.isOnResource {
		s.name = helperName(name, outer)
	}
	return s
}

// isRoutesFile recognises a file that `draw :admin` loads, which has nothing but routes. Rake has namespaces too, and Sinatra has verbs.
func isRoutesFile(root syntax.Node) bool {
	for statement := range root.Named() {
		name := statement.Field("method").Text()
		isRoute := framework.RailsRoutes.Has(name) && !statement.Field("block").Exists()
		isKnown := isRoute || framework.RailsScopes.Has(name) || framework.RailsOtherWords.Has(name)
		if statement.Kind() != "comment" && (statement.Field("receiver").Exists() || !isKnown) {
			return false
		}
	}
	return !strings.Contains(root.Text(), "task") && !strings.Contains(root.Text(), "require")
}

func (w *walker) routesIn(block syntax.Node, scope routeScope) {
	outer := w.routes
	w.routes = &scope
	w.block(block, 0)
	w.routes = outer
}

func (w *walker) railsRoute(m *message, first string) bool {
	scope := *w.routes
	scope.isShallow = scope.isShallow || m.name == "shallow" || m.option("shallow").Kind() == "true"
	if names := m.option("path_names"); names.Exists() {
		scope.pathNames = append(slices.Clip(scope.pathNames), names)
	}
	switch m.name {
	case "namespace", "scope":
		if m.name == "scope" {
			first = ""
		}
		segment, name := m.pathOr(writtenPath(m.argument(0))), m.nameOr(first)
		scope = scope.within(segment, name)
		scope.unnested = scope.unnested.under(m.textOr("shallow_path", segment), m.textOr("shallow_prefix", name))
		scope.module, scope.controller = path.Join(scope.module, m.textOr("module", first)), m.textOr("controller", scope.controller)
	case "controller":
		scope.controller = first
	case "member", "collection", "new", "shallow":
		scope = scope.on(m.name)
	case "concern":
		if w.concerns == nil {
			w.concerns = map[string]syntax.Node{}
		}
		w.concerns[first], scope.isPutAside = m.block, true
	case "concerns":
		w.useConcerns(m.arguments, scope)
	case "resources", "resource":
		w.arguments(m, 0, 0)
		w.resources(m, scope)
		return true
	case "root":
		w.addRoute(m, scope, "GET", scope.under("", m.nameOr("root")), w.action(scope, m.textOr("to", first), m.line))
	default:
		if !framework.RailsRoutes.Has(m.name) {
			return false
		}
		w.verbRoute(m)
	}
	w.arguments(m, 0, 0)
	w.routesIn(m.block, scope)
	return true
}

func (m *message) text(key string) string { return m.textOr(key, "") }

func (m *message) textOr(key, fallback string) string {
	if text, ok := literalName(m.option(key)); ok {
		return text
	}
	return fallback
}

func (m *message) pathOr(fallback string) string { return m.writtenOr("path", fallback) }

// nameOr reads as:, which has a hole for each part that is computed, and is empty for nil.
func (m *message) nameOr(fallback string) string { return m.writtenOr("as", fallback) }

func (m *message) writtenOr(key, fallback string) string {
	if given := m.option(key); given.Exists() {
		return writtenPath(given)
	}
	return fallback
}

func (w *walker) verbRoute(m *message) {
	scope, target, written := w.routes.on(m.text("on")), m.option("to"), writtenPath(m.argument(0))
	if pair := m.argument(0); pair.Kind() == "pair" {
		written, target = writtenPath(pair.Field("key")), pair.Field("value")
	}
	plain := strings.Trim(spellings(written)[0], "/")
	to, isText := literalName(target)
	// Any other target is a redirect or a Rack application.
	if scope.controller = m.textOr("controller", scope.controller); !isText && !target.Exists() {
		to = m.textOr("action", helperName(path.Base(plain)))
		scope.controller = cmp.Or(scope.controller, path.Dir(plain))
	}
	name := helperName(written)
	if !lang.IsWord(name) {
		name = ""
	}
	name = m.nameOr(name)
	at := scope.under(m.pathOr(written), name)
	// The first route that has no name of its own takes that of its scope: admin_path for get "/" in namespace :admin.
	if name == "" && (m.option("as").Exists() || w.routeNames[at.name]) {
		at.name = ""
	} else if scope.isOnResource {
		at.name = helperName(name, scope.name)
	}
	handler := w.action(scope, to, m.line)
	for _, method := range m.verbs() {
		w.addRoute(m, scope, method, at, handler)
	}
}

// verbs lists the methods of `get` or of `match via: [:get, :post]`. An empty one is any.
func (m *message) verbs() (verbs []string) {
	for _, name := range namesIn(m.option("via")) {
		verbs = append(verbs, framework.Verb(name))
	}
	if verbs == nil || m.name != "match" {
		return []string{framework.Verb(m.name)}
	}
	return verbs
}

// action mentions "controller#action", or an action of the scope's controller. It returns 0 if that names none.
func (w *walker) action(scope routeScope, to string, line int) facts.ExprID {
	controller, action, found := strings.Cut(to, "#")
	if !found {
		controller, action = scope.controller, to
	}
	if !strings.HasPrefix(controller, "/") {
		controller = path.Join(scope.module, controller)
	}
	class := camelize(strings.Trim(controller, "/")) + "Controller"
	if !isConstantName(class) || !isMethodName(action) {
		return 0
	}
	return w.Use(w.Member(w.Of(facts.OpInstance, w.constantPath(class)), action), line, facts.UseValue)
}

func (w *walker) addRoute(m *message, scope routeScope, method string, at routePlace, handler facts.ExprID) {
	if scope.isPutAside {
		return
	}
	var traits facts.RouteTraits
	if handler == 0 {
		traits |= facts.Unhandled
	}
	if m.name == "resources" || m.name == "resource" {
		traits |= facts.Implied
	}
	if isUnconditional(m.node) {
		traits |= facts.TakesFirst
	}
	if w.routeNames == nil {
		w.routeNames = map[string]bool{}
	}
	w.routeNames[at.name] = true
	for _, route := range spellings(at.path) {
		w.Entry(facts.EntryRoute, method, route, handler, m.line)
		entry := &w.File.Entries[len(w.File.Entries)-1]
		entry.Alias, entry.Traits, at.name = at.name, traits, ""
	}
}

// isUnconditional reports whether a route has no constraint, and stands in nothing that could put one on it or leave it out.
func isUnconditional(route syntax.Node) bool {
	for n := route; n.Exists(); n = n.Parent() {
		switch n.Kind() {
		case "program", "do_block", "block", "body_statement", "block_body":
		case "call":
			if n != route && !framework.RailsScopes.Has(n.Field("method").Text()) || mayConstrain(n.Field("arguments")) {
				return false
			}
		default:
			return false
		}
	}
	return true
}

func mayConstrain(arguments syntax.Node) bool {
	for arg := range arguments.Named() {
		key := arg.Field("key")
		name, _ := literalName(key)
		isOption := arg.Kind() == "pair" && key.Kind() != "string"
		if isOption && !framework.RailsPlainOptions.Has(name) || arg.Kind() == "hash_splat_argument" {
			return true
		}
	}
	return false
}
