package doubt

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// Reexport is an import by which a module offers a symbol as its own.
type Reexport struct {
	resolve.ImportSite
	// IsPassedWhole says that product code uses that module as a value: register(allComponents).
	IsPassedWhole bool
}

// Reexporters lists those of s, at any remove. They need not name it: export * from "./cart".
func (g *Graph) Reexporters(s Symbol) (found []Reexport) {
	if g.IsMember(s) || g.Home(g.File(s.File)).Shared {
		return nil
	}
	holders := []int32{s.File}
	for i := 0; i < len(holders); i++ {
		for _, site := range g.Importers(int(holders[i])) {
			importer := g.File(int32(site.File))
			offers := func(n *resolve.Name) bool { return g.exposes(g.Home(importer), n, s) }
			if !site.Indirect && !slices.Contains(holders, importer.Index) && slices.ContainsFunc(g.IncomingOf(s).Names, offers) {
				isInProduct := func(escape moduleEscape) bool { return !g.IsTestCode(escape.from) }
				holders = append(holders, importer.Index)
				found = append(found, Reexport{site, slices.ContainsFunc(g.moduleEscapes(importer.Index), isInProduct)})
			}
		}
	}
	return found
}
