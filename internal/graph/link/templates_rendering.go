package link

import (
	"cmp"
	"path"
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// addRenderingCode finds the code that names a template, and the code that a template is named after.
func (g *Graph) addRenderingCode() {
	var extensions []string
	for _, file := range g.templates.files {
		extensions = resolve.AppendNew(extensions, path.Ext(g.Tree().Files[file].Path))
	}
	for _, fam := range g.Families {
		var naming []int32
		for _, extension := range extensions {
			naming = append(naming, g.Mentioning(fam, fam.Intern(facts.ExtensionName(extension)))...)
		}
		slices.Sort(naming)
		for _, f := range g.LoadAll(slices.Compact(naming)) {
			g.addFileNames(f, extensions)
		}
		g.addRenderCalls(fam)
	}
	g.addReturnedViews()
	g.addActions()
}

// addFileNames takes any string that ends like a template's file for a use of it, so that a project's own helpers need no row.
func (g *Graph) addFileNames(f *resolve.File, extensions []string) {
	endsLikeTemplate := func(text string) bool { return slices.Contains(extensions, path.Ext(text)) }
	add := func(value facts.ExprID, from Symbol, line int, givenTo facts.NameID) {
		if spells(f, value, endsLikeTemplate, 0) {
			place := TemplateMention{From: from, Line: line, Naming: framework.NamingBy(f.Name(givenTo))}
			g.addNamed(resolve.Origin{File: f, Expr: value}, place, endsLikeTemplate)
		}
	}
	holders := map[facts.ExprID]facts.DeclID{}
	for i := 1; i < len(f.Decls); i++ {
		id, d := facts.DeclID(i), &f.Decls[i]
		holders[d.Value], holders[d.Given], holders[f.Exprs[d.Value].Given] = id, id, id
		for _, mark := range f.Operands(d.Marks) {
			holders[mark.Expr] = id
		}
		add(d.Value, f.Symbol(id), int(d.Line), d.Name)
		add(d.Given, f.Symbol(id), int(d.Line), d.Name)
	}
	for i := range f.Sites {
		site := &f.Sites[i]
		if _, call := f.Mentioned(site); call != nil {
			from := f.Visible(site.Owner)
			if holder := holders[site.Expr]; holder != 0 {
				from = f.Symbol(holder)
			}
			for _, arg := range f.Operands(call.List) {
				add(arg.Expr, from, int(site.Line), cmp.Or(arg.Name, site.Name))
			}
		}
	}
}

// spells reports whether a wanted text is written in an expression itself. It spares following every name in a file.
func spells(f *resolve.File, id facts.ExprID, wanted func(string) bool, depth int) bool {
	const maxDepth = 8
	e := &f.Exprs[id]
	within := func(inner facts.ExprID) bool {
		return inner != 0 && depth < maxDepth && spells(f, inner, wanted, depth+1)
	}
	switch {
	case e.Given != 0:
		return within(e.Given)
	case e.Op == facts.OpText:
		return wanted(f.Name(e.Name))
	case e.Op == facts.OpFormat || e.Op == facts.OpCall && f.Exprs[e.X].Op == facts.OpMember:
		return within(e.X)
	case e.Op == facts.OpMember:
		return depth > 0 && f.Exprs[f.Exprs[e.X].Given].Op == facts.OpText && within(e.X) // "{}.html".format(name)
	case e.Op == facts.OpJoin || e.Op == facts.OpUnion || e.Op == facts.OpItems || e.Op == facts.OpTuple:
		return depth < maxDepth/2 && slices.ContainsFunc(f.Operands(e.List), func(part facts.Operand) bool { return within(part.Expr) })
	}
	return false
}

func (g *Graph) addRenderCalls(fam *resolve.Family) {
	for _, row := range framework.Renders {
		isIn := func(file int32) bool { return row.In == "" || row.In.Has(path.Ext(g.Tree().Files[file].Path)) }
		if !slices.ContainsFunc(fam.Files, isIn) {
			continue
		}
		for _, c := range g.callsByName(fam, row.Names) {
			_, hasReceiver := receiverOf(c.Origin)
			name, isGiven := g.argument(c, row.Template)
			if !isGiven || !isIn(c.File.Index) || row.Bare && hasReceiver || g.IsRenderable(c.File.Index) {
				continue
			}
			place := TemplateMention{From: c.owner, Line: c.line, Naming: row.Naming}
			if row.Naming == framework.Required {
				place.Through = g.ownCallee(c.Origin)
			}
			g.addNamed(name, place, func(string) bool { return true })
		}
	}
}

// ownCallee returns the function of the repository that a call is sure to run, if there is one.
func (g *Graph) ownCallee(call resolve.Origin) Symbol {
	for _, target := range g.Bind(call.File, calleeOf(call)).Targets {
		if !target.Weak && g.Decl(target.Symbol).Kind.IsFunction() && !g.File(target.Symbol.File).IsPrelude() {
			return target.Symbol
		}
	}
	return Symbol{}
}

// callsByName lists a family's calls of some names, whatever they are bound to.
func (g *Graph) callsByName(fam *resolve.Family, names framework.Names) (calls []tableCall) {
	for name := range names.All() {
		for _, f := range g.LoadAll(g.Mentioning(fam, fam.Intern(name))) {
			calls = append(calls, callsNamed(f, fam.Intern(name))...)
		}
	}
	return calls
}

// addNamed adds the renderers of the templates that a value names. If a function's arguments complete the name, its callers render.
func (g *Graph) addNamed(value resolve.Origin, place TemplateMention, wanted func(string) bool) {
	add := func(texts []string, m TemplateMention) {
		holder := m.From
		m.From = g.File(holder.File).Visible(holder.Decl)
		for _, m.Name = range texts {
			if !wanted(m.Name) {
				continue
			}
			if found := g.addMention(m); found.Meant != nil {
				for _, use := range g.readersOf(holder, m.Line) {
					g.addRenderer(found, use.From, use.Line)
				}
			}
		}
	}
	texts := g.Texts(value.File, value.Expr)
	if slices.ContainsFunc(texts, isKnown) && slices.ContainsFunc(g.Origins(value.File, value.Expr), isList) {
		place.Naming = min(place.Naming, framework.Optional) // The first that exists is taken.
	}
	isOpen := slices.ContainsFunc(texts, func(text string) bool { return !isKnown(text) })
	completed := false
	if isOpen && g.Decl(place.From).Kind.IsFunction() {
		for _, c := range g.callersOf(place.From) {
			given := g.TextsIn(value.File, value.Expr, &resolve.Frame{Callee: place.From, Call: c.Origin})
			if !slices.Equal(given, texts) {
				completed = true
				add(given, TemplateMention{From: c.owner, Line: c.line, Naming: min(place.Naming, framework.Probable), Through: place.From})
			}
		}
	}
	if !completed {
		add(texts, place)
	}
}

// readersOf returns the code that runs with a name: for a variable whatever reads it, and for a field its class too.
func (g *Graph) readersOf(holder Symbol, line int) (readers []Use) {
	f, d := g.File(holder.File), g.Decl(holder)
	if d.Kind.HoldsValue() {
		readers = slices.DeleteFunc(g.Uses(holder), func(use Use) bool { return use.Use == facts.UseImport || use.Use == facts.UseWrite })
	}
	if d.Kind == facts.KindField {
		return append(readers, Use{From: g.Parent(holder), Line: line})
	}
	if len(readers) == 0 {
		return []Use{{From: f.Visible(holder.Decl), Line: line}}
	}
	return readers
}
