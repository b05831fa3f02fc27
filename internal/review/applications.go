package review

import (
	"path"
	"regexp"
	"slices"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/query/projects"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

var migrationFolders = lang.Paths{AnyCaseFolders: []string{"migrations", "migrate", "alembic"}}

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
			return s != nil && !isMigration(s.Side.File.Path) && known.IsOffered(s.Side.File)
		})
	}
}

// isMigration wants a serial number or a revision in the name, since a library may have a package called migrations.
func isMigration(file string) bool {
	return migrationFolders.Match(file) && serial.MatchString(path.Base(file))
}

var serial = regexp.MustCompile(`\d{3}|^[0-9a-f]{12}_`)
