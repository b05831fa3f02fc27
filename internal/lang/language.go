// Package lang is the contract between a language and the rest of zeroproof.
// A language is data and a few pure functions; the resolver knows none by name.
package lang

import (
	"iter"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
)

// Language is one syntax. Dialects, such as TSX, are languages of one Family.
type Language struct {
	// Name keys the cache and is shown to users: "go", "tsx".
	Name string
	// Extensions are in lower case, with their dot. FileNames are whole base names.
	Extensions, FileNames []string
	// Interpreters claim a script without an extension by its shebang: "python" matches python3.12.
	Interpreters []string
	Family       *Family
	// Extract reads UTF-8 text with LF line ends. It is called from many goroutines.
	// A syntax error costs only its region; an error means that nothing could be read.
	Extract func(source []byte) (*facts.File, error)
}

// Family is a set of languages whose code can call each other.
type Family struct {
	Name string
	// Reads says in a sentence or two what is understood, for docs/languages.md.
	Reads  string
	Traits Traits
	Closed Closed
	// Peers names the families whose reflection can find the code of one that is read in Outline, as they share its runtime.
	Peers []string
	// Objects is set for an Untyped family whose classes can be known in full.
	Objects *Objects
	// Modules builds the import resolver for one tree. With none, each file joins the namespace that it declares.
	Modules func(Tree) Modules
	// IsTest says whether a path holds tests or their helpers.
	IsTest func(path string) bool
	// IsOnlyTest says whether the compiler keeps such a path from the product. Any other is product code once the product uses it.
	IsOnlyTest func(path string) bool
	// ListedTests finds, by path, the further files that the build or a runner's settings make part of the tests.
	// It runs for every tree that holds the family, so it should read few files.
	ListedTests func(Tree) map[string]TestRole

	// Constructor is the member name under which sites call a constructor that
	// they do not name by its class, as in super(...).
	Constructor string
	// TypeAliases are the local names through which a type is called: "cls".
	TypeAliases []string
	// CallMember, IndexMember and IterMember name the methods behind x(), x[k] and
	// a loop over x. The result of IterMember is itself iterated if it is an outside type.
	CallMember, IndexMember, IterMember string
	// DerefMember is the overriding method whose result supplies the members that an instance lacks.
	DerefMember string
	// ServeMember is the method that runs when an instance is given as an entry point's handler.
	ServeMember string
	// MainExport is the member that stands for a whole module if the module declares it: module.exports = f.
	MainExport string
	// Transparent outside types stand for their first type argument: Optional[T], Box<T>.
	Transparent []string
	// Wrappers are outside types that OpUnwrap opens to their first type argument: Promise<T>.
	Wrappers []string
	// Tops are the outside types that any value may have: any, Object.
	Tops []string
	// InertBases are outside bases that call no method of their subtypes: object, Generic.
	InertBases []string
	// BaseLacks says whether an outside base, by its path, certainly has no such member. With it, InertBases may have some.
	BaseLacks func(base, member string, want facts.Want) bool
	// Witness serves a family that has no Modules to be one.
	Witness Witness
	// OpeningWord stands in a project file that opens a namespace for all the code: <Using Include="Shop" />.
	OpeningWord string
	// ProjectOpenings reads what the project files open, in a family whose projects may each declare the same full name.
	ProjectOpenings func(Tree) Openings
	// Waives says whether the rules of access and of inheritance do not hold at a spot, as under a comment that silences the compiler.
	Waives func(Spot) bool
	// Prelude declares outside types and functions whose results matter, such as
	// containers. They are matched by their last name, wherever they are imported from.
	Prelude func() *facts.File
	// IsCommonMember says whether the standard library has methods of this name,
	// so that a call on an untyped receiver is never guessed to be ours.
	IsCommonMember func(name string) bool
	// IsBuiltin says whether a name needs no declaration or import.
	IsBuiltin func(name string) bool
	// MayBeStandard says whether some version of the standard library supplies a name, so that a project can drop its own.
	MayBeStandard func(name string) bool
	// PlatformFiles lists the paths that a build for one platform would take in place of a file.
	PlatformFiles func(path string) []string
	// IsStandard says whether an import specifier names a library whose calls of our code are known,
	// as the standard one's mostly are. TracksHandouts needs it.
	IsStandard func(spec string) bool
	// Accepts says whether an outside parameter type takes an argument of another outside type, by their
	// last names. TypedOverloads needs it.
	// The argument "" is null, and "Function" a lambda. It is false only where that is certain.
	Accepts func(parameter, argument string) bool
	// Converts says whether an accepted argument needs a conversion that is tried last, such as boxing.
	// KnownConversions needs it.
	Converts func(parameter, argument string) bool
	// Widens is Accepts as a guess, which only orders overloads: whether the parameter takes the argument, and whether that is known.
	Widens func(parameter, argument string) (widens, isKnown bool)
	// MayRefuse says whether the language of the calling file may lack a conversion that Accepts allows.
	MayRefuse func(path, parameter, argument string) bool
	// Boxed gives the type that stands for a primitive in generic code, or its argument. IsBox knows those types.
	Boxed func(name string) string
	IsBox func(name string) bool
	// ConversionPrefix starts the name of a member that converts to the type which the rest names: "operator ".
	ConversionPrefix string
	// FunctionTypes are the outside types whose methods run a function that they hold: Runnable.
	FunctionTypes []string
	// ReadsWhole says which fields of its arguments an outside function uses, by its path, where that is known, and its name.
	// Without it, no field is taken to be used that way.
	ReadsWhole func(path, name string) Whole
	// EnumListers are the members that give an enumeration's constants without naming them. They count only with ReadsWhole.
	EnumListers []string
	// IsArray says whether an outside type is an array, which a variadic parameter takes whole.
	IsArray func(name string) bool
	// OtherNames lists a member's names in the family's other languages: getName for name, and name for getName.
	// CrossNames needs it.
	OtherNames func(name string) []string
	// PathEntries finds the entry points that a file has by its place, such as file-system routes.
	PathEntries func(path string, file *facts.File) []facts.Entry
	// HasPathEntries says whether PathEntries can find any at this path.
	HasPathEntries func(path string) bool
	// ExampleWords yields, each with its line, the words in the examples of a document that a facts.Document import makes tests.
	ExampleWords func(document string) iter.Seq2[int, string]
	// LoadedByName says why a file may be loaded though nothing imports it, or returns "".
	LoadedByName func(path string) string

	// Frameworks are the tables of its web frameworks and HTTP clients.
	Frameworks []*framework.Framework
	BlindSpots []BlindSpot
	TextRules  []TextRule
}

// TestRole is what a file is to the tests. The greater role is the surer one.
type TestRole uint8

const (
	// StartedByTests marks a program that the tests run, and that may be the product itself.
	StartedByTests TestRole = iota + 1
	// TestFile marks tests and their helpers.
	TestFile
)
