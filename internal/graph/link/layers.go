package link

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/words"
)

// Layer is something that a request passes on its way to a handler: middleware, a decorator, a filter, a dependency.
type Layer struct {
	// Name is as it is written. Maker is the call that made it, if a variable holds it.
	Name, Maker string
	// Details are the strings and constants that it is given.
	Details      []string
	HasArguments bool
	// Code holds the functions and classes of ours that it is.
	Code []Symbol
	// File and Line are where it is put on the route.
	File int32
	Line int
	Role LayerRole
	// IsOwn marks one that stands on the handler itself.
	IsOwn bool
}

// LayerRole says how a layer is to be read.
type LayerRole uint8

const (
	// Runs is any layer.
	Runs LayerRole = iota
	// Decides is one that stands in a list of checks.
	Decides
	// Prepares is code that runs before the handler, and whose name says nothing.
	Prepares
	// Skips takes off the earlier layers of its name.
	Skips
)

type layerTable struct {
	attached map[attachedIn]*attachments
	globals  map[*resolve.Family]*globalLayers
	ofClass  map[*resolve.Type]*classLayers
	ofStop   map[*stop][]Layer
	byLine   map[*resolve.File][]*facts.Site
}

func (g *Graph) layerTable() *layerTable {
	if g.layers == nil {
		g.layers = &layerTable{
			attached: map[attachedIn]*attachments{}, globals: map[*resolve.Family]*globalLayers{},
			ofClass: map[*resolve.Type]*classLayers{}, ofStop: map[*stop][]Layer{}, byLine: map[*resolve.File][]*facts.Site{},
		}
	}
	return g.layers
}

// LayersOf lists the layers of a route, the outermost first.
func (g *Graph) LayersOf(route *Route) []Layer {
	home := route.DeclaredAt
	if route.Handlers != nil {
		home = route.Handlers[0]
	}
	if g.Summary(home.File) == nil {
		return nil
	}
	layers := g.globalLayersOf(g.FamilyOf[home.File]).on(route)
	var class *resolve.Type
	if reg := route.source.reg; reg != nil {
		layers = append(layers, route.source.layers(route)...)
		if class = reg.controller; class == nil {
			class = reg.class
		}
	}
	for _, handler := range route.Bodies() {
		layers = append(layers, g.layersAround(handler, class)...)
	}
	for i, layer := range layers {
		if meant := g.globalLayersOf(g.FamilyOf[home.File]).aliases[layer.Name]; len(meant) == 1 && layer.Code == nil {
			layers[i].Maker, layers[i].Code = meant[0].Name, meant[0].Code
		}
	}
	return layers
}

// LayersAround lists the layers that a function or a class has from its own marks and from its class, whatever route leads to it.
func (g *Graph) LayersAround(handler Symbol) []Layer { return g.layersAround(handler, nil) }

// SitesWithin lists the sites on some lines of a file, in line order.
func (g *Graph) SitesWithin(file int32, span facts.Span) []*facts.Site {
	f, t := g.File(file), g.layerTable()
	sites, known := t.byLine[f]
	if !known {
		for i := range f.Sites {
			sites = append(sites, &f.Sites[i])
		}
		slices.SortStableFunc(sites, func(a, b *facts.Site) int { return int(a.Line) - int(b.Line) })
		t.byLine[f] = sites
	}
	from := func(line uint32) int {
		at, _ := slices.BinarySearchFunc(sites, line, func(site *facts.Site, line uint32) int { return int(site.Line) - int(line) })
		return at
	}
	return sites[from(span.Line):max(from(span.Line), from(span.EndLine+1))]
}

// InjectedWithin lists the dependencies that some lines ask for: user = Depends(current_user).
func (g *Graph) InjectedWithin(file int32, span facts.Span) (layers []Layer) {
	f := g.File(file)
	for _, site := range g.SitesWithin(file, span) {
		if _, call := f.Mentioned(site); call != nil && framework.Injectors.Has(f.Name(site.Name)) {
			layers = append(layers, g.layersIn(resolve.Origin{File: f, Expr: site.Expr}, file, int(site.Line))...)
		}
	}
	return layers
}

// layerSearch reads the layers in a value.
type layerSearch struct {
	*Graph
	// like has the place and the role of each layer that is found.
	like  Layer
	found []Layer
}

// maxLayerDepth bounds the lists and the calls around a layer.
const maxLayerDepth = 6

func (g *Graph) layersIn(value resolve.Origin, file int32, line int) []Layer {
	s := layerSearch{Graph: g, like: Layer{File: file, Line: line}}
	s.value(value, 0)
	return s.found
}

func (s *layerSearch) add(name string, code []Symbol) *Layer {
	layer := s.like
	layer.Name, layer.Code = name, code
	s.found = append(s.found, layer)
	return &s.found[len(s.found)-1]
}

func (s *layerSearch) value(value resolve.Origin, depth int) {
	if value.Expr == 0 || depth > maxLayerDepth {
		return
	}
	origins, name := s.Origins(value.File, value.Expr), ""
	if op := value.Op(); op == facts.OpName || op == facts.OpMember {
		name = layerName(value)
		if code := s.codeNamed(value); code != nil || len(origins) == 0 {
			s.add(name, code)
			return
		}
	}
	for _, o := range origins {
		switch before := len(s.found); o.Op() {
		case facts.OpItems, facts.OpTuple, facts.OpJoin:
			s.operands(o, depth, func(resolve.Origin) bool { return true })
		case facts.OpText:
			s.text(o.File.Name(o.File.Exprs[o.Expr].Name))
		case facts.OpCall:
			if s.call(o, depth); name != "" && len(s.found) > before {
				s.found[before].Name, s.found[before].Maker = name, s.found[before].Name
			}
		case facts.OpName, facts.OpMember:
			s.add(layerName(o), s.codeNamed(o))
		case facts.OpDecl:
			s.add("", s.codeNamed(o))
		case facts.OpParameter:
			if s.arguments(o, depth); name != "" && len(s.found) == before {
				s.add(name, nil)
			}
		default:
			if name != "" {
				s.add(name, nil)
			}
		}
	}
}

// arguments reads what the callers of a function pass for a layer: func routes(r Router, auth Middleware).
func (s *layerSearch) arguments(parameter resolve.Origin, depth int) {
	function, position, ok := parameter.Parameter()
	if !ok {
		return
	}
	for _, call := range s.callersOf(function) {
		if arg, passed := s.Argument(call.Origin, function, position); passed && !s.Tree().Files[call.File.Index].Test {
			s.value(resolve.Origin{File: call.File, Expr: arg}, depth+1)
		}
	}
}

// operands reads the options of a call or a literal that hold layers, and those of its other operands that are wanted.
func (s *layerSearch) operands(o resolve.Origin, depth int, isWanted func(resolve.Origin) bool) {
	for _, operand := range o.Operands() {
		value, key, role := resolve.Origin{File: o.File, Expr: operand.Expr}, o.File.Name(operand.Name), s.like.Role
		if framework.PermissionLists.Has(key) {
			s.like.Role = Decides
		}
		if key == "" && isWanted(value) || key != "" && framework.LayerKeys.Has(key) {
			s.value(value, depth+1)
		}
		s.like.Role = role
	}
}

// text reads "can:edit,pot", and the last name of "shop.middleware.Locked".
func (s *layerSearch) text(text string) {
	name, given, hasDetails := strings.Cut(text, ":")
	if name == "" || strings.ContainsAny(name, "/ *") {
		return
	}
	var code []Symbol
	if at := strings.LastIndexByte(name, '.'); at >= 0 && strings.ToLower(name) != name {
		name = name[at+1:]
		code = slices.DeleteFunc(s.Named(name), func(named Symbol) bool { return !s.Decl(named).Kind.IsType() })
	}
	if layer := s.add(name, code); hasDetails {
		layer.Details, layer.HasArguments = strings.Split(given, ",")[:1], true
	}
}

func (s *layerSearch) call(o resolve.Origin, depth int) {
	callee := resolve.Origin{File: o.File, Expr: calleeOf(o)}
	switch name, role := calledName(o), s.like.Role; {
	case framework.LayerTakers.Has(name):
		if framework.PermissionLists.Has(name) {
			s.like.Role = Decides
		}
		s.operands(o, depth, func(resolve.Origin) bool { return true })
		s.like.Role = role
		return
	case callee.Op() == facts.OpCall:
		s.value(callee, depth+1) // permission_required("x")(view)
	default:
		layer := s.add(layerName(callee), s.codeNamed(callee))
		layer.Details, layer.HasArguments = s.DetailsOf(o), len(o.Operands()) > 0
	}
	s.operands(o, depth, func(arg resolve.Origin) bool { return arg.Op() == facts.OpCall })
}

// wrappers reads the calls around a handler or a router, and not the thing itself: login_required(view).
func (s *layerSearch) wrappers(value resolve.Origin, handlers []Symbol, depth int) {
	if value.Expr == 0 || depth > maxLayerDepth {
		return
	}
	for _, target := range s.Bind(value.File, value.Expr).Targets {
		if d := s.Decl(target.Symbol); d.Kind.IsFunction() || d.Kind.IsType() {
			return
		}
	}
	for _, o := range s.Origins(value.File, value.Expr) {
		if o.Op() != facts.OpCall && !isList(o) {
			continue
		}
		isHandler := func(code Symbol) bool { return slices.Contains(handlers, code) }
		switch callee := (resolve.Origin{File: o.File, Expr: calleeOf(o)}); {
		case isList(o) || framework.LayerTakers.Has(calledName(o)):
			s.value(o, depth)
			continue
		case callee.Op() == facts.OpCall:
			s.value(callee, depth+1)
		case len(o.Operands()) > 0 && !slices.ContainsFunc(s.codeNamed(callee), isHandler):
			layer := s.add(layerName(callee), s.codeNamed(callee))
			layer.Details, layer.HasArguments = s.DetailsOf(o), true
		}
		s.operands(o, depth, func(arg resolve.Origin) bool {
			s.wrappers(arg, handlers, depth+1)
			return false
		})
	}
}

// layerName is the last name of an expression, with the one before it where that says more.
func layerName(o resolve.Origin) string {
	name := calledName(o)
	if receiver, ok := receiverOf(o); ok && framework.VagueNames.Has(name) {
		for receiver.Op() == facts.OpLocal {
			receiver.Expr = o.File.Exprs[receiver.Expr].X
		}
		if qualifier := calledName(receiver); qualifier != "" {
			return qualifier + "." + name
		}
	}
	return strings.TrimSuffix(name, "Attribute")
}

// codeNamed lists the functions and classes of ours that a name means.
func (g *Graph) codeNamed(o resolve.Origin) (code []Symbol) {
	for _, target := range g.Bind(o.File, o.Expr).Targets {
		if kind := g.Decl(target.Symbol).Kind; (kind.IsFunction() || kind.IsType()) && !g.File(target.Symbol.File).IsPrelude() {
			code = resolve.AppendNew(code, target.Symbol)
		}
	}
	return code
}

// DetailsOf lists the strings that a call is given, and the names of the constants whose strings are not known.
func (g *Graph) DetailsOf(call resolve.Origin) (details []string) {
	if call.Op() != facts.OpCall {
		return nil
	}
	for _, operand := range call.Operands() {
		if hasKeyword(operand) && !framework.DetailKeys.Has(call.File.Name(operand.Name)) {
			continue
		}
		arg := resolve.Origin{File: call.File, Expr: operand.Expr}
		if op := arg.Op(); op == facts.OpCall || op == facts.OpLocal {
			continue
		}
		if texts := g.Texts(arg.File, arg.Expr); !slices.Contains(texts, resolve.Hole) {
			for _, text := range texts {
				details = append(details, unquoted.Replace(text))
			}
		} else if owner, ok := receiverOf(arg); ok && words.IsCapitalised(calledName(owner)) {
			details = append(details, calledName(arg))
		}
	}
	return slices.DeleteFunc(details, func(detail string) bool { return detail == "" })
}

var unquoted = strings.NewReplacer(`\`, "", `"`, "", "'", "")
