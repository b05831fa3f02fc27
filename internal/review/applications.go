package review

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/framework/schema"
	"github.com/zeroproof/zeroproof/internal/query/projects"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// hideInternals takes what an application or a migration exports for no public API. An application's is its routes.
func (a *analysis) hideInternals() {
	var known *projects.Projects
	for _, c := range a.changes {
		if !c.out.Public {
			continue
		}
		if known == nil {
			known = projects.New(a.head)
		}
		c.out.Public = slices.ContainsFunc([]*diff.Symbol{c.Base, c.Head}, func(s *diff.Symbol) bool {
			return s != nil && !schema.IsMigrationPath(s.Side.File.Path) && known.IsOffered(s.Side.File)
		})
	}
}
