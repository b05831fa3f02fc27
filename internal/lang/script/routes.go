package script

import (
	"cmp"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/words"
)

// maxChain bounds how far back a chain of calls is followed.
const maxChain = 16

// chainedArgument returns the first argument of the nearest call of a method before this one in a chain.
func chainedArgument(c *callSite, method string) syntax.Node {
	call := c.callee.Field("object")
	for range maxChain {
		callee := call.Field("function")
		if lastName(callee) == method {
			return call.Field("arguments").NamedChild(0)
		}
		call = callee.Field("object")
	}
	return syntax.Node{}
}

// inlineRoute makes a symbol of a handler that is written in place, and reports whether the call had one.
// The frameworks' tables find the route itself.
func (r *reader) inlineRoute(c *callSite) bool {
	if r.testDepth > 0 || len(c.args) == 0 || c.callee.Kind() != "member_expression" {
		return false
	}
	method, last := cmp.Or(framework.Verb(c.name), otherVerbs[c.name]), len(c.args)-1
	if method == "" || words.IsCapitalised(c.name) || !isInlineHandler(c.args[last]) {
		return false
	}
	path, ok := routePath(c.args[0])
	if !ok {
		if path, ok = routePath(chainedArgument(c, "route")); !ok {
			return false
		}
	}
	for i := range last {
		r.argument(c, i)
	}
	c.operands[last].Expr = r.handler(c, last, method+" "+path)
	return true
}

var otherVerbs = map[string]string{"del": "DELETE", "all": "ALL"}

func routePath(n syntax.Node) (string, bool) {
	path, ok := literalText(n)
	return path, ok && (strings.HasPrefix(path, "/") || path == "*")
}

// isInlineHandler recognises an anonymous function, alone or in wrappers such as asyncHandler(...).
func isInlineHandler(n syntax.Node) bool {
	for n.Kind() == "call_expression" && n.Field("arguments").NamedCount() == 1 {
		n = n.Field("arguments").NamedChild(0)
	}
	return isFunction(n)
}

// handler reads the argument that handles an entry point. One that is written in place becomes a symbol.
func (r *reader) handler(c *callSite, i int, name string) facts.ExprID {
	n := c.args[i]
	if inner := n.Field("arguments"); n.Kind() == "call_expression" && inner.NamedCount() == 1 && lastName(n.Field("function")) != "bind" {
		// A wrapper, such as asyncHandler(...), passes control to its argument.
		if function := inner.NamedChild(0); isFunction(function) || lastName(function) != "" {
			wrapper := callSite{node: n, callee: n.Field("function"), args: []syntax.Node{function}, operands: make([]facts.Operand, 1)}
			callee, line := r.reference(wrapper.callee, facts.UseCall)
			wrapper.expr = r.b.Call(r.withTypeArguments(callee, n.Field("type_arguments")), max(line, n.Line()), facts.Operand{})
			return r.handler(&wrapper, 0, name)
		}
	}
	if !isFunction(n) {
		return r.argument(c, i).Expr
	}
	s := slot{Decl: build.Decl{Name: oneLine(name), Flags: facts.Escapes, Whole: build.At(n), NameAt: build.Range{Start: n.Start(), End: n.Start()}}}
	if own := n.Field("name"); own.Exists() {
		s.Name, s.NameAt = own.Text(), build.At(own)
	}
	r.b.Push()
	defer r.b.Leave()
	return r.b.Ref(r.function(s, n, facts.KindFunction, r.expectedArgument(c, i)))
}

// decoratedTasks records the tasks that decorators declare, as in NestJS.
func (r *reader) decoratedTasks(member facts.DeclID, decorators []syntax.Node) {
	for _, decorator := range decorators {
		callee, first := decoratorParts(decorator)
		switch name := lastName(callee); name {
		case "Cron", "Interval", "Timeout", "Process", "OnEvent", "MessagePattern", "EventPattern", "SubscribeMessage":
			text, _ := literalText(first)
			r.b.Entry(facts.EntryTask, "", strings.TrimSpace(name+" "+text), r.b.Ref(member), decorator.Line())
		}
	}
}
