// Package php reads PHP.
package php

import (
	"path"
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Languages are the syntaxes that this package reads.
var Languages = []*lang.Language{{Name: "php", Extensions: []string{".php", ".phtml"}, Interpreters: []string{"php"}, Family: family, Extract: extract}}

const (
	traits = lang.Untyped | lang.Virtual | lang.RootSpace | lang.ImportsRun | lang.UsesAreImports | lang.StrictArity |
		lang.ScriptsArePrograms
	constructorName = "__construct"
)

var family = &lang.Family{
	Name: "PHP",
	Reads: "Namespaces wherever their files stand (so any PSR-4 layout), traits, `include` and `require`, promoted properties, docblock " +
		"types, callables in arrays and strings, classes that are handed over by name, `app(X::class)` and Blade. " +
		"PHPUnit in any file, and Pest; Laravel's routes, with their groups, resources, names and the prefix under which their " +
		"file is loaded; Symfony's routes in attributes and YAML. " +
		"A call in another letter case than its declaration is a possible use, not a link.",
	Traits:         traits,
	Closed:         lang.ClosedScopes | lang.ClosedModules | lang.ClosedTypes | lang.ClosedCalls,
	Modules:        func(tree lang.Tree) lang.Modules { return includes{tree} },
	IsTest:         testPaths.Match,
	Constructor:    constructorName,
	TypeAliases:    []string{"self", "static"},
	CallMember:     "__invoke",
	ServeMember:    "__invoke",
	IndexMember:    "offsetGet",
	Tops:           []string{"mixed", "object", "stdClass"},
	BaseLacks:      baseLacks,
	Waives:         waives,
	IsCommonMember: func(name string) bool { return commonMembers()[name] },
	MayBeStandard:  mayBeStandard,
	IsBuiltin:      isBuiltin,
	LoadedByName:   loadedByName,
	Frameworks:     framework.PHP,
	BlindSpots:     blindSpots,
	TextRules:      textRules,
}

var commonMembers = lang.WordSet(`get set has add all map filter each first last count find where create save update delete make format
	getMessage getCode getName getValue getPath toArray toString push put run handle write read close fetch execute query prepare`)

// isBuiltin covers the functions that projects commonly define for older versions of PHP.
func isBuiltin(name string) bool {
	return strings.HasPrefix(name, "array_") || strings.HasPrefix(name, "str_") || strings.HasPrefix(name, "mb_") ||
		strings.HasPrefix(name, "json_") || strings.HasPrefix(name, "random_") || strings.HasPrefix(name, "is_")
}

var testPaths = lang.Paths{
	Folders:        []string{"test", "spec"},
	AnyCaseFolders: []string{"tests"},
	Names:          []string{"*Test.php"},
}

func loadedByName(file string) string {
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		switch folder {
		case "routes", "config", "bootstrap", "views", "templates", "lang", "public", "web", "bin":
			return "a framework or a web server loads the files of this folder by name"
		}
	}
	if isMigration(file) {
		return "a runner loads the files of this folder"
	}
	if base := path.Base(file); base == "index.php" || base == "functions.php" || base == "artisan" {
		return "a framework or a web server loads a file of this name"
	}
	return ""
}

// includes resolves include and require. Classes need no resolver: they are found by namespace.
type includes struct{ tree lang.Tree }

func (includes) Space(_, declared string) (string, bool)       { return declared, true }
func (includes) Child(lang.Module, string) (lang.Module, bool) { return lang.Module{}, false }

// Resolve takes "./" for the file's own folder. Any other path may start at a folder above it too.
func (m includes) Resolve(file, spec string) lang.Module {
	if !strings.ContainsAny(spec, "./") || strings.Contains(spec, "vendor/") {
		return lang.Module{Key: spec}
	}
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		target := path.Join(dir, spec)
		if m.tree.Has(target) {
			return lang.Module{Status: lang.Found, Key: target, Files: []string{target}}
		}
		if strings.HasPrefix(spec, "./") {
			return lang.Module{Status: lang.Missing, Key: target}
		}
		if dir == "." {
			return lang.Module{Status: lang.Unsure, Key: spec}
		}
	}
}
