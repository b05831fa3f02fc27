// Package python reads Python.
package python

import (
	_ "embed"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/lang"
)

const (
	traits = lang.Untyped | lang.Virtual | lang.ImportsRun | lang.ImportsAreMembers | lang.ScriptsArePrograms |
		lang.StrictArity | lang.ValueCalls | lang.IterKeys | lang.ConstructorSteps | lang.GuessesOverrides | lang.TracksHandouts |
		lang.LooseAnnotations | lang.CompatibleNames

	constructor = "__init__"
	// ownClass is the name under which a method calls its own class.
	ownClass = "cls"
)

// Languages are the syntaxes that this package reads.
var Languages = []*lang.Language{{
	Name:         "python",
	Extensions:   []string{".py", ".pyi", ".pyw"},
	Interpreters: []string{"python", "pypy"},
	Extract:      extract,
	Family: &lang.Family{
		Name: "Python",
		Reads: "Relative, star and re-exported imports, src layouts and namespace packages; receivers by annotation, " +
			"assignment and pytest fixture; properties, protocols and generics; pytest with its settings, and unittest in any file; " +
			"dotted paths in settings and scripts that are run by path; Flask, FastAPI and " +
			"Django routes; click, typer, argparse and Django commands; Celery tasks.",
		Traits:         traits,
		Closed:         lang.ClosedScopes | lang.ClosedModules | lang.ClosedTypes | lang.ClosedImports | lang.ClosedCalls,
		Objects:        objects,
		MayBeStandard:  mayBeStandard,
		Modules:        newModules,
		IsTest:         testPaths.Match,
		ListedTests:    listedTests,
		Constructor:    constructor,
		TypeAliases:    []string{ownClass},
		CallMember:     "__call__",
		IndexMember:    "__getitem__",
		IterMember:     "__iter__",
		Wrappers:       []string{"Awaitable", "Future", "Task"},
		Tops:           []string{"Any", "object"},
		InertBases:     inertBases,
		Prelude:        lang.Prelude(extract, prelude),
		IsCommonMember: isCommonMember,
		IsBuiltin:      isBuiltin,
		IsStandard:     isStandard,
		PathEntries:    pathEntries,
		HasPathEntries: hasPathEntries,
		Frameworks:     framework.Python,
		LoadedByName:   loadedByName,
		BlindSpots:     blindSpots,
		TextRules:      textRules,
	},
}}

//go:embed prelude.pyi
var prelude []byte

// testPaths leaves out testing.py, and a folder named testing below the root: they are usually shipped helpers.
var testPaths = lang.Paths{
	AnyCaseFolders: []string{"test", "tests", "*_tests"},
	Below:          []string{"features/steps"},
	Roots:          []string{"testing/", "test", "test.py", "test.py?"},
	Stems:          []string{"test_*", "*_test", "*_tests", "conftest", "tests"},
}
