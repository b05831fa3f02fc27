// Package modules resolves the import specifiers of TypeScript and JavaScript to the files of a tree.
package modules

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/script/settings"
)

// Self is a specifier for the importing file itself, as `exports` is in CommonJS.
const Self = "<self>"

type resolver struct {
	tree lang.Tree
	// sources holds the files that the witness has read.
	sources map[string]*source
	// paths are the tree's, once they have been needed.
	paths []string
	// packages and configs are keyed by folder and by path. They are read on the first import that needs them.
	packages map[string]*manifest
	byName   map[string][]*manifest
	configs  map[string]*config
	// stems are the paths of scripts without their extension, by their last part.
	stems map[string][]string
	// settings are those of runners and bundlers, and rewrites what their aliases make of each specifier.
	settings []*settings.Settings
	rewrites map[string][]rewrite
	// files holds the answers of file, since many files import the same few.
	files map[string]string
	// configured holds the answers of throughConfig, which are the same for a whole folder.
	configured map[folderImport]aliased
}

// New returns the resolver of a tree.
func New(tree lang.Tree) lang.Modules {
	return &resolver{tree: tree, files: map[string]string{}, configured: map[folderImport]aliased{}}
}

func (r *resolver) Space(string, string) (string, bool) { return "", false }

func (r *resolver) Child(lang.Module, string) (lang.Module, bool) { return lang.Module{}, false }

func (r *resolver) Resolve(from, spec string) lang.Module {
	if spec == Self {
		return r.found(from, from)
	}
	// Bundlers take options after a question mark.
	spec, _, _ = strings.Cut(spec, "?")
	if !isRelative(spec) {
		return r.resolveBare(from, spec)
	}
	target := path.Join(path.Dir(from), spec)
	file := ""
	if spec != "." && spec != ".." && !strings.HasSuffix(spec, "/") {
		file = r.file(target)
	}
	if file == "" {
		file = r.folder(target)
	}
	if file == "" {
		file = r.builtFrom(target)
	}
	switch {
	case file != "":
		return r.found(from, file)
	case strings.HasPrefix(target, "../") || strings.Contains(target, "node_modules/") || isGeneratedFromSource(target):
		return lang.Module{Status: lang.Outside, Key: target}
	}
	return missingAt(target)
}

func isRelative(spec string) bool {
	return spec == "." || spec == ".." || strings.HasPrefix(spec, "./") || strings.HasPrefix(spec, "../")
}

// isGeneratedFromSource recognises what a build makes of the tree's own code, which so holds no use that the tree lacks.
func isGeneratedFromSource(file string) bool {
	folders := strings.Split(path.Dir(file), "/")
	return strings.HasPrefix(path.Base(file), "$types") || slices.ContainsFunc(folders, func(folder string) bool {
		return folder == "dist" || folder == "build" || folder == ".output" || folder == ".next" || folder == ".nuxt" || folder == ".svelte-kit"
	})
}

// isAsset reports whether a file is of a kind that holds no script.
func isAsset(file string) bool {
	switch path.Ext(file) {
	case ".css", ".scss", ".sass", ".less", ".json", ".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".ico",
		".woff", ".woff2", ".ttf", ".mp3", ".mp4", ".wasm", ".node", ".md", ".txt":
		return true
	}
	return false
}

func (r *resolver) resolveBare(from, spec string) lang.Module {
	r.readManifests()
	if strings.Contains(spec, ":") {
		if file, _ := r.throughTools(from, spec); file != "" && !strings.HasPrefix(spec, "node:") {
			return r.found(from, file)
		}
		return lang.Module{Status: lang.Outside, Key: strings.TrimPrefix(spec, "node:")}
	}
	file, missing := r.throughConfig(from, spec)
	if file == "" {
		files, own := r.throughPackages(from, spec)
		if len(files) > 0 {
			module := r.found(from, files[0])
			module.Runs = files[1:]
			if len(module.Runs) > 0 {
				module.Key = strings.Join(files, " ")
			}
			return module
		}
		if own != "" {
			missing = own
		}
	}
	isUnknownAlias := false
	if file == "" {
		file, isUnknownAlias = r.throughTools(from, spec)
	}
	if file == "" {
		file = r.byConvention(from, spec)
	}
	switch {
	case file != "":
		return r.found(from, file)
	case missing != "":
		return missingAt(missing)
	case !isUnknownAlias && r.placeByConvention(from, spec) != "":
		return missingAt(r.placeByConvention(from, spec))
	case isAsset(spec):
	case isAliasLike(spec) || isUnknownAlias:
		return lang.Module{Status: lang.Unsure, Key: spec}
	case !isBuiltin(spec) && !r.isDependency(from, spec) && r.hasFileLike(spec):
		// A bundler's own configuration may define the alias.
		return lang.Module{Status: lang.Unsure, Key: spec}
	}
	return lang.Module{Status: lang.Outside, Key: spec}
}

// found adds the declarations beside a JavaScript file, which TypeScript code takes its types from,
// and the compiled twin of a TypeScript file, which JavaScript code runs.
func (r *resolver) found(from, file string) lang.Module {
	if stem, ok := strings.CutSuffix(file, ".ts"); ok && strings.HasSuffix(from, "js") && r.tree.Has(stem+".js") && stem+".js" != from {
		return lang.Module{Status: lang.Found, Key: stem, Files: []string{stem + ".js", file}}
	}
	if extension := path.Ext(file); strings.HasSuffix(extension, "js") && strings.Contains(path.Ext(from), "ts") {
		if declarations := strings.TrimSuffix(file, extension) + ".d" + strings.Replace(extension, "j", "t", 1); r.tree.Has(declarations) && declarations != from {
			return lang.Module{Status: lang.Found, Key: declarations, Files: []string{file, declarations}}
		}
	}
	return lang.Module{Status: lang.Found, Key: file, Files: []string{file}}
}

var extensions = [...]string{".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue", ".json"}

// withoutExtension strips the extension of a script or of its declarations.
func withoutExtension(file string) string {
	switch extension := path.Ext(file); extension {
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return strings.TrimSuffix(strings.TrimSuffix(file, extension), ".d")
	}
	return file
}

// file finds a file by a name that may lack its extension, or have that of its compiled form.
func (r *resolver) file(target string) string {
	file, known := r.files[target]
	if !known {
		file = r.findFile(target)
		r.files[target] = file
	}
	return file
}

func (r *resolver) findFile(target string) string {
	if r.tree.Has(target) {
		return target
	}
	if extension := path.Ext(target); extension == ".mjs" || extension == ".cjs" {
		if source := strings.TrimSuffix(target, "js") + "ts"; r.tree.Has(source) {
			return source
		}
	}
	for _, stem := range slices.Compact([]string{target, withoutExtension(target)}) {
		for _, extension := range extensions {
			if r.tree.Has(stem + extension) {
				return stem + extension
			}
		}
	}
	return ""
}

func (r *resolver) folder(dir string) string {
	if r.tree.Has(path.Join(dir, "package.json")) {
		r.readManifests()
		if m := r.packages[dir]; m != nil {
			// A path does not go through `exports`, except as a last hint of where the source is.
			if file := r.firstSource(m, append([]string{m.Main, "index", m.Module}, m.Exports.lookup(".")...)); file != "" {
				return file
			}
		}
	}
	return r.file(path.Join(dir, "index"))
}

func (r *resolver) fileOrFolder(target string) string {
	if file := r.file(target); file != "" {
		return file
	}
	return r.folder(target)
}

// builtFrom finds the source of a path inside a package's build output.
func (r *resolver) builtFrom(target string) string {
	r.readManifests()
	for m := range r.packagesAround(target) {
		inside := strings.TrimPrefix(target, m.dir+"/")
		if first, _, _ := strings.Cut(inside, "/"); isOutputFolder(first) {
			if file := r.source(m, inside); file != "" || first != "dist" {
				return file
			}
			// A bundle under a name of its own is taken to be the package.
			return r.packageFile(m, ".")
		}
		break
	}
	return ""
}

func isAliasLike(spec string) bool {
	return strings.HasPrefix(spec, "@/") || strings.HasPrefix(spec, "~/") || strings.HasPrefix(spec, "~~/") || strings.HasPrefix(spec, "#") || strings.HasPrefix(spec, "/") ||
		strings.HasPrefix(spec, "$") && !strings.HasPrefix(spec, "$app/") && !strings.HasPrefix(spec, "$env/")
}

// byConvention tries the aliases that frameworks define in code or in generated files.
func (r *resolver) byConvention(from, spec string) string {
	return r.firstFile(r.conventionalPlaces(from, spec))
}

func (r *resolver) conventionalPlaces(from, spec string) (places []string) {
	alias, rest, _ := strings.Cut(spec, "/")
	var roots []string
	switch alias {
	case "@", "~", "@@", "~~":
		roots = []string{"src", "app", "."}
	case "$lib":
		roots = []string{"src/lib"}
	case "":
		roots = []string{".", "public"}
	case "src":
		roots = []string{"src"}
	}
	for dir := range lang.Ancestors(from) {
		if r.packages[dir] == nil && dir != "." {
			continue
		}
		for _, root := range roots {
			places = append(places, path.Join(dir, root, rest))
		}
	}
	return places
}

// hasFileLike reports whether a script's path ends in a specifier of several parts, or in all but its first.
func (r *resolver) hasFileLike(spec string) bool {
	_, tail, ok := strings.Cut(withoutExtension(spec), "/")
	if !ok {
		return false
	}
	if r.stems == nil {
		r.stems = map[string][]string{}
		for _, file := range r.tree.Paths() {
			if stem := withoutExtension(file); stem != file {
				stem = "/" + strings.TrimSuffix(stem, "/index")
				r.stems[path.Base(stem)] = append(r.stems[path.Base(stem)], stem)
			}
		}
	}
	return slices.ContainsFunc(r.stems[path.Base(tail)], func(stem string) bool { return strings.HasSuffix(stem, "/"+tail) })
}

func isBuiltin(spec string) bool {
	switch name, _, _ := strings.Cut(spec, "/"); name {
	case "assert", "async_hooks", "buffer", "child_process", "cluster", "console", "crypto", "dgram", "diagnostics_channel", "dns", "events",
		"fs", "http", "http2", "https", "inspector", "module", "net", "os", "path", "perf_hooks", "process", "querystring", "readline", "repl",
		"stream", "string_decoder", "timers", "tls", "tty", "url", "util", "v8", "vm", "worker_threads", "zlib", "$app", "$env":
		return true
	}
	return false
}
