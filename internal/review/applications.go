package review

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/manifest"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

var (
	migrationFolders = lang.Paths{AnyCaseFolders: []string{"migrations", "migrate", "alembic"}}
	exampleFolders   = lang.Paths{Roots: []string{"example*/", "sample*/", "demo*/", "doc*/", "bench*/", "sandbox/", "playground/"}}
)

// project is the code of one language under the nearest manifest.
type project struct {
	folder string
	family *lang.Family
}

// projects tells the applications of the head from its libraries.
type projects struct {
	head *graph.Graph
	// manifests holds them by their folder.
	manifests    map[string][]*tree.File
	applications map[project]bool
}

// hideInternals takes what an application or a migration exports for no public API. An application's is its routes.
func (a *analysis) hideInternals() {
	var known *projects
	for _, c := range a.changes {
		if !c.out.Public {
			continue
		}
		if known == nil {
			known = newProjects(a.head)
		}
		c.out.Public = slices.ContainsFunc([]*diff.Symbol{c.Base, c.Head}, func(s *diff.Symbol) bool {
			return s != nil && !isMigration(s.Side.File.Path) && !known.isInApplication(s.Side.File)
		})
	}
}

// isMigration wants a serial number or a revision in the name, since a library may have a package called migrations.
func isMigration(file string) bool {
	return migrationFolders.Match(file) && serial.MatchString(path.Base(file))
}

var serial = regexp.MustCompile(`\d{3}|^[0-9a-f]{12}_`)

func newProjects(head *graph.Graph) *projects {
	p := &projects{head: head, manifests: map[string][]*tree.File{}, applications: map[project]bool{}}
	for i := range head.Tree().Files {
		if file := &head.Tree().Files[i]; manifest.MarksProject(file.Path) {
			p.manifests[path.Dir(file.Path)] = append(p.manifests[path.Dir(file.Path)], file)
		}
	}
	return p
}

// holding returns the project of a source file, and the manifests at its top.
func (p *projects) holding(file *tree.File) (project, []*tree.File) {
	isOthers := func(candidate *tree.File) bool { return !manifest.Governs(candidate.Path, file.Path) }
	for folder := path.Dir(file.Path); ; folder = path.Dir(folder) {
		if own := slices.DeleteFunc(slices.Clone(p.manifests[folder]), isOthers); len(own) > 0 || folder == "." {
			return project{folder, file.Language.Family}, own
		}
	}
}

// isInApplication goes by the manifests or, where they do not say, by whether the project serves routes of its own.
func (p *projects) isInApplication(file *tree.File) bool {
	own, manifests := p.holding(file)
	if isApplication, known := p.applications[own]; known {
		return isApplication
	}
	purpose := manifest.Unstated
	texts, _ := p.head.Tree().Loader.Text(manifests) // Unread, they state nothing.
	for i, text := range texts {
		purpose = max(purpose, manifest.PurposeOf(manifests[i].Path, text))
	}
	p.applications[own] = purpose == manifest.Application || purpose == manifest.Unstated && p.servesRoutes(own)
	return p.applications[own]
}

// leastRoutes is more than a library has for its metrics or its debugging.
const leastRoutes = 4

func (p *projects) servesRoutes(own project) bool {
	served := 0
	for _, route := range p.head.Routes() {
		file := &p.head.Tree().Files[route.DeclaredAt.File]
		if !route.Rooted || route.ForTests || file.Language == nil {
			continue
		}
		if holder, _ := p.holding(file); holder == own && !exampleFolders.Match(strings.TrimPrefix(file.Path, own.folder+"/")) {
			if served++; served == leastRoutes {
				return true
			}
		}
	}
	return false
}
