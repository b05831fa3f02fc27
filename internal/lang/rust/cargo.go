package rust

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/zeroproof/zeroproof/internal/lang"
)

// manifest is what is read of a Cargo.toml.
type manifest struct {
	folder  string
	Package struct{ Name string }
	Lib     target
	Bin     []target
	Test    []target
	Bench   []target
	Example []target
	dependencyTables
	Target    map[string]dependencyTables
	Workspace dependencyTables
}

type target struct{ Name, Path string }

// dependencyTables map a name to a version string or to a table.
type dependencyTables struct {
	Dependencies map[string]any
	Dev          map[string]any `toml:"dev-dependencies"`
	Build        map[string]any `toml:"build-dependencies"`
}

// cargoPackage is a folder with a manifest.
type cargoPackage struct {
	folder string
	// library and program are its main roots, where they exist.
	library, program string
	// renamed maps the name of a dependency in code to its package, where `package = "..."` makes them differ.
	renamed map[string]string
	// dependencies holds their names as the manifest has them, with _ for -.
	dependencies []string
	// published holds the packages that it takes from a registry or from git, even if the repository has one of that name.
	published   []string
	hasManifest bool
}

type packages struct {
	byFolder map[string]*cargoPackage
	// byName holds the packages by their own name and by that of their library.
	byName map[string][]*cargoPackage
	roots  map[string]bool
}

func crateName(name string) string { return strings.ReplaceAll(name, "-", "_") }

func readPackages(tree lang.Tree) packages {
	all := packages{byFolder: map[string]*cargoPackage{}, byName: map[string][]*cargoPackage{}, roots: map[string]bool{}}
	all.add(tree, ".", manifest{})
	for _, m := range readManifests(tree) {
		all.add(tree, m.folder, m)
	}
	return all
}

func readManifests(tree lang.Tree) []manifest {
	files := slices.DeleteFunc(slices.Clone(tree.Paths()), func(file string) bool { return path.Base(file) != "Cargo.toml" })
	manifests := make([]manifest, len(files))
	for i, text := range tree.Read(files...) {
		// What was read before a fault still counts, and Cargo's defaults stand in for the rest.
		_ = toml.Unmarshal(text, &manifests[i])
		manifests[i].folder = path.Dir(files[i])
	}
	return manifests
}

// listedTests finds the tests and benchmarks that a manifest gives a path. One that is also built as the product stays product code.
func listedTests(tree lang.Tree) map[string]lang.TestRole {
	roles := map[string]lang.TestRole{}
	for _, m := range readManifests(tree) {
		products := slices.Concat(m.Bin, []target{m.Lib, {Path: "src/lib.rs"}, {Path: "src/main.rs"}})
		for _, t := range slices.Concat(m.Test, m.Bench) {
			role := lang.TestFile
			if slices.ContainsFunc(products, func(product target) bool { return path.Clean(product.Path) == path.Clean(t.Path) }) {
				role = lang.StartedByTests
			}
			roles[path.Join(m.folder, t.Path)] = role
		}
	}
	return roles
}

func (all packages) add(tree lang.Tree, folder string, m manifest) {
	p := &cargoPackage{folder: folder, renamed: map[string]string{}, hasManifest: m.folder != ""}
	all.byFolder[folder] = p
	if file := path.Join(folder, "src/main.rs"); tree.Has(file) {
		p.program = file
	}
	if file := path.Join(folder, cmp.Or(m.Lib.Path, "src/lib.rs")); tree.Has(file) {
		p.library = file
		for _, name := range slices.Compact([]string{crateName(cmp.Or(m.Package.Name, path.Base(folder))), m.Lib.Name}) {
			all.byName[name] = append(all.byName[name], p)
		}
	}
	for _, t := range slices.Concat(m.Bin, m.Test, m.Bench, m.Example, []target{m.Lib}) {
		all.roots[path.Join(folder, t.Path)] = true
	}
	for _, tables := range append(slices.Collect(maps.Values(m.Target)), m.dependencyTables, m.Workspace) {
		for _, table := range []map[string]any{tables.Dependencies, tables.Dev, tables.Build} {
			for name, value := range table {
				p.dependencies = append(p.dependencies, crateName(name))
				details, _ := value.(map[string]any)
				original, _ := details["package"].(string)
				if details["path"] == nil && details["workspace"] == nil {
					p.published = append(p.published, crateName(cmp.Or(original, name)))
				}
				if original != "" {
					p.renamed[crateName(name)] = max(p.renamed[crateName(name)], crateName(original))
				}
			}
		}
	}
}

// holding returns the package of a file. The top folder always is one.
func (all packages) holding(file string) *cargoPackage {
	for folder := path.Dir(file); ; folder = path.Dir(folder) {
		if p := all.byFolder[folder]; p != nil {
			return p
		}
	}
}

// isRoot reports whether Cargo builds a crate from the file.
func (all packages) isRoot(file string) bool {
	if all.roots[file] {
		return true
	}
	inPackage := strings.TrimPrefix(file, all.holding(file).folder+"/")
	switch path.Dir(inPackage) {
	case "tests", "benches", "examples", "src/bin":
		return path.Base(file) != "mod.rs"
	}
	return inPackage == "build.rs" || path.Base(file) == "main.rs" && path.Dir(path.Dir(inPackage)) != "src" ||
		path.Base(file) == "lib.rs" || inPackage == "src/bin/main.rs"
}

func (p *cargoPackage) mainRoots() []string {
	return slices.DeleteFunc([]string{p.library, p.program}, func(file string) bool { return file == "" })
}

// library returns the root of the crate that code in a package means by name, or nil if it is not in the repository.
func (all packages) library(from *cargoPackage, name string) []string {
	for p := from; ; p = all.holding(p.folder) {
		if original, ok := p.renamed[name]; ok {
			name = original
			break
		}
		if p.folder == "." {
			break
		}
	}
	var roots []string
	for _, p := range all.byName[name] {
		roots = append(roots, p.library)
	}
	return roots
}
