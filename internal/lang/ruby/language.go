// Package ruby reads Ruby.
package ruby

import (
	"path"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-ruby/bindings/go"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

const (
	traits = lang.Untyped | lang.Virtual | lang.ImplicitSelf | lang.RootSpace | lang.ImportsRun | lang.UsesAreImports |
		lang.StrictArity | lang.OrderedScopes | lang.ValueCalls

	constructor = "initialize"
	// instantiation is the name under which a class is called where the site does not spell the class.
	instantiation = "new"
)

var parser = syntax.NewGrammar(grammar.Language)

// Languages are the syntaxes that this package reads.
var Languages = []*lang.Language{{
	Name:         "ruby",
	Extensions:   []string{".rb", ".rake", ".ru", ".gemspec", ".jbuilder", ".builder", ".thor"},
	FileNames:    []string{"Rakefile", "Capfile", "Guardfile"},
	Interpreters: []string{"ruby"},
	Extract:      extract,
	Family: &lang.Family{
		Name: "Ruby",
		Reads: "Modules, mixins, concerns and reopened classes; bare calls, operators, accessors, aliases and symbols as callbacks; " +
			"receivers by assignment; require and autoloading; RSpec and Minitest; Rails and Sinatra routes, jobs and Rake tasks.",
		Traits:         traits,
		Modules:        newModules,
		IsTest:         isTestPath,
		Constructor:    constructor,
		TypeAliases:    []string{instantiation},
		InertBases:     inertBases,
		IsCommonMember: isCommonMember,
		IsBuiltin:      isBuiltin,
		LoadedByName:   loadedByName,
		BlindSpots:     blindSpots,
		TextRules:      textRules,
	},
}}

func isTestPath(file string) bool {
	base := path.Base(file)
	return strings.HasSuffix(base, "_spec.rb") || strings.HasSuffix(base, "_test.rb") && !inFolder(file, "app", "lib") ||
		inFolder(file, "test", "tests", "spec", "step_definitions", "features/support") && !strings.HasPrefix(file, "lib/")
}

func inFolder(file string, folders ...string) bool {
	for _, folder := range folders {
		if strings.Contains("/"+file, "/"+folder+"/") {
			return true
		}
	}
	return false
}
