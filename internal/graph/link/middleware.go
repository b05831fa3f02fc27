package link

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
)

// requestingThrough lists the test code whose requests pass through the router of router.use("/pots", middleware).
func (g *Graph) requestingThrough(middleware Symbol, c tableCall) (tests []Symbol) {
	routings := g.entryTable().routings
	r := routings[slices.IndexFunc(routings, func(r *routing) bool { return r.family == c.File.Family })]
	for _, holder := range r.routersAround(c, 0) {
		fw := holder.maker
		if fw == nil && holder.mounts != nil {
			fw = holder.mounts[0].framework
		}
		if fw == nil {
			continue // Many things that are no routers have a method called use.
		}
		if next := fw.Order.NextParameter; next > 0 && g.hasParameter(middleware, next+1) {
			continue // It runs only for errors: (err, req, res, next).
		}
		for _, outer := range holder.placed(fw) {
			for _, at := range outer.under(fw, r.pathsGiven(c), "") {
				tests = append(tests, g.requestingBelow(at, c.File.Index, at.isInner || fw.NeedsImport)...)
			}
		}
	}
	return tests
}

// pathsGiven returns the paths that a call starts with, or nil if it starts with something else.
func (r *routing) pathsGiven(c tableCall) []string {
	if paths := r.texts(c, framework.Arg{At: 1}); slices.ContainsFunc(paths, startsWithSlash) {
		return paths
	}
	return nil
}

func (g *Graph) requestingBelow(at place, file int32, needsImport bool) []Symbol {
	subtree := urlpath.Parse(at.prefix).Subtree()
	tests := g.requesting(func(url string) bool {
		address, ok := urlpath.ParseAddress(url)
		_, fits := subtree.Match(address, !at.rooted)
		return ok && fits
	})
	loadsRouter := func(test Symbol) bool { return g.loads(test.File, file) }
	if needsImport {
		return slices.DeleteFunc(tests, func(test Symbol) bool { return !loadsRouter(test) })
	}
	return preferring(tests, loadsRouter)
}

// markedHandlers lists the handlers that a mark stands on: one method, or all those of a class.
func (g *Graph) markedHandlers(mark tableCall) []Symbol {
	if !g.Decl(mark.owner).Kind.IsType() {
		return []Symbol{mark.owner}
	}
	return slices.DeleteFunc(g.methodsOf(g.TypeAt(mark.owner)), func(method Symbol) bool { return g.EntriesOf(method) == nil })
}
