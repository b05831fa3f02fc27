// Package rust reads Rust.
package rust

import (
	_ "embed"
	"path"
	"slices"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Languages are the syntaxes that this package reads.
var Languages = []*lang.Language{{Name: "rust", Extensions: []string{".rs"}, Family: family, Extract: extract}}

const traits = lang.OrderedScopes | lang.ImportsAreMembers | lang.UsesAreImports | lang.StrictArity | lang.MembersOnlyByName |
	lang.Forwarding | lang.InferredResults | lang.BlanketImplementations | lang.PositionalFields | lang.GeneratedModules |
	lang.MacrosDeclare | lang.Hoisting | lang.ComposedNames

//go:embed prelude.rs.txt
var preludeSource []byte

var family = &lang.Family{
	Name: "Rust",
	Reads: "Modules as `mod` declares them, `use` and re-exports, Cargo workspaces, `impl` blocks, traits, `Deref` and generic bounds, " +
		"`#[test]`, `#[cfg(test)]`, doc tests and the tests that `Cargo.toml` lists, calls and items inside macro arguments, " +
		"and the routes of Axum, Actix Web and Rocket.",
	Traits:       traits,
	Closed:       lang.ClosedScopes | lang.ClosedModules | lang.ClosedTypes | lang.ClosedImports | lang.ClosedCalls,
	Modules:      newModules,
	IsTest:       testPaths.Match,
	ListedTests:  listedTests,
	ExampleWords: exampleWords,
	IndexMember:  "index",
	DerefMember:  "deref",
	IterMember:   "into_iter",
	Transparent:  slices.Concat(pointers, []string{"Cow", "Ref", "RefMut", "MutexGuard", "Lazy", "LazyLock", "LazyCell"}),
	Wrappers:     []string{"Option", "Result", "Future", "Guard"},
	IsBuiltin:    isBuiltin,
	Tops:         []string{"Any"},
	InertBases: slices.Concat(markerTraits, []string{
		"Debug", "Display", "Clone", "Default", "PartialEq", "PartialOrd", "Ord", "Hash", "Drop", "From", "Serialize", "Deserialize",
	}),
	Prelude:        lang.Prelude(extract, preludeSource),
	IsCommonMember: isCommonMember,
	LoadedByName:   loadedByName,
	Frameworks:     framework.Rust,
	BlindSpots:     blindSpots,
	TextRules:      textRules,
}

// pointers stand for what they point to.
var pointers = []string{"Box", "Rc", "Arc", "Pin", "ManuallyDrop"}

func isBuiltin(name string) bool {
	switch name {
	case "std", "core", "alloc", "drop", "Box", "String", "Vec", "Option", "Result", "Some", "None", "Ok", "Err":
		return true
	}
	return false
}

// markerTraits have no methods that a bound could bring into play.
var markerTraits = []string{"Send", "Sync", "Sized", "Copy", "Unpin", "Eq", "UnwindSafe", "RefUnwindSafe"}

var testPaths = lang.Paths{
	Folders: []string{"tests", "benches"},
	Stems:   []string{"tests", "testutil", "testutils", "test_utils", "test_helpers", "*_tests", "*_test"},
}

func loadedByName(file string) string {
	switch base, folder := path.Base(file), path.Base(path.Dir(file)); {
	case base == "main.rs", base == "lib.rs", base == "build.rs",
		folder == "bin", folder == "tests", folder == "benches", folder == "examples":
		return "Cargo builds a crate from it"
	}
	return ""
}

var commonMembers = lang.WordSet(`
	abs add all and_then any append as_bytes as_mut as_ptr as_ref as_slice as_str borrow borrow_mut bytes call capacity chain
	chars clear clone cloned close cmp collect contains contains_key copied count default deref display drain drop ends_with
	entry enumerate eq err exists expect extend filter filter_map find finish first flat_map flatten flush fmt fold for_each
	from get get_mut hash index insert into into_inner into_iter is_dir is_empty is_err is_file is_none is_ok is_some iter
	iter_mut join keys kind last len lines load lock map map_err max metadata min name new next ok open or or_else parent
	parse path peek poll pop position push push_str read recv remove replace reserve retain rev seek send set skip sort
	source spawn split starts_with status store sum swap take to_owned to_string to_vec trim truncate try_from try_into
	unwrap unwrap_or unwrap_or_else values wait wake write write_all write_str zip`)

func isCommonMember(name string) bool { return commonMembers()[name] }
