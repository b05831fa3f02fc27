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
	stem := stemOf(g.Path(s))
	for _, n := range g.IncomingOf(s).Names {
		for _, file := range g.Mentioning(fam, n) {
			for _, imported := range g.Summary(file).Imports {
				isAlike := file != s.File && imported.Flags&facts.Computed == 0 && path.Base(imported.Spec) == stem
				if !isAlike || g.ResolveImport(file, imported.Spec).Status != lang.Outside {
					continue
				}
				if takes(g.File(file), n, imported.Spec) {
					text := fmt.Sprintf("%s imports its name from %q, which may be mapped to its file", g.place(file, int(imported.Line)), imported.Spec)
					doubts = append(doubts, g.SiteDoubt(answer.PossibleUse, Symbol{File: file}, int(imported.Line), "import by a bare name", text))
				}
			}
		}
	}
	return doubts
}

// takes reports whether a file imports a name from a module.
func takes(f *resolve.File, n *resolve.Name, spec string) bool {
	return slices.ContainsFunc(f.SitesOf(n), func(site facts.Site) bool {
		from := &f.Exprs[f.Exprs[site.Expr].X]
		return site.Use == facts.UseImport && from.Op == facts.OpModule && f.Name(from.Name) == spec
	})
}
