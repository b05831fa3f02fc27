package modules

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/script/settings"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

const mocksFolder = "__mocks__"

// Preloads lists the set-up files of the runners, and the files that stand in for a module in tests.
func (r *resolver) Preloads() []lang.Preload {
	r.readManifests()
	return slices.Concat(r.setUpFiles(), r.rootHooks(), r.standIns())
}

func (r *resolver) setUpFiles() (preloads []lang.Preload) {
	for _, s := range r.toolSettings() {
		for _, load := range s.Loads() {
			for _, file := range r.filesOf(s, load) {
				preloads = append(preloads, lang.Preload{
					File: file, Why: s.Tool() + " loads it, as " + path.Base(s.File) + " says", Settings: s.File,
					Called: load.Called, TestsBelow: s.Folder,
				})
			}
		}
	}
	return preloads
}

var rootHook = lazy.Compile(`(?m)^(before|after)(Each)?\s*\(`)

// rootHooks finds Mocha's test files with a hook outside any suite, which runs for the tests of every file.
func (r *resolver) rootHooks() (preloads []lang.Preload) {
	var files, folders []string
	for _, file := range r.tree.Paths() {
		if !strings.Contains(file, "test") && !strings.Contains(file, "spec") || !isCode(file) {
			continue
		}
		for m := range r.packagesAround(file) {
			if _, usesMocha := m.dependency("mocha"); usesMocha {
				files, folders = append(files, file), append(folders, m.dir)
				break
			}
		}
	}
	for i, text := range r.tree.Read(files...) {
		if rootHook.Match(text) {
			preloads = append(preloads, lang.Preload{File: files[i], Why: "Mocha runs its hooks for every test", TestsBelow: folders[i]})
		}
	}
	return preloads
}

func (r *resolver) filesOf(s *settings.Settings, load settings.Load) (files []string) {
	if strings.ContainsAny(load.Written, "*{") {
		for _, place := range load.Places {
			matches := settings.Glob(place)
			files = append(files, slices.DeleteFunc(slices.Clone(r.tree.Paths()), func(file string) bool { return !matches(file) })...)
		}
	}
	// A bare word is a library's or a built-in name: environment: "node".
	if !strings.ContainsAny(load.Written, "./") && load.Written != "" {
		files, _ = r.throughPackages(s.File, load.Written)
		return files
	}
	for _, place := range load.Places {
		if file := r.fileOrFolder(place); file != "" {
			files = append(files, file)
		}
	}
	if len(files) == 0 && load.Written != "" {
		return r.Resolve(s.File, load.Written).Files
	}
	return files
}

// standIns finds the mocks, and the targets of aliases that an import does not lead to outside tests.
func (r *resolver) standIns() (preloads []lang.Preload) {
	paths := r.tree.Paths()
	mocks := mocksByName(paths)
	if len(mocks) == 0 && !slices.ContainsFunc(r.toolSettings(), (*settings.Settings).HasAliases) {
		return nil
	}
	mocksAll := slices.ContainsFunc(r.toolSettings(), (*settings.Settings).MocksEverything)
	positions := map[string]int{}
	add := func(file, importer, spec string) {
		if !isCode(file) || file == importer {
			return
		}
		if _, known := positions[file]; !known {
			positions[file] = len(preloads)
			preloads = append(preloads, lang.Preload{File: file, Why: "it stands in for " + spec, Called: true})
		}
		if p := &preloads[positions[file]]; len(p.Importers) == 0 || p.Importers[len(p.Importers)-1] != importer {
			p.Importers = append(p.Importers, importer)
		}
	}
	for _, from := range paths {
		for _, imported := range r.tree.Imports(from) {
			if imported.Flags&(facts.Computed|facts.TypesOnly) != 0 {
				continue
			}
			for _, file := range r.replacements(from, imported.Spec) {
				add(file, from, imported.Spec)
			}
			if len(mocks) > 0 {
				for _, file := range r.mocksOf(from, imported.Spec, mocks, mocksAll || imported.Flags&facts.Mocked != 0) {
					add(file, from, imported.Spec)
				}
			}
		}
	}
	return preloads
}

// replacements lists what each tool's first alias that fits makes of an import, where Resolve finds something else.
func (r *resolver) replacements(from, spec string) (files []string) {
	var settled *settings.Settings
	for _, w := range r.rewritesOf(from, spec) {
		if w.by == settled || w.IsFallback {
			continue
		}
		if file := r.rewritten(from, w); file != "" {
			if settled = w.by; !slices.Contains(r.Resolve(from, spec).Files, file) {
				files = append(files, file)
			}
		}
	}
	return files
}

// mocksByName lists the files in __mocks__ folders by the specifier that they stand for: "fs", "@scope/name".
func mocksByName(paths []string) map[string][]string {
	mocks := map[string][]string{}
	for _, file := range paths {
		if _, inside, found := strings.Cut("/"+file, "/"+mocksFolder+"/"); found {
			name := strings.TrimSuffix(withoutExtension(inside), "/index")
			mocks[name] = append(mocks[name], file)
		}
	}
	return mocks
}

// mocksOf finds the mocks of an import. Jest uses that of a library unasked, and that of our own file only when told to.
func (r *resolver) mocksOf(from, spec string, mocks map[string][]string, isAsked bool) []string {
	files := slices.Clone(mocks[strings.TrimPrefix(spec, "node:")])
	if !isAsked {
		return files
	}
	for _, original := range r.Resolve(from, spec).Files {
		files = append(files, r.file(path.Join(path.Dir(original), mocksFolder, path.Base(withoutExtension(original)))))
	}
	return files
}
