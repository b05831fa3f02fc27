package build

import (
	"math"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// expression is a facts.Expr with what only building needs.
type expression struct {
	facts.Expr
	alias facts.NameID
	local *local
	// plain is the expression that one with a Given is a copy of.
	plain facts.ExprID
	apart bool
}

// Expr adds any expression. The methods below cover the common ones.
func (b *Builder) Expr(e facts.Expr) facts.ExprID {
	b.exprs = append(b.exprs, expression{Expr: e})
	return facts.ExprID(len(b.exprs) - 1)
}

// Of applies an operation with one operand: OpInstance, OpTypeOf, OpSelf, OpSuper, OpIndex, OpIter, OpUnwrap.
func (b *Builder) Of(op facts.Op, x facts.ExprID) facts.ExprID { return b.Nth(op, x, 0) }

// Nth applies an operation with an operand and a position: OpPart, OpTypeArg, OpArgument, OpParam.
func (b *Builder) Nth(op facts.Op, x facts.ExprID, n int) facts.ExprID {
	if x == 0 {
		return 0
	}
	return b.Expr(facts.Expr{Op: op, X: x, N: uint32(n)})
}

// Name is an identifier, local or not. Like Member, it records no site: see Use and Call.
func (b *Builder) Name(name string) facts.ExprID { return b.NameAs(name, facts.WantAny) }

// NameAs is Name, narrowed to one sort of declaration if it is no local.
func (b *Builder) NameAs(name string, want facts.Want) facts.ExprID {
	id := b.Global(name, want)
	b.await(pendingName{name: b.exprs[id].Name, expr: id})
	return id
}

// Global is an identifier that no local can shadow, such as a called method's name in Java.
func (b *Builder) Global(name string, want facts.Want) facts.ExprID {
	context := b.top().context
	if context == 0 {
		context = b.spaceAnchor
	}
	return b.Expr(facts.Expr{Op: facts.OpName, Want: want, Name: b.Intern(name), N: uint32(context)})
}

// Member is x.name.
func (b *Builder) Member(x facts.ExprID, name string) facts.ExprID {
	return b.MemberAs(x, name, facts.WantAny)
}

// MemberAs is Member, narrowed to one sort of declaration.
func (b *Builder) MemberAs(x facts.ExprID, name string, want facts.Want) facts.ExprID {
	return b.Expr(facts.Expr{Op: facts.OpMember, Want: want, Name: b.Intern(name), X: x})
}

// WithArity says that the Name or Member x means only a declaration with so many type parameters, and returns x.
func (b *Builder) WithArity(x facts.ExprID, count int) facts.ExprID {
	if count < math.MaxUint8 {
		b.exprs[x].Arity = uint8(count + 1)
	}
	return x
}

// Ref is a declaration of this file.
func (b *Builder) Ref(id facts.DeclID) facts.ExprID {
	return b.Expr(facts.Expr{Op: facts.OpDecl, N: uint32(id)})
}

// Module is the module that a specifier means, with no import recorded.
func (b *Builder) Module(spec string) facts.ExprID {
	return b.Expr(facts.Expr{Op: facts.OpModule, Name: b.Intern(spec)})
}

// Space is a dot-separated namespace, counted from the root.
func (b *Builder) Space(name string) facts.ExprID {
	return b.Expr(facts.Expr{Op: facts.OpSpace, Name: b.Intern(name)})
}

// Builtin is an instance of an outside type, such as a literal's: Builtin("list", element).
func (b *Builder) Builtin(name string, typeArgs ...facts.ExprID) facts.ExprID {
	return b.Expr(facts.Expr{Op: facts.OpBuiltin, Name: b.Intern(name), List: b.Exprs(typeArgs...)})
}

// Apply is a generic type or function with type arguments.
func (b *Builder) Apply(x facts.ExprID, typeArgs ...facts.ExprID) facts.ExprID {
	return b.Expr(facts.Expr{Op: facts.OpApply, X: x, List: b.Exprs(typeArgs...)})
}

// Nothing is the null value.
func (b *Builder) Nothing() facts.ExprID { return b.Expr(facts.Expr{Op: facts.OpNothing}) }

// Injected is the value that a test framework passes for a parameter of this name.
func (b *Builder) Injected(name string) facts.ExprID {
	return b.Expr(facts.Expr{Op: facts.OpInjected, Name: b.Intern(name), N: uint32(b.Current())})
}

// Union is any one of the values.
func (b *Builder) Union(values ...facts.ExprID) facts.ExprID {
	switch len(values) {
	case 0:
		return b.Nothing()
	case 1:
		return values[0]
	}
	return b.Expr(facts.Expr{Op: facts.OpUnion, List: b.Exprs(values...)})
}

// Tuple holds values by position.
func (b *Builder) Tuple(values ...facts.ExprID) facts.ExprID {
	return b.Expr(facts.Expr{Op: facts.OpTuple, List: b.Exprs(values...)})
}

// Func is an anonymous function, or a value of a function type.
func (b *Builder) Func(result facts.ExprID, params ...facts.Operand) facts.ExprID {
	return b.Expr(facts.Expr{Op: facts.OpFunc, X: result, List: b.List(params...)})
}

// List stores operands, for a declaration's Params or Marks.
func (b *Builder) List(operands ...facts.Operand) facts.List {
	list := facts.List{Start: uint32(len(b.operands)), Len: uint32(len(operands))}
	b.operands = append(b.operands, operands...)
	return list
}

// Exprs stores bare expressions, for a declaration's Bases.
func (b *Builder) Exprs(values ...facts.ExprID) facts.List {
	list := facts.List{Start: uint32(len(b.operands)), Len: uint32(len(values))}
	for _, value := range values {
		b.operands = append(b.operands, facts.Operand{Expr: value})
	}
	return list
}

// Use records that the Name, Member or Injected x is mentioned, and returns x.
// Sites of plain local variables are dropped later, so record every identifier.
func (b *Builder) Use(x facts.ExprID, line int, use facts.Use) facts.ExprID {
	if name := b.nameOf(x); name != 0 {
		b.site(x, name, line, use)
	}
	return x
}

// UseAs records a site under a name that x does not spell, such as require() under Family.MainExport.
func (b *Builder) UseAs(name string, x facts.ExprID, line int, use facts.Use) facts.ExprID {
	b.site(x, b.Intern(name), line, use)
	return x
}

// Call records a call and returns its result. line is that of the called name.
// Do not Use the callee as well.
func (b *Builder) Call(callee facts.ExprID, line int, args ...facts.Operand) facts.ExprID {
	call := b.Result(callee, args...)
	b.site(call, b.nameOf(callee), line, facts.UseCall)
	return call
}

// Result is the result of a call that is not written as one, so no site is recorded.
func (b *Builder) Result(callee facts.ExprID, args ...facts.Operand) facts.ExprID {
	return b.Expr(facts.Expr{Op: facts.OpCall, X: callee, List: b.List(args...)})
}

// Flow records that value is stored or returned as destination, for Subject.HandedOut.
func (b *Builder) Flow(destination, value facts.ExprID, line int) {
	b.site(b.Result(destination, facts.Operand{Expr: value}), 0, line, facts.UseWrite)
}

// SetArgs gives a call its arguments afterwards, so that a lambda among them can take the types
// of its parameters from the call: Nth(OpParam, Nth(OpArgument, call, i), j).
func (b *Builder) SetArgs(call facts.ExprID, args ...facts.Operand) {
	b.exprs[call].List = b.List(args...)
}

func (b *Builder) nameOf(x facts.ExprID) facts.NameID {
	switch e := &b.exprs[x]; e.Op {
	case facts.OpName, facts.OpMember, facts.OpInjected:
		return e.Name
	case facts.OpApply, facts.OpUnwrap:
		return b.nameOf(e.X)
	case facts.OpDecl:
		return b.decls[e.N].Name
	}
	return 0
}

func (b *Builder) site(x facts.ExprID, name facts.NameID, line int, use facts.Use) {
	b.sites = append(b.sites, facts.Site{Expr: x, Name: name, Owner: b.Current(), Line: uint32(line), Use: use})
}
