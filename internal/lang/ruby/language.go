// Package ruby reads Ruby.
package ruby

import (
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-ruby/bindings/go"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

const (
	traits = lang.Untyped | lang.Virtual | lang.ImplicitSelf | lang.RootSpace | lang.ImportsRun | lang.UsesAreImports |
		lang.StrictArity | lang.OrderedScopes | lang.ValueCalls | lang.GuessesByWords | lang.GlobalsAreMethods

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
			"receivers by assignment or by name, and blocks run on another object; " +
			"require and autoloading; RSpec and Minitest; Rails' routes with their concerns, path helpers, " +
			"filters and controller tests; Sinatra's routes; requests by Rack::Test and Capybara; jobs and Rake tasks.",
		Traits:         traits,
		Closed:         lang.ClosedCalls | lang.ClosedImports,
		Objects:        objects,
		Modules:        newModules,
		IsTest:         isTestPath,
		Constructor:    constructor,
		TypeAliases:    []string{instantiation},
		InertBases:     inertBases,
		IsCommonMember: isCommonMember,
		MayBeStandard:  mayBeStandard,
		IsBuiltin:      isBuiltin,
		LoadedByName:   loadedByName,
		Frameworks:     framework.Ruby,
		BlindSpots:     blindSpots,
		TextRules:      textRules,
	},
}}

var (
	specNames   = lang.Paths{Names: []string{"*_spec.rb"}}
	testNames   = lang.Paths{Names: []string{"*_test.rb"}}
	testFolders = lang.Paths{Folders: []string{"test", "tests", "spec", "step_definitions"}, Below: []string{"features/support"}}
)

// isTestPath leaves out shipped code, such as app/models/ab_test.rb and lib/rack/test/.
func isTestPath(file string) bool {
	if testNames.Match(file) && !lang.InFolder(file, "app", "lib") || specNames.Match(file) {
		return true
	}
	return testFolders.Match(file) && !strings.HasPrefix(file, "lib/")
}
