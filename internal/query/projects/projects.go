// Package projects tells the applications of a tree from its libraries.
package projects

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/manifest"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

var exampleFolders = lang.Paths{Roots: []string{"example*/", "sample*/", "demo*/", "doc*/", "bench*/", "sandbox/", "playground/"}}

// project is the code of one language under the nearest manifest.
type project struct {
	folder string
	family *lang.Family
}

// Projects are those of one tree.
type Projects struct {
	g *graph.Graph
	// manifests holds them by their folder.
	manifests              map[string][]*tree.File
	applications, programs map[project]bool
}

// New finds the manifests, and reads none yet.
func New(g *graph.Graph) *Projects {
	p := &Projects{g: g, manifests: map[string][]*tree.File{}, applications: map[project]bool{}, programs: map[project]bool{}}
	for i := range g.Tree().Files {
		if file := &g.Tree().Files[i]; manifest.MarksProject(file.Path) {
			p.manifests[path.Dir(file.Path)] = append(p.manifests[path.Dir(file.Path)], file)
		}
	}
	return p
}

// holding returns the project of a source file, and the manifests at its top.
func (p *Projects) holding(file *tree.File) (project, []*tree.File) {
	isOthers := func(candidate *tree.File) bool { return !manifest.Governs(candidate.Path, file.Path) }
	for folder := path.Dir(file.Path); ; folder = path.Dir(folder) {
		if own := slices.DeleteFunc(slices.Clone(p.manifests[folder]), isOthers); len(own) > 0 || folder == "." {
			return project{folder, file.Language.Family}, own
		}
	}
}

// IsInApplication goes by the manifests or, where they do not say, by whether the project serves routes of its own.
func (p *Projects) IsInApplication(file *tree.File) bool {
	own, manifests := p.holding(file)
	if isApplication, known := p.applications[own]; known {
		return isApplication
	}
	purpose := manifest.Unstated
	for i, text := range p.g.Tree().Texts(manifests) {
		purpose = max(purpose, manifest.PurposeOf(manifests[i].Path, text))
	}
	p.applications[own] = purpose == manifest.Application || purpose == manifest.Unstated && p.servesRoutes(own)
	return p.applications[own]
}

// IsOffered reports whether other repositories may import what a source file exports.
func (p *Projects) IsOffered(file *tree.File) bool {
	if manifest.IsInternal(file.Path) || manifest.IsProgram(file.Path, file.Summary.Package) {
		return false
	}
	own, manifests := p.holding(file)
	isUnpublished := len(manifests) == 0 && manifest.NeedsOne(file.Path)
	return !isUnpublished && !p.IsInApplication(file) && !p.isOneProgram(own)
}

// isOneProgram recognises a server whose packages could be imported only because its authors never hid them.
// Once they have hidden any, the rest are meant for others.
func (p *Projects) isOneProgram(own project) bool {
	if isProgram, known := p.programs[own]; known {
		return isProgram
	}
	var startsAtTop, hidesSome bool
	for i := range p.g.Tree().Files {
		if file := &p.g.Tree().Files[i]; file.Summary != nil && (own.folder == "." || strings.HasPrefix(file.Path, own.folder+"/")) {
			isBuilt := file.Summary.Flags&facts.Unbuilt == 0
			startsAtTop = startsAtTop || isBuilt && manifest.IsProgram(file.Path, file.Summary.Package) && path.Dir(file.Path) == own.folder
			hidesSome = hidesSome || manifest.IsInternal(file.Path)
		}
	}
	p.programs[own] = startsAtTop && !hidesSome && p.servesRoutes(own)
	return p.programs[own]
}

// leastRoutes is more than a library has for its metrics or its debugging.
const leastRoutes = 4

func (p *Projects) servesRoutes(own project) bool {
	served := 0
	for _, route := range p.g.Routes() {
		file := &p.g.Tree().Files[route.DeclaredAt.File]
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
