package php

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// pair returns the items of an array that has two, and no keys.
func pair(n syntax.Node) (first, second syntax.Node, ok bool) {
	first, second = n.NamedChild(0), n.NamedChild(1)
	ok = n.Kind() == "array_creation_expression" && n.NamedCount() == 2 && first.NamedCount() == 1 && second.NamedCount() == 1
	return first.NamedChild(0), second.NamedChild(0), ok
}

// isCallableArray recognises [anything, 'method'].
func isCallableArray(n syntax.Node) bool {
	_, method, ok := pair(n)
	name, _ := stringOf(method)
	return ok && lang.IsWord(name)
}

func (x *extractor) callableArray(n syntax.Node) facts.ExprID {
	object, method, ok := pair(n)
	if !ok {
		return 0
	}
	_, isClassName := x.className(object)
	isObject := object.Text() == "$this" || isClassName
	if name, _ := stringOf(method); isObject && lang.IsWord(name) {
		return x.Use(x.MemberAs(x.Of(facts.OpInstance, x.value(object)), name, facts.WantFunction), method.Line(), facts.UseText)
	}
	// With any other object, only a name that starts like a method's tells a callable from data.
	name := x.spell(method)
	start, _ := name.ends()
	mayBeCallable := isObject || lang.IsWord(start) && !isText(object)
	isComputedName := !name.isWhole() && name.isName() && (isText(method) || method.Kind() == "variable_name")
	if mayBeCallable && isComputedName {
		x.computedMethod("a computed callable", x.instanceOf(object, x.value(object)), method)
	}
	return 0
}

// callableString records 'name', 'Class::method', 'Class@method' and 'Some\Class', which PHP can call or construct.
// They may be put together: self::class . '::order', __NAMESPACE__ . '\\' . $name.
func (x *extractor) callableString(n syntax.Node) facts.ExprID {
	text := x.spell(n)
	class, method, isMethod := text.method()
	switch {
	case isMethod && !method.isWhole():
		var flags facts.DynamicFlags
		if prefix, suffix := method.ends(); prefix+suffix == "" {
			flags = facts.IfTyped // "$class::$method" is mostly a message.
		}
		x.lookUp("a computed callable", x.classSpelled(class), method, n.Line(), flags)
	case isMethod:
		if class.isWhole() && class != ownClass {
			x.Use(x.qualified(dotted(string(class)), facts.WantAny), n.Line(), facts.UseText)
		}
		return x.Use(x.MemberAs(0, string(method), facts.WantFunction), n.Line(), facts.UseText)
	case !text.isName():
	case !text.isWhole():
		if strings.Contains(string(text), `\`) {
			x.computedName("a computed name", text, n.Line())
		}
	case strings.HasSuffix(string(text), `\`):
		x.computedName("a namespace in a string", text+hole, n.Line()) // A name is added elsewhere.
	case lastName(string(text)) != "":
		x.Use(x.qualified(dotted(string(text)), facts.WantAny), n.Line(), facts.UseText)
		return x.Use(x.MemberAs(0, string(text), facts.WantFunction), n.Line(), facts.UseText)
	}
	return 0
}

// calledValue reads a value that is certain to be called. It returns the function, if a string names one.
func (x *extractor) calledValue(n syntax.Node) facts.ExprID {
	if n.Kind() == "anonymous_function" || n.Kind() == "arrow_function" || n.Kind() == "null" {
		return 0
	}
	if text := x.spell(n); text.isWhole() && text.isName() {
		return x.qualified(dotted(string(text)), facts.WantFunction)
	}
	for _, callable := range x.candidates(n) {
		x.computedCallable(callable, n.Line())
	}
	x.Call(0, n.Line())
	return 0
}

func (x *extractor) computedCallable(n syntax.Node, line int) {
	text := x.spell(n)
	if object, method, ok := pair(n); ok && !x.spell(method).isWhole() {
		x.computedMethod("a computed call", x.instanceOf(object, x.value(object)), method)
	} else if class, method, ok := text.method(); ok && !method.isWhole() {
		x.lookUp("a computed call", x.classSpelled(class), method, line, 0)
	} else if text.isName() && !text.isWhole() {
		x.computedName("a computed call", text, line)
	}
}

// computedName records a function or a class whose name is put together.
func (x *extractor) computedName(what string, name spelling, line int) {
	prefix, suffix := name.ends()
	space, prefix := split(strings.ReplaceAll(strings.TrimPrefix(prefix, `\`), `\`, "."))
	if afterHole := name[max(strings.Index(string(name), hole), 0):]; strings.Contains(string(afterHole), `\`) {
		space = "" // The namespace is computed too, and the root stands for any.
		prefix, suffix = afterHole[strings.LastIndexByte(string(afterHole), '\\')+1:].ends()
	}
	if space+prefix+suffix != "" {
		x.Dynamic(what, x.Space(space), prefix, suffix, line, 0)
	}
}

func (x *extractor) computedMethod(what string, receiver facts.ExprID, name syntax.Node) {
	x.value(name)
	// A trait's $this may be any class that uses it, with its private methods.
	var flags facts.DynamicFlags
	if !x.inTrait {
		flags = facts.KeepsPrivacy
	}
	x.lookUp(what, receiver, x.spell(name), name.Line(), flags)
}

func (x *extractor) lookUp(what string, receiver facts.ExprID, name spelling, line int, flags facts.DynamicFlags) {
	prefix, suffix := name.ends()
	x.Dynamic(what, receiver, prefix, suffix, line, flags)
}

// embeddedCode records what may be called by Blade's {{ }} and @directives, or by PHP that is built in a string.
func (x *extractor) embeddedCode(n syntax.Node) {
	text := n.Text()
	for at, word := range lang.Words(text) {
		before, after, line := text[:at], text[at+len(word):], x.LineAt(n.Start()+at)
		switch {
		case strings.HasSuffix(before, "->") || strings.HasSuffix(before, "::") || strings.HasSuffix(before, `="`):
			x.Use(x.Member(0, word), line, facts.UseText)
			x.Use(x.Member(0, "$"+word), line, facts.UseText)
		case strings.HasPrefix(after, "(") || strings.HasPrefix(after, "::") || strings.HasSuffix(before, `\`) && !strings.HasPrefix(after, `\`):
			x.Use(x.Global(word, facts.WantAny), line, facts.UseText)
		}
	}
}
