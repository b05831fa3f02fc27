package modules

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
)

// missingAt is the module of a specifier that leads to target, where there is no file.
func missingAt(target string) lang.Module {
	if isAsset(target) {
		return lang.Module{Status: lang.Outside, Key: target, IsMissingAsset: true}
	}
	return lang.Module{Status: lang.Missing, Key: target}
}

// toolMaySupply covers what a bundler or the compiler finds in another place than the one that is written.
func (r *resolver) toolMaySupply(from, spec, target string) bool {
	r.readManifests()
	hasLoader := strings.ContainsAny(spec, "!*{") || strings.Contains(spec[1:], "#")
	// The manifest is often named as it is seen from the compiled file.
	isBuildProduct := path.Base(target) == "package.json" || lang.HasExtension(target, ".wasm", ".node") || lang.InFolder(target, "+types")
	if _, inPackage := r.throughPackages(from, spec); inPackage != "" {
		return true // Its build decides what it holds.
	}
	return hasLoader || isBuildProduct || r.mergesFolders(from) || r.tree.Has(path.Join(target, "package.json")) ||
		slices.ContainsFunc(lang.Below(r.allPaths(), target), func(file string) bool { return strings.HasPrefix(file, target+"/index.") }) ||
		slices.ContainsFunc(r.rewritesOf(from, spec), func(w rewrite) bool { return w.Unknown })
}

// mergesFolders reports whether a configuration around a file lays several folders over each other.
func (r *resolver) mergesFolders(from string) bool {
	for _, c := range r.configs {
		if c != nil && len(c.CompilerOptions.RootDirs) > 0 && (c.dir == "." || strings.HasPrefix(from, c.dir+"/")) &&
			!strings.Contains(strings.Join(c.CompilerOptions.RootDirs, " "), ".react-router") {
			return true
		}
	}
	return false
}

// placeByConvention returns where a framework's alias would lead, if the tree has the folder of that file.
func (r *resolver) placeByConvention(from, spec string) string {
	if !isAliasLike(spec) || spec[0] == '/' || strings.Count(spec, "/") < 2 {
		return ""
	}
	for _, place := range r.conventionalPlaces(from, spec) {
		if len(lang.Below(r.allPaths(), path.Dir(place))) > 0 {
			return place
		}
	}
	return ""
}

func (r *resolver) allPaths() []string {
	if r.paths == nil {
		r.paths = r.tree.Paths()
	}
	return r.paths
}
