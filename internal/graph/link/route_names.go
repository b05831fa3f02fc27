package link

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// namedPaths returns the paths of the routes whose names make the start of a value: reverse("pots") + "?page=2".
func (r *routing) namedPaths(value resolve.Origin, frame *resolve.Frame, depth int) (paths []string) {
	for _, o := range r.Origins(value.File, value.Expr) {
		paths = append(paths, r.namedPathsAt(o, frame, depth)...)
	}
	return paths
}

func (r *routing) namedPathsAt(o resolve.Origin, frame *resolve.Frame, depth int) (paths []string) {
	if depth--; depth < 0 {
		return nil
	}
	if function, position, ok := o.Parameter(); ok && frame != nil && frame.Callee == function {
		arg, _ := r.Argument(frame.Call, function, position)
		return r.namedPaths(resolve.Origin{File: frame.Call.File, Expr: arg}, frame.Outer, depth+1)
	}
	switch o.Op() {
	case facts.OpJoin:
		for _, part := range o.Operands() {
			if texts := r.TextsIn(o.File, part.Expr, frame); len(texts) > 1 || texts[0] != "" {
				return r.namedPaths(resolve.Origin{File: o.File, Expr: part.Expr}, frame, depth)
			}
		}
	case facts.OpCall:
		for _, name := range r.reversedNames(o, frame) {
			for _, route := range r.RoutesNamed(name) {
				paths = resolve.AppendNew(paths, route.Pattern.Example())
			}
		}
		if paths != nil {
			return paths
		}
		for _, target := range r.Bind(o.File, calleeOf(o)).Targets {
			if r.Decl(target.Symbol).Kind.IsFunction() {
				inner := &resolve.Frame{Callee: target.Symbol, Call: o, Outer: frame}
				paths = append(paths, r.namedPaths(r.ContentOf(target.Symbol), inner, depth)...)
			}
		}
	default:
	}
	return paths
}

// reversedNames returns the names of routes that a call may make a path of.
func (r *routing) reversedNames(call resolve.Origin, frame *resolve.Frame) []string {
	for _, fw := range r.frameworks {
		for suffix := range fw.HelperSuffixes.All() {
			if name, ok := strings.CutSuffix(calledName(call), suffix); ok {
				return []string{name}
			}
		}
		for _, row := range fw.Reversers {
			if name, ok := r.argument(tableCall{Origin: call}, row.Name); ok && r.selects(fw, row.Call, call) {
				return r.TextsIn(name.File, name.Expr, frame)
			}
		}
	}
	return nil
}

// RoutesNamed lists the routes that have a name or, if none has, those that have its last part.
func (g *Graph) RoutesNamed(name string) []*Route {
	t := g.entryTable()
	if t.byLastName == nil {
		t.byLastName = map[string][]*Route{}
		for _, route := range t.routes {
			if route.Name != "" {
				t.byLastName[LastName(route.Name)] = append(t.byLastName[LastName(route.Name)], route)
			}
		}
	}
	return preferring(append([]*Route(nil), t.byLastName[LastName(name)]...), func(route *Route) bool { return route.Name == name })
}

// LastName leaves out the namespaces of a route's name.
func LastName(name string) string { return name[strings.LastIndexAny(name, ":.")+1:] }

// withoutFormat takes ".json" off a URL, unless a route spells it out.
func (r *routing) withoutFormat(url string) string {
	asked, _, _ := strings.Cut(url, "?")
	format := path.Ext(asked)
	if !slices.ContainsFunc(r.frameworks, func(fw *framework.Framework) bool { return fw.Formats.Has(format) }) {
		return url
	}
	address, _ := urlpath.ParseAddress(url)
	for _, route := range r.Routes() {
		if fit, fits := route.Pattern.Match(address, false); fits && fit.Whole() && strings.HasSuffix(route.Pattern.Text, format) {
			return url
		}
	}
	return strings.TrimSuffix(asked, format)
}
