package guard

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/words"
)

type bodyKey struct {
	link.Symbol
	depth int
}

// maxCallees is the number of functions that a call may run, past which it is not followed.
const maxCallees = 2

// checksIn lists the checks in the code of a function, or in the value of a variable.
func (g *Graph) checksIn(s link.Symbol, depth int) []*Check {
	d, key := g.Decl(s), bodyKey{s, depth}
	checks, known := g.bodies[key]
	if !known && (d.Kind.IsFunction() || d.Kind.HoldsValue()) && !g.File(s.File).IsPrelude() {
		span := d.Span
		if d.Marks.Len > 0 {
			span.Line = d.Line
		}
		checks = g.checksWithin(s, span, depth)
		g.bodies[key] = checks
	}
	return checks
}

// checksWithin reads some lines of a symbol.
func (g *Graph) checksWithin(s link.Symbol, span facts.Span, depth int) []*Check {
	file, f := s.File, g.File(s.File)
	// A function that is written in place shares its first line with the code around it, whose declaration comes first.
	sites := slices.DeleteFunc(slices.Clone(g.SitesWithin(file, span)), func(site *facts.Site) bool {
		return site.Owner < s.Decl && g.Decl(s).Kind.IsFunction()
	})
	injected := g.InjectedWithin(file, span)
	checks := g.checksOfDependencies(injected, depth)
	var text source
	if depth == maxDepth || slices.ContainsFunc(sites, func(site *facts.Site) bool { return g.mayRefuse(f, site) }) {
		text = g.source(file)
	}
	refusals := text.refusalsWithin(span)
	for _, site := range sites {
		name := f.Name(site.Name)
		isInjected := slices.ContainsFunc(injected, func(layer link.Layer) bool { return layer.Line == int(site.Line) })
		if name == "" || isInjected {
			continue
		}
		switch {
		case site.Use == facts.UseType:
			checks = append(checks, g.checksOfAlias(f, site, depth)...)
		case site.Use == facts.UseUnclaimed && framework.ClosureMarks.Has(name):
			mark := link.Layer{Name: name, HasArguments: strings.Contains(text.code(int(site.Line)), name+"("), File: file, Line: int(site.Line)}
			checks = append(checks, g.checksOfLayers([]link.Layer{mark}, depth)...)
		default:
			if c := g.checkAt(f, site, depth); c != nil && text.weigh(c, refusals) {
				checks = append(checks, c)
			}
		}
	}
	for _, r := range refusals {
		isNamed := func(c *Check) bool { return c.Kind != framework.NoGuard && c.IsSure && text.feeds(c.Line, r) }
		if !slices.ContainsFunc(checks, isNamed) {
			checks = append(checks, r.check(file))
		}
	}
	for _, c := range checks {
		if c.IsSure && !c.IsLayer {
			if branch := text.branchAround(c.Line, int(span.Line)); branch != "" {
				c.Subject, c.IsConditional = branch, true
			}
		}
	}
	if depth == maxDepth {
		checks = append(checks, text.optionsWithin(file, span)...)
	}
	return checks
}

// checksOfDependencies takes one whose code is not found for a possible check, and one that only answers a question for no sure one.
func (g *Graph) checksOfDependencies(layers []link.Layer, depth int) (checks []*Check) {
	for _, layer := range layers {
		switch c := g.checkOfLayer(layer, depth); {
		case c != nil:
			c.IsSure = c.IsSure && (!c.says.Asks || layer.Code == nil || strongest(c.Inner, true) != framework.NoGuard)
			checks = append(checks, c)
		case layer.Code == nil && !g.read(layer.Name).IsOptional && !g.read(layer.Name).Loads:
			checks = append(checks, &Check{Name: layer.Name, Kind: framework.Login, IsLayer: true, File: layer.File, Line: layer.Line})
		}
	}
	return checks
}

// mayRefuse spares reading the text of a function that neither asks about a user nor can send a refusal.
func (g *Graph) mayRefuse(f *resolve.File, site *facts.Site) bool {
	name := f.Name(site.Name)
	may, known := g.siteNames[name]
	if !known {
		may = holdsAny(name, framework.RefusalCarriers...) || g.read(name).Asks
		g.siteNames[name] = may
	}
	return may
}

// checksOfAlias reads the type of a parameter: CurrentUser = Annotated[User, Depends(current_user)].
func (g *Graph) checksOfAlias(f *resolve.File, site *facts.Site, depth int) (checks []*Check) {
	for _, target := range g.Bind(f, site.Expr).Targets {
		if d := g.Decl(target.Symbol); d.Kind.HoldsValue() || d.Kind == facts.KindType {
			layers := g.InjectedWithin(target.Symbol.File, d.Span)
			for i := range layers {
				layers[i].File, layers[i].Line = f.Index, int(site.Line)
			}
			checks = append(checks, g.checksOfLayers(layers, depth)...)
		}
	}
	return checks
}

// checkAt returns nil for a site that is no check and leads to none.
func (g *Graph) checkAt(f *resolve.File, site *facts.Site, depth int) *Check {
	name := f.Name(site.Name)
	says, isCall := g.read(name), site.Use == facts.UseCall
	// A property may ask a question too: user.is_staff.
	isReadQuestion := site.Use == facts.UseValue && says.Asks && (len(words.Of(name)) > 1 || name == "admin")
	if says.IsOptional || !isCall && !isReadQuestion {
		return nil
	}
	c := &Check{Name: name, says: says, File: f.Index, Line: int(site.Line), IsConditional: site.Guard.Branches() > 0}
	if isCall && depth > 0 {
		var r link.Resolved
		g.ResolveSite(&r, f, site)
		if callees := g.CalleesAt(&r, f, site); len(callees) <= maxCallees {
			for _, callee := range callees {
				c.Inner = append(c.Inner, g.checksOfCode(callee.To, depth-1)...)
			}
		}
	}
	if says.Refuses || says.Asks {
		c.Kind, c.IsSure = says.Kind, says.Refuses
		c.Details = g.DetailsOf(resolve.Origin{File: f, Expr: site.Expr})
	} else if c.Inner == nil {
		return nil
	}
	return c
}

func (g *Graph) source(file int32) source {
	text, known := g.texts[file]
	if !known {
		text = newSource(g.ReadText(file))
		g.texts[file] = text
	}
	return text
}
