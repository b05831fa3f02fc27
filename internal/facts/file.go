// Package facts models what one source file says. Facts depend on that file's
// bytes alone, never on its path, so they can be cached by blob id.
package facts

// File is everything extracted from one source file.
//
// Index 0 of Decls, Exprs and Names is reserved: the file itself, "nothing
// known" and the empty name.
type File struct {
	// Package is the package or namespace that the file declares, dot-separated.
	Package string
	// Spaces lists any further namespaces that its declarations join.
	Spaces []string
	Flags  FileFlags

	Names []string
	Decls []Decl
	Exprs []Expr
	// Lists holds the operands of every expression that has a list, end to end.
	Lists []Operand
	// Sites is sorted by Name, then by line.
	Sites []Site

	Imports  []Import
	Opens    []Open
	Dynamics []Dynamic
	Entries  []Entry
	Blocks   []Block
	// Errors are the regions that could not be parsed.
	Errors []Span
}

// Indexes into a File's tables.
type (
	NameID uint32
	DeclID uint32
	ExprID uint32
)

// FileFlags are properties of a whole file.
type FileFlags uint8

const (
	// Spawns marks a file that starts a subprocess or drives a browser, either of which may run this program.
	Spawns FileFlags = 1 << iota
	// Script marks a file whose top-level names every file of its family sees.
	Script
	// FoldsCase marks a file whose functions can be called in any letter case.
	FoldsCase
	// Unbuilt marks a file that says that no build takes it: //go:build ignore.
	Unbuilt
)

// Span is a range of lines, counted from 1, both ends included.
type Span struct{ Line, EndLine uint32 }

// Overlaps reports whether two spans share a line.
func (s Span) Overlaps(other Span) bool { return s.Line <= other.EndLine && s.EndLine >= other.Line }

// Holds reports whether a line is in the span.
func (s Span) Holds(line int) bool { return int(s.Line) <= line && line <= int(s.EndLine) }

// SpanOf returns the span of the lines from first to last.
func SpanOf(first, last int) Span { return Span{Line: uint32(first), EndLine: uint32(last)} }

// Bytes is a half-open range of offsets into a file's decoded text.
type Bytes struct{ Start, End uint32 }

// Site is one mention of a name.
type Site struct {
	// Expr is what is mentioned or, for UseCall, the OpCall of it.
	Expr ExprID
	// Name is the name mentioned. A call of something nameless has none.
	Name NameID
	// Alias is the other name that the mention is bound to, as in `x = name`.
	Alias  NameID
	Owner  DeclID
	Line   uint32
	Use    Use
	Excuse Excuse
	Guard  Guard
}

// Excuse says why working code may hold a mention that does not bind, or does not fit. The greater is the better one.
type Excuse uint8

const (
	// Unevaluated mentions are only for a type checker to read.
	Unevaluated Excuse = iota + 1
	// Probing mentions stand where the code is ready for them to fail, or has tested that they will not.
	Probing
)

// Use says how a site mentions its name.
type Use uint8

const (
	// UseCall calls or instantiates it.
	UseCall Use = iota
	// UseValue reads it: passes, returns or stores it.
	UseValue
	// UseQualifier reads it only to select a member.
	UseQualifier
	// UseWrite assigns to it.
	UseWrite
	// UseType names it as a type.
	UseType
	// UseInherit extends, implements, embeds or mixes it in.
	UseInherit
	// UseImport imports or exports it, which runs nothing.
	UseImport
	// UseText spells it in a string that the language can turn into a lookup.
	UseText
	// UseUnread is a word in a region that could not be parsed.
	UseUnread
	// UseUnclaimed is a word of the code that its extractor did not account for. It may mean anything of that name.
	UseUnclaimed
)

// Import is a dependency on a module, package or file, as written.
type Import struct {
	Spec  string
	Line  uint32
	Flags ImportFlags
	// Owner is the code that holds it.
	Owner DeclID
}

// ImportFlags are properties of an import.
type ImportFlags uint8

const (
	// TypesOnly marks an import that never runs the module.
	TypesOnly ImportFlags = 1 << iota
	// Optional marks an import that may fail, or may name something other than a module.
	Optional
	// NamedByTarget binds the module to the package name that its files declare.
	NamedByTarget
	// Computed marks a Spec that is only the literal start, maybe empty, of a computed one.
	Computed
	// HandedPath, beside Computed, marks a path in a string, which other code may start or load. It names a file, with or
	// without its extension, or a folder. It starts with ./ or ../ if it may count from this file; otherwise only its end is
	// known. A * says that the folder before it is searched: "db/changes/*", "./jobs/*.task".
	HandedPath
	// Mocked marks a module that a test runner is told to replace by the mock that is kept for it.
	Mocked
	// Document marks the import of a text whose examples run as tests.
	Document
)

// Open brings every member of a module, namespace or type into scope.
type Open struct {
	Target ExprID
	Scope  DeclID
	Flags  OpenFlags
}

// OpenFlags say who sees the opened names.
type OpenFlags uint8

const (
	// Visible names can be used inside Scope.
	Visible OpenFlags = 1 << iota
	// Reexported names become members of this module.
	Reexported
	// Everywhere names can be used in every file of the family.
	Everywhere
	// OnlyTypes marks a namespace that can hold nothing but types.
	OnlyTypes
)

// Dynamic is a lookup by a computed name, such as getattr(x, "on_" + event).
type Dynamic struct {
	// Receiver is what is searched. If its type is unknown, any member may match.
	Receiver       ExprID
	Prefix, Suffix string
	// What names the construct for the reader: "getattr".
	What  string
	Owner DeclID
	Line  uint32
	Flags DynamicFlags
}

// DynamicFlags are properties of a lookup by a computed name.
type DynamicFlags uint32

const (
	// IfTyped marks a lookup that mostly reads data, so it counts only on a receiver whose type is known.
	IfTyped DynamicFlags = 1 << iota
	// ByTypeName marks a name that is built from a type's, as a visitor's is. It is a way of dispatch.
	ByTypeName
	// KeepsPrivacy marks a lookup that finds only what its own code could name.
	KeepsPrivacy
	// FindsValues marks a lookup that finds fields and never methods.
	FindsValues
	// SkipsFunctions marks a lookup that finds types and constants, and never a function.
	SkipsFunctions
	// FindsFunctions marks a lookup that finds nothing else.
	FindsFunctions
	// HandsOver marks a class or a module that is given to outside code, which is what does the looking up.
	HandsOver
	// ByLayout marks no lookup, but a use of all the fields that Receiver holds, by position or as bytes.
	ByLayout
	// Fills marks a ByLayout that gives the fields their values, unless a constructor takes these.
	Fills
	// DefinesMember marks no lookup, but code that gives Receiver a member by a computed name: setattr(cls, verb, f).
	DefinesMember
	// DefinesGlobal does so for a name that every file sees, and DefinesModule for one that can be imported.
	DefinesGlobal
	DefinesModule
	// MayDefine, beside one of those, marks code that only could do so, such as a function that is handed globals().
	MayDefine
)

// Defines reports whether the code makes names, and looks none up.
func (f DynamicFlags) Defines() bool { return f&(DefinesMember|DefinesGlobal|DefinesModule) != 0 }

// Entry is a place where control enters from outside.
type Entry struct {
	Kind EntryKind
	// Method is a route's upper-case HTTP method, or empty for any.
	Method string
	// Name is a route's path as the framework writes it, or a command's or task's name.
	Name string
	// Alias is the name from which code can make a route's path.
	Alias  string
	Traits RouteTraits
	// Handler evaluates to the function, or to a class whose methods handle it.
	// With none, Owner itself is the entry.
	Handler ExprID
	Owner   DeclID
	Line    uint32
}

// RouteTraits say how a route that is recorded as an entry behaves.
type RouteTraits uint8

const (
	// Unhandled says that no code of ours is known to answer it, as with a redirect. It still has a path and a name.
	Unhandled RouteTraits = 1 << iota
	// TakesFirst says that it takes every request that fits it, before the later entries of its file.
	TakesFirst
	// Implied says that it is one of the usual routes of a resource, which is declared whether or not it has a handler.
	Implied
)

// EntryKind is the sort of an entry point.
type EntryKind uint8

// The sorts of entry point.
const (
	EntryMain EntryKind = iota
	EntryRoute
	EntryCommand
	EntryTask
)

func (k EntryKind) String() string {
	return [...]string{"main", "route", "command", "task"}[k]
}

// Block gives the lines of an anonymous function that may group routes: Route::prefix('admin')->group(function () {...}).
type Block struct {
	Func ExprID
	Span Span
}

// Name returns the text of a name.
func (f *File) Name(id NameID) string { return f.Names[id] }

// Operands returns a list's operands.
func (f *File) Operands(l List) []Operand { return f.Lists[l.Start : l.Start+l.Len] }
