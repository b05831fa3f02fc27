package link

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// registration is a route as one call declares it, before it is known where its routers stand.
type registration struct {
	tableCall
	framework      *framework.Framework
	row            framework.Call
	paths, methods []string
	name           string
	// controller is the class that serves it, if a mark on a method declares it.
	controller *resolve.Type
	// isSubtree and slashIsSubtree say when it also takes the paths below its own.
	isSubtree, slashIsSubtree bool
	isRegex                   bool
	// handler is the argument that gives it, if there is one.
	handler resolve.Origin
	handling
}

// addTableRoutes matches the tables of a family's frameworks.
func (g *Graph) addTableRoutes(fam *resolve.Family) {
	r := &routing{
		Graph: g, family: fam, frameworks: g.frameworksOf(fam),
		routers: map[holder]*router{}, mountedBlocks: map[resolve.Origin]resolve.Origin{}, taken: map[takenCall]bool{},
		mounted: map[resolve.Origin][]*router{}, senders: map[framework.Names]map[Symbol]bool{},
		globalPrefixes: map[*framework.Framework][]string{},
	}
	g.entries.routings = append(g.entries.routings, r)
	// Every call that a list may hold is known before any list is searched.
	mounts, registrations := r.findMounts(), r.findRegistrations()
	for _, m := range mounts {
		r.mountFiles = resolve.AppendNew(r.mountFiles, m.File.Index)
		r.applyMount(m)
	}
	for _, fw := range r.frameworks {
		r.mountRoot(fw)
		r.applyPrefixes(fw)
		r.addListedRoutes(fw)
		registrations = r.addConventionalRoutes(fw, registrations)
	}
	for _, reg := range registrations {
		r.register(reg)
	}
}

func (r *routing) findRegistrations() (found []registration) {
	for _, fw := range r.frameworks {
		mayHaveRouters := r.mayHaveRouters(fw)
		for i := range fw.Routes {
			for c := range r.callsOf(r.family, fw, fw.Routes[i].Call, nil) {
				found = append(found, r.claim(c, r.readRoute(fw, &fw.Routes[i], c, mayHaveRouters))...)
			}
		}
		for i := range fw.Resources {
			for c := range r.callsOf(r.family, fw, fw.Resources[i].Call, nil) {
				found = append(found, r.claim(c, r.readResource(fw, &fw.Resources[i], c))...)
			}
		}
	}
	return found
}

// mayHaveRouters is false if only a method makes the framework's routers, and no code names that method.
func (r *routing) mayHaveRouters(fw *framework.Framework) bool {
	return slices.ContainsFunc(fw.Routers, func(row framework.Router) bool {
		if row.Form != framework.Method {
			return true
		}
		for range r.callsOf(r.family, fw, row.Call, nil) {
			return true
		}
		return false
	})
}

// claim gives a call to the first row that finds routes in it.
func (r *routing) claim(c tableCall, found []registration) []registration {
	if found == nil || r.taken[c.key()] {
		return nil
	}
	if r.taken[c.key()] = true; found[0].row.Form == framework.Function {
		r.router(holder{origin: c.Origin}).standsAlone = true
	}
	return found
}

func (r *routing) readRoute(fw *framework.Framework, row *framework.Route, c tableCall, mayHaveRouters bool) []registration {
	handler, hasHandler := r.argument(c, row.Handler)
	if !c.isMark && !hasHandler && row.Handler != (framework.Arg{}) {
		return nil
	}
	reg := registration{tableCall: c, framework: fw, row: row.Call, paths: r.paths(c, row.Path, row.Regex), isRegex: row.Regex}
	if row.NeedsSlash && !slices.ContainsFunc(reg.paths, startsWithSlash) {
		return nil
	}
	mayOmitPath := hasHandler && row.Form != framework.Function && row.Form != framework.Static
	if path, given := r.argument(c, row.Path); given && mayOmitPath && (path == handler || !r.mayBeText(path)) {
		reg.paths = nil // router.route("/pots").get(list)
	}
	if row.Verbs != "" {
		return r.byChain(reg, row.Verbs, handler)
	}
	var written []string
	if row.MethodInPath {
		written = readPatterns(reg.paths)
	}
	needsPath := !mayHaveRouters && row.Form == framework.Method && !row.Distinct && !c.isMark
	if needsPath && !slices.ContainsFunc(reg.paths, reg.isPath) {
		return nil // It is most likely cache.get(key), whose arguments are costly to evaluate.
	}
	if hasHandler {
		reg.handler, reg.handling = handler, r.handlingAt(c, handler)
	} else if c.isMark {
		reg.handlers = []Symbol{c.owner}
	}
	if hasHandler && reg.handlers == nil && fw.ActionSeparator != "" && isKnown(r.Texts(handler.File, handler.Expr)[0]) {
		reg.handling = r.handlingByName(fw, handler)
	}
	if action, ok := r.groupedAction(fw, c, handler); ok {
		reg.handling = handling{handlers: r.methodsOfName(action.Classes[0], action.Name)}
	}
	if row.Form == framework.Implicit && handler.Op() != facts.OpDecl {
		return nil
	}
	if !row.Distinct && row.Form != framework.Implicit && !r.isRegistration(&reg) {
		return nil
	}
	r.addActionsOf(fw, c, handler)
	r.addComputedNames(fw, c, row.Name)
	_, reg.isSubtree = r.argument(c, row.Subtree)
	if reg.slashIsSubtree = row.SlashIsSubtree; row.HasMiddleware {
		reg.helpers = append(reg.helpers, r.middlewareIn(c, handler)...)
	}
	if reg.name = r.textOr(c, row.Name, ""); reg.name == "" && row.NamedByHandler && len(reg.handlers) > 0 {
		reg.name = r.Name(reg.handlers[0])
	}
	if reg.class != nil {
		return r.byVerb(reg, r.httpMethods(c, row.Methods, "", nil))
	}
	if reg.methods = r.httpMethods(c, row.Methods, row.Default, nil); written != nil && c.method == "" {
		reg.methods = written
	}
	return r.byController(reg, row)
}

// isRegistration tells app.get("/pots", list) from cache.get(key, fallback). On a value that is not known to be a router,
// it takes a path that starts with a slash, and a handler of ours.
func (r *routing) isRegistration(reg *registration) bool {
	if reg.row.Form == framework.Static {
		return true
	}
	if _, hasReceiver := receiverOf(reg.Origin); reg.row.Form == framework.Function || reg.isMark && !hasReceiver {
		return reg.row.Form == framework.Function || r.isTheirMark(reg)
	}
	isHandled, hasPath := len(reg.handlers) > 0, slices.ContainsFunc(reg.paths, reg.isPath)
	receiver, _ := receiverOf(reg.Origin)
	// In api.post("/pots", newPot()) the last argument is no handler.
	looksRight := isHandled && hasPath && (!reg.isFactory || routerWords.MatchString(calledName(receiver)))
	if !isHandled && !hasPath || framework.CallbackClients.Has(calledName(receiver)) {
		return false
	}
	parents, ok := r.parentsOf(reg.framework, reg.row, reg.tableCall)
	return ok && (looksRight || isMade(parents) && (reg.paths != nil || r.hasOwnPath(parents)))
}

func (reg *registration) isPath(path string) bool {
	return startsWithSlash(path) || path == "*" || path == "" && reg.isMark
}

func startsWithSlash(path string) bool { return strings.HasPrefix(path, "/") }

// routerWords matches the names of routers. A local variable has none.
var routerWords = lazy.Compile(`(?i)^$|app|rout|server|fastify|mux|group|engine`)

// hasOwnPath reports whether a router has a prefix, which can be the whole path of a route that gives none.
func (r *routing) hasOwnPath(routers []*router) bool {
	return slices.ContainsFunc(routers, func(each *router) bool { return each.prefixes != nil })
}

// isTheirMark tells a framework's annotation from another library's of the same name.
func (r *routing) isTheirMark(reg *registration) bool {
	if reg.framework.MarksFunctions {
		return r.importsFramework(reg.File.Index, reg.framework) || slices.ContainsFunc(reg.paths, startsWithSlash)
	}
	return r.importsFramework(reg.File.Index, reg.framework) && slices.ContainsFunc(reg.framework.Routers, func(row framework.Router) bool {
		return row.Form == framework.Mark
	})
}

func (r *routing) register(reg registration) {
	fw := reg.framework
	parents, paths := r.holdersOf(reg)
	if r.delegates(reg, parents) {
		return
	}
	var places []place
	for _, outer := range r.withGlobalPrefixes(fw, addPlaces(nil, placesIn(fw, parents))) {
		places = append(places, outer.under(fw, r.texts(reg.tableCall, fw.ChainedPrefix), "")...)
	}
	own := r.turnOf(fw, reg.row, reg.tableCall, reg.isRegex)
	for _, outer := range places {
		name := reg.name
		if name != "" {
			name = strings.Join(append(slices.Clip(outer.namespaces), name), fw.NameSeparator)
		}
		if reg.methods == nil && name != "" {
			r.addUnseenName(fw, name)
		}
		for _, at := range outer.under(fw, paths, "") {
			if slices.Equal(paths, []string{resolve.Hole}) && at.prefix == outer.prefix {
				at.prefix = resolve.Hole
			}
			at.prefix = r.expanded(reg, at.prefix)
			for _, method := range reg.methods {
				r.addRoute(&Route{
					Method: method, Pattern: reg.patternAt(at.prefix), Name: name, Handlers: reg.handlers, helpers: reg.helpers,
					DeclaredAt: reg.owner, Line: reg.line, Rooted: at.rooted, ForTests: at.forTests,
					needsImport: fw.NeedsImport || at.isInner, isInner: at.isInner, turn: at.turn.then(own), mayPassOn: r.mayPassOn(reg),
					source: routeSource{r, &reg, at.way},
				}, reg.isUnresolved)
			}
		}
	}
}
