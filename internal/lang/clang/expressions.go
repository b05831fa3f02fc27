package clang

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/clang/preprocess"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func (x *extractor) statement(n syntax.Node) {
	if x.declare(n) {
		return
	}
	switch n.Kind() {
	case "compound_statement", "if_statement", "for_statement", "while_statement", "switch_statement", "catch_clause":
		x.Push()
		x.members(n)
		x.Leave()
	case "case_statement", "labeled_statement", "else_clause", "do_statement", "try_statement", "condition_clause", "init_statement",
		"field_initializer_list":
		x.members(n)
	case "parameter_list":
		x.bindParameters(x.parameters(n))
	case "for_range_loop":
		x.rangeLoop(n)
	case "return_statement":
		if value := x.initializer(n.NamedChild(0), x.result); x.returns != nil {
			*x.returns = append(*x.returns, value)
		}
	case "field_initializer":
		x.memberInitializer(n)
	case "ERROR":
		// The declarations that survived inside it are still symbols.
		for child := range n.Named() {
			x.declare(child)
		}
	default:
		x.expr(n)
	}
}

func (x *extractor) rangeLoop(n syntax.Node) {
	x.Push()
	x.statement(n.Field("initializer"))
	element := x.Of(facts.OpIter, x.expr(n.Field("right")))
	d := x.declarator(n.Field("declarator"), x.instance(n.Field("type")))
	if n.Field("type").Kind() != "placeholder_type_specifier" {
		element = d.value
	}
	x.bind(d.name, element)
	x.statement(n.Field("body"))
	x.Leave()
}

// memberInitializer reads `name(arguments)` after a constructor's colon: a field, a base, or the class itself.
func (x *extractor) memberInitializer(n syntax.Node) {
	name := n.NamedChild(0)
	arguments := x.arguments(n.NamedChild(n.NamedCount()-1), 0)
	if name.Kind() != "field_identifier" {
		x.Call(x.path(name, facts.WantType), name.Line(), arguments...)
		return
	}
	if text := name.Text(); text[0] >= 'A' && text[0] <= 'Z' || strings.HasPrefix(x.File.Name(x.Decl(x.Current()).Name), text) && !x.IsLocal(text) {
		x.Call(x.Global(text, facts.WantType), name.Line(), arguments...)
	}
	x.Use(x.Global(name.Text(), facts.WantValue), name.Line(), facts.UseWrite)
}

// expr records the sites in an expression, and returns its value.
func (x *extractor) expr(n syntax.Node) facts.ExprID { return x.exprAs(n, facts.UseValue) }

func (x *extractor) exprAs(n syntax.Node, use facts.Use) facts.ExprID {
	switch n.Kind() {
	case "", "statement_identifier", "ERROR":
		return 0
	case "identifier", "qualified_identifier", "template_function", "field_expression":
		return x.Use(x.callee(n), lastName(n).Line(), use)
	case "field_identifier":
		return x.Use(x.Member(0, n.Text()), n.Line(), use)
	case "this":
		return x.pointerTo(x.Of(facts.OpSelf, x.class))
	case "call_expression":
		return x.call(n)
	case "new_expression":
		x.expr(n.Field("placement"))
		x.expr(n.Field("declarator"))
		if n.Field("declarator").Exists() || !n.Field("arguments").Exists() {
			defer x.Excuse(facts.Probing)() // It may make only pointers: new Shape *[count].
		}
		return x.pointerTo(x.make(n.Field("type"), n.Field("arguments")))
	case "compound_literal_expression":
		return x.make(n.Field("type"), n.Field("value"))
	case "lambda_expression":
		return x.lambda(n)
	case "parenthesized_expression":
		return x.exprAs(n.NamedChild(0), use)
	case "pointer_expression":
		operand := n.Field("argument")
		if !n.Has("&") {
			return x.pointee(x.expr(operand))
		}
		if operand.Kind() == "qualified_identifier" {
			x.memberPointer(x.qualifier(operand), spelling(operand), operand.Line())
		}
		return x.pointerTo(x.expr(operand))
	case "subscript_expression":
		x.expr(n.NamedChild(1))
		return x.Of(facts.OpIndex, x.expr(n.Field("argument")))
	case "cast_expression":
		return x.cast(n.Field("type"), x.expr(n.Field("value")))
	case "assignment_expression":
		target := x.exprAs(n.Field("left"), facts.UseWrite)
		x.initializer(n.Field("right"), target)
		return target
	case "conditional_expression":
		x.expr(n.Field("condition"))
		return x.Union(x.expr(n.Field("consequence")), x.expr(n.Field("alternative")))
	case "initializer_list":
		return x.initializer(n, 0)
	case "string_literal", "raw_string_literal":
		x.symbolNames(n.Parent().Prev().Text(), n.Text(), n.Line())
		return x.pointerTo(x.Builtin("char"))
	case "number_literal":
		if text := n.Text(); strings.Trim(text, "-0123456789") == "" {
			return x.Builtin("int")
		} else if strings.Trim(text, "-0123456789") == "." {
			return x.Builtin("double")
		}
	case "true", "false":
		return x.Builtin("bool")
	case "null":
		return x.Nothing()
	case "type_descriptor", "type_identifier", "template_type", "dependent_type", "macro_type_specifier":
		return x.instance(n)
	case "compound_statement", "parameter_list":
		x.statement(n)
		return 0
	case "gnu_asm_expression":
		x.symbolNames("asm", n.Text(), n.Line())
	}
	for child := range n.Named() {
		if !x.declare(child) {
			x.expr(child)
		}
	}
	return 0
}

// memberPointer records &Class::name as a member of an instance, since a call through it is dispatched.
func (x *extractor) memberPointer(class facts.ExprID, name string, line int) {
	x.Use(x.MemberAs(x.Of(facts.OpInstance, class), name, facts.WantFunction), line, facts.UseValue)
}

// callee returns what a name or member means, with no site for its last name.
func (x *extractor) callee(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "identifier", "qualified_identifier", "template_function":
		return x.path(n, facts.WantAny)
	case "field_expression":
		receiver := x.exprAs(n.Field("argument"), facts.UseQualifier)
		if n.Field("operator").Kind() == "->" {
			receiver = x.pointee(receiver)
		}
		return x.segment(receiver, true, n.Field("field"), facts.WantAny)
	case "parenthesized_expression":
		return x.callee(n.NamedChild(0))
	}
	return x.expr(n)
}

func (x *extractor) call(n syntax.Node) facts.ExprID {
	function, list := n.Field("function"), n.Field("arguments")
	name, template := lastName(function).Text(), unqualified(function).Field("arguments")
	switch name {
	case "reinterpret_cast":
		return x.cast(template.NamedChild(0), x.expr(list.NamedChild(0)))
	case "static_cast", "dynamic_cast", "const_cast":
		x.arguments(list, 0)
		return x.instance(template.NamedChild(0))
	case "make_unique", "make_shared":
		if made := template.NamedChild(0); made.Exists() && function.Kind() != "field_expression" {
			x.Call(x.callee(function), n.Line(), facts.Operand{Flags: facts.Spread})
			return x.pointerTo(x.make(made.Field("type"), list))
		}
	case "move", "forward":
		if function.Field("scope").Text() == "std" && list.NamedCount() == 1 {
			x.typeArguments(template)
			return x.expr(list.NamedChild(0))
		}
	case "system", "popen", "execv", "execvp", "execve", "execl", "execlp", "posix_spawn", "posix_spawnp", "CreateProcessA", "CreateProcessW":
		x.File.Flags |= facts.Spawns
	}
	x.joinedNames(name, list)
	callee := x.callee(function)
	result := x.Call(callee, lastName(function).Line())
	arguments := x.arguments(list, result)
	x.SetArgs(result, arguments...)
	if movesBytes(name) {
		for _, argument := range arguments {
			x.usedWhole(name, argument.Expr, n.Line())
		}
	}
	if function.Kind() == "qualified_identifier" && function.Field("scope").Text() == "std" && template.Exists() {
		return 0 // std::get<T> and its like return what they are asked for.
	}
	return result
}

// make reads the making of an object, and returns it.
func (x *extractor) make(specifier, list syntax.Node) facts.ExprID {
	value := x.instance(specifier)
	x.construct(specifier, specifier.Line(), x.arguments(list, value)...)
	return value
}

// arguments reads a list in parentheses or braces. made is the call that it belongs to, or the object that it initializes.
func (x *extractor) arguments(list syntax.Node, made facts.ExprID) []facts.Operand {
	var operands []facts.Operand
	wasMasked := false
	x.filledInOrder(list, made)
	for n := range list.Named() {
		wasMasked = x.catchUp(n.Start()) && len(operands) > 0 || wasMasked
		operand := facts.Operand{Expr: x.element(n, made, len(operands))}
		if n.Kind() == "parameter_pack_expansion" || n.Kind() == "identifier" && preprocess.IsMacroName(n.Text()) && strings.Contains(n.Text(), "ARG") {
			operand.Flags = facts.Spread
		}
		operands = append(operands, operand)
	}
	if x.catchUp(list.End()) || wasMasked {
		return []facts.Operand{{Flags: facts.Spread}}
	}
	return operands
}

// initializer reads the value that is given to target.
func (x *extractor) initializer(n syntax.Node, target facts.ExprID) facts.ExprID {
	if n.Kind() != "initializer_list" {
		return x.expr(n)
	}
	x.arguments(n, target)
	return 0
}

// element reads one item of a list that initializes an object or an array.
func (x *extractor) element(n syntax.Node, made facts.ExprID, position int) facts.ExprID {
	switch {
	case n.Kind() == "initializer_list" && n.Parent().Parent().Kind() == "call_expression":
		return x.initializer(n, x.Nth(facts.OpArgument, made, position))
	case n.Kind() != "initializer_pair":
		return x.initializer(n, 0)
	}
	for designator := range n.Fields("designator") {
		switch designator.Kind() {
		case "field_designator":
			designator = designator.NamedChild(0)
			fallthrough
		case "field_identifier":
			made = x.Use(x.Member(made, designator.Text()), designator.Line(), facts.UseWrite)
		default:
			x.expr(designator)
			made = x.pointee(made)
		}
	}
	return x.initializer(n.Field("value"), made)
}

func (x *extractor) lambda(n syntax.Node) facts.ExprID {
	outer := x.place
	var returns []facts.ExprID
	x.Push()
	for capture := range n.Field("captures").Named() {
		if capture.Kind() == "lambda_capture_initializer" {
			x.TypedLocal(capture.Field("left").Text(), x.expr(capture.Field("right")))
		} else {
			x.expr(capture)
		}
	}
	x.templateParameters(n.Field("template_parameters"))
	x.expr(n.Field("constraint"))
	signature := x.declarator(n.Field("declarator"), 0)
	x.bindParameters(signature.params)
	x.returns, x.result = &returns, signature.result
	x.statement(n.Field("body"))
	x.place = outer
	x.Leave()
	if signature.result != 0 {
		return x.Func(signature.result, signature.params...)
	}
	return x.Func(x.Union(returns...), signature.params...)
}

// symbolNames records the names in a string that the linker or the loader looks up. user is the word before its parentheses.
func (x *extractor) symbolNames(user, text string, line int) {
	switch user {
	case "asm", "__asm", "__asm__", "volatile", "__volatile__", "alias", "ifunc", "weakref", "invokeMethod",
		"dlsym", "dlvsym", "GetProcAddress", "uv_dlsym", "resolve":
	default:
		if !strings.Contains(user, "sym") {
			return
		}
	}
	for _, word := range lang.Words(text) {
		x.Use(x.Global(word, facts.WantAny), line, facts.UseText)
	}
}

// joinedNames records the name that a macro such as CONCAT(a, b) builds, by the ends that its arguments show.
func (x *extractor) joinedNames(macro string, list syntax.Node) {
	joins := strings.Contains(macro, "CONCAT") || strings.Contains(macro, "PASTE") || strings.Contains(macro, "JOIN") ||
		strings.Contains(macro, "GLUE") || strings.HasSuffix(macro, "CAT")
	if first := list.NamedChild(0).Text(); joins && lang.IsWord(first) {
		if preprocess.IsMacroName(first) {
			x.pasted("", list.NamedChild(list.NamedCount()-1).Text(), list.Line())
		}
		x.pasted(first, "", list.Line())
	}
}
