package check

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/template"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// HasHelper reports whether a Ruby template can call a method of ours by its bare name.
func (g *Graph) HasHelper(text string) bool { return slices.ContainsFunc(g.Named(text), g.IsHelper) }

// IsHelper reports whether a method is offered to every template: by the module that holds it, or by a call that names it.
func (g *Graph) IsHelper(s Symbol) bool {
	if !framework.Hosts(g.Path(s), template.ERB) || !g.Decl(s).Kind.IsFunction() || g.IsTestCode(s) {
		return false
	}
	isInHelperModule := s.Decl != 0 && strings.HasSuffix(strings.TrimSuffix(g.Name(g.Parent(s)), "s"), "Helper")
	return isInHelperModule || lang.InFolder(g.Path(s), "helpers") || g.mentionsAny(g.File(s.File), "Sinatra") ||
		g.WordsFor(g.Name(s), template.ERB) != nil
}

// Suppliers lists the declarations that a template may mean by a member's name, in any of its spellings.
func (g *Graph) Suppliers(text string, dialect template.Dialect) (found []Symbol) {
	for _, fam := range g.Families {
		for _, spelling := range dialect.Declarations(text) {
			found = append(found, g.Declarations(fam, fam.Intern(spelling))...)
		}
	}
	return slices.DeleteFunc(found, func(s Symbol) bool { return !g.IsSeenByTemplates(s) || !framework.Hosts(g.Path(s), dialect) })
}

// IsSeenByTemplates leaves out locals, imports, tests, and the private field behind a getter.
func (g *Graph) IsSeenByTemplates(s Symbol) bool {
	d := g.Decl(s)
	isPrivate := d.Flags.Has(facts.Private|facts.Protected) && d.Kind == facts.KindField
	return !isPrivate && !d.Flags.Has(facts.Local) && d.Kind != facts.KindAlias && d.Kind != facts.KindTypeParam && !g.IsTestCode(s)
}

// TypesWith returns the names of the type that holds a member, and of its subtypes.
func (g *Graph) TypesWith(member Symbol) (names []string) {
	if owner := g.OwnerType(member); owner != nil {
		for _, heir := range g.LineOfDescent(owner) {
			names = append(names, heir.Name)
		}
	}
	return names
}

// MayInherit reports whether a member's type has a base outside the repository, or answers to names that it does not declare.
func (g *Graph) MayInherit(member Symbol) bool {
	owner := g.OwnerType(member)
	return owner != nil && (len(g.OutsideBases(owner)) > 0 || g.HasFlag(owner, facts.OpenEnded))
}

// MayReachTemplate reports whether the values of a file can get to a template. Where files load only by import, they cannot
// if the product never imports the file, and nothing beside it renders: a client that the repository ships for others.
func (g *Graph) MayReachTemplate(s Symbol) bool {
	importsIt := func(site resolve.ImportSite) bool {
		importer := &g.Tree().Files[site.File]
		return !importer.Test && path.Dir(importer.Path) != path.Dir(g.Path(s))
	}
	rendersBeside := func(m *link.TemplateMention) bool {
		return m.Meant != nil && path.Dir(g.Path(m.From)) == path.Dir(g.Path(s))
	}
	return !g.LoadsByImport(s.File) || slices.ContainsFunc(g.Importers(int(s.File)), importsIt) || g.mentionsWhere(rendersBeside) != nil
}
