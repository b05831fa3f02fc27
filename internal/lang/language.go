// Package lang is the contract between a language and the rest of zeroproof.
// A language is data and a few pure functions; the resolver knows none by name.
package lang

import "github.com/zeroproof/zeroproof/internal/facts"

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
	// Modules builds the import resolver for one tree. With none, each file joins the namespace that it declares.
	Modules func(Tree) Modules
	// IsTest says whether a path holds tests or their helpers.
	IsTest func(path string) bool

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
	// Prelude declares outside types and functions whose results matter, such as
	// containers. They are matched by their last name, wherever they are imported from.
	Prelude func() *facts.File
	// IsCommonMember says whether the standard library has methods of this name,
	// so that a call on an untyped receiver is never guessed to be ours.
	IsCommonMember func(name string) bool
	// IsBuiltin says whether a name needs no declaration or import.
	IsBuiltin func(name string) bool
	// IsStandard says whether an import specifier names a library whose calls of our code are known,
	// as the standard one's mostly are. If it is set, Subject.HandedOut tracks values that are given to any other.
	IsStandard func(spec string) bool
	// InjectionFiles lists, nearest first, the other files that supply OpInjected values to a file.
	InjectionFiles func(path string) []string
	// Accepts says whether an outside parameter type takes an argument of another outside type, by their
	// last names; it picks among overloads. With none, any does, and equal names are preferred.
	// The argument "" is null, and "Function" a lambda. It is false only where that is certain.
	// Setting it also lets privacy and the number of arguments rule a function out.
	Accepts func(parameter, argument string) bool
	// Converts says whether an accepted argument needs a conversion that is tried last, such as boxing.
	// Setting it says that all conversions are known, so the types of its arguments can make a call broken.
	Converts func(parameter, argument string) bool
	// IsArray says whether an outside type is an array, which a variadic parameter takes whole.
	IsArray func(name string) bool
	// OtherNames lists a member's names in the family's other languages: getName for name, and name for getName.
	OtherNames func(name string) []string
	// PathEntries finds the entry points that a file has by its place, such as file-system routes.
	PathEntries func(path string, file *facts.File) []facts.Entry
	// HasPathEntries says whether PathEntries can find any at this path.
	HasPathEntries func(path string) bool
	// LoadedByName says why a file may be loaded though nothing imports it, or returns "".
	LoadedByName func(path string) string

	BlindSpots []BlindSpot
	TextRules  []TextRule
}

// Traits are the ways in which families differ for the resolver.
type Traits uint32

const (
	// Untyped code may pass any value anywhere, so a member missing from a receiver's
	// declared type, or the result of an outside call, may still be ours.
	Untyped Traits = 1 << iota
	// Virtual methods of classes can be overridden. Without it only interfaces dispatch.
	Virtual
	// ImplicitSelf puts the members of the enclosing types in scope.
	ImplicitSelf
	// Overloads makes arguments choose among functions of one name.
	Overloads
	// NestedSpaces puts the namespaces around a file's own in scope.
	NestedSpaces
	// RootSpace puts the root namespace in scope everywhere.
	RootSpace
	// ImportsRun makes an import run the top level of the imported files. Without
	// it, a file's top level runs when something in the file is used.
	ImportsRun
	// UsesAreImports makes any use of a file's symbols count as importing it.
	UsesAreImports
	// ImportsAreMembers makes a file's aliases members of its module unless FileLocal.
	// Without it only Exported and ExportOnly aliases are.
	ImportsAreMembers
	// StrictArity makes a call with the wrong number of arguments an error.
	StrictArity
	// OrderedScopes makes a local visible only after its declaration.
	OrderedScopes
	// ValueCalls makes a call through a variable a call of the function that it holds.
	ValueCalls
	// IterKeys makes a loop over a map yield its keys.
	IterKeys
	// CasePrivacy confines a member that is not Exported to its namespace.
	CasePrivacy
	// PassesOutside says that the standard library returns none of our values unless the Prelude
	// shows it. Without it, the result of an outside call that was given ours may be ours.
	PassesOutside
	// GuessesOverrides lets a call on an untyped receiver be guessed to mean a method and its few overrides.
	GuessesOverrides
	// ConstructorSteps makes constructors of different names all run, each inherited on its own: __new__, __init__.
	ConstructorSteps
	// StaticExtensions lets an extension method be called as a static one, with its receiver first.
	StaticExtensions
	// LocalMethods confines declarations with a Receiver to their type's namespace, so none is an extension.
	LocalMethods
	// Forwarding outside code hands our values back in ways that no argument shows: a generic type passes
	// members on to its type arguments, a result has the type that its user infers, any type may have our trait.
	Forwarding
	// Preprocessed code is joined by inclusion, and macros may hide its namespaces. A name found nowhere may be ours,
	// a prototype stands for its definition, and arguments convert freely and bring their namespaces into scope.
	Preprocessed
	// ScopedExtensions makes a top-level extension a member of its namespace, which applies only
	// where it is declared or imported, and never to a WantFunction.
	ScopedExtensions
	// GeneratedTypes makes a capitalised name that is certainly not declared one that the build generates,
	// so what it returns may be ours; and a call of a capitalised outside name construct that type.
	GeneratedTypes
	// PlainRecords says that objects are written and loaded without a type. A read on an untyped receiver is then
	// never guessed to be an accessor, fields are part of an interface's shape, a module that is loaded by
	// a computed name may have any export called, and a file that nothing imports may be a program.
	PlainRecords
)

// Has reports whether the family has the trait.
func (f *Family) Has(t Traits) bool { return f.Traits&t != 0 }
