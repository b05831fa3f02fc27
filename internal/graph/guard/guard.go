// Package guard is a room of the graph. It says which checks of a login, a permission or a CSRF token a request passes
// on its way through a route. It goes by names and by the shape of code, so what it says is evidence and never a proof.
package guard

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/link"
)

// Check is one check, or a helper that leads to some.
type Check struct {
	// Name is that of a layer or a function or, if IsCondition, the condition under which the code refuses a request.
	Name        string
	IsCondition bool
	Details     []string
	// Kind is NoGuard for a helper.
	Kind framework.GuardKind
	// IsSure says that it refuses requests. One that is not may take the place of another, and is never missed itself.
	IsSure bool
	// IsExemption marks what lifts the checks of its kind.
	IsExemption bool
	// IsLayer marks what is declared around a handler, and not called in it.
	IsLayer bool
	// IsConditional marks a call that only some requests reach.
	IsConditional bool
	// Subject is the code without which the check is not made: team in `team && !canView(team)`, or the branch around it.
	Subject string
	says    framework.GuardName
	File    int32
	Line    int
	// Inner holds the checks in its own code.
	Inner []*Check
}

// Label names a check for the reader: can(edit).
func (c *Check) Label() string {
	if len(c.Details) == 0 {
		return c.Name
	}
	return c.Name + "(" + strings.Join(c.Details, ", ") + ")"
}

func (c *Check) isSureCondition() bool { return c.IsCondition && c.IsSure }

// Protection is all that stands between a request and the work of its handler.
type Protection struct {
	Checks []*Check
	// Exemptions are those in force, and Skipped the places where a layer is taken off by its name.
	Exemptions, Skipped []*Check
}

// Graph adds the checks of each route to a linked graph.
type Graph struct {
	*link.Graph
	names  map[string]framework.GuardName
	bodies map[bodyKey][]*Check
	texts  map[int32]source
	routes map[*link.Route]*Protection
	// siteNames says whether a name may be part of a refusal.
	siteNames map[string]bool
}

// New does no work yet.
func New(linked *link.Graph) *Graph {
	return &Graph{
		Graph: linked, names: map[string]framework.GuardName{}, bodies: map[bodyKey][]*Check{}, texts: map[int32]source{},
		routes: map[*link.Route]*Protection{}, siteNames: map[string]bool{},
	}
}

// maxDepth bounds the helpers between a handler and a check.
const maxDepth = 3

// ProtectionOf works out the checks of a route.
func (g *Graph) ProtectionOf(route *link.Route) *Protection {
	if g.routes[route] == nil {
		var called []*Check
		for _, handler := range route.Bodies() {
			called = append(called, g.checksIn(handler, maxDepth)...)
		}
		if file := route.DeclaredAt.File; route.Handlers != nil && route.Bodies() == nil {
			called = g.checksWithin(route.DeclaredAt, g.source(file).blockAt(route.Line), maxDepth)
		}
		g.routes[route] = g.protection(g.layersOf(route), called)
	}
	return g.routes[route]
}

// ProtectionAround works out the checks of a function or a class, leaving out what any route to it adds.
func (g *Graph) ProtectionAround(s link.Symbol) *Protection {
	return g.protection(g.LayersAround(s), g.checksIn(s, maxDepth))
}

// HasOwnLayers reports whether ProtectionAround may find a layer on a symbol itself. It reads no helper.
func (g *Graph) HasOwnLayers(s link.Symbol) bool {
	f, span := g.File(s.File), g.Decl(s).Span
	declaresLayer := func(site *facts.Site) bool {
		return framework.ClosureMarks.Has(f.Name(site.Name)) || site.Use == facts.UseType && g.checksOfAlias(f, site, 0) != nil
	}
	return g.LayersAround(s) != nil || g.InjectedWithin(s.File, span) != nil || slices.ContainsFunc(g.SitesWithin(s.File, span), declaresLayer)
}

// Outline is a text that differs between two routes if their layers or handlers do. It reads no handler.
func (g *Graph) Outline(route *link.Route) string {
	var parts []string
	for _, layer := range g.layersOf(route) {
		parts = append(append(parts, layer.Name, layer.Maker, strconv.Itoa(int(layer.Role))), layer.Details...)
		for _, code := range layer.Code {
			parts = append(parts, g.QualifiedName(code))
		}
	}
	for _, handler := range route.Bodies() {
		parts = append(parts, g.QualifiedName(handler))
	}
	return strings.Join(parts, " ")
}

// layersOf adds the blocks around a registration that guard it, which only its file's layout shows.
func (g *Graph) layersOf(route *link.Route) []link.Layer {
	layers, file := g.LayersOf(route), route.DeclaredAt.File
	if g.Summary(file) == nil {
		return layers
	}
	f := g.File(file)
	for name := range framework.GuardBlocks.All() {
		for _, site := range f.SitesOf(f.Family.Intern(name)) {
			isBefore := site.Use == facts.UseCall && int(site.Line) < route.Line && f.Visible(site.Owner) == route.DeclaredAt
			if isBefore && g.source(file).opensBlockAround(int(site.Line), name, route.Line) {
				layers = slices.Insert(layers, 0, link.Layer{Name: name, File: file, Line: int(site.Line)})
			}
		}
	}
	return layers
}

func (g *Graph) protection(layers []link.Layer, called []*Check) *Protection {
	p, own := &Protection{}, map[*Check]bool{}
	for _, layer := range layers {
		c := g.checkOfLayer(layer, maxDepth)
		switch {
		case layer.Role == link.Skips:
			p.skip(layer, g.read(layer.Name).Kind)
		case c == nil:
		case c.IsExemption:
			p.Exemptions = append(p.Exemptions, c)
		default:
			p.Checks, own[c] = append(p.Checks, c), layer.IsOwn
		}
	}
	for _, c := range called {
		if c.IsExemption {
			p.Exemptions = append(p.Exemptions, c)
		} else {
			p.Checks, own[c] = append(p.Checks, c), true
		}
	}
	p.Checks = slices.DeleteFunc(p.Checks, func(c *Check) bool {
		return !own[c] && slices.ContainsFunc(p.Exemptions, func(e *Check) bool { return e.IsLayer && e.Kind.Covers(c.Kind) })
	})
	return p
}

// skip takes a layer off. One that the framework itself put on is not listed, so skipping it is an exemption.
func (p *Protection) skip(layer link.Layer, kind framework.GuardKind) {
	before := len(p.Checks)
	p.Checks = slices.DeleteFunc(p.Checks, func(c *Check) bool { return c.Name == layer.Name })
	skipped := &Check{Name: layer.Name, Kind: kind, File: layer.File, Line: layer.Line, IsLayer: kind == framework.CSRF}
	if p.Skipped = append(p.Skipped, skipped); len(p.Checks) == before && kind != framework.NoGuard {
		p.Exemptions = append(p.Exemptions, skipped)
	}
}

func (g *Graph) read(name string) framework.GuardName {
	says, known := g.names[name]
	if !known {
		says = framework.ReadGuardName(name)
		g.names[name] = says
	}
	return says
}

// checkOfLayer returns nil for a layer that has nothing to do with checks.
func (g *Graph) checkOfLayer(layer link.Layer, depth int) *Check {
	c := &Check{Name: layer.Name, Details: layer.Details, IsLayer: true, File: layer.File, Line: layer.Line}
	if layer.Role != link.Prepares {
		if c.says = g.read(layer.Name); layer.Maker != "" && (c.says.Kind == framework.NoGuard || g.read(layer.Maker).IsExemption) {
			c.says = g.read(layer.Maker)
		}
	}
	isOpenedByDetail := len(layer.Details) == 1 && g.read(layer.Details[0]).IsExemption && c.says.Kind != framework.NoGuard
	if c.says.IsExemption || isOpenedByDetail {
		c.Kind, c.IsExemption = max(c.says.Kind, framework.Permission), true
		return c
	}
	if g.read(layer.Name).IsOptional {
		return nil
	}
	givesVerdict := false
	for _, code := range layer.Code {
		c.Inner = append(c.Inner, g.checksOfCode(code, depth-1)...)
		givesVerdict = givesVerdict || g.MembersNamed(code, framework.Verdicts) != nil
	}
	refused := strongest(c.Inner, !givesVerdict)
	switch c.Kind, c.IsSure = c.says.Kind, !c.says.Loads || refused != framework.NoGuard; {
	case c.Kind != framework.NoGuard:
		c.Kind = framework.KindWithDetails(c.Name, c.Kind, c.Details, layer.HasArguments)
	case layer.Role == link.Decides:
		c.Kind = framework.Permission
	case layer.Role == link.Prepares:
		c.Name = ""
	case c.Name != "" && (givesVerdict || slices.ContainsFunc(c.Inner, (*Check).isSureCondition)):
		c.Kind = refused
	}
	if c.Kind == framework.NoGuard && c.Inner == nil {
		return nil
	}
	return c
}

// checksOfCode lists the checks of a function with its marks, or of the methods that run when a class is a layer.
func (g *Graph) checksOfCode(code link.Symbol, depth int) (checks []*Check) {
	if depth < 0 {
		return nil
	}
	checks = g.checksOfLayers(g.MarkLayers(code), depth)
	for _, method := range g.MembersNamed(code, framework.LayerMembers) {
		checks = append(checks, g.checksIn(method, depth)...)
	}
	return slices.DeleteFunc(append(checks, g.checksIn(code, depth)...), func(c *Check) bool { return c.IsExemption })
}

func (g *Graph) checksOfLayers(layers []link.Layer, depth int) (checks []*Check) {
	for _, layer := range layers {
		if c := g.checkOfLayer(layer, depth); c != nil {
			checks = append(checks, c)
		}
	}
	return checks
}

// strongest returns the greatest kind among some checks and those in their helpers.
func strongest(checks []*Check, onlySure bool) (kind framework.GuardKind) {
	for _, c := range checks {
		own := c.Kind
		if own == framework.NoGuard {
			own = strongest(c.Inner, onlySure)
		} else if onlySure && !c.IsSure {
			continue
		}
		if kind == framework.NoGuard || own == framework.Permission {
			kind = own
		}
	}
	return kind
}
