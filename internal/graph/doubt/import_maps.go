package doubt

import (
	"fmt"
	"path"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// mappedImportDoubts covers an export that is imported from what seems a library and is named like its file.
// An import map or a bundler's setting can lead there: import { total } from "cart".
func (g *Graph) mappedImportDoubts(s Symbol) (doubts []Doubt) {
	fam := g.FamilyOf[s.File]
	if fam.MainExport == "" || !g.Decl(s).Flags.Has(facts.Exported) || g.IsMember(s) {
		return nil
	}
	alike := g.outsideImportsEndingIn(fam, stemOf(g.Path(s)))
	for _, n := range g.IncomingOf(s).Names {
		for _, site := range alike {
			if file := int32(site.File); file != s.File && takes(g.File(file), n, site.Spec) {
				text := fmt.Sprintf("%s imports its name from %q, which may be mapped to its file", g.place(file, site.Line), site.Spec)
				doubts = append(doubts, g.SiteDoubt(answer.PossibleUse, Symbol{File: file}, site.Line, "import by a bare name", text))
			}
		}
	}
	return doubts
}

func (g *Graph) outsideImportsEndingIn(fam *resolve.Family, name string) []resolve.ImportSite {
	if g.importsByEnd[fam] == nil {
		byEnd := map[string][]resolve.ImportSite{}
		for _, file := range fam.Files {
			for _, imported := range g.Summary(file).Imports {
				if end := path.Base(imported.Spec); imported.Flags&facts.Computed == 0 {
					byEnd[end] = append(byEnd[end], resolve.ImportSite{File: int(file), Line: int(imported.Line), Spec: imported.Spec})
				}
			}
		}
		g.importsByEnd[fam] = byEnd
	}
	isOurs := func(site resolve.ImportSite) bool {
		return g.ResolveImport(int32(site.File), site.Spec).Status != lang.Outside
	}
	g.importsByEnd[fam][name] = slices.DeleteFunc(g.importsByEnd[fam][name], isOurs)
	return g.importsByEnd[fam][name]
}

// takes reports whether a file imports a name from a module.
func takes(f *resolve.File, n *resolve.Name, spec string) bool {
	return slices.ContainsFunc(f.SitesOf(n), func(site facts.Site) bool {
		from := &f.Exprs[f.Exprs[site.Expr].X]
		return site.Use == facts.UseImport && from.Op == facts.OpModule && f.Name(from.Name) == spec
	})
}
