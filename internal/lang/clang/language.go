// Package clang reads C and C++.
package clang

import (
	_ "embed"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/clang/buildfiles"
)

// Languages are the syntaxes that this package reads.
var Languages = []*lang.Language{
	{Name: "c", Extensions: []string{".c"}, Family: family, Extract: cSource.extract},
	{Name: "c++", Extensions: []string{".cc", ".cpp", ".cxx", ".c++", ".cppm", ".ixx"}, Family: family, Extract: cppSource.extract},
	{Name: "c-header", Extensions: []string{".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".tcc"}, Family: family, Extract: header.extract},
}

const traits = lang.Virtual | lang.ImplicitSelf | lang.Overloads | lang.NestedSpaces | lang.RootSpace |
	lang.ImportsAreMembers | lang.StrictArity | lang.OrderedScopes | lang.TracksHandouts |
	lang.Forwarding | lang.InferredResults | lang.BlanketImplementations | lang.PositionalFields | lang.GeneratedModules |
	lang.Macros | lang.Prototypes | lang.TextInclusion | lang.QualifiedDefinitions | lang.Friends |
	lang.FreeConversions | lang.ArgumentLookup | lang.ForeignLinkage

//go:embed prelude.hpp.txt
var preludeSource []byte

var family = &lang.Family{
	Name: "C and C++",
	Reads: "Headers and their definitions, `static` and anonymous namespaces, namespaces, overloads, virtual methods, templates and " +
		"function pointers; every branch of `#if`; macros as symbols, without expanding them; tests of GoogleTest, Catch2, doctest and " +
		"Boost.Test; and the test programs that CMake, Meson, Automake, Make or Bazel runs.",
	Traits:         traits,
	Closed:         lang.ClosedScopes | lang.ClosedModules | lang.ClosedTypes | lang.ClosedCalls,
	Modules:        newIncludes,
	IsTest:         testPaths.Match,
	ListedTests:    listedTests,
	CallMember:     "operator()",
	IndexMember:    "operator[]",
	IterMember:     "begin",
	Tops:           []string{"void", "any"},
	InertBases:     []string{"enable_shared_from_this", "noncopyable", "Test", "TestWithParam", "true_type", "false_type"},
	Prelude:        lang.Prelude(header.extract, preludeSource),
	IsStandard:     isStandard,
	MayBeStandard:  mayBeStandard,
	IsBuiltin:      isBuiltin,
	IsCommonMember: isCommonMember,
	LoadedByName:   loadedByName,
	BlindSpots:     blindSpots,
	TextRules:      textRules,
}

var testPaths = lang.Paths{
	AnyCaseFolders: []string{"test", "tests", "unittest", "unittests"},
	Stems:          []string{"*Test", "*Tests"},
	EdgeWords:      []string{"test", "tests", "unittest"},
}

func listedTests(tree lang.Tree) map[string]lang.TestRole {
	return buildfiles.Tests(tree, func(file string) bool { return loadedByName(file) != "" && !testPaths.Match(file) })
}

func loadedByName(file string) string {
	if extension := strings.ToLower(path.Ext(file)); strings.HasPrefix(extension, ".c") {
		return "the build compiles and links it"
	}
	return ""
}

// isBuiltin knows the types that `using namespace std` brings most often.
func isBuiltin(name string) bool {
	return slices.Contains([]string{"string", "wstring", "string_view", "ostream", "istream", "stringstream", "cout", "cerr", "cin"}, name)
}

func isCommonMember(name string) bool {
	return slices.Contains([]string{
		"append", "assign", "at", "back", "begin", "c_str", "capacity", "clear", "close", "compare", "count", "data", "emplace",
		"emplace_back", "empty", "end", "erase", "find", "first", "flush", "front", "get", "insert", "join", "length", "load", "lock",
		"name", "open", "pop", "pop_back", "push", "push_back", "read", "release", "reserve", "reset", "resize", "second", "size",
		"store", "str", "substr", "swap", "top", "unlock", "value", "wait", "what", "write",
	}, name)
}
