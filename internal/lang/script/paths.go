package script

import (
	"path"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
)

func hasPathEntries(file string) bool {
	_, ok := framework.FileRoute(file)
	return ok
}

func pathEntries(file string, f *facts.File) []facts.Entry {
	route, ok := framework.FileRoute(file)
	if !ok {
		return nil
	}
	var entries []facts.Entry
	for id, d := range f.Decls {
		if d.Parent != 0 || !d.Flags.Has(facts.Exported) || d.Flags.Has(facts.FileLocal) {
			continue
		}
		method, answers := framework.FileRouteMethod(route, f.Name(d.Name))
		if !answers {
			continue
		}
		entry := facts.Entry{Kind: facts.EntryRoute, Method: method, Name: route, Owner: facts.DeclID(id), Line: d.Line}
		if d.Flags.Has(facts.Hidden) {
			entry.Owner = 0
			if d.Kind == facts.KindAlias {
				entry.Handler = d.Value
			}
		}
		entries = append(entries, entry)
	}
	return entries
}

// loadedByName says why a tool or framework may load a file that nothing imports.
func loadedByName(file string) string {
	dir, base := path.Split(file)
	stem := strings.TrimSuffix(base, path.Ext(base))
	switch {
	case strings.HasSuffix(stem, ".d"):
		return "the compiler loads declaration files without an import"
	case strings.HasSuffix(stem, ".config") || strings.HasSuffix(stem, ".conf") || strings.HasPrefix(base, ".") ||
		strings.EqualFold(stem, "gulpfile") || stem == "Gruntfile" || strings.HasPrefix(stem, "gatsby-"):
		return "a tool loads this configuration by its name"
	case strings.HasSuffix(stem, ".stories") || strings.HasSuffix(stem, ".story"):
		return "Storybook loads stories by their name"
	case isJSXRuntime(file):
		return "compilers import a JSX runtime into each file that has JSX"
	case hasPathEntries(file) || strings.HasPrefix(stem, "+"):
		return "a framework serves this file by its path"
	}
	const byFramework = "a framework may load this file by its place"
	isInApp, isAtTop := strings.Contains("/"+dir, "/app/"), dir == "" || path.Base(dir) == "src"
	isNamed := isInApp && framework.AppFiles.Has(stem) || isAtTop && framework.TopFiles.Has(stem) || framework.NamedFiles.Has(stem)
	if isNamed || isPlacedByConvention(file) {
		return byFramework
	}
	for folder := range strings.SplitSeq(dir, "/") {
		if framework.ToolFolders.Has(folder) || strings.HasSuffix(folder, "migrations") {
			return byFramework
		}
	}
	return ""
}

func isJSXRuntime(file string) bool {
	return strings.Contains(file, "jsx-runtime") || strings.Contains(file, "jsx-dev-runtime")
}

// isPlacedByConvention recognises the folders whose files Nuxt and its like import unasked. Their named exports are still used by name.
func isPlacedByConvention(file string) bool {
	top, rest, _ := strings.Cut(strings.TrimPrefix(file, "app/"), "/")
	if top == "server" {
		top, _, _ = strings.Cut(rest, "/")
		return path.Ext(file) == ".ts" && framework.NuxtServerFolders.Has(top)
	}
	if within := func(folder string) bool { return strings.Contains("/"+file, "/"+folder+"/") }; path.Ext(file) == ".vue" {
		isComponent := within("components") || strings.EqualFold(path.Base(file), "app.vue")
		return within("layouts") || within("pages") || isComponent && !within("src")
	}
	return framework.NuxtFolders.Has(top) || top == "utils" && strings.HasPrefix(file, "app/")
}
