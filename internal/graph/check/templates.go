package check

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// TemplatesIn checks the names of templates on some lines of a file.
func (g *Graph) TemplatesIn(file int32, lines Lines) (refs []Reference) {
	if len(g.Templates()) == 0 || !g.IsRenderable(file) && !g.mayNameTemplate(file) {
		return nil
	}
	for _, m := range g.TemplateMentions()[file] {
		if lines(m.Line) && m.Naming >= framework.Probable {
			refs = append(refs, g.CheckTemplate(m))
		}
	}
	return refs
}

// TemplatesOf checks every mention of one name for a template.
func (g *Graph) TemplatesOf(name string) (refs []Reference) {
	for _, m := range g.mentionsWhere(func(m *link.TemplateMention) bool { return m.Name == name }) {
		refs = append(refs, g.CheckTemplate(m))
	}
	return refs
}

func (g *Graph) mentionsWhere(wanted func(*link.TemplateMention) bool) (found []link.TemplateMention) {
	all := g.TemplateMentions()
	for _, file := range slices.Sorted(maps.Keys(all)) {
		for i := range all[file] {
			if wanted(&all[file][i]) {
				found = append(found, all[file][i])
			}
		}
	}
	return found
}

// mayNameTemplate spares linking the templates for a change that has nothing to do with them.
func (g *Graph) mayNameTemplate(file int32) bool {
	if g.Summary(file) == nil {
		return false
	}
	f, extension := g.File(file), path.Ext(g.Path(Symbol{File: file}))
	renders := func(row framework.Render) bool { return row.In.Has(extension) && g.mentionsAny(f, row.Names) }
	return slices.ContainsFunc(framework.Renders, renders) || slices.ContainsFunc(f.Names, framework.EndsLikeTemplate) ||
		g.FamilyImports(f.Family, framework.ReturnsViews)
}

func (g *Graph) mentionsAny(f *resolve.File, names framework.Names) bool {
	for name := range names.All() {
		if len(f.SitesOf(f.Family.Intern(name))) > 0 {
			return true
		}
	}
	return false
}

// CheckTemplate checks one mention. It is Unbound if it finds no template, and only a library or a setting could supply one.
func (g *Graph) CheckTemplate(m link.TemplateMention) Reference {
	ref := Reference{From: m.From, Line: m.Line, Key: strings.ReplaceAll(m.Name, resolve.Hole, "*"), IsGuess: !m.IsExact}
	for _, file := range m.Meant {
		ref.Bound = append(ref.Bound, Symbol{File: file})
	}
	switch {
	case g.mayLackTemplate(m):
	case ref.Key != m.Name || strings.ContainsAny(m.Name, "%{$* "):
		ref.Standing, ref.Problem = Unchecked, "is a computed name of a template"
	case m.IsExact:
	case m.Meant != nil || g.mayBeOtherFile(m.Name):
		ref.Standing, ref.Problem = Unchecked, "names a template only if the settings search its folder"
	default:
		ref.fail(g.standingOfMissing(m), answer.FileGone, fmt.Sprintf("renders %s, which is not in the repository", m.Name))
	}
	return ref
}

// mayLackTemplate reports whether the code allows for the template to be missing.
func (g *Graph) mayLackTemplate(m link.TemplateMention) bool {
	if m.IsExact {
		return false
	}
	isTried := func(other link.TemplateMention) bool {
		return other.Name == m.Name && other.Naming == framework.Optional
	}
	if slices.ContainsFunc(g.TemplateMentions()[m.From.File], isTried) {
		return true
	}
	if g.Summary(m.From.File) == nil {
		return false
	}
	f := g.File(m.From.File)
	for i := range f.Sites {
		if site := &f.Sites[i]; f.Visible(site.Owner) == m.From && framework.MissingTemplateErrors.Has(f.Name(site.Name)) {
			return true
		}
	}
	return false
}

// mayBeOtherFile reports whether a name fits a file that does not look like a template, or a folder that may hold an index.
func (g *Graph) mayBeOtherFile(name string) bool {
	name = "/" + strings.TrimLeft(name, "./~")
	hasExtension := framework.EndsLikeTemplate(name)
	bare := link.BareName(strings.ReplaceAll(name, ".", "/"))
	for i := range g.Tree().Files {
		file := &g.Tree().Files[i]
		if strings.HasSuffix("/"+file.Path, name) {
			return true
		}
		if hasExtension || !strings.Contains(file.Path, path.Base(bare)) || !framework.IsAmongTemplates(file.Path) {
			continue
		}
		stem := "/" + link.BareName(file.Path)
		if strings.HasSuffix(stem, bare) || strings.HasSuffix(stem, bare+"/index") || strings.HasSuffix(stem, bare+"/"+path.Base(bare)) {
			return true
		}
	}
	return false
}
