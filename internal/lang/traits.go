package lang

// Traits are the ways in which families differ for the graph. Each is named for one behaviour.
type Traits uint64

// Has reports whether the family has any of the traits.
func (f *Family) Has(t Traits) bool { return f.Traits&t != 0 }

// The traits, by subject.
const (
	// Scopes and modules.

	// ImplicitSelf puts the members of the enclosing types in scope.
	ImplicitSelf Traits = 1 << iota
	// OrderedScopes makes a local visible only after its declaration.
	OrderedScopes
	// Hoisting makes a function or a type the same wherever it stands among the declarations beside it.
	Hoisting
	// ConditionalText lets a directive between two declarations, such as #endif, decide whether they are compiled.
	ConditionalText
	// NestedSpaces puts the namespaces around a file's own in scope.
	NestedSpaces
	// RootSpace puts the root namespace in scope everywhere.
	RootSpace
	// CasePrivacy confines a member that is not Exported to its namespace.
	CasePrivacy
	// DeclaredAccess says that a member is public only if it is Exported, so a framework that is handed its class calls no other.
	DeclaredAccess
	// Friends lets code outside a class name its private members.
	Friends
	// MembersOnlyByName says that a template or a setting can name a member, and nothing else: the rest is gone once compiled.
	MembersOnlyByName
	// TextInclusion joins files by pasting one into another, so what is local to a file is seen by those that include it.
	TextInclusion
	// ImportsAreMembers makes a file's aliases members of its module unless FileLocal.
	// Without it only Exported and ExportOnly aliases are.
	ImportsAreMembers
	// UsesAreImports makes any use of a file's symbols count as importing it.
	UsesAreImports
	// AutoImports lets a framework bring the exports of the files that it loads into every other file.
	AutoImports
	// ComposedNames makes a name the same whether its accents are separate characters or not, as in Unicode's NFC.
	ComposedNames
	// CompatibleNames also makes the micro sign the letter mu, and a ligature its letters, as in Unicode's NFKC.
	CompatibleNames

	// Loading.

	// ImportsRun makes an import run the top level of the imported files. Without
	// it, a file's top level runs when something in the file is used.
	ImportsRun
	// WholeModuleLoads says that code which loads a module by a computed name may call any of its exports.
	WholeModuleLoads
	// ScriptsArePrograms says that a file which nothing imports may be started, with no main to say so.
	ScriptsArePrograms
	// ForeignLinkage lets other languages call a top-level function by its bare name.
	ForeignLinkage

	// Declarations.

	// Prototypes makes a declaration without a body stand for its definition elsewhere.
	Prototypes
	// QualifiedDefinitions lets a member be defined outside its class, and see that class's scope: void Lexer::next() {}.
	QualifiedDefinitions
	// GlobalsAreMethods makes a top-level function a private method of every object, which reflection finds on any receiver.
	GlobalsAreMethods
	// LocalMethods confines declarations with a Receiver to their type's namespace, so none is an extension.
	LocalMethods
	// StaticExtensions lets an extension method be called as a static one, with its receiver first.
	StaticExtensions
	// ScopedExtensions makes a top-level extension a member of its namespace, which applies only
	// where it is declared or imported, and never to a WantFunction.
	ScopedExtensions
	// BlanketImplementations lets methods be declared for every type that meets a bound: impl<T: Read> Lines for T.
	BlanketImplementations
	// ConstructorSteps makes constructors of different names all run, each inherited on its own: __new__, __init__.
	ConstructorSteps
	// ClassIsConstructor makes any mention of a class a mention of its constructor.
	ClassIsConstructor
	// CrossNames lets one language of the family call a member by another name, which Family.OtherNames gives.
	CrossNames
	// Macros may stand in for any name, a member's too, in only some builds, and may hide namespaces.
	// So a name that is found nowhere may be ours.
	Macros
	// MacrosDeclare says that a macro in an OpenEnded file or module may write functions and tests, which have no symbols.
	MacrosDeclare
	// GeneratedTypes makes a capitalised name that is certainly not declared one that the build generates,
	// so what it returns may be ours; and a call of a capitalised outside name construct that type.
	GeneratedTypes
	// GeneratedModules says that a name which a module seems to lack may be a module that the build generates.
	GeneratedModules

	// Values.

	// Untyped code may pass any value anywhere, so a member missing from a receiver's
	// declared type, or the result of an outside call, may still be ours.
	Untyped
	// LooseAnnotations are not enforced when the code runs, so a value of any class may stand in for the declared one.
	LooseAnnotations
	// DataShapes says that plain data is written without a type: {name: "a"}. Fields are then part of an
	// interface's shape, and a read on an untyped receiver is never guessed to be an accessor.
	DataShapes
	// MappedTypes lets a library's generic type have the members of its argument: Readonly<T>.
	MappedTypes
	// Forwarding lets an outside type pass members on to its type argument, or gain ours: Box<T>, unique_ptr<T>.
	Forwarding
	// InferredResults gives the result of an outside call the type that its user wants, which may be ours: text.parse().
	InferredResults
	// PassesOutside says that the standard library returns none of our values unless the Prelude
	// shows it. Without it, the result of an outside call that was given ours may be ours.
	PassesOutside
	// TracksHandouts follows the values that are given to a library which Family.IsStandard does not know.
	TracksHandouts
	// PositionalFields makes the parts of our types fields that are named by their position: pair.0.
	PositionalFields
	// IterKeys makes a loop over a map yield its keys.
	IterKeys

	// Calls.

	// Virtual methods of classes can be overridden. Without it only interfaces dispatch.
	Virtual
	// GuessesOverrides lets a call on an untyped receiver be guessed to mean a method and its few overrides.
	GuessesOverrides
	// GuessesByWords lets the words for an untyped receiver and its arguments choose among methods: story.title, app.call(env).
	GuessesByWords
	// ValueCalls makes a call through a variable a call of the function that it holds.
	ValueCalls
	// StrictArity makes a call with the wrong number of arguments an error.
	StrictArity
	// Overloads makes arguments choose among functions of one name.
	Overloads
	// TypedOverloads lets Family.Accepts, privacy and the number of arguments rule an overload out.
	TypedOverloads
	// KnownConversions says that Family.Converts knows every conversion, so the types of its arguments can make a call broken.
	KnownConversions
	// StaticsNeedType says that no value leads to a static member. So in Color.Red, a property Color stands for its type.
	StaticsNeedType
	// DerivedOverloadsFirst tries the overloads of a subtype before those that it inherits, however well they fit.
	DerivedOverloadsFirst
	// ExactGenerics lets a type parameter stand for the argument's very type, so it is nearer than a base of that type.
	ExactGenerics
	// FreeConversions lets any argument convert to any parameter, so types only rank overloads.
	FreeConversions
	// ArgumentLookup brings the namespaces of a call's arguments into scope for its callee.
	ArgumentLookup

	// Depth.

	// Outline says that declarations and names are read, but no types. A link is then no proof that a mention means nothing else,
	// and no reference is certain to fail. The family's files and those of all others search each other as text.
	Outline
	// RunsCommands says that most of a file's work is done by programs that are not followed, so it is still one of a review's other files.
	RunsCommands
)

// Closed says which lookups a family's extractor knows in full. Where one of these finds nothing, even new code is a broken reference.
// Turn one on only after internal/tools/sweep finds no false fault in real code.
type Closed uint16

const (
	// ClosedScopes covers a bare name, so IsBuiltin must be complete.
	ClosedScopes Closed = 1 << iota
	// ClosedModules covers a member of a module or a namespace of the repository.
	ClosedModules
	// ClosedTypes covers a member of a type whose bases are all in the repository.
	ClosedTypes
	// ClosedImports covers an import whose module is Missing.
	ClosedImports
	// ClosedCalls covers the number and the keywords of the arguments, under StrictArity.
	ClosedCalls
	// ClosedResults covers the number of values that a call gives, which every function declares.
	ClosedResults
	// ClosedReceivers, beside ClosedTypes, says that a value has only the members of its declared type, whatever it holds.
	ClosedReceivers
)
