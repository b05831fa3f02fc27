package script

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/script/pathexpr"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// callSite is a call whose callee has been read and whose arguments have not.
type callSite struct {
	node, callee syntax.Node
	// name is the last name of the callee.
	name string
	args []syntax.Node
	// operands hold the arguments that have been read, whoever read them.
	operands []facts.Operand
	// expr is the call, and result what it evaluates to.
	expr, result facts.ExprID
}

// call reads a call. use is how its result is used, which matters if that is a module.
func (r *reader) call(n syntax.Node, use facts.Use) facts.ExprID {
	c := callSite{node: n, callee: n.Field("function")}
	if module, ok := r.loadedModule(n, use); ok {
		return module
	}
	return r.invoke(&c)
}

// noteCall gives a call its site where its arguments are read as something else: Object.freeze({...}).
func (r *reader) noteCall(n syntax.Node) {
	callee, line := r.reference(n.Field("function"), facts.UseCall)
	r.b.Call(callee, line, facts.Operand{Flags: facts.Spread})
}

func (r *reader) construct(n syntax.Node) facts.ExprID {
	c := callSite{node: n, callee: n.Field("constructor")}
	if c.callee.Text() == "URL" {
		r.importURL(n.Field("arguments"))
		r.noteHeldPath(n)
	}
	return r.invoke(&c)
}

func (r *reader) invoke(c *callSite) facts.ExprID {
	r.calls++
	c.name = lastName(c.callee)
	arguments := c.node.Field("arguments")
	callee, line := r.calleeOf(c)
	if line == 0 {
		line = max(arguments.Line(), c.node.Line())
	}
	c.expr = r.b.Call(r.withTypeArguments(callee, c.node.Field("type_arguments")), line)
	if c.result == 0 {
		c.result = c.expr
	}
	if arguments.Kind() == "template_string" {
		r.value(arguments)
		r.b.SetArgs(c.expr, facts.Operand{Flags: facts.Spread})
		return c.result
	}
	c.args = slices.AppendSeq(make([]syntax.Node, 0, 4), arguments.Named())
	if pathexpr.IsJoin(c.callee) {
		r.noteHeldPath(c.node)
	}
	r.noteLoading(c)
	c.operands = make([]facts.Operand, len(c.args))
	if r.testBlock(c) || r.inlineRoute(c) || r.command(c) || r.define(c) {
		r.b.SetArgs(c.expr, c.operands...)
		return c.result
	}
	for i := range c.args {
		r.argument(c, i)
	}
	operands := c.operands
	if len(operands) > 0 {
		r.noteObjectHelper(c, operands[0].Expr)
		r.makingCall(c, operands[0].Expr)
	}
	if r.unchecked[0] || r.unchecked[line] || r.unchecked[c.node.Line()] {
		// The number of arguments is no error here.
		operands = append(operands, facts.Operand{Flags: facts.Spread})
	}
	r.b.SetArgs(c.expr, operands...)
	return c.result
}

// noteObjectHelper follows what built-in functions do with the object that they are given first.
func (r *reader) noteObjectHelper(c *callSite, object facts.ExprID) {
	switch callee := c.callee.Text(); callee {
	case "Proxy":
		c.result = r.b.Union(object, 0)
		r.searched("a Proxy", object, "", "", c.node.Line())
	case "Object.freeze", "Object.seal", "Object.assign", "structuredClone":
		c.result = r.b.Union(object, 0)
	case "Object.values":
		c.result = r.b.Builtin("Array", r.b.Of(facts.OpIndex, object))
		r.searched(callee, object, "", "", c.node.Line())
	case "Object.entries":
		c.result = r.b.Builtin("Array", r.b.Tuple(r.b.Builtin("string"), r.b.Of(facts.OpIndex, object)))
		r.searched(callee, object, "", "", c.node.Line())
	case "Object.getOwnPropertyDescriptors", "Object.getOwnPropertyNames", "Reflect.ownKeys", "Reflect.get":
		r.searched(callee, object, "", "", c.node.Line())
	case "Array.from":
		if len(c.args) == 1 {
			c.result = r.b.Builtin("Array", r.b.Of(facts.OpIter, object))
		}
	case "Promise.resolve":
		c.result = r.b.Builtin("Promise", r.b.Of(facts.OpUnwrap, object))
	}
}

// calleeOf reads what is called. f.call(...) and f.apply(...) call f, and f.bind(...) is f.
func (r *reader) calleeOf(c *callSite) (callee facts.ExprID, line int) {
	if c.callee.Kind() == "super" {
		return r.b.Member(r.this.super, constructorName), c.callee.Line()
	}
	object := c.callee.Field("object")
	if !object.Exists() || object.Kind() == "this" || object.Kind() == "super" || object.Text() == "Reflect" {
		return r.reference(c.callee, facts.UseCall)
	}
	switch c.name {
	case "call", "apply":
		function, line := r.reference(object, facts.UseCall)
		if line != 0 {
			c.result = r.b.Call(function, line, facts.Operand{Flags: facts.Spread})
		}
		return r.b.Member(function, c.name), c.callee.EndLine()
	case "bind":
		c.result = r.value(object)
		return r.b.Member(c.result, c.name), c.callee.EndLine()
	}
	return r.reference(c.callee, facts.UseCall)
}

func (r *reader) argument(c *callSite, i int) facts.Operand {
	n := c.args[i]
	if n.Kind() == "spread_element" {
		c.operands[i] = facts.Operand{Expr: r.value(n.NamedChild(0)), Flags: facts.Spread}
	} else {
		c.operands[i] = facts.Operand{Expr: r.valueAs(n, r.expectedArgument(c, i))}
	}
	if c.name == "register" && isFunction(n) {
		r.b.Block(c.operands[i].Expr, build.At(n)) // A plugin, whose routes share a prefix.
	}
	return c.operands[i]
}

func (r *reader) expectedArgument(c *callSite, i int) facts.ExprID {
	if !takesContext(c.args[i]) {
		return 0
	}
	return r.b.Nth(facts.OpArgument, c.expr, i)
}
