package link

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// holder is what routes are put in: the call that made a router, a closure, or else a function or a class.
type holder struct {
	origin resolve.Origin
	symbol Symbol
}

// router is what is known of a holder.
type router struct {
	// madeAt is the call or the closure that it is, if any.
	madeAt resolve.Origin
	// making is set while its receiver is traced, which may lead back to it: g = g.Group("/v1").
	making bool
	// maker is the framework whose Router row made it, or nil.
	maker     *framework.Framework
	prefixes  []string
	namespace string
	isRoot    bool
	// standsAlone marks a call that is itself a route or a mount, which a list may hold.
	standsAlone bool
	mounts      []mount
	// hasMountedIncludes is set on a file once the files that it includes have been placed.
	hasMountedIncludes bool
	// places is set once it is known, and placing while it is being worked out.
	places  []place
	placing bool
}

// routing matches the tables of one family.
type routing struct {
	*Graph
	family     *resolve.Family
	frameworks []*framework.Framework
	routers    map[holder]*router
	// mountedBlocks gives, for an anonymous function, the call that mounts it.
	mountedBlocks  map[resolve.Origin]resolve.Origin
	globalPrefixes map[*framework.Framework][]string
	// mounted gives the routers that each call mounts.
	mounted map[resolve.Origin][]*router
	// senders holds the test code that makes one of some calls.
	senders map[framework.Names]map[Symbol]bool
	// taken holds the calls that a row has claimed.
	taken map[takenCall]bool
	// mountFiles are the files that hold a mount.
	mountFiles []int32
	// requested is nil until the requests are first needed.
	requested []request
}

type takenCall struct {
	resolve.Origin
	owner Symbol
	line  int
}

func (c tableCall) key() takenCall { return takenCall{c.Origin, c.owner, c.line} }

func (r *routing) router(h holder) *router {
	if r.routers[h] == nil {
		r.routers[h] = &router{madeAt: h.origin}
	}
	return r.routers[h]
}

// madeBy returns the router that a call makes, or nil if no Router row selects it.
func (r *routing) madeBy(call resolve.Origin, depth int) *router {
	if known := r.routers[holder{origin: call}]; known != nil && (known.maker != nil || known.making) {
		return known
	}
	for _, fw := range r.frameworks {
		for _, row := range fw.Routers {
			if row.Form == framework.Mark || !r.selects(fw, row.Call, call) {
				continue
			}
			if row.Form == framework.Function && r.Results(call) != nil {
				continue // Our own NewRouter() is followed to what it returns.
			}
			made := r.router(holder{origin: call})
			if row.Form == framework.Method {
				made.making = true
				parents := r.routersAround(located(call), depth+1)
				made.making = false
				if isMade(parents) && !isMadeBy(fw, parents) {
					continue
				}
				made.mounts = append(made.mounts, mount{parents: parents, framework: fw})
			}
			r.describe(made, fw, row, tableCall{Origin: call})
			return made
		}
	}
	return nil
}

func (r *routing) describe(made *router, fw *framework.Framework, row framework.Router, c tableCall) {
	made.maker, made.isRoot = fw, row.Root
	made.prefixes, made.namespace = r.texts(c, row.Prefix), r.textOr(c, row.Namespace, "")
	if _, given := r.argument(c, row.Prefix); !given && row.Prefix != (framework.Arg{}) && r.mayHidePrefix(c.Origin) {
		made.prefixes = []string{resolve.Hole}
	}
}

// mayHidePrefix reports whether a call passes arguments that cannot be told apart: APIRouter(**options).
func (r *routing) mayHidePrefix(call resolve.Origin) bool {
	return slices.ContainsFunc(call.Operands(), func(arg facts.Operand) bool { return arg.Flags.Has(facts.Spread | facts.KeywordSpread) })
}

// classRouter returns the router that a mark makes of a class, which may inherit it. A class with none has no prefix.
func (r *routing) classRouter(fw *framework.Framework, class Symbol) *router {
	made := r.router(holder{symbol: class})
	if made.maker != nil || !r.Decl(class).Kind.IsType() {
		return made
	}
	for _, t := range r.Ancestry(r.TypeAt(class)) {
		for _, row := range fw.Routers {
			for _, mark := range marksOn(r.File(t.Symbol.File), t.Symbol.Decl) {
				if row.Form == framework.Mark && row.Names.Has(calledName(mark.Origin)) {
					earlier := made.prefixes
					r.describe(made, fw, row, mark)
					made.prefixes = append(earlier, made.prefixes...)
				}
			}
		}
		if made.maker != nil {
			break
		}
	}
	return made
}

// routersIn lists the routers that a value may be or hold.
func (r *routing) routersIn(value resolve.Origin, depth int) []*router {
	s := routerSearch{routing: r, seen: map[resolve.Origin]bool{}}
	s.value(value, depth)
	return s.found
}

type routerSearch struct {
	*routing
	seen  map[resolve.Origin]bool
	found []*router
}

func (s *routerSearch) add(found *router) { s.found = resolve.AppendNew(s.found, found) }

// isSpent ends the search from a value that is no router, which would follow its data through the whole program.
func (s *routerSearch) isSpent() bool {
	const maxOrigins = 500
	return len(s.seen) >= maxOrigins
}

func (s *routerSearch) value(value resolve.Origin, depth int) {
	for _, o := range s.Origins(value.File, value.Expr) {
		s.origin(o, depth)
	}
}

func (s *routerSearch) origin(o resolve.Origin, depth int) {
	if depth++; depth > maxChain || o.Expr == 0 || s.seen[o] || s.isSpent() {
		return
	}
	s.seen[o] = true
	switch o.Op() {
	case facts.OpCall:
		s.call(o, depth)
	case facts.OpItems, facts.OpTuple, facts.OpJoin:
		for _, item := range o.Operands() {
			s.value(resolve.Origin{File: o.File, Expr: item.Expr}, depth)
		}
	case facts.OpParameter:
		s.parameter(o, depth)
	case facts.OpFunc:
		s.add(s.router(holder{origin: o}))
	case facts.OpName, facts.OpMember, facts.OpDecl, facts.OpModule:
		s.named(o, depth)
	default:
	}
}

func (s *routerSearch) call(o resolve.Origin, depth int) {
	if made := s.madeBy(o, depth); made != nil {
		s.add(made)
		return
	}
	if known := s.routers[holder{origin: o}]; known != nil && known.standsAlone {
		s.add(known)
		return
	}
	results, atStart := s.Results(o), len(s.found)
	for _, result := range results {
		s.origin(result, depth)
	}
	// A router's own methods give it back, or its routes: app.use(log).get(...), router.routes().
	if receiver, ok := receiverOf(o); ok && results == nil {
		before := len(s.found)
		if s.value(receiver, depth); len(s.found) > before {
			return
		}
	}
	// A library's function may wrap one: i18n_patterns(path(...)). Where a router is itself a handler, so may ours: logged(mux).
	mayWrap := results == nil || s.family.ServeMember != "" && !isMade(s.found[atStart:])
	for _, arg := range o.Operands() {
		if mayWrap && o.File.Exprs[arg.Expr].Op != facts.OpFunc {
			s.value(resolve.Origin{File: o.File, Expr: arg.Expr}, depth)
		}
	}
}

// parameter follows a router into a function that is called with it, or that is itself mounted.
func (s *routerSearch) parameter(o resolve.Origin, depth int) {
	function, position, ok := o.Parameter()
	if !ok {
		return
	}
	before := len(s.found)
	for _, call := range s.callersOf(function) {
		if s.isSpent() {
			break
		}
		if arg, passed := s.Argument(call.Origin, function, position); passed {
			known := len(s.found)
			s.value(resolve.Origin{File: call.File, Expr: arg}, depth)
			// A closure's parameter has no origin: r.Route("/pots", func(r chi.Router) { potRoutes(r) }).
			if block := s.blockAround(call); block != nil && len(s.found) == known && !isMade(s.found) {
				s.add(block)
			}
		}
	}
	if len(s.found) == before {
		s.add(s.router(holder{symbol: function}))
	}
}

func (s *routerSearch) named(o resolve.Origin, depth int) {
	targets := s.Bind(o.File, o.Expr).Targets
	for _, target := range targets {
		if kind := s.Decl(target.Symbol).Kind; kind.IsFunction() || kind.IsType() {
			s.add(s.router(holder{symbol: target.Symbol}))
		} else if kind.HoldsValue() && o.Op() == facts.OpModule {
			s.value(s.ContentOf(target.Symbol), depth)
		}
	}
	// The routes of a library's router: router.urls.
	if e := &o.File.Exprs[o.Expr]; e.Op == facts.OpMember && len(targets) == 0 {
		s.value(resolve.Origin{File: o.File, Expr: e.X}, depth)
	}
}

// parentsOf returns the routers that a call adds to. It fails if they are another framework's.
func (r *routing) parentsOf(fw *framework.Framework, row framework.Call, c tableCall) (parents []*router, ok bool) {
	_, hasReceiver := receiverOf(c.Origin)
	if row.Form == framework.Function {
		return []*router{r.router(holder{origin: c.Origin})}, true
	}
	if row.Form == framework.Implicit {
		return r.implicitRouters(c, 0), true
	}
	if c.isMark && fw.MarksFunctions {
		return []*router{r.router(holder{symbol: c.owner})}, true
	}
	if row.Form == framework.Static {
		return r.scopeOf(c), true
	}
	if parents = r.routersAround(c, 0); isMade(parents) {
		return parents, isMadeBy(fw, parents)
	}
	if c.isMark && !hasReceiver {
		return []*router{r.classRouter(fw, r.Parent(c.owner))}, true
	}
	return parents, true
}

// routersAround returns a call's receiver if that is a router, and else the innermost mounted function around the call.
func (r *routing) routersAround(c tableCall, depth int) (routers []*router) {
	if receiver, ok := receiverOf(c.Origin); ok {
		if routers = r.routersIn(receiver, depth); routers == nil {
			routers = r.extendedRouters(c.owner, depth)
		}
	}
	if isMade(routers) {
		return routers
	}
	if block := r.blockAround(c); block != nil {
		return []*router{block}
	}
	return routers
}

// blockAround returns the innermost mounted closure around a call, or nil.
func (r *routing) blockAround(c tableCall) (found *router) {
	var innermost uint32
	for _, block := range c.File.Blocks {
		function := resolve.Origin{File: c.File, Expr: block.Func}
		mount, isMounted := r.mountedBlocks[function]
		if !isMounted || !block.Span.Holds(c.line) || block.Span.Line < innermost {
			continue
		}
		// The call that is given the block shares its first line, and so do those before it in its chain.
		if mount != c.Origin && !slices.Contains(chainOf(mount), c.Origin) {
			innermost, found = block.Span.Line, r.router(holder{origin: function})
		}
	}
	return found
}

func isMadeBy(fw *framework.Framework, routers []*router) bool {
	return slices.ContainsFunc(routers, func(known *router) bool { return known.maker == fw })
}

func isMade(routers []*router) bool {
	return slices.ContainsFunc(routers, func(known *router) bool { return known.maker != nil })
}
