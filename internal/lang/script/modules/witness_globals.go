package modules

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// weighGlobal judges a bare name. A page or a library may have made it a global, so it takes some sign that it was meant to be ours.
func (r *resolver) weighGlobal(miss *lang.Miss) lang.Certainty {
	r.readManifests()
	from, name, namesakes := miss.From.Path, miss.Name, miss.Declarations(miss.Name)
	isType := miss.Use == facts.UseType || miss.Use == facts.UseInherit
	// The fault of a name that the file imports is the import's.
	isDeclaredHere := func(p lang.Place) bool {
		return p.Path == from && (p.Decl.Kind == facts.KindAlias || isType || p.Decl.Parent == 0)
	}
	if slices.ContainsFunc(namesakes, isDeclaredHere) || isDeclarations(from) || strings.HasPrefix(name, "__") {
		return lang.Excused
	}
	importsUnasked, isTag := r.importsUnasked(from), unicode.IsUpper(rune(name[0])) && miss.Use == facts.UseCall
	if isTag && path.Ext(from) == ".vue" {
		// A library may register any component for the whole application.
		return min(certainIf(!importsUnasked && r.hasComponentFile(from, name)), lang.Probable)
	}
	if importsUnasked && frameworkName.MatchString(name) {
		return lang.Excused
	}
	isSlip := miss.Use == facts.UseCall && hasNearMiss(miss.From.File, name) && miss.IsUnheardOf()
	isPageScript := miss.From.File.Flags&facts.Script != 0 && !r.isTyped(from) && !r.standsAlone()
	if isPageScript || importsUnasked {
		return min(certainIf(isSlip), lang.Probable)
	}
	isPlain := unicode.IsLower(rune(name[0])) && !isType
	switch {
	case isSlip, isTag && path.Ext(from) == ".svelte" && r.hasComponentFile(from, name):
		return lang.Certain
	case r.isConfigured(from, name):
		return lang.Excused
	case slices.ContainsFunc(namesakes, isExport) && (!isType || r.isTyped(from)):
		return lang.Certain
	case slices.ContainsFunc(namesakes, isImport) && !isType:
		// A whole library is often a global too, or a namespace of its types: moment.utc().
		if miss.Use == facts.UseQualifier && unicode.IsUpper(rune(name[0])) && !r.isTyped(from) {
			return lang.Unexplained
		}
		return max(certainIf(miss.Use != facts.UseQualifier), lang.Probable)
	case isPlain && r.standsAlone():
		return lang.Certain
	case isPlain && miss.Use != facts.UseQualifier && miss.IsUnheardOf():
		return lang.Probable
	}
	return lang.Unexplained
}

// hasComponentFile reports whether a tag is named after another file of the template's own kind.
func (r *resolver) hasComponentFile(from, tag string) bool {
	return slices.ContainsFunc(r.allPaths(), func(file string) bool { return file != from && path.Base(file) == tag+path.Ext(from) })
}

func isExport(p lang.Place) bool {
	return p.Decl.Parent == 0 && p.Decl.Receiver == 0 && p.Decl.Flags.Has(facts.Exported) && !isDeclarations(p.Path)
}

func isImport(p lang.Place) bool { return p.Decl.Parent == 0 && p.Decl.Kind == facts.KindAlias }

// hasNearMiss passes over a name that differs only in case, as in `const stripe = Stripe(key)`.
func hasNearMiss(file *facts.File, name string) bool {
	return slices.ContainsFunc(file.Decls, func(d facts.Decl) bool {
		return lang.IsNearMiss(file.Name(d.Name), name) && !strings.EqualFold(file.Name(d.Name), name)
	})
}

// autoImporters are the packages that bring names into scope with no import.
var autoImporters = []string{
	"nuxt", "nuxt3", "nuxt-edge", "nuxt-nightly", "@nuxt/kit", "nitro", "nitropack", "wxt", "unimport", "@analogjs/platform", "@slidev/cli",
	"unplugin-auto-import", "unplugin-vue-components", "astro-auto-import", "sveltekit-autoimport", "babel-plugin-auto-import",
}

// frameworkName is how they name what they bring, and many such names are near each other: useRoute, useRouter.
var frameworkName = lazy.Compile(`^(use|on|to|define|get|set|read|is)[A-Z]`)

func (r *resolver) importsUnasked(from string) bool {
	for dir := range lang.Ancestors(from) {
		if r.file(path.Join(dir, "nuxt.config")) != "" {
			return true
		}
	}
	return slices.ContainsFunc(autoImporters, func(name string) bool { return r.isDependency(from, name) })
}

// isConfigured reports whether the settings of a bundler, a runner or a linter have a name as a key, as they do to define a global.
func (r *resolver) isConfigured(from, name string) bool {
	key := regexp.MustCompile(`(?m)(^|[\s{,"'])` + regexp.QuoteMeta(name) + `["']?\s*:`)
	return slices.ContainsFunc(r.allPaths(), func(file string) bool {
		dir, base := path.Split(file)
		isAround := strings.HasPrefix(from, dir) || lang.InFolder(file, "config", "build", "webpack")
		return isAround && settingsName.MatchString(base) && key.MatchString(r.text(file))
	})
}

var settingsName = lazy.Compile(`^(\.(eslint|jshint|oxlint)rc|biome\.json|webpack|environment\.js)|\.conf(ig)?(\.\w+)?\.[cm]?[jt]s$`)

// standsAlone reports whether the tree has no library and no page, so that only the platform can make a global.
func (r *resolver) standsAlone() bool {
	for _, m := range r.packages {
		if len(m.Dependencies)+len(m.DevDependencies)+len(m.PeerDependencies) > 0 {
			return false
		}
	}
	return !slices.ContainsFunc(r.allPaths(), func(file string) bool {
		return withoutExtension(file) == file && !lang.HasExtension(file, ".json", ".md", ".vue", ".svelte", ".css", ".gitignore", "")
	})
}
