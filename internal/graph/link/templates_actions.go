package link

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// addReturnedViews links the handlers that return the name of a view.
func (g *Graph) addReturnedViews() {
	for _, fam := range g.Families {
		if !g.FamilyImports(fam, framework.ReturnsViews) {
			continue
		}
		for _, route := range g.Routes() {
			for _, handler := range route.Handlers {
				if g.FamilyOf[handler.File] == fam && !g.returnsBody(handler) {
					g.addViewsOf(handler)
				}
			}
		}
	}
}

func (g *Graph) returnsBody(handler Symbol) bool {
	f := g.File(handler.File)
	marks := append(marksOn(f, handler.Decl), marksOn(f, g.Decl(handler).Parent)...)
	return slices.ContainsFunc(marks, func(mark tableCall) bool { return framework.BodyMarks.Has(calledName(mark.Origin)) })
}

func (g *Graph) addViewsOf(handler Symbol) {
	content := g.ContentOf(handler)
	for _, text := range g.Texts(content.File, content.Expr) {
		name, _, _ := strings.Cut(text, "::") // A fragment may follow.
		if name = strings.TrimSpace(name); name == resolve.Hole || strings.Contains(name, ":") {
			continue // It is not known, or is a redirect.
		}
		for _, line := range g.linesGiving(handler, text) {
			m := g.addMention(TemplateMention{From: handler, Line: line, Name: name, Naming: framework.Required})
			g.addRenderer(m, handler, int(g.Decl(handler).Line))
		}
	}
}

// linesGiving finds where a function returns a string, or a constant that holds it. Failing that it gives the function's own line.
func (g *Graph) linesGiving(function Symbol, text string) (found []int) {
	f, d, t := g.File(function.File), g.Decl(function), g.templates
	spellings := []string{`"` + text + `"`}
	for i := range f.Sites {
		if site := &f.Sites[i]; site.Owner == function.Decl && site.Use == facts.UseValue && slices.Equal(g.Texts(f, site.Expr), []string{text}) {
			spellings = append(spellings, f.Name(site.Name))
		}
	}
	if t.sources[f.Index] == nil {
		t.sources[f.Index] = strings.Split(string(g.ReadText(f.Index)), "\n")
	}
	lines := t.sources[f.Index]
	for line := int(d.Line); line <= min(int(d.Span.EndLine), len(lines)); line++ {
		_, returned, _ := strings.Cut(lines[line-1], "return ")
		if slices.ContainsFunc(spellings, func(spelling string) bool { return strings.Contains(returned, spelling) }) {
			found = append(found, line)
		}
	}
	if found == nil {
		return []int{int(d.Line)}
	}
	return found
}

// addActions links each template to the action that it is named after, and the default layout to all of those.
func (g *Graph) addActions() {
	var actions []Use
	var layouts []int32
	for _, file := range g.templates.files {
		folder, base := path.Split(g.Tree().Files[file].Path)
		stem, _, _ := strings.Cut(base, ".")
		if !framework.ActionExtensions.Has(path.Ext(base)) {
			continue
		}
		if framework.DefaultLayouts.Has(stem) {
			layouts = append(layouts, file)
		}
		for _, action := range g.Named(stem) {
			if g.Decl(action).Kind.IsFunction() && g.isInActionClass(action, path.Base(folder)) {
				use := Use{action, int(g.Decl(action).Line), facts.UseCall, answer.Direct}
				g.templates.add(file, use)
				if g.isFolderOf(action, path.Dir(folder)) {
					g.addMention(TemplateMention{From: action, Line: use.Line, Name: folder + stem, Naming: framework.ByConvention})
				}
				use.Link = answer.Inferred
				actions = append(actions, use)
			}
		}
	}
	for _, layout := range layouts {
		g.templates.renderers[layout] = append(g.templates.renderers[layout], actions...)
	}
}

func (g *Graph) isInActionClass(s Symbol, folder string) bool {
	return s.Decl != 0 && slices.Contains(framework.ActionClasses(folder), g.Name(g.Parent(s)))
}

// isFolderOf reports whether a folder holds the templates of the class that some code is in.
func (g *Graph) isFolderOf(s Symbol, folder string) bool {
	return g.isInActionClass(s, path.Base(folder)) && framework.ShareNamespace(g.Path(s), folder)
}

// ActionMention returns the mention that an action makes of the template that it is named after, if it needs that template.
func (g *Graph) ActionMention(action Symbol, name string) (m TemplateMention, needsIt bool) {
	g.linkedTemplates()
	m = TemplateMention{From: action, Line: int(g.Decl(action).Line), Name: name, Naming: framework.ByConvention}
	if meant, isExact := g.templatesNamed(g.Name(action), action); isExact {
		m.Meant, m.IsExact = meant, true
	}
	f, convention := g.File(action.File), framework.ActionConventions[path.Ext(g.Path(action))]
	needsIt = convention.Asks == ""
	for i := range f.Sites {
		site := &f.Sites[i]
		if f.Visible(site.Owner) != action {
			continue
		}
		if convention.Responders.Has(f.Name(site.Name)) {
			return m, false
		}
		if _, call := f.Mentioned(site); call != nil && convention.Asks.Has(f.Name(site.Name)) {
			if first, isGiven := operandOf(resolve.Origin{File: f, Expr: site.Expr}, 1, ""); !isGiven {
				m.Line, m.Naming = int(site.Line), framework.Required
				return m, true
			} else if !isKnown(g.Texts(f, first.Expr)[0]) {
				m.Line, needsIt = int(site.Line), true
			}
		}
	}
	return m, needsIt
}
