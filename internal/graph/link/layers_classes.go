package link

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// classLayers is what a class, with its bases, puts on its handlers.
type classLayers struct {
	declared, injected []Layer
	filters            []filterCall
	// permissions is its nearest list of checks, if hasPermissions.
	permissions    []Layer
	hasPermissions bool
	// takesDefault says that the default permissions stand in for a list that it lacks.
	takesDefault bool
}

type filterCall struct {
	tableCall
	row    *framework.Filter
	layers []Layer
}

func (g *Graph) layersAround(handler Symbol, class *resolve.Type) (layers []Layer) {
	if g.Decl(handler).Kind.IsType() {
		class = g.TypeAt(handler)
	} else if class == nil {
		class = g.OwnerType(handler)
	}
	var own []Layer
	if !g.Decl(handler).Kind.IsType() {
		own = slices.Concat(g.MarkLayers(handler), g.requestLayers(handler))
	}
	for i := range own {
		own[i].IsOwn = true
	}
	of := &classLayers{takesDefault: g.hasMark(handler, framework.RESTViews)}
	if class != nil {
		of = g.classLayersOf(class)
	}
	switch {
	case g.hasMark(handler, framework.PermissionLists) || g.hasMarkOption(handler, framework.PermissionLists):
	case of.hasPermissions:
		layers = slices.Clone(of.permissions)
	case of.takesDefault:
		layers = slices.Clone(g.globalLayersOf(g.FamilyOf[handler.File]).defaults)
	}
	for _, layer := range slices.Concat(of.declared, of.injected) {
		if !framework.OverridingMarks.Has(layer.Name) || !slices.ContainsFunc(own, layer.isNamedLike) {
			layers = append(layers, layer)
		}
	}
	return slices.Concat(layers, g.filtersOn(of, g.Name(handler)), own)
}

func (l Layer) isNamedLike(other Layer) bool { return l.Name == other.Name }

func (g *Graph) hasMarkOption(s Symbol, keys framework.Names) bool {
	return slices.ContainsFunc(marksOn(g.File(s.File), s.Decl), func(mark tableCall) bool {
		_, given := g.argument(mark, framework.Arg{Keys: keys})
		return given
	})
}

func (g *Graph) filtersOn(of *classLayers, action string) (layers []Layer) {
	for _, c := range of.filters {
		if c.row.NamesMethods {
			// A filter that is named again keeps only its later list of actions.
			layers = slices.DeleteFunc(layers, func(earlier Layer) bool {
				return earlier.Code != nil && slices.ContainsFunc(c.layers, earlier.isNamedLike) && earlier.Details == nil
			})
		}
		if g.applies(c.tableCall, c.row.Only, c.row.Except, action) {
			layers = append(layers, c.layers...)
		}
	}
	return layers
}

// MarkLayers lists the decorators, annotations and attributes of a declaration.
func (g *Graph) MarkLayers(s Symbol) (layers []Layer) {
	f, d := g.File(s.File), g.Decl(s)
	for _, mark := range marksOn(f, s.Decl) {
		for _, site := range g.SitesWithin(s.File, facts.Span{Line: d.Span.Line, EndLine: d.Line}) {
			if f.Name(site.Name) == calledName(mark.Origin) {
				mark.line = int(site.Line)
			}
		}
		layers = append(layers, g.layersIn(mark.Origin, s.File, mark.line)...)
	}
	return layers
}

// requestLayers lists the classes of a handler's parameters that give a verdict on the request, as Laravel's form requests do.
func (g *Graph) requestLayers(handler Symbol) (layers []Layer) {
	f, d := g.File(handler.File), g.Decl(handler)
	for _, param := range f.Operands(d.Params) {
		if e := f.Exprs[param.Expr]; e.Op == facts.OpInstance && strings.HasSuffix(f.Name(f.Exprs[e.X].Name), "Request") {
			layers = append(layers, g.layersIn(resolve.Origin{File: f, Expr: e.X}, f.Index, int(d.Line))...)
		}
	}
	return slices.DeleteFunc(layers, func(layer Layer) bool {
		return !slices.ContainsFunc(layer.Code, func(class Symbol) bool { return g.MembersNamed(class, framework.Verdicts) != nil })
	})
}

// MembersNamed lists the methods of some names that a class has or inherits from our code.
func (g *Graph) MembersNamed(class Symbol, names framework.Names) (methods []Symbol) {
	if !g.Decl(class).Kind.IsType() {
		return nil
	}
	for _, t := range g.Ancestry(g.TypeAt(class)) {
		for _, member := range g.Members(t.Symbol) {
			if g.Decl(member).Kind.IsFunction() && names.Has(g.Name(member)) {
				methods = append(methods, member)
			}
		}
	}
	return methods
}

func (g *Graph) classLayersOf(class *resolve.Type) *classLayers {
	t := g.layerTable()
	if t.ofClass[class] != nil {
		return t.ofClass[class]
	}
	of := &classLayers{takesDefault: g.inheritsFrom(class.Symbol, framework.RESTViews)}
	t.ofClass[class] = of
	for _, above := range slices.Backward(g.Ancestry(class)) {
		for _, part := range above.Parts {
			if g.File(part.File).IsPrelude() {
				continue
			}
			of.declared = slices.Concat(of.declared, g.MarkLayers(part), g.mixinLayers(part))
			g.addFilters(of, class, part, g.SitesIn(part))
		}
		for _, member := range g.Members(above.Symbol) {
			g.addMember(of, class, member)
		}
	}
	return of
}

// mixinLayers lists the bases of a class that are named as mixins are.
func (g *Graph) mixinLayers(class Symbol) (layers []Layer) {
	f, d := g.File(class.File), g.Decl(class)
	for _, base := range f.Operands(d.Bases) {
		if name := calledName(resolve.Origin{File: f, Expr: base.Expr}); strings.HasSuffix(name, "Mixin") || strings.HasSuffix(name, "Required") {
			layers = append(layers, Layer{Name: name, File: f.Index, Line: int(d.Line)})
		}
	}
	return layers
}

func (g *Graph) addMember(of *classLayers, class *resolve.Type, member Symbol) {
	d, name := g.Decl(member), g.Name(member)
	switch {
	case g.File(member.File).IsPrelude():
	case framework.PermissionLists.Has(name):
		of.permissions, of.hasPermissions = g.listedLayers(member), true
		for i := range of.permissions {
			of.permissions[i].Role = Decides
		}
	case framework.LayerFields.Has(name):
		before := len(of.filters)
		g.addFilters(of, class, member, g.SitesIn(member))
		of.declared = append(of.declared, slices.DeleteFunc(g.listedLayers(member), func(listed Layer) bool {
			return slices.ContainsFunc(of.filters[before:], func(c filterCall) bool { return slices.ContainsFunc(c.layers, listed.isNamedLike) })
		})...)
	case d.Kind.HoldsValue() || d.Kind == facts.KindConstructor:
		of.injected = append(of.injected, g.InjectedWithin(member.File, d.Span)...)
	}
	if d.Kind.IsFunction() && framework.Preludes.Has(name) {
		g.addFilters(of, class, member, g.SitesIn(member))
		of.declared = append(of.declared, Layer{Name: name, Code: []Symbol{member}, File: member.File, Line: int(d.Line), Role: Prepares})
	}
}

// listedLayers reads a field that lists layers. Where they are joined by an operator, its mentions stand for them: [A & B].
func (g *Graph) listedLayers(field Symbol) []Layer {
	f, d, content := g.File(field.File), g.Decl(field), g.ContentOf(field)
	layers := g.layersIn(content, field.File, int(d.Line))
	if !d.Kind.HoldsValue() || !slices.ContainsFunc(content.Operands(), func(item facts.Operand) bool { return item.Expr == 0 }) {
		return layers
	}
	for _, site := range g.SitesWithin(field.File, d.Span) {
		if site.Use == facts.UseValue {
			layers = append(layers, g.layersIn(resolve.Origin{File: f, Expr: site.Expr}, field.File, int(d.Line))...)
		}
	}
	return layers
}

func (g *Graph) addFilters(of *classLayers, class *resolve.Type, owner Symbol, sites []*facts.Site) {
	f := g.File(owner.File)
	for _, site := range sites {
		at := slices.IndexFunc(framework.Filters, func(row framework.Filter) bool { return row.Names.Has(f.Name(site.Name)) })
		if _, call := f.Mentioned(site); at < 0 || call == nil {
			continue
		}
		c := filterCall{row: &framework.Filters[at]}
		c.tableCall = tableCall{Origin: resolve.Origin{File: f, Expr: site.Expr}, owner: owner, line: int(site.Line)}
		c.layers = g.layersOfFilter(c, class)
		of.filters = append(of.filters, c)
	}
}

func (g *Graph) layersOfFilter(c filterCall, class *resolve.Type) []Layer {
	s := layerSearch{Graph: g, like: Layer{File: c.File.Index, Line: c.line}}
	if c.row.Skips {
		s.like.Role = Skips
	}
	if c.row.IsLayer {
		s.add(calledName(c.Origin), nil)
	} else {
		s.operands(c.Origin, 0, func(resolve.Origin) bool { return true })
	}
	if !c.row.NamesMethods {
		return s.found
	}
	if s.found == nil { // before_action { require_role :editor }
		for _, site := range g.SitesWithin(c.File.Index, facts.SpanOf(c.line, c.line)) {
			if site.Use == facts.UseCall && site.Expr != c.Expr {
				s.value(resolve.Origin{File: c.File, Expr: site.Expr}, 0)
			}
		}
	}
	for i, layer := range s.found {
		s.found[i].Code = g.methodsOfName(class, layer.Name)
	}
	return s.found
}
