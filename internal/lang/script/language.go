// Package script reads TypeScript and JavaScript, alone or inside Vue and Svelte components.
package script

import (
	_ "embed"
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/script/markup"
	"github.com/zeroproof/zeroproof/internal/lang/script/modules"
	"github.com/zeroproof/zeroproof/internal/lang/script/settings"
)

const traits = lang.Untyped | lang.Virtual | lang.ImportsRun | lang.ValueCalls | lang.StrictArity |
	lang.TracksHandouts | lang.LooseAnnotations |
	lang.DataShapes | lang.MappedTypes | lang.ClassIsConstructor | lang.AutoImports | lang.WholeModuleLoads | lang.ScriptsArePrograms

// Languages are the syntaxes that this package reads.
var Languages = []*lang.Language{
	{Name: "typescript", Extensions: []string{".ts", ".mts", ".cts"}, Interpreters: []string{"ts-node", "tsx", "deno", "bun"}, Family: family, Extract: extractWith(typeScript)},
	{Name: "tsx", Extensions: []string{".tsx"}, Family: family, Extract: extractWith(tsx)},
	{Name: "javascript", Extensions: []string{".js", ".jsx", ".mjs", ".cjs"}, Interpreters: []string{"node"}, Family: family, Extract: extractWith(javaScript)},
	{Name: "vue", Extensions: []string{".vue"}, Family: family, Extract: extractComponent(markup.Vue)},
	{Name: "svelte", Extensions: []string{".svelte"}, Family: family, Extract: extractComponent(markup.Svelte)},
}

var family = &lang.Family{
	Name: "script",
	Reads: "ES modules and CommonJS through tsconfig paths, package exports and workspaces; classes, prototypes, object literals, " +
		"accessors, generics, callback parameters and JSX; Vue and Svelte scripts and templates. Tests of Jest, Vitest, Mocha and " +
		"node:test, with the aliases, set-up files and mocks that the settings of runners and bundlers name; " +
		"routes of Express, Fastify, Koa, Hono, NestJS, Next.js and SvelteKit.",
	Frameworks:  framework.Script,
	Traits:      traits,
	Closed:      lang.ClosedImports | lang.ClosedScopes | lang.ClosedModules | lang.ClosedTypes | lang.ClosedReceivers | lang.ClosedCalls,
	Modules:     modules.New,
	IsTest:      testPaths.Match,
	ListedTests: listedTests,

	Constructor: constructorName,
	CallMember:  callMember,
	IndexMember: indexMember,
	IterMember:  iterMember,
	MainExport:  mainExport,
	Wrappers:    []string{"Promise", "PromiseLike"},
	Tops:        []string{"Object", "Function"},
	Waives:      waives,
	InertBases:  []string{"Object", "Error", "TypeError", "RangeError", "SyntaxError"},
	Prelude:     prelude,

	PlatformFiles:  platformFiles,
	MayBeStandard:  isPlatformName,
	IsBuiltin:      isBuiltin,
	IsCommonMember: isCommonMember,
	IsStandard:     isTestLibrary,
	PathEntries:    pathEntries,
	HasPathEntries: hasPathEntries,
	LoadedByName:   loadedByName,

	BlindSpots: blindSpots,
	TextRules:  textRules,
}

//go:embed prelude.txt
var preludeSource []byte

var prelude = lang.Prelude(extractWith(typeScript), preludeSource)

// isTestLibrary names the modules that look at our objects and call nothing on them. Node's own do call: streams, events.
func isTestLibrary(spec string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(spec, "node:"), "/")
	switch name {
	case "vitest", "assert", "test", "chai", "@jest", "expect", "should", "tap", "tape", "ava", "bun:test":
		return true
	}
	return false
}

func listedTests(tree lang.Tree) map[string]lang.TestRole {
	return settings.ListedTests(tree, func(file string) bool { return isScriptName(file) && !testPaths.Match(file) })
}

var testPaths = lang.Paths{
	Folders: []string{"test", "tests", "__tests__", "__test__", "__mocks__", "__fixtures__", "spec", "e2e", "cypress",
		"*-test", "*-tests", "*_test", "*_tests"},
	Stems: []string{"*.test", "*.spec", "*.test-d", "*.spec-d", "*.e2e-spec", "*.e2e", "*.cy", "*.tst", "*_test", "*-test",
		"test", "setupTests", "setup-tests", "jest.setup", "vitest.setup", "setup-vitest", "test-setup"},
}
