package php

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func (x *extractor) children(n syntax.Node) facts.ExprID {
	for child := range n.Children() {
		if child.IsNamed() {
			x.value(child)
		}
	}
	return 0
}

// statement reports false, having read nothing, for what is no declaration and no statement that it knows.
func (x *extractor) statement(n syntax.Node) bool {
	switch n.Kind() {
	case "", "comment", "named_label_statement", "goto_statement", "declare_directive":
	case "namespace_definition":
		x.namespaceDefinition(n)
	case "namespace_use_declaration":
		x.use(n)
	case "class_declaration", "interface_declaration", "trait_declaration", "enum_declaration":
		x.classDeclaration(n)
	case "function_definition", "method_declaration":
		x.function(n)
	case "property_declaration", "const_declaration", "enum_case":
		x.values(n)
	case "use_declaration":
		x.traitAliases(n)
	case "property_hook":
		x.value(n.Field("body"))
	case "return_statement":
		x.returned = append(x.returned, x.value(n.NamedChild(0)))
	case "foreach_statement":
		element, target := x.Of(facts.OpIter, x.value(n.NamedChild(0))), n.NamedChild(1)
		if target.Kind() == "pair" {
			x.assign(target.NamedChild(0), 0)
			target = target.NamedChild(1)
		}
		x.assign(target, element)
		x.value(n.Field("body"))
	case "catch_clause":
		x.assign(n.Field("name"), x.instance(n.Field("type")))
		x.value(n.Field("body"))
	case "text", "heredoc", "nowdoc":
		text := n.Text()
		if strings.Contains(text, "{{") || strings.Contains(text, "{!!") || strings.Contains(text, "@") || strings.Contains(text, "<?") {
			x.embeddedCode(n)
		}
		x.children(n)
	default:
		return false
	}
	return true
}

func (x *extractor) value(n syntax.Node) facts.ExprID {
	if x.statement(n) {
		return 0
	}
	switch n.Kind() {
	case "variable_name":
		return x.variable(n)
	case "name", "qualified_name":
		return x.Use(x.functionNamed(n.Text(), facts.WantValue), n.Line(), facts.UseValue)
	case "string", "encapsed_string":
		if x.callableString(n); strings.Contains(n.Text(), "<?") {
			x.embeddedCode(n)
		}
		return x.Builtin("string", x.children(n))
	case "null", "boolean", "integer", "float":
		return x.Nothing()
	case "parenthesized_expression", "clone_expression", "error_suppression_expression":
		return x.value(n.NamedChild(0))
	case "assignment_expression", "reference_assignment_expression", "augmented_assignment_expression":
		value := x.value(n.Field("right"))
		if documented := docblockOf(n.Parent()).typeOf("@var", ""); documented != "" {
			value = x.documented(documented, 0)
		}
		x.assign(n.Field("left"), value)
		if right := n.Field("right"); right.Kind() == "binary_expression" || right.Kind() == "encapsed_string" {
			x.built[x.frame+n.Field("left").Text()] = right
		}
		return value
	case "conditional_expression":
		chosen := x.value(n.Field("condition"))
		if body := n.Field("body"); body.Exists() {
			chosen = x.value(body)
		}
		return x.Union(chosen, x.value(n.Field("alternative")))
	case "binary_expression":
		return x.binary(n)
	case "subscript_expression":
		if key := n.NamedChild(1); key.Kind() != "string" && key.Kind() != "encapsed_string" {
			x.value(key)
		} else {
			x.children(key)
		}
		return x.Of(facts.OpIndex, x.value(n.NamedChild(0)))
	case "array_creation_expression":
		return x.array(n)
	case "anonymous_function", "arrow_function":
		x.Push()
		defer x.Leave()
		result, params := x.signatureAndBody(n)
		return x.Func(result, params...)
	case "include_expression", "include_once_expression", "require_expression", "require_once_expression":
		x.include(n)
		return 0
	}
	return x.access(n, facts.UseValue)
}

func (x *extractor) binary(n syntax.Node) facts.ExprID {
	left, right := n.Field("left"), n.Field("right")
	switch n.Field("operator").Text() {
	case "??":
		return x.Union(x.value(left), x.value(right))
	case "instanceof":
		x.value(left)
		// The check is there to call what only that class has.
		if class := x.classOf(right, facts.UseType); left.Kind() == "variable_name" && left.Text() != "$this" && x.IsLocal(x.frame+left.Text()) {
			x.Assign(x.frame+left.Text(), x.Of(facts.OpInstance, class))
		}
		return x.Nothing()
	}
	return x.children(n)
}

// access reads members, calls and object creation, and walks anything else.
func (x *extractor) access(n syntax.Node, use facts.Use) facts.ExprID {
	name := n.Field("name")
	switch n.Kind() {
	case "member_access_expression", "nullsafe_member_access_expression":
		if object := x.value(n.Field("object")); name.Kind() == "name" {
			return x.Use(x.Member(object, "$"+name.Text()), name.Line(), use)
		}
		x.value(name)
	case "scoped_property_access_expression":
		return x.Use(x.Member(x.classOf(n.Field("scope"), facts.UseQualifier), name.Text()), name.Line(), use)
	case "class_constant_access_expression":
		if name = n.NamedChild(1); name.Text() == "class" {
			return x.classOf(n.NamedChild(0), facts.UseValue)
		}
		return x.Use(x.MemberAs(x.classOf(n.NamedChild(0), facts.UseQualifier), name.Text(), facts.WantValue), name.Line(), use)
	case "member_call_expression", "nullsafe_member_call_expression":
		return x.methodCall(n, x.value(n.Field("object")))
	case "scoped_call_expression":
		return x.methodCall(n, x.classOf(n.Field("scope"), facts.UseQualifier))
	case "function_call_expression":
		return x.functionCall(n)
	case "object_creation_expression":
		return x.creation(n)
	case "shell_command_expression":
		x.File.Flags |= facts.Spawns
		x.children(n)
	default:
		x.children(n)
	}
	return 0
}

func (x *extractor) assign(target syntax.Node, value facts.ExprID) {
	switch target.Kind() {
	case "":
	case "variable_name":
		// A closure may have captured it by reference.
		if name := x.frame + target.Text(); x.IsLocal(name) {
			x.Assign(name, value)
		} else {
			x.Local(name, value)
		}
	case "by_ref", "list_literal":
		for part := range target.Named() {
			x.assign(part, 0)
		}
	case "subscript_expression":
		if x.value(target); target.NamedChild(0).Kind() == "variable_name" {
			x.assign(target.NamedChild(0), x.Builtin("array", value))
		}
	case "member_access_expression", "scoped_property_access_expression":
		if x.access(target, facts.UseWrite); target.Field("object").Text() == "$this" {
			x.hiddenField(target.Field("name"), value, 0)
		}
	default:
		x.value(target)
	}
}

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

// affixes returns the written ends of a name that is put together.
func affixes(name syntax.Node) (prefix, suffix string) {
	if name.Kind() == "encapsed_string" {
		if first := name.NamedChild(0); first.Kind() == "string_content" {
			prefix = first.Text()
		}
		if last := name.NamedChild(name.NamedCount() - 1); last.Kind() == "string_content" {
			suffix = last.Text()
		}
		return prefix, suffix
	}
	parts := concatenated(name)
	prefix, _ = stringOf(parts[0])
	suffix, _ = stringOf(parts[len(parts)-1])
	return prefix, suffix
}

// computedFunction records a call of a function whose name is put together, there or in a variable.
func (x *extractor) computedFunction(callee syntax.Node) {
	name, known := x.built[x.frame+callee.Text()]
	if !known {
		name = callee
	}
	if _, literal := stringOf(name); literal {
		return
	}
	prefix, suffix := affixes(name)
	if _, prefix = split(strings.ReplaceAll(prefix, `\`, ".")); prefix+suffix != "" {
		x.Dynamic("a computed call", x.Space(""), prefix, suffix, callee.Line())
	}
}

func (x *extractor) computedMethod(what string, receiver facts.ExprID, name syntax.Node) {
	x.value(name)
	prefix, suffix := affixes(name)
	// A trait's $this may be any class that uses it, with its private methods.
	if x.Dynamic(what, receiver, prefix, suffix, name.Line()); !x.inTrait {
		x.File.Dynamics[len(x.File.Dynamics)-1].Flags = facts.KeepsPrivacy
	}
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
	if callable := argumentAt(args, 0); strings.HasPrefix(name, "call_user_func") && callable.Kind() == "array_creation_expression" {
		if method := callable.NamedChild(1).NamedChild(0); method.Kind() == "variable_name" {
			x.computedMethod(name, x.value(callable.NamedChild(0).NamedChild(0)), method)
		}
	}
	if strings.HasPrefix(name, "call_user_func") {
		x.computedFunction(argumentAt(args, 0))
	}
	x.request(name, args)
	return x.fromContainer(name, args, x.call(x.functionNamed(function.Text(), facts.WantFunction), function.Line(), args))
}

func argumentAt(list syntax.Node, i int) syntax.Node {
	argument := list.NamedChild(i)
	return argument.NamedChild(argument.NamedCount() - 1)
}

func (x *extractor) call(callee facts.ExprID, line int, list syntax.Node) facts.ExprID {
	if list.Has("variadic_placeholder") {
		return x.Use(callee, line, facts.UseValue)
	}
	var args []facts.Operand
	for argument := range list.Named() {
		item := argument.NamedChild(argument.NamedCount() - 1)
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

// array reads a literal, which with two items may be a callable: [$object, 'method'].
func (x *extractor) array(n syntax.Node) facts.ExprID {
	if method := x.callableArray(n); method != 0 {
		return method
	}
	elements := []facts.ExprID{0}
	for item := range n.Named() {
		if key := item.NamedChild(0); item.NamedCount() > 1 && key.Kind() != "string" {
			x.value(key)
		}
		if element := item.NamedChild(item.NamedCount() - 1); element.Kind() == "object_creation_expression" && len(elements) < maxTypeNesting {
			elements = append(elements, x.value(element))
		} else {
			x.value(element)
		}
	}
	return x.Builtin("array", x.Union(elements...))
}

func (x *extractor) callableArray(n syntax.Node) facts.ExprID {
	object, method := n.NamedChild(0).NamedChild(0), n.NamedChild(1).NamedChild(0)
	if n.NamedCount() != 2 || n.NamedChild(0).NamedCount() != 1 || n.NamedChild(1).NamedCount() != 1 {
		return 0
	}
	isObject := object.Text() == "$this" || object.Kind() == "class_constant_access_expression" && strings.HasSuffix(object.Text(), "class")
	if name, literal := stringOf(method); isObject && literal && lang.IsWord(name) {
		return x.Use(x.MemberAs(x.Of(facts.OpInstance, x.value(object)), name, facts.WantFunction), method.Line(), facts.UseText)
	}
	if kind := method.Kind(); isObject && (kind == "variable_name" || kind == "binary_expression" || kind == "encapsed_string") {
		x.computedMethod("a computed callable", x.Of(facts.OpInstance, x.value(object)), method)
	}
	return 0
}

// callableString records 'name', 'Class::method', 'Class@method' and 'Some\Class', which PHP can call or construct.
func (x *extractor) callableString(n syntax.Node) facts.ExprID {
	text, literal := stringOf(n)
	class, method, qualified := strings.Cut(strings.Replace(text, "@", "::", 1), "::")
	if !literal || !lang.IsWord(strings.ReplaceAll(class, `\`, "")) || qualified && !lang.IsWord(method) {
		return 0
	}
	if _, last := split(dotted(class)); last != "" {
		x.Use(x.qualified(dotted(class), facts.WantAny), n.Line(), facts.UseText)
	}
	if !qualified {
		method = class
	}
	return x.Use(x.MemberAs(0, method, facts.WantFunction), n.Line(), facts.UseText)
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
		case strings.HasPrefix(after, "(") || strings.HasPrefix(after, "::"):
			x.Use(x.Global(word, facts.WantAny), line, facts.UseText)
		}
	}
}
