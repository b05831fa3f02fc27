package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// LoadsByImport reports whether the symbols are all in languages where code runs only once it is imported.
func (g *Graph) LoadsByImport(symbols []Symbol) bool {
	return !slices.ContainsFunc(symbols, func(s Symbol) bool {
		fam := g.familyOf[s.File]
		return fam == nil || !fam.Has(lang.ImportsRun) || fam.Has(lang.RootSpace|lang.UsesAreImports)
	})
}

// TestFilesLoading lists the test files that load any of the given files, nearest first. It reads summaries alone.
func (g *Graph) TestFilesLoading(files []int) []int {
	loads := make([]bool, len(g.tree.Files))
	var queue, tests []int
	add := func(file int) {
		if !loads[file] && g.familyOf[file] != nil {
			loads[file], queue = true, append(queue, file)
		}
	}
	for _, file := range files {
		add(file)
	}
	for i := 0; i < len(queue); i++ {
		file, imported := queue[i], false
		for _, site := range g.Importers(file) {
			if imported = true; site.Runs {
				add(site.File)
			}
		}
		if space := g.familyOf[file].spaceOf[int32(file)]; space != nil {
			for _, mate := range space.files {
				add(int(mate))
			}
		}
		if g.tree.Files[file].Test && (!imported || g.summary(int32(file)).Has&facts.HasTests != 0) {
			tests = append(tests, file)
		}
	}
	for file := range g.tree.Files {
		if !loads[file] && g.tree.Files[file].Test && g.isInjectedFrom(file, loads) {
			tests = append(tests, file)
		}
	}
	return tests
}

func (g *Graph) isInjectedFrom(file int, providers []bool) bool {
	fam := g.familyOf[file]
	if fam == nil || fam.InjectionFiles == nil || g.summary(int32(file)).Has&facts.HasTests == 0 {
		return false
	}
	return slices.ContainsFunc(fam.InjectionFiles(g.tree.Files[file].Path), func(path string) bool {
		index, ok := g.tree.Index(path)
		return ok && providers[index]
	})
}
