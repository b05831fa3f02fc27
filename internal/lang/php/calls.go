package php

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func (x *extractor) methodCall(n syntax.Node, receiver facts.ExprID) facts.ExprID {
	name, args := n.Field("name"), n.Field("arguments")
	if name.Kind() != "name" {
		x.computedMethod("a computed call", receiver, name)
		return x.call(0, name.Line(), args)
	}
	if x.laravelRoute(n) {
		return 0
	}
	x.request(name.Text(), args)
	return x.fromContainer(name.Text(), args, x.call(x.MemberAs(receiver, name.Text(), facts.WantFunction), name.Line(), args))
}

var spawners = lang.WordSet("exec shell_exec system passthru proc_open popen")

func (x *extractor) functionCall(n syntax.Node) facts.ExprID {
	function, args := n.Field("function"), n.Field("arguments")
	if !isName(function) {
		x.computedFunction(function)
		return x.call(x.value(function), args.Line(), args)
	}
	name := strings.TrimPrefix(function.Text(), `\`)
	if x.pestTest(name, n) {
		return 0
	}
	if spawners()[name] {
		x.File.Flags |= facts.Spawns
	}
	if callable := argumentAt(args, 0); strings.HasPrefix(name, "call_user_func") {
		if method := callable.NamedChild(1).NamedChild(0); callable.Kind() == "array_creation_expression" && isComputedName(method) {
			x.computedMethod(name, x.value(callable.NamedChild(0).NamedChild(0)), method)
		}
		x.computedFunction(callable)
	}
	x.request(name, args)
	return x.fromContainer(name, args, x.call(x.functionNamed(function.Text(), facts.WantFunction), function.Line(), args))
}

func argumentAt(list syntax.Node, i int) syntax.Node {
	return lastChild(list.NamedChild(i))
}

func (x *extractor) call(callee facts.ExprID, line int, list syntax.Node) facts.ExprID {
	if list.Has("variadic_placeholder") {
		return x.Use(callee, line, facts.UseValue)
	}
	var args []facts.Operand
	for argument := range list.Named() {
		item := lastChild(argument)
		arg := facts.Operand{Expr: x.value(item), Name: x.Intern(argument.Field("name").Text())}
		if item.Kind() == "variadic_unpacking" {
			arg.Flags = facts.Spread
		}
		args = append(args, arg)
	}
	return x.Call(callee, line, args...)
}

func (x *extractor) creation(n syntax.Node) facts.ExprID {
	class := n.NamedChild(0)
	args := n.ChildOfKind("arguments")
	var made facts.ExprID
	switch text := class.Text(); {
	case class.Kind() == "anonymous_class":
		made, args = x.Ref(x.classDeclaration(class)), class.ChildOfKind("arguments")
	case isName(class) && text != "self" && text != "static":
		if made = x.classNamed(text); strings.HasSuffix(text, "Process") {
			x.File.Flags |= facts.Spawns
		}
		x.call(made, class.Line(), args)
		return x.Of(facts.OpInstance, made)
	default:
		made = x.classOf(class, facts.UseValue)
	}
	x.call(x.MemberAs(x.Of(facts.OpInstance, made), constructorName, facts.WantFunction), class.Line(), args)
	return x.Of(facts.OpInstance, made)
}
