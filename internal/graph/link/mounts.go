package link

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// mount says where a router stands. With no parents, that is not known.
type mount struct {
	parents            []*router
	framework          *framework.Framework
	prefixes           []string
	namespace          string
	replaces, forTests bool
	turn               turn
	// call is nil where no call mounts the router.
	call *mountCall
}

// place is one whole prefix of a router.
type place struct {
	prefix     string
	namespaces []string
	rooted     bool
	forTests   bool
	// isInner marks the path inside an application that is mounted in another. A test may request that application alone.
	isInner bool
	turn    turn
	way     *stop
}

// maxPlaces bounds the prefixes of one router, which multiply. Past it, the rest are one that is not known.
const maxPlaces = 32

// mountCall is a call that a Mount row selects.
type mountCall struct {
	tableCall
	framework *framework.Framework
	row       *framework.Mount
	// via is the call around the child, if the row has one.
	via   tableCall
	child resolve.Origin
}

func (r *routing) findMounts() (found []mountCall) {
	for _, fw := range r.frameworks {
		for i := range fw.Mounts {
			row := &fw.Mounts[i]
			for c := range r.callsOf(r.family, fw, row.Call, nil) {
				m := mountCall{tableCall: c, framework: fw, row: row, via: c}
				if !r.findChild(&m) {
					continue
				}
				for _, o := range r.Origins(m.child.File, m.child.Expr) {
					if o.Op() == facts.OpFunc {
						r.mountedBlocks[o] = c.Origin
					}
				}
				if found = append(found, m); row.Form == framework.Function {
					r.router(holder{origin: c.Origin}).standsAlone, r.taken[c.key()] = true, true
				}
			}
		}
	}
	return found
}

func (r *routing) findChild(m *mountCall) (ok bool) {
	if m.child, ok = r.argument(m.tableCall, m.row.Child); !ok || m.row.Via == "" {
		return ok
	}
	for _, o := range r.Origins(m.child.File, m.child.Expr) {
		if o.Op() == facts.OpCall && m.row.Via.Has(calledName(o)) {
			m.via = tableCall{Origin: o}
			m.child, ok = operandOf(o, 1, "")
			return ok
		}
		// A router's list of routes needs no call around it: path("api/", router.urls).
		if receiver, _ := receiverOf(o); o.Op() == facts.OpMember && isMade(r.routersIn(receiver, 0)) {
			return true
		}
	}
	return false
}

func (r *routing) applyMount(m mountCall) {
	children, namespace := r.childrenOf(m.framework, m.child)
	if m.framework.RouteFiles != "" {
		children = append(children, r.fileRouters(m.framework, r.filesNamedBy(m.framework, m.child))...)
		r.mountIncludes(m.framework, m.File)
	}
	if children == nil {
		r.addLibraryNames(m)
		return
	}
	parents, ok := r.parentsOf(m.framework, m.row.Call, m.tableCall)
	if !ok {
		return
	}
	r.madeBy(m.Origin, 0) // The same call may make the router: FastAPI(routes=[...]).
	at := mount{
		parents: parents, framework: m.framework, namespace: r.textOr(m.via, m.row.Namespace, namespace), forTests: r.IsTestCode(m.owner),
	}
	at.turn, at.call = r.turnOf(m.framework, m.row.Call, m.tableCall, m.row.Regex), &m
	if prefix, given := r.argument(m.tableCall, m.row.Prefix); given && prefix != m.child && r.mayBeText(prefix) {
		at.prefixes, at.replaces = r.paths(m.tableCall, m.row.Prefix, m.row.Regex), m.row.Replaces
	} else if given && m.row.Form == framework.Static {
		at.prefixes = []string{resolve.Hole}
	} else if m.row.DefaultPrefix != "" {
		at.prefixes = []string{m.row.DefaultPrefix}
	}
	r.mounted[m.Origin] = children
	for _, child := range children {
		child.mounts = append(child.mounts, at)
	}
}

// mayBeText tells a prefix from the middleware that may stand in its place: app.use(auth, router).
func (r *routing) mayBeText(value resolve.Origin) bool {
	return r.isSpelt(value) || !slices.ContainsFunc(r.itemsOf(value), func(o resolve.Origin) bool {
		return o.Op() == facts.OpFunc || o.Op() == facts.OpCall || r.Eval(o.File, o.Expr).Kind == resolve.KindFunction
	})
}

// isSpelt reports whether any part of a value's text is known.
func (g *Graph) isSpelt(value resolve.Origin) bool {
	return slices.ContainsFunc(g.Texts(value.File, value.Expr), func(text string) bool { return text != resolve.Hole })
}

// childrenOf lists the routers in a value, which may be a module or the name of one, and the namespace that it asks for.
func (r *routing) childrenOf(fw *framework.Framework, value resolve.Origin) (children []*router, namespace string) {
	if fw.Modules.Routes == "" {
		return r.routersIn(value, 0), ""
	}
	// include((patterns, "namespace"))
	if pair := r.Origins(value.File, value.Expr); len(pair) == 1 && pair[0].Op() == facts.OpTuple && len(pair[0].Operands()) == 2 {
		if name := r.Texts(pair[0].File, pair[0].Operands()[1].Expr)[0]; isKnown(name) {
			namespace, value = name, resolve.Origin{File: pair[0].File, Expr: pair[0].Operands()[0].Expr}
		}
	}
	children = r.routersIn(value, 0)
	for _, module := range r.modulesIn(value) {
		for _, list := range r.variablesOf(module, fw.Modules.Routes) {
			children = append(children, r.routersIn(list, 0)...)
		}
		for _, name := range r.variablesOf(module, fw.Modules.Namespace) {
			namespace = r.Texts(name.File, name.Expr)[0]
		}
	}
	return children, namespace
}

func (r *routing) modulesIn(value resolve.Origin) (modules []*resolve.Module) {
	for _, v := range r.Eval(value.File, value.Expr).Parts() {
		if v.Kind == resolve.KindModule {
			modules = append(modules, v.Module)
		}
	}
	for _, o := range r.Origins(value.File, value.Expr) {
		if o.Op() == facts.OpText {
			modules = append(modules, r.ResolveFrom(o.File, r.Texts(o.File, o.Expr)[0]))
		}
	}
	return modules
}

func (r *routing) variablesOf(module *resolve.Module, name string) (values []resolve.Origin) {
	for _, target := range r.ModuleMember(module, r.family.Intern(name), facts.WantAny).Targets {
		values = append(values, r.ContentOf(target.Symbol))
	}
	return values
}

// mountRoot serves the module that the framework's settings name.
func (r *routing) mountRoot(fw *framework.Framework) {
	if fw.Modules.RootSetting == "" {
		return
	}
	root := mount{parents: []*router{{isRoot: true}}, framework: fw}
	for _, setting := range r.Declarations(r.family, r.family.Intern(fw.Modules.RootSetting)) {
		children, _ := r.childrenOf(fw, r.ContentOf(setting))
		for _, child := range children {
			child.mounts = append(child.mounts, root)
		}
	}
}

func (r *routing) paths(c tableCall, arg framework.Arg, isRegex bool) []string {
	paths := r.texts(c, arg)
	for i := 0; isRegex && i < len(paths); i++ {
		paths[i] = urlpath.FromRegex(paths[i])
	}
	return paths
}

// placesIn lists the whole prefixes of all the routers. With no router, there is one that is not known.
func placesIn(fw *framework.Framework, routers []*router) (places []place) {
	if len(routers) == 0 {
		return []place{{rooted: fw.Rooted}}
	}
	for _, each := range routers {
		places = append(places, each.placed(fw)...)
	}
	return places
}

func (r *router) placed(fw *framework.Framework) []place {
	if r.places != nil || r.placing {
		return r.places
	}
	r.placing = true
	var places []place
	for _, m := range r.mounts {
		for _, outer := range placesIn(m.framework, m.parents) {
			outer.forTests, outer.turn = outer.forTests || m.forTests, outer.turn.then(m.turn)
			for _, at := range outer.under(m.framework, m.prefixes, m.namespace) {
				if m.replaces {
					places = addPlaces(places, r.through(at.under(fw, nil, r.namespace), m.call))
				} else {
					places = addPlaces(places, r.through(at.under(fw, r.prefixes, r.namespace), m.call))
				}
			}
		}
	}
	if isMounted := slices.ContainsFunc(places, func(at place) bool { return !at.forTests }); !isMounted || r.isRoot {
		alone := place{rooted: r.isRoot || fw.Rooted, isInner: isMounted, turn: turn{root: r}}
		places = append(places, r.through(alone.under(fw, r.prefixes, r.namespace), nil)...)
	}
	r.places, r.placing = places, false
	return places
}

func addPlaces(places, more []place) []place {
	for _, at := range more {
		if len(places) >= maxPlaces {
			at = place{}
		}
		isSame := func(other place) bool {
			return other.prefix == at.prefix && other.rooted == at.rooted && other.forTests == at.forTests &&
				other.isInner == at.isInner && slices.Equal(other.namespaces, at.namespaces)
		}
		if !slices.ContainsFunc(places, isSame) {
			places = append(places, at)
		}
	}
	return places
}

// under returns the place that each of the prefixes makes inside this one.
func (p place) under(fw *framework.Framework, prefixes []string, namespace string) (places []place) {
	if namespace != "" {
		p.namespaces = append(slices.Clip(p.namespaces), namespace)
	}
	if prefixes == nil {
		return []place{p}
	}
	for _, prefix := range prefixes {
		inner := p
		switch {
		case strings.Trim(p.prefix, "/") == "" && prefix == resolve.Hole:
			inner.rooted = false
		case fw.Concatenates:
			inner.prefix += prefix
		default:
			inner.prefix = urlpath.Join(p.prefix, prefix)
		}
		places = append(places, inner)
	}
	return places
}
