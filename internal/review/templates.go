package review

import (
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// isScannedTemplate reports whether the references of a file can be checked though its code is not read, as with Razor.
func isScannedTemplate(f *diff.File) bool {
	skip := f.Latest().File.Skip
	return skip != nil && skip.Cause == tree.Unsupported && framework.IsTemplate(f.Path())
}

// templateSeeds are the changed templates that something renders, and the code that rendered those which are gone.
func (a *analysis) templateSeeds() (seeds []graph.Symbol) {
	for _, f := range a.files {
		if f.Head != nil && f.Head.File.Summary == nil && len(a.head.Renderers(int32(f.Head.Index))) > 0 {
			seeds = append(seeds, graph.Symbol{File: int32(f.Head.Index)})
		}
		if !f.Gone() {
			continue
		}
		for _, use := range a.base.Renderers(int32(f.Base.Index)) {
			if renderer, exists := a.rendererAtHead(use.From); exists {
				seeds = append(seeds, renderer)
			}
		}
	}
	return seeds
}

func (a *analysis) rendererAtHead(renderer graph.Symbol) (graph.Symbol, bool) {
	if renderer.Decl != 0 {
		return a.diff.SymbolAtHead(renderer)
	}
	file, exists := a.diff.FileAtHead(int(renderer.File))
	return graph.Symbol{File: int32(file)}, exists
}

// isRendered reports whether a path is that of a template whose renderers are known, at head or, if it was deleted, at base.
func (a *analysis) isRendered(path string) bool {
	for _, g := range []*graph.Graph{a.head, a.base} {
		if file, exists := g.Tree().Index(path); exists {
			return len(g.Renderers(int32(file))) > 0
		}
	}
	return false
}
