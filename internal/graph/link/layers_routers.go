package link

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// routeSource is the call that declares a route, and the routers that a request goes through to reach it.
type routeSource struct {
	*routing
	reg *registration
	way *stop
}

// stop is one router on the way to a route.
type stop struct {
	router *router
	prefix string
	// mount puts it in the outer one, if a call does.
	mount *mountCall
	outer *stop
}

// through notes that some places are those of a router.
func (r *router) through(places []place, mount *mountCall) []place {
	for i, at := range places {
		places[i].way = &stop{router: r, prefix: at.prefix, mount: mount, outer: at.way}
	}
	return places
}

// Bodies is Handlers, without the code that only stands around an anonymous one. A variable that holds one stands for it:
//
//	const list = caught(async (req, res) => {...})
func (r *Route) Bodies() []Symbol {
	reg := r.source.reg
	if reg == nil || !reg.isInline || reg.handler.File == nil {
		return r.Handlers
	}
	for _, target := range r.source.Bind(reg.handler.File, reg.handler.Expr).Targets {
		if r.source.Decl(target.Symbol).Kind.HoldsValue() {
			return []Symbol{target.Symbol}
		}
	}
	if slices.Contains(r.Handlers, r.DeclaredAt) {
		return nil
	}
	return r.Handlers
}

// MayLackPrefix reports whether a route stands in a router whose mounts are not all known.
func (r *Route) MayLackPrefix() bool {
	return !r.Rooted && r.source.reg != nil && r.source.reg.controller == nil
}

// attachment is a call that an Attachment row selects.
type attachment struct {
	tableCall
	row framework.Attachment
}

type attachedIn struct {
	routing   *routing
	framework *framework.Framework
}

type attachments struct {
	toRouter map[*router][]attachment
	// toCall holds those that follow a call in its chain, and chained those that others may follow.
	toCall  map[resolve.Origin][]attachment
	chained map[resolve.Origin]attachment
}

func (r *routing) attachmentsOf(fw *framework.Framework) *attachments {
	t, key := r.layerTable(), attachedIn{r, fw}
	if t.attached[key] != nil {
		return t.attached[key]
	}
	all := &attachments{map[*router][]attachment{}, map[resolve.Origin][]attachment{}, map[resolve.Origin]attachment{}}
	t.attached[key] = all
	for _, row := range framework.AttachmentsIn(fw) {
		for c := range r.callsOf(r.family, fw, row.Call, nil) {
			switch a := (attachment{c, row}); {
			case r.IsTestCode(c.owner):
			case row.Reach == framework.ItsRouter || row.Reach == framework.LaterRoutes:
				for _, holder := range r.routersAround(c, 0) {
					all.toRouter[holder] = append(all.toRouter[holder], a)
				}
			default:
				all.chained[c.Origin] = a
				for _, earlier := range r.callsBefore(c.Origin) {
					if row.Reach == framework.EarlierInChain && makesRouter(fw, earlier) {
						break // The routes that it gets later are not covered.
					}
					all.toCall[earlier] = append(all.toCall[earlier], a)
					if row.Reach == framework.ItsChain && declaresRoutes(fw, earlier) {
						break
					}
				}
			}
		}
	}
	return all
}

func declaresRoutes(fw *framework.Framework, call resolve.Origin) bool {
	name := calledName(call)
	return slices.ContainsFunc(fw.Routes, func(row framework.Route) bool { return row.Names.Has(name) }) || makesRouter(fw, call)
}

func makesRouter(fw *framework.Framework, call resolve.Origin) bool {
	return slices.ContainsFunc(fw.Routers, func(row framework.Router) bool { return row.Names.Has(calledName(call)) })
}

// callsBefore is chainOf, followed through variables and through the functions that return a chain.
func (g *Graph) callsBefore(call resolve.Origin) (chain []resolve.Origin) {
	for range maxChain {
		receiver, ok := receiverOf(call)
		if !ok {
			break
		}
		origins := g.madeFor(receiver)
		at := slices.IndexFunc(origins, func(o resolve.Origin) bool { return o.Op() == facts.OpCall && !slices.Contains(chain, o) })
		if at < 0 {
			break
		}
		call = origins[at]
		chain = append(chain, call)
	}
	return chain
}

func (r *routing) layersOfAttachment(a attachment) []Layer {
	s := layerSearch{Graph: r.Graph, like: Layer{File: a.File.Index, Line: a.line}}
	switch {
	case a.isMark:
		s.add(r.Name(a.owner), []Symbol{a.owner})
	case a.row.IsLayer:
		s.call(a.Origin, 0)
	default:
		if a.row.Skips {
			s.like.Role = Skips
		}
		mounted, _ := operandOf(a.Origin, framework.Last, "")
		s.operands(a.Origin, 0, func(arg resolve.Origin) bool {
			return arg != mounted || r.mounted[a.Origin] == nil || !r.holdsRouter(arg)
		})
	}
	return s.found
}

func (r *routing) holdsRouter(value resolve.Origin) bool { return isMade(r.routersIn(value, 0)) }

// layersOfCall reads a call that declares a route, a mount or a router: its arguments, and the calls in its chain.
// inner is the argument that is the handler or the mounted router.
func (r *routing) layersOfCall(fw *framework.Framework, c tableCall, inner resolve.Origin, handlers []Symbol) (layers []Layer) {
	all := r.attachmentsOf(fw)
	for _, earlier := range r.callsBefore(c.Origin) {
		if a, ok := all.chained[earlier]; ok && a.row.Reach == framework.ItsChain && !a.row.IsLayer {
			layers = append(layers, r.layersOfAttachment(a)...)
		} else if declaresRoutes(fw, earlier) {
			break
		}
	}
	s := layerSearch{Graph: r.Graph, like: Layer{File: c.File.Index, Line: c.line}, found: layers}
	s.operands(c.Origin, 0, func(arg resolve.Origin) bool {
		return arg != inner && !r.isSpelt(arg) || r.hasOptions(arg)
	})
	if inner.File != nil {
		s.wrappers(inner, handlers, 0)
	}
	for _, a := range all.toCall[c.Origin] {
		s.found = append(s.found, r.layersOfAttachment(a)...)
	}
	return s.found
}

func (g *Graph) hasOptions(value resolve.Origin) bool {
	return slices.ContainsFunc(g.Origins(value.File, value.Expr), func(o resolve.Origin) bool {
		return o.Op() == facts.OpItems && slices.ContainsFunc(o.Operands(), hasKeyword)
	})
}

// layers lists what the routers and the registration put on a route.
func (s routeSource) layers(route *Route) (layers []Layer) {
	fw, entered := s.reg.framework, s.reg.tableCall
	if !entered.isMark {
		layers = s.layersOfCall(fw, entered, s.reg.handler, route.Handlers)
	}
	for at := s.way; at != nil; at = at.outer {
		var used []Layer
		for _, a := range s.attachmentsOf(fw).toRouter[at.router] {
			if !a.comesAfter(entered) && s.takesPath(a, at.prefix, route) {
				used = append(used, s.layersOfAttachment(a)...)
			}
		}
		layers = slices.Concat(s.layersOfStop(fw, at), used, layers)
		if at.mount != nil {
			entered = at.mount.tableCall
		} else if made := at.router.madeAt; made.File != nil && made.Op() == facts.OpCall {
			entered = located(made)
		}
	}
	if framework.ChecksByParameter(fw) {
		layers = append(layers, s.parameterLayers(route.Handlers)...)
	}
	return s.withGroups(layers)
}

func (a attachment) comesAfter(c tableCall) bool {
	return a.row.Reach == framework.LaterRoutes && a.owner == c.owner && a.line > c.line
}

// takesPath reports whether a route stands below the path that a call may start with: app.use("/admin", check).
func (r *routing) takesPath(a attachment, prefix string, route *Route) bool {
	paths := r.pathsGiven(a.tableCall)
	return paths == nil || slices.ContainsFunc(paths, func(path string) bool {
		below := urlpath.Parse(urlpath.Join(prefix, strings.TrimSuffix(path, "*"))).Example()
		return strings.HasPrefix(route.Pattern.Example()+"/", strings.TrimSuffix(below, "/")+"/")
	})
}

// layersOfStop lists what a router has from the calls that mount it, make it and wrap it.
func (r *routing) layersOfStop(fw *framework.Framework, at *stop) []Layer {
	layers, known := r.layerTable().ofStop[at]
	if known {
		return layers
	}
	made := at.router.madeAt
	var c tableCall
	if at.router.maker != nil && made.File != nil {
		c = located(made)
	}
	if m := at.mount; m != nil {
		layers = r.layersOfCall(m.framework, m.tableCall, m.child, []Symbol{c.owner}) // What makes the router does not wrap it.
	}
	if c.File != nil {
		layers = slices.Concat(layers, r.wrappersOf(c), r.layersOfCall(fw, c, resolve.Origin{}, nil))
		for _, class := range r.codeNamed(resolve.Origin{File: made.File, Expr: calleeOf(made)}) {
			if r.Decl(class).Kind.IsType() {
				layers = append(layers, r.classLayersOf(r.TypeAt(class)).injected...)
			}
		}
	}
	r.layerTable().ofStop[at] = layers
	return layers
}

// wrappersOf lists the calls that are given a router in the function that makes it, where a router is itself a handler: logged(mux).
func (r *routing) wrappersOf(made tableCall) []Layer {
	if r.family.ServeMember == "" || made.owner.Decl == 0 {
		return nil
	}
	s, f := layerSearch{Graph: r.Graph}, made.File
	for _, site := range r.SitesIn(made.owner) {
		call := resolve.Origin{File: f, Expr: site.Expr}
		if _, isCall := f.Mentioned(site); isCall != nil && r.isGiven(call, made.Origin, 0) {
			callee := resolve.Origin{File: f, Expr: calleeOf(call)}
			code := r.codeNamed(callee)
			if code != nil && r.Eval(f, site.Expr) == resolve.Nothing {
				continue // It adds routes to the router.
			}
			s.like = Layer{File: f.Index, Line: int(site.Line)}
			s.add(layerName(callee), code)
		}
	}
	return s.found
}

// isGiven reports whether a call is given a value, or what another call made of it.
func (g *Graph) isGiven(call, value resolve.Origin, depth int) bool {
	return depth < maxLayerDepth && slices.ContainsFunc(call.Operands(), func(arg facts.Operand) bool {
		return slices.ContainsFunc(g.Origins(call.File, arg.Expr), func(o resolve.Origin) bool {
			return o == value || o.Op() == facts.OpCall && o.File == call.File && g.isGiven(o, value, depth+1)
		})
	})
}

// parameterLayers lists the types of the handlers' parameters.
func (g *Graph) parameterLayers(handlers []Symbol) (layers []Layer) {
	for _, handler := range handlers {
		f, d := g.File(handler.File), g.Decl(handler)
		for _, param := range f.Operands(d.Params) {
			e := f.Exprs[param.Expr]
			if e.Op == facts.OpInstance {
				name := resolve.Origin{File: f, Expr: calleeOf(resolve.Origin{File: f, Expr: e.X})}
				layers = append(layers, Layer{Name: calledName(name), Code: g.codeNamed(name), File: f.Index, Line: int(d.Line), IsOwn: true})
			}
		}
	}
	return layers
}

// withGroups puts the members of a named group of middleware in the place of its name.
func (r *routing) withGroups(layers []Layer) (all []Layer) {
	groups := r.globalLayersOf(r.family).groups
	for _, layer := range layers {
		if members := groups[layer.Name]; members != nil && layer.Role == Runs {
			all = append(all, members...)
		} else {
			all = append(all, layer)
		}
	}
	return all
}
