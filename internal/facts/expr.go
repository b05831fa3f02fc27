package facts

// Expr is a recipe for a value, such as "field f of the result of calling g".
// The resolver evaluates it. Expr 0 is a value about which nothing is known.
//
// A type's name evaluates to the type itself; OpInstance turns it into a value
// of that type. Parameters, results and fields hold values.
type Expr struct {
	Op Op
	// Want narrows an OpName or OpMember where a language has several namespaces.
	Want Want
	// Arity is, where it tells Box from Box<T>, one more than the number of type arguments after an OpName or OpMember.
	Arity uint8
	Name  NameID
	X     ExprID
	// N is a DeclID or a position, by Op.
	N    uint32
	List List
	// Given is what the value was made from, where that says more than its type: the text of a string, the items of a list,
	// or what was assigned to a variable of a declared type. Evaluation ignores it.
	Given ExprID
}

// Op is the operation of an expression.
type Op uint8

const (
	// OpUnknown may be anything.
	OpUnknown Op = iota
	// OpName is Name, looked up from inside declaration N. Locals are resolved when facts are built.
	// List holds any implicit receivers, innermost first, whose members come before the usual lookup.
	// X is any local of this name, which is called instead if its type has a call operator.
	OpName
	// OpLocal is a local variable that holds X. It is kept only where the variable is called,
	// or where its Name, the word that the code has for the value, may support a guess.
	OpLocal
	// OpMember is member Name of X. Where an extension may supply it, N and List say what is in scope, as for OpName.
	OpMember
	// OpCall is the result of calling X with the arguments in List. Calling a type makes an instance.
	// N is the number of values that the code takes from it, or 0 for any.
	OpCall
	// OpDecl is declaration N.
	OpDecl
	// OpModule is the module that import specifier Name resolves to.
	OpModule
	// OpSpace is the namespace Name, counted from the root, which is "".
	OpSpace
	// OpBuiltin is an instance of the outside type Name, with the type arguments in List. With N = Exact it is of no subtype.
	OpBuiltin
	// OpInstance is an instance of type X, or of one of its subtypes.
	OpInstance
	// OpTypeOf is the type of instance X.
	OpTypeOf
	// OpApply is type or function X with the type arguments in List, which are instances.
	OpApply
	// OpSelf is the receiver inside type or object X. As a result, it is the caller's receiver.
	OpSelf
	// OpSuper is the receiver seen as the bases of type X, without dispatch.
	OpSuper
	// OpUnion is any of List. With N = Narrowed it is one value known by several types, any of which may have a member.
	OpUnion
	// OpTuple holds List by position.
	OpTuple
	// OpPart is position N of tuple X, or an element of any other container.
	OpPart
	// OpIndex is X[key].
	OpIndex
	// OpIter is what a loop over X yields.
	OpIter
	// OpTypeArg is type argument N of instance X.
	OpTypeArg
	// OpUnwrap is the payload of X if X is one of its family's Wrappers, else X: await, ?, *.
	OpUnwrap
	// OpFunc is an anonymous function, or a value of a function type, with result X and the parameters in List.
	OpFunc
	// OpArgument is the type that call X expects of its argument N.
	OpArgument
	// OpParam is parameter N of function value X.
	OpParam
	// OpInjected is the result of the Injectable function Name that declaration N can see.
	OpInjected
	// OpNothing is no value: null, or a variable before its first assignment.
	OpNothing

	// The operations below stand only in a Given.

	// OpText is the string Name, as it is written between its quotes.
	OpText
	// OpJoin is the strings in List, end to end.
	OpJoin
	// OpFormat is the string X with its placeholders filled from List.
	OpFormat
	// OpItems is a literal list or table of the values in List. Their names are the keys.
	OpItems
	// OpParameter is what the function X, an OpDecl, is passed as its parameter N.
	OpParameter
	opCount
)

// namesDecl reports whether the N of this operation is a DeclID.
func (o Op) namesDecl() bool { return o == OpName || o == OpMember || o == OpDecl || o == OpInjected }

// Want is the sort of declaration that a name can mean.
type Want uint8

// The sorts that a name can be narrowed to.
const (
	WantAny Want = iota
	// WantType accepts types, modules and namespaces.
	WantType
	// WantFunction accepts functions only.
	WantFunction
	// WantValue accepts anything but functions that are no accessors.
	WantValue
	// WantKey is a key in a literal: a field of its type, or else a variable in scope.
	WantKey
	// WantProperty is WantValue, and accepts the accessor methods that Family.OtherNames lists too.
	WantProperty
	// WantCallable accepts whatever can be called. As a name it gathers every scope's, and the arguments choose.
	WantCallable
	// WantNoType is WantAny for a name that is certainly no type, so that an OnlyTypes import cannot supply it.
	WantNoType
)

// List is a run of File.Lists.
type List struct{ Start, Len uint32 }

// Operand is a list item: an argument, parameter, base, mark or part.
type Operand struct {
	Expr ExprID
	// Name is a parameter's name, an argument's keyword or a mark's dotted name.
	Name  NameID
	Flags OperandFlags
}

// OperandFlags describe a parameter or an argument.
type OperandFlags uint16

const (
	// HasDefault marks a parameter that may be left out.
	HasDefault OperandFlags = 1 << iota
	// Spread marks a variadic parameter, or an argument that expands to several.
	Spread
	// KeywordSpread is Spread for keywords: **kwargs.
	KeywordSpread
	// KeywordOnly marks a parameter that cannot be given by position.
	KeywordOnly
	// PositionOnly marks a parameter that cannot be given by keyword.
	PositionOnly
	// Receiver marks the last operand of an OpFunc as the `this` of its body.
	Receiver
	// Trailing marks an argument that goes to the last parameter, whatever its position.
	Trailing
	// Delegated marks a base whose members are handed on to some other implementation of it.
	Delegated
	// Promised marks a base that the type implements, and takes no code from.
	Promised
	// Explicit marks the one base of a member: the interface through which alone it can be called.
	// On the parameter of a conversion it says that a cast is needed.
	Explicit
	// ByReference marks a parameter that takes a variable and no value, and the argument that says so: ref, out.
	ByReference
	// DefaultUnseen, beside HasDefault, marks a parameter whose default, if it has one, is written in another declaration.
	DefaultUnseen
)

// Has reports whether any of the given flags is set.
func (f OperandFlags) Has(flags OperandFlags) bool { return f&flags != 0 }

// Narrowed is the N of an OpUnion that comes from a type test.
const Narrowed = 1

// Exact is the N of an OpBuiltin that a literal makes.
const Exact = 1

// ReceiverParam is the position at which OpParam finds a function value's Receiver.
const ReceiverParam = 1 << 16
