package kotlin

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/kotlin/parser"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
	"github.com/zeroproof/zeroproof/internal/words"
)

// calledName returns the last name of a callee, if it has one.
func calledName(n parser.Node) parser.Name {
	switch n := n.(type) {
	case *parser.Name:
		return *n
	case *parser.Member:
		return n.Name
	case *parser.Applied:
		return calledName(n.Of)
	}
	return parser.Name{}
}

// isTypeName tells Shape from shape, and from a constant such as SHAPE.
func isTypeName(n parser.Node) bool {
	name := calledName(n).Text
	return words.IsCapitalised(name) && strings.ToUpper(name) != name
}

func (r *reader) callExpression(n *parser.Call) facts.ExprID {
	if r.block(n) {
		return 0
	}
	written, typeArguments := n.Callee, []*parser.Type(nil)
	if applied, ok := written.(*parser.Applied); ok {
		written, typeArguments = applied.Of, applied.Arguments
	}
	name := calledName(written)
	c := platform.Call{Name: name.Text, Line: r.LineAt(max(name.Start, n.Start))}
	var callee facts.ExprID
	switch written := written.(type) {
	case *parser.Name:
		if r.IsLocal(c.Name) {
			defer r.Excuse(facts.Probing)() // The local may hold a function, though its type does not say so.
		}
		if callee = r.bareCallee(c.Name); typeArguments == nil {
			c.Bare = build.Range(n.Span)
		}
	case *parser.Member:
		c.Receiver = r.qualifier(written.Of)
		if object, ok := written.Of.(*parser.Member); ok {
			_, c.OnLiteral = object.Of.(*parser.Reference)
		}
		if before, ok := written.Of.(*parser.Call); ok {
			c.After = calledName(before.Callee).Text
		}
		callee = r.member(c.Receiver, c.Name, facts.WantCallable)
	case *parser.Self:
		callee = r.delegation(written, n)
	default:
		callee = r.value(written)
	}
	if name.Text != "" && typeArguments != nil && !r.IsLocal(name.Text) {
		r.WithArity(callee, len(typeArguments))
	}
	result := r.call(r.applied(callee, typeArguments), c, n.Arguments)
	r.narrowByContract(c.Name, written, typeArguments, n.Arguments)
	return result
}

// bareCallee is the callee of f(x). A local hides the functions of its name only if it can be called.
func (r *reader) bareCallee(name string) facts.ExprID {
	switch {
	case !r.IsLocal(name):
		return r.name(r.Global(name, facts.WantCallable))
	case r.notes.byPath[name].callable:
		return r.Name(name)
	}
	callee := facts.Expr{Op: facts.OpName, Want: facts.WantCallable, Name: r.Intern(name), N: uint32(r.Current()), X: r.Name(name)}
	return r.name(r.Expr(callee))
}

// delegation is the callee of this(...) or super(...): a constructor in a constructor's head, else the receiver itself.
func (r *reader) delegation(target *parser.Self, n *parser.Call) facts.ExprID {
	switch {
	case n.Span != target.Span:
		return r.value(target)
	case target.Text == "super":
		return r.Member(r.super(target), platform.Constructor)
	}
	return r.Member(r.Ref(r.class.id), platform.Constructor)
}

// narrowByContract knows the assertions that promise the compiler a type.
func (r *reader) narrowByContract(name string, callee parser.Node, types []*parser.Type, arguments []parser.Argument) {
	member, isMember := callee.(*parser.Member)
	switch {
	case len(types) != 1:
	case name == "assertIs" && len(arguments) > 0:
		r.narrow(arguments[0].Value, r.instance(types[0]))
	case isMember && (name == "shouldBeInstanceOf" || name == "shouldBeTypeOf"):
		r.narrow(member.Of, r.instance(types[0]))
	}
}

func (r *reader) call(callee facts.ExprID, c platform.Call, arguments []parser.Argument) facts.ExprID {
	call := r.Call(callee, c.Line)
	for i, argument := range arguments {
		operand := facts.Operand{Name: r.Intern(argument.Name.Text)}
		if argument.Spread {
			operand.Flags = facts.Spread
		} else if argument.Trailing {
			operand.Flags = facts.Trailing
		}
		if lambda, ok := argument.Value.(*parser.Lambda); ok {
			operand.Expr = r.lambdaArgument(lambda, r.Nth(facts.OpArgument, call, i), c, arguments[:i])
		} else {
			operand.Expr = r.value(argument.Value)
		}
		if isIntLiteral(argument.Value) {
			// It takes the type of its parameter, if that is narrower.
			operand.Expr = r.Union(operand.Expr, r.builtin("Byte"))
		}
		c.Arguments, c.Strings = append(c.Arguments, operand), append(c.Strings, textOf(argument.Value))
	}
	return r.Called(call, c)
}

func isIntLiteral(n parser.Node) bool {
	if signed, ok := n.(*parser.Operation); ok && signed.Right == nil {
		n = signed.Left
	}
	literal, ok := n.(*parser.Literal)
	return ok && literal.Type == "Int"
}

// index reads x[keys] as a call of get or set.
func (r *reader) index(n *parser.Index, method string, more ...parser.Argument) facts.ExprID {
	if n.Of == nil {
		var items []facts.ExprID
		for _, element := range n.Keys {
			items = append(items, r.value(element.Value))
		}
		return r.Given(0, r.Items(items...))
	}
	callee := r.member(r.qualifier(n.Of), method, facts.WantCallable)
	return r.call(callee, platform.Call{Line: r.LineAt(n.Start)}, append(n.Keys[:len(n.Keys):len(n.Keys)], more...))
}
