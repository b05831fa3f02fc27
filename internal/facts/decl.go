package facts

// Decl is a declaration. Decl 0 stands for the file: code outside any symbol.
// A parent always comes before its children.
type Decl struct {
	Name     NameID
	Kind     Kind
	Testing  Testing
	Access   Access
	Contract Contract
	Flags    Flags
	Parent   DeclID
	// Space is the namespace of a top-level declaration, if not the file's Package.
	Space NameID
	// Qualifier stands before Name in the id of a declaration with a Receiver: "Lexer".
	Qualifier NameID
	// Overload tells same-named siblings apart in ids: "(int,String)".
	Overload NameID

	// Receiver is the type or object that the declaration is attached to from
	// outside: a Go receiver, a Rust impl, Foo.prototype.bar = ..., an extension.
	Receiver ExprID
	// Value is, by Kind: a function's result; what a variable, field or alias
	// holds; a type's underlying or aliased instance; a type parameter's bound.
	Value ExprID
	// Given is what is assigned or returned, where Value is only a declared type, or the entries of an object.
	Given ExprID
	// Params are a function's parameters, without the receiver.
	Params List
	// Bases are the types that a type extends, implements, embeds or mixes in,
	// in lookup order. Each evaluates to a type, not to an instance.
	Bases List
	// Marks are its decorators, annotations or attributes, each by its dotted name as written.
	// Its Expr is what the name means, or the OpCall of that with its arguments.
	Marks List

	// Line is that of the name. Span covers everything, decorators included.
	Line uint32
	Span Span
	// Signature and Doc locate the header and the doc comment in the text.
	Signature, Doc Bytes
	// SignatureHash and BodyHash cover the declaration's own tokens and the shape of their tree, except
	// its name and the symbols inside it.
	SignatureHash, BodyHash uint32
	// Place counts the parent's own tokens that stand before it, and Nesting is a hash of the parent's constructs
	// that are open around it, such as an if. Neither depends on the symbols beside it.
	Place, Nesting uint32
	// Tokens and Branches measure its own size and its decision points.
	Tokens, Branches uint32
}

// Kind is the sort of a declaration.
type Kind uint8

// The sorts of declaration.
const (
	// KindFile is Decl 0, or a Hidden part of it that runs only when the file is started as a program.
	KindFile Kind = iota
	KindFunction
	KindMethod
	KindConstructor
	KindClass
	// KindInterface is any type whose methods are always dispatched: traits and protocols too.
	KindInterface
	// KindType is a named type or alias that is not a class.
	KindType
	KindEnum
	// KindModule is a module or namespace written inside a file, with its members as children.
	KindModule
	// KindObject is a single object with members: a literal or a singleton.
	KindObject
	KindVariable
	KindConstant
	KindField
	// KindTest is a test that has a title in place of a name: it("works", ...).
	KindTest
	// KindAlias is a name for something declared elsewhere: an import or an export.
	KindAlias
	KindTypeParam
	kindCount
)

func (k Kind) String() string {
	return [kindCount]string{
		"file", "function", "method", "constructor", "class", "interface", "type", "enum",
		"module", "object", "variable", "constant", "field", "test", "alias", "type_parameter",
	}[k]
}

// IsFunction reports whether declarations of this kind can be called.
func (k Kind) IsFunction() bool { return k >= KindFunction && k <= KindConstructor }

// IsType reports whether declarations of this kind have instances.
func (k Kind) IsType() bool { return k >= KindClass && k <= KindEnum }

// HoldsValue reports whether declarations of this kind store a value.
func (k Kind) HoldsValue() bool { return k >= KindVariable && k <= KindField }

// HasMembers reports whether the children of this kind are reached through it.
func (k Kind) HasMembers() bool { return k >= KindClass && k <= KindObject }

// Flags are properties of a declaration.
type Flags uint32

const (
	// Hidden declarations help resolution but are no symbols: they have no id, and
	// their tokens and sites belong to the symbol around them. Aliases and type
	// parameters are always hidden.
	Hidden Flags = 1 << iota
	// Exported declarations are public API: code outside the repository may use them.
	Exported
	// Private members are reachable only from their own file, or the other parts of their type.
	Private
	// FileLocal top-level declarations are no members of their module or namespace.
	FileLocal
	// ExportOnly aliases are members of their module but not in scope inside it.
	ExportOnly
	// Static members belong to the type, and are never dispatched.
	Static
	// Final members cannot be overridden.
	Final
	// Abstract functions have no body here: interface methods, prototypes, overload stubs.
	Abstract
	// Getter functions are called by a read of their name. A field with this flag is read by a call: a record's component.
	Getter
	// Setter functions are called by a write to their name.
	Setter
	// Typed says that Value is a declared type, which beats values assigned under the same name.
	Typed
	// Transparent types are pure aliases of their Value.
	Transparent
	// Partial types merge with all others of the same qualified name.
	Partial
	// Structural interfaces are implemented by any type that has their members.
	Structural
	// Extension functions are found by their Receiver only when it has no such member.
	Extension
	// Test marks what a test runner calls: tests and their set-up and tear-down hooks.
	// It counts only in a test file, or with TestCode.
	Test
	// TestCode marks test code that lives beside product code, with all inside it.
	TestCode
	// Escapes marks what is handed on where it is written, so that whoever runs the
	// code around it may call it: inline handlers, methods of a literal passed as an argument.
	Escapes
	// Initializer marks what runs when its file or type is loaded.
	Initializer
	// Overrides marks a member that says it overrides another.
	Overrides
	// Injectable functions supply the OpInjected values of their name.
	Injectable
	// Wrapped functions may take other arguments than they declare: decorated or generated ones, and macros.
	Wrapped
	// Companion objects lend their members to the type that holds them.
	Companion
	// OpenEnded types and files may have names that they do not declare: by __getattr__, method_missing or a macro.
	OpenEnded
	// Inferred says that a member's Value comes from its code alone, so an override may hold another.
	Inferred
	// Local declarations stand in a function or block, and only lexical scope finds them.
	Local
	// MayLack marks a member that the implementers of its interface may leave out.
	MayLack
	// HostsBlocks marks a type that runs other code with itself as the receiver, so bare names there may be its members.
	HostsBlocks
	// Unmangled declarations are known to the linker by their bare name, whatever their namespace and parameters.
	Unmangled
	// Replaceable definitions give way to another file's definition of their name: weak symbols.
	Replaceable
	// Protected members are for heirs alone, so no framework serves them.
	Protected
	// LastResort marks an overload that a call means only if no other fits.
	LastResort
)

// Has reports whether any of the given flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }
