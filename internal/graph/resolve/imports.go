package resolve

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// ImportSite is a line that imports a file.
type ImportSite struct {
	File, Line int
	Spec       string
	// Runs is false for an import of types only.
	Runs bool
	// Indirect marks a file that runs on the way to the one named, such as a parent package.
	Indirect bool
	// Preloads marks an Indirect site that is not written: a runner loads the file for this one.
	Preloads bool
	// Owner is the code that holds the import.
	Owner facts.DeclID
}

// ResolvedImport is an import with its target.
type ResolvedImport struct {
	facts.Import
	Module lang.Module
	// Files index the tree's files that the import brings in.
	Files []int
}

// ImportTable holds a family's imports, turned around. It is built from summaries alone.
type ImportTable struct {
	sites   map[*Module][]ImportSite
	modules map[int32][]importedAs
	// Unresolved are the imports of files that should be in the tree and are not.
	Unresolved []ImportSite
	computed   []ImportSite
	// paths are the imports with facts.HandedPath, and handed what they lead to, once asked for.
	paths  []ImportSite
	handed map[int32][]Handover
}

type importedAs struct {
	module   *Module
	indirect bool
}

// ImportTable resolves all of a family's imports, once.
func (g *Graph) ImportTable(fam *Family) *ImportTable {
	if fam.imports != nil {
		return fam.imports
	}
	t := &ImportTable{sites: map[*Module][]ImportSite{}, modules: map[int32][]importedAs{}}
	fam.imports = t
	for _, index := range fam.Files {
		for _, imported := range g.Summary(index).Imports {
			site := ImportSite{
				File: int(index), Line: int(imported.Line), Spec: imported.Spec, Owner: imported.Owner,
				Runs: imported.Flags&facts.TypesOnly == 0,
			}
			if imported.Flags&facts.HandedPath != 0 {
				t.paths = append(t.paths, site)
				continue
			}
			if imported.Flags&facts.Computed != 0 {
				t.computed = append(t.computed, site)
				continue
			}
			switch m := g.ResolveImport(index, imported.Spec); {
			case m.Status == lang.Missing && imported.Flags&(facts.Optional|facts.TypesOnly) == 0:
				t.Unresolved = append(t.Unresolved, site)
			case m.Status == lang.Found || m.Status == lang.Unsure:
				if t.sites[m] == nil {
					g.addImported(t, m)
				}
				t.sites[m] = append(t.sites[m], site)
			}
		}
	}
	g.addPreloads(t, fam)
	return t
}

func (g *Graph) addImported(t *ImportTable, m *Module) {
	for _, index := range g.filesOf(m) {
		t.modules[int32(index)] = append(t.modules[int32(index)], importedAs{module: m})
	}
	for _, path := range m.Runs {
		if index, ok := g.tree.Index(path); ok {
			t.modules[int32(index)] = append(t.modules[int32(index)], importedAs{m, true})
		}
	}
}

// filesOf lists what importing a module brings in, indexed or not.
func (g *Graph) filesOf(m *Module) []int {
	var files []int
	for _, path := range m.Files {
		if index, ok := g.tree.Index(path); ok {
			files = append(files, index)
		}
	}
	if m.Shared && !m.family.Has(lang.UsesAreImports) {
		for _, index := range m.Indexed {
			if !g.tree.Files[index].Test {
				files = append(files, int(index))
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// Importers lists the imports of a file, in path order. The list is shared and must not be changed.
func (g *Graph) Importers(file int) []ImportSite {
	sites, known := g.importers[file]
	if !known {
		sites = slices.Clip(g.findImporters(file))
		g.importers[file] = sites
	}
	return sites
}

func (g *Graph) findImporters(file int) (sites []ImportSite) {
	for _, fam := range g.Families {
		if own := g.FamilyOf[file]; own != nil && own != fam {
			continue
		}
		t := g.ImportTable(fam)
		for _, as := range t.modules[int32(file)] {
			for _, site := range t.sites[as.module] {
				if site.Indirect = as.indirect; site.File != file {
					sites = append(sites, site)
				}
			}
		}
	}
	slices.SortStableFunc(sites, func(a, b ImportSite) int { return a.File - b.File })
	return sites
}

// Imports lists what a file imports.
func (g *Graph) Imports(file int) []ResolvedImport {
	if g.FamilyOf[file] == nil {
		return nil
	}
	var imports []ResolvedImport
	for _, imported := range g.Summary(int32(file)).Imports {
		if imported.Flags&facts.HandedPath != 0 {
			continue // Most such strings name data, or nothing.
		}
		resolved := ResolvedImport{Import: imported, Module: lang.Module{Status: lang.Unsure, Key: imported.Spec}}
		if imported.Flags&facts.Computed == 0 {
			m := g.ResolveImport(int32(file), imported.Spec)
			resolved.Module, resolved.Files = m.Module, g.filesOf(m)
		}
		imports = append(imports, resolved)
	}
	return imports
}

// ComputedImporters lists the imports by a computed name that may mean a file.
func (g *Graph) ComputedImporters(file int32) []ImportSite {
	var sites []ImportSite
	for _, site := range g.ImportTable(g.FamilyOf[file]).computed {
		if site.File != int(file) && mayLeadTo(g.tree.Files[site.File].Path, site.Spec, g.tree.Files[file].Path) {
			sites = append(sites, site)
		}
	}
	return sites
}

// mayLeadTo compares the literal start of a specifier with a path, word by word.
func mayLeadTo(from, start, path string) bool {
	if dot := strings.LastIndexByte(path, '.'); dot >= 0 && strings.HasSuffix(start, path[dot:]) {
		// It is a whole file name, of which only the folder is not known.
		return strings.HasSuffix("/"+path, "/"+strings.TrimLeft(start, "./"))
	}
	staysBelow := strings.HasPrefix(start, "./") && !strings.Contains(start, "../")
	if staysBelow && !strings.HasPrefix(path, from[:strings.LastIndexByte(from, '/')+1]) {
		return false
	}
	for _, word := range lang.Words(start) {
		at := strings.Index(path, word)
		if at < 0 {
			return false
		}
		path = path[at+len(word):]
	}
	return true
}

// FamilyImports reports whether any file of the family has an import that starts with prefix.
func (g *Graph) FamilyImports(fam *Family, prefix string) bool {
	found, known := fam.importsWithPrefixes[prefix]
	if !known {
		found = slices.ContainsFunc(fam.Files, func(index int32) bool {
			return slices.ContainsFunc(g.Summary(index).Imports, func(i facts.Import) bool { return strings.HasPrefix(i.Spec, prefix) })
		})
		if fam.importsWithPrefixes == nil {
			fam.importsWithPrefixes = map[string]bool{}
		}
		fam.importsWithPrefixes[prefix] = found
	}
	return found
}
