package doubt

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// Reexporters lists the imports by which other modules offer s as their own, at any remove. They need not name it: export * from "./cart".
func (g *Graph) Reexporters(s Symbol) (sites []resolve.ImportSite) {
	if g.IsMember(s) || g.Home(g.File(s.File)).Shared {
		return nil
	}
	holders := []int32{s.File}
	for i := 0; i < len(holders); i++ {
		for _, site := range g.Importers(int(holders[i])) {
			importer := g.File(int32(site.File))
			offers := func(n *resolve.Name) bool { return g.exposes(g.Home(importer), n, s) }
			if !site.Indirect && !slices.Contains(holders, importer.Index) && slices.ContainsFunc(g.IncomingOf(s).Names, offers) {
				holders, sites = append(holders, importer.Index), append(sites, site)
			}
		}
	}
	return sites
}
