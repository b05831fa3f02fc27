// Package platform reads what Java and Kotlin share: packages, annotations,
// reflection and the conventions of the frameworks that run on the JVM.
package platform

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/words"
)

// Traits are the resolver's rules for the JVM languages.
const Traits = lang.Virtual | lang.ImplicitSelf | lang.Overloads | lang.RootSpace |
	lang.UsesAreImports | lang.StrictArity | lang.OrderedScopes | lang.ScopedExtensions | lang.GeneratedTypes |
	lang.TypedOverloads | lang.KnownConversions | lang.CrossNames | lang.DeclaredAccess | lang.Hoisting

// Constructor is the member under which this(...) and super(...) find constructors.
const Constructor = "<init>"

// KotlinPrefix sets Kotlin's Long, which is a primitive or a box as needed, apart from Java's.
const KotlinPrefix = "kotlin."

// File is a Builder that knows the platform.
type File struct {
	*build.Builder
	reflection
	// handlers are the functions whose annotations declare a route.
	handlers []facts.DeclID
}

// NewFile starts a file.
func NewFile(source []byte) *File { return &File{Builder: build.New(source, Traits)} }

// Finish returns the facts.
func (f *File) Finish() *facts.File {
	f.recordLookups()
	return f.Builder.Finish()
}

// LastName returns what follows the last dot.
func LastName(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

// Qualified returns what a fully qualified name means, and records a site for each part after the package.
func (f *File) Qualified(parts []string, line int, use facts.Use) facts.ExprID {
	inPackage := 0
	for inPackage < len(parts)-1 && !words.IsCapitalised(parts[inPackage]) {
		inPackage++
	}
	x := f.packageAt(parts[:inPackage], line)
	for _, part := range parts[inPackage:] {
		x = f.Use(f.Member(x, part), line, use)
	}
	return x
}

// packageAt is the package that is spelled on a line. A package is no symbol, so its parts are dismissed.
func (f *File) packageAt(parts []string, line int) facts.ExprID {
	for _, part := range parts {
		f.DismissWord(part, line)
	}
	return f.Space(strings.Join(parts, "."))
}

// ImportName binds name to the declaration that parts spell.
func (f *File) ImportName(parts []string, name string, at build.Range) {
	line := f.LineAt(at.Start)
	f.Import(strings.Join(parts, "."), line, facts.TypesOnly|facts.Optional)
	f.Alias(name, f.Qualified(parts, line, facts.UseImport), facts.FileLocal, at)
}

// ImportAll opens the package or type that parts spell. A package is opened with the given flags too.
func (f *File) ImportAll(parts []string, line int, ofPackage facts.OpenFlags) {
	spec := strings.Join(parts, ".")
	f.Import(spec+".*", line, facts.TypesOnly|facts.Optional)
	if words.IsCapitalised(LastName(spec)) {
		f.Open(f.Qualified(parts, line, facts.UseImport), facts.Visible)
	} else {
		f.Open(f.packageAt(parts, line), facts.Visible|ofPackage)
	}
}

// Instance is a value of a declared type.
func (f *File) Instance(class facts.DeclID) facts.ExprID { return f.Of(facts.OpInstance, f.Ref(class)) }

// ClassLiteral is the object that reflection has for the type of instance.
func (f *File) ClassLiteral(instance facts.ExprID) facts.ExprID { return f.Builtin("Class", instance) }

// Generated declares a member that the compiler or an annotation processor writes.
func (f *File) Generated(owner facts.DeclID, name string, kind facts.Kind, flags facts.Flags, value facts.ExprID, params ...facts.Operand) {
	at := int(f.Decl(owner).Signature.Start)
	member := f.Decl(f.DeclareIn(owner, build.Decl{
		Name: name, Kind: kind, Flags: flags | facts.Hidden | facts.Typed, Whole: build.Range{Start: at, End: at},
	}))
	member.Value, member.Params = value, f.List(params...)
}

// EnumMembers declares what every enum has, and returns the base that it inherits the rest from.
func (f *File) EnumMembers(enum facts.DeclID) facts.ExprID {
	constant := f.Instance(enum)
	f.Generated(enum, "values", facts.KindMethod, facts.Static, f.Builtin("Array", constant))
	f.Generated(enum, "valueOf", facts.KindMethod, facts.Static, constant, facts.Operand{Expr: f.Builtin("String")})
	return f.Standard("Enum")
}

// Standard is a type of the standard library that the source does not name.
func (f *File) Standard(name string) facts.ExprID { return f.Of(facts.OpTypeOf, f.Builtin(name)) }

// Within makes a bare name mean a member of one of the receivers, innermost first, before anything further out.
func (f *File) Within(name facts.ExprID, receivers ...facts.ExprID) facts.ExprID {
	operands := make([]facts.Operand, len(receivers))
	for i, receiver := range receivers {
		operands[i].Expr = receiver
	}
	f.SetArgs(name, operands...)
	return name
}

// Overload spells parameter types as the suffix of an id.
func (f *File) Overload(types []string) facts.NameID {
	return f.Intern("(" + strings.Join(types, ",") + ")")
}

// Promoted is the result of arithmetic or concatenation, which the prelude works out from the operands' types.
func (f *File) Promoted(left, right facts.ExprID) facts.ExprID {
	return f.Result(f.Global("$promoted", facts.WantFunction), facts.Operand{Expr: left}, facts.Operand{Expr: right})
}
