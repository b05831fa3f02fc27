package unused

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// imports covers the files that pass the symbol on. That uses it only if outside code loads the file, as a framework
// loads a page that says export { default } from "./Cart".
func (c claims) imports() bool {
	uses := c.g.Uses(c.s)
	for _, use := range uses {
		isPassedOn := use.Use == facts.UseImport && use.From.File != c.s.File && !isForOwnUse(use.From.File, uses)
		if isPassedOn && !c.doubt(c.doubtAt(use, graph.Remote, "imports or exports it, and no use of that is known"), c.anyway()) {
			return false
		}
	}
	for _, site := range c.g.Reexporters(c.s) {
		file := graph.Symbol{File: int32(site.File)}
		if isForOwnUse(file.File, uses) {
			continue
		}
		load := loading{isPossible: true, weight: graph.Pointed}
		if !site.IsPassedWhole {
			load = c.loadingOf(file)
		}
		d := c.doubtAt(graph.Use{From: file, Line: site.Line}, load.weight, "passes it on, and other code may be given that module")
		if load.isPossible && !c.doubt(d, file) {
			return false
		}
	}
	return true
}

// isForOwnUse reports whether a file imports a symbol once, and goes on to use it.
func isForOwnUse(file int32, uses []graph.Use) bool {
	var imports, others int
	for _, use := range uses {
		switch {
		case use.From.File != file:
		case use.Use == facts.UseImport:
			imports++
		default:
			others++
		}
	}
	return imports == 1 && others > 0
}

// loading says whether code that is not in the graph may load a file.
type loading struct {
	isPossible bool
	weight     lang.Weight
}

// loadingOf takes a file that nothing imports for an entry. For one that is imported, a word in some text says little.
func (f *Finder) loadingOf(file graph.Symbol) loading {
	known := f.file(file.File)
	if known.loading == nil {
		doubts := slices.DeleteFunc(f.g.Doubts(file), func(d graph.Doubt) bool { return d.Weight == graph.Remote })
		isFromCode := func(d graph.Doubt) bool {
			source := f.g.Tree().Find(d.Evidence.Path)
			return source == nil || source.Class == tree.Source
		}
		known.loading = &loading{isPossible: len(doubts) > 0, weight: graph.Remote}
		if len(f.g.Importers(int(file.File))) == 0 || slices.ContainsFunc(doubts, isFromCode) {
			known.loading = &loading{isPossible: true, weight: graph.Pointed}
		}
	}
	return *known.loading
}
