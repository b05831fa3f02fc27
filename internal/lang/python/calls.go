package python

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func (w *walker) call(n syntax.Node) facts.ExprID {
	function := n.FirstChild()
	name := lastName(function)
	if value, ok := w.typingCall(n, name); ok {
		return value
	}
	if function.Kind() == "subscript" && isClassName(name) {
		for key := range function.Fields("subscript") {
			w.expr(key)
		}
		function = function.FirstChild()
	}
	callee, line := w.callee(function)
	var call facts.ExprID
	if name == "__class__" || name == "type" && function.Kind() == "call" {
		call = w.UseAs(ownClass, w.Result(callee), line, facts.UseCall)
	} else {
		call = w.Call(callee, line)
	}
	endProbe := w.probeIf(strings.Contains(name, "aises") && expectsFailure(n.Text()))
	args := w.arguments(n, call)
	endProbe()
	w.SetArgs(call, args...)
	w.calledLookup(function)
	w.frameworkCall(n, name, args)
	w.makingCall(n, name, args)
	if value, ok := w.reflection(n, name, args); ok {
		return value
	}
	if record := w.record(n, name); record != 0 {
		return record
	}
	if function.Kind() == "identifier" && !w.isRebound(name) {
		if value, ok := w.builtinCall(name, args); ok {
			return value
		}
	}
	return call
}

// isRebound reports whether a builtin's name has been given another meaning.
func (w *walker) isRebound(name string) bool {
	module := w.frame
	for module.outer != nil {
		module = module.outer
	}
	return module.members[name] || w.IsLocal(name)
}

func (w *walker) arguments(n syntax.Node, call facts.ExprID) []facts.Operand {
	list := n.Field("arguments")
	if list.Kind() != "argument_list" {
		return []facts.Operand{{Expr: w.expr(list)}}
	}
	args := make([]facts.Operand, 0, 4)
	for value := range list.Named() {
		var arg facts.Operand
		switch value.Kind() {
		case "keyword_argument":
			arg.Name, value = w.Intern(value.FirstChild().Text()), value.Field("value")
		case "list_splat":
			arg.Flags = facts.Spread
		case "dictionary_splat":
			arg.Flags = facts.KeywordSpread
		}
		switch {
		case value.Kind() == "lambda":
			arg.Expr = w.lambda(value, w.Nth(facts.OpArgument, call, len(args)))
		case len(args) == 1 && value.Kind() == "string" && takesAttributeName(lastName(n)):
			arg.Expr = w.str(value, false)
		case len(args) == 0 && takesAttributeName(lastName(n)):
			arg.Expr = w.mention(value, facts.UseQualifier)
		default:
			arg.Expr = w.expr(value)
		}
		args = append(args, arg)
	}
	return args
}

// argumentAt finds the argument of a call that is at a position or has a keyword, and its index among all.
func argumentAt(call syntax.Node, position int, keyword string) (syntax.Node, int) {
	index := 0
	if list := call.Field("arguments"); list.Kind() == "argument_list" {
		for arg := range list.Named() {
			if arg.Kind() != "keyword_argument" {
				if index == position {
					return arg, index
				}
			} else if arg.FirstChild().Text() == keyword {
				return arg.Field("value"), index
			}
			index++
		}
	}
	return syntax.Node{}, -1
}

// byKeyword is the position of an argument that has none.
const byKeyword = -1

func argument(call syntax.Node, position int, keyword string) syntax.Node {
	arg, _ := argumentAt(call, position, keyword)
	return arg
}

// typingCall reads the calls that take a type as an argument.
func (w *walker) typingCall(n syntax.Node, name string) (facts.ExprID, bool) {
	if name != "cast" && name != "isinstance" || n.Field("arguments").NamedCount() != 2 {
		return 0, false
	}
	first, second := argument(n, 0, "typ"), argument(n, 1, "val")
	origin := w.origin(n)
	if !first.Exists() || !second.Exists() || origin != "isinstance" && !isTyping(origin) {
		return 0, false
	}
	w.Call(w.callee(n.FirstChild()))
	if name == "isinstance" {
		w.expr(first)
		w.instancesOf(second)
		return w.Builtin("bool"), true
	}
	w.expr(second)
	return w.annotation(first), true
}

// builtinCall gives the results of the builtins that hand back what they were given.
func (w *walker) builtinCall(name string, args []facts.Operand) (facts.ExprID, bool) {
	if name == "super" && w.frame.class != 0 {
		return w.Of(facts.OpSuper, w.Ref(w.frame.class)), true
	}
	element := func(i int) facts.ExprID {
		if i >= len(args) || args[i].Name != 0 {
			return 0
		}
		return w.Of(facts.OpIter, args[i].Expr)
	}
	switch name {
	case "type":
		if len(args) == 1 {
			return w.Of(facts.OpTypeOf, args[0].Expr), true
		}
		return 0, true
	case "list", "sorted", "set":
		return w.Builtin(plainList, w.Union(element(0), 0)), true
	case "tuple", "frozenset", "iter", "reversed":
		return w.Builtin("Iterator", element(0)), true
	case "filter":
		return w.Builtin("Iterator", element(1)), true
	case "enumerate":
		return w.Builtin("Iterator", w.Tuple(w.Builtin("int"), element(0))), true
	case "zip":
		return w.Builtin("Iterator", w.Tuple(element(0), element(1), element(2), element(3))), true
	case "next":
		if len(args) > 1 {
			return w.Union(element(0), args[1].Expr), true
		}
		return element(0), true
	case "dict":
		return w.Builtin(plainDict, 0, 0), true
	case "str", "repr", "format":
		return w.Builtin(plainStr), true
	case "len", "int", "float", "bool", "bytes":
		return w.Builtin("int"), true
	}
	return 0, false
}

func spawns(origin string) bool {
	module, name, _ := strings.Cut(origin, ".")
	switch module {
	case "subprocess", "pexpect", "runpy", "sh", "plumbum":
		return !isClassName(name) || name == "Popen"
	case "os":
		return name == "system" || name == "popen" || strings.HasPrefix(name, "exec") || strings.HasPrefix(name, "spawn")
	case "asyncio":
		return strings.Contains(name, "create_subprocess_")
	}
	return module == "pytester" || module == "testdir" || module == "script_runner"
}
