package csharp

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func (x *extractor) value(n syntax.Node) facts.ExprID { return x.expecting(n, 0) }

// children reads whatever is inside a node that has no meaning of its own.
func (x *extractor) children(n syntax.Node) facts.ExprID {
	for child := range n.Named() {
		if child.FieldName() == "type" {
			x.instance(child, facts.UseType)
		} else {
			x.value(child)
		}
	}
	return 0
}

// expecting reads an expression or a statement. Lambdas and new() take their types from expected.
func (x *extractor) expecting(n syntax.Node, expected facts.ExprID) facts.ExprID {
	switch n.Kind() {
	case "":
		return 0
	case "identifier", "generic_name", "member_access_expression", "conditional_access_expression", "element_access_expression",
		"qualified_name", "alias_qualified_name":
		return x.used(n, facts.UseValue)
	case "this":
		return x.Of(facts.OpSelf, x.Ref(x.class.id))
	case "base":
		return x.Of(facts.OpSuper, x.Ref(x.class.id))
	case "invocation_expression":
		return x.invocation(n)
	case "object_creation_expression", "implicit_object_creation_expression":
		return x.creation(n, expected)
	case "lambda_expression", "anonymous_method_expression":
		x.Push()
		defer x.Leave()
		params := x.parameters(n.Field("parameters"), expected)
		result := x.body(lastNamed(n), x.Of(facts.OpUnwrap, x.expectedResult(expected)))
		if hasModifier(n, "async") {
			result = x.Builtin("Task", result)
		}
		return x.Func(result, params...)
	case "assignment_expression":
		return x.assignment(n)
	case "parenthesized_expression", "checked_expression", "ref_expression", "postfix_unary_expression":
		return x.expecting(operand(n), expected)
	case "await_expression":
		return x.Of(facts.OpUnwrap, x.value(operand(n)))
	case "cast_expression":
		typ := x.instance(n.Field("type"), facts.UseType)
		x.expecting(n.Field("value"), typ)
		return typ
	case "as_expression", "is_expression":
		x.value(n.Field("left"))
		return x.instance(n.Field("right"), facts.UseType)
	case "conditional_expression":
		x.value(n.Field("condition"))
		return x.Union(x.expecting(n.Field("consequence"), expected), x.expecting(n.Field("alternative"), expected))
	case "binary_expression":
		return x.binary(n)
	case "prefix_unary_expression":
		if value := x.value(operand(n)); strings.ContainsAny(n.FirstChild().Text(), "!-+~") {
			return x.probably(value)
		}
		return 0
	case "typeof_expression":
		x.typeName(n.Field("type"), facts.UseValue)
		return x.Builtin("Type")
	case "default_expression":
		return x.instance(n.Field("type"), facts.UseValue)
	case "predefined_type":
		return x.Of(facts.OpTypeOf, x.Builtin(n.Text()))
	case "throw_expression":
		x.value(operand(n))
		return x.Nothing()
	}
	if literal, ok := x.literal(n); ok {
		return literal
	}
	return x.compound(n, expected)
}

// operand also finds this and base, which the grammar leaves unnamed.
func operand(n syntax.Node) syntax.Node {
	if last := lastNamed(n); last.Exists() && last.FieldName() != "name" {
		return last
	}
	return n.ChildOfKind("this", "base")
}

// probably is a value whose type is likely, but may be another by a conversion or an operator. It rules no overload out.
func (x *extractor) probably(value facts.ExprID) facts.ExprID {
	if value == 0 {
		return 0
	}
	return x.Union(value, 0)
}

func (x *extractor) expectedResult(function facts.ExprID) facts.ExprID {
	if function == 0 {
		return 0
	}
	return x.Result(function)
}

func (x *extractor) literal(n syntax.Node) (facts.ExprID, bool) {
	switch n.Kind() {
	case "interpolated_string_expression":
		return x.Given(x.Builtin("string"), x.interpolated(n)), true
	case "string_literal", "verbatim_string_literal", "raw_string_literal":
		x.typeInString(n)
		return x.Given(x.Builtin("string"), x.Text(strings.Trim(strings.TrimPrefix(n.Text(), "@"), `"`))), true
	case "boolean_literal":
		return x.Builtin("bool"), true
	case "character_literal":
		return x.Builtin("char"), true
	case "null_literal":
		return x.Nothing(), true
	case "integer_literal", "real_literal":
		return x.number(n), true
	}
	return 0, false
}

var numberSuffixes = map[string]string{"l": "long", "u": "uint", "ul": "ulong", "lu": "ulong", "f": "float", "m": "decimal"}

func (x *extractor) number(n syntax.Node) facts.ExprID {
	text := strings.ToLower(n.Text())
	number, err := strconv.ParseInt(text, 0, 32)
	switch {
	case x.source[n.Start()] == '[':
		return x.Given(0, x.Items()) // An empty collection, which parse has masked.
	case n.Kind() == "real_literal":
		return x.Builtin(cmp.Or(numberSuffixes[text[len(text)-1:]], "double"))
	case err != nil:
		return x.probably(x.Builtin(cmp.Or(numberSuffixes[text[len(strings.TrimRight(text, "ul")):]], "long")))
	case number == 0:
		return x.probably(x.Builtin("int")) // Zero also stands for any enum.
	}
	return x.Builtin("int")
}

func (x *extractor) interpolated(n syntax.Node) facts.ExprID {
	var parts []facts.ExprID
	for part := range n.Named() {
		switch part.Kind() {
		case "string_content":
			parts = append(parts, x.Text(part.Text()))
		case "interpolation":
			var inserted facts.ExprID
			for child := range part.Named() {
				inserted = cmp.Or(inserted, x.value(child))
			}
			parts = append(parts, inserted)
		}
	}
	return x.Join(parts...)
}

func (x *extractor) binary(n syntax.Node) facts.ExprID {
	left := x.value(n.Field("left"))
	right := x.expecting(n.Field("right"), left)
	switch n.Field("operator").Text() {
	case "+":
		return x.Given(x.probably(x.sumType(n, left, right)), x.Join(left, right))
	case "-", "*", "/", "%", "|", "&", "^", "<<", ">>":
		return x.probably(left)
	case "??":
		return x.Union(left, right)
	case "==", "!=", "<", ">", "<=", ">=", "&&", "||":
		return x.Builtin("bool")
	}
	return 0
}

// sumType is that of a + b: a string if one is written on the right, and otherwise mostly the left one's.
func (x *extractor) sumType(sum syntax.Node, left, right facts.ExprID) facts.ExprID {
	if strings.Contains(sum.Field("right").Kind(), "string") {
		return right
	}
	return cmp.Or(left, right)
}

// compound reads the expressions that hold several values.
func (x *extractor) compound(n syntax.Node, expected facts.ExprID) facts.ExprID {
	switch n.Kind() {
	case "array_creation_expression", "stackalloc_expression":
		expected = x.instance(n.Field("type"), facts.UseType)
		return x.Given(expected, x.Items(x.initializer(n.ChildOfKind("initializer_expression"), expected)...))
	case "implicit_array_creation_expression":
		items := x.initializer(n.ChildOfKind("initializer_expression"), 0)
		return x.Given(x.Builtin(arrayType, x.Union(items...)), x.Items(items...))
	case "initializer_expression":
		x.initializer(n, expected)
		return expected
	case "element_binding_expression":
		// The grammar reads a collection expression as this.
		var items []facts.ExprID
		for item := range n.Named() {
			items = append(items, x.expecting(operand(item), x.Of(facts.OpIter, expected)))
		}
		return x.Given(0, x.Items(items...))
	case "tuple_expression":
		var parts []facts.ExprID
		for item := range n.Named() {
			parts = append(parts, x.expecting(operand(item), x.Nth(facts.OpPart, expected, len(parts))))
		}
		return x.Tuple(parts...)
	case "with_expression":
		copied := x.value(n.NamedChild(0))
		for item := range n.Named() {
			if item.Kind() == "with_initializer" {
				x.expecting(operand(item), x.Use(x.Member(copied, identifier(item.NamedChild(0))), item.Line(), facts.UseWrite))
			}
		}
		return copied
	case "anonymous_object_creation_expression":
		for item := range n.Named() {
			if item.Next().Kind() != "=" {
				x.value(item)
			}
		}
		return 0
	}
	return x.statement(n, expected)
}

func (x *extractor) used(n syntax.Node, use facts.Use) facts.ExprID {
	if n.Kind() == "element_access_expression" {
		return x.index(x.used(n.Field("expression"), facts.UseQualifier), n.Field("subscript"))
	}
	if binding := n.ChildOfKind("element_binding_expression"); n.Kind() == "conditional_access_expression" && binding.Exists() {
		return x.index(x.accessed(n.Field("condition")), binding)
	}
	named, name := x.named(n, facts.WantAny)
	if !name.Exists() {
		return x.value(n)
	}
	return x.Use(named, name.Line(), use)
}

// accessed reads what stands before ?. The grammar takes too much for it: all of `ok && order` in ok && order?.IsPaid.
func (x *extractor) accessed(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "binary_expression":
		x.value(n.Field("left"))
		return x.probably(x.accessed(n.Field("right")))
	case "prefix_unary_expression", "await_expression":
		return x.probably(x.accessed(operand(n)))
	case "cast_expression":
		x.instance(n.Field("type"), facts.UseType)
		return x.probably(x.accessed(n.Field("value")))
	case "conditional_expression", "assignment_expression", "lambda_expression", "is_pattern_expression", "throw_expression":
		x.value(n)
		return 0
	}
	return x.used(n, facts.UseQualifier)
}

// named reads a name or a member access, and leaves its site to the caller. Anything else has no name node.
func (x *extractor) named(n syntax.Node, want facts.Want) (facts.ExprID, syntax.Node) {
	var receiver facts.ExprID
	name := n.Field("name")
	switch n.Kind() {
	case "identifier", "generic_name":
		return x.simpleName(n, facts.UseValue, x.Name), n
	case "member_access_expression":
		receiver = x.used(n.Field("expression"), facts.UseQualifier)
	case "qualified_name":
		receiver = x.used(n.Field("qualifier"), facts.UseQualifier)
	case "alias_qualified_name":
		receiver = x.Space("")
	case "conditional_access_expression":
		if name = n.ChildOfKind("member_binding_expression").Field("name"); !name.Exists() {
			return 0, name
		}
		receiver = x.accessed(n.Field("condition"))
	default:
		return 0, syntax.Node{}
	}
	// A type argument may be constructed by the callee, as a container does.
	return x.simpleName(name, facts.UseValue, func(text string) facts.ExprID { return x.MemberAs(receiver, text, want) }), name
}

func (x *extractor) index(receiver facts.ExprID, args syntax.Node) facts.ExprID {
	x.callWith(x.MemberAs(receiver, indexerName, facts.WantNoType), args.Line(), args)
	if operand(args.NamedChild(0)).Kind() == "range_expression" {
		return x.probably(receiver)
	}
	return x.Of(facts.OpIndex, receiver)
}

func (x *extractor) invocation(n syntax.Node) facts.ExprID {
	function, args := n.Field("function"), n.Field("arguments")
	if function.Text() == "nameof" {
		x.used(operand(args.NamedChild(0)), facts.UseText)
		return x.Builtin("string")
	}
	callee, name := x.callee(function)
	if !name.Exists() {
		callee, name = x.value(function), args
	}
	word := identifier(name)
	if name.Kind() == "generic_name" {
		word = identifier(name.NamedChild(0))
	}
	x.noteCall(word, function.Field("expression"), args)
	if handler := x.handlerName(word, function.Field("expression"), args); handler != "" {
		path := facts.Operand{Expr: x.value(operand(args.NamedChild(0)))}
		return x.Call(callee, name.Line(), path, facts.Operand{Expr: x.inlineHandler(handler, operand(args.NamedChild(1)))})
	}
	result := x.callWith(callee, name.Line(), args)
	if word == "ToString" {
		return x.Union(x.Builtin("string"), result)
	}
	return result
}

// callee is named for what is called, which a bare name of a type cannot be. After a dot, the grammar may have lost the receiver.
func (x *extractor) callee(n syntax.Node) (facts.ExprID, syntax.Node) {
	isBare := n.Kind() == "identifier" || n.Kind() == "generic_name"
	if !isBare || bytes.HasSuffix(bytes.TrimSpace(x.source[:n.Start()]), []byte(".")) {
		return x.named(n, facts.WantNoType)
	}
	return x.simpleName(n, facts.UseValue, func(name string) facts.ExprID { return x.NameAs(name, facts.WantNoType) }), n
}

func (x *extractor) callWith(callee facts.ExprID, line int, list syntax.Node) facts.ExprID {
	call := x.Call(callee, line)
	var args []facts.Operand
	for argument := range list.Named() {
		var arg facts.Operand
		if name := argument.Field("name"); name.Exists() {
			arg.Name = x.Intern(identifier(name))
		}
		if argument.Has("ref") || argument.Has("out") {
			arg.Flags = facts.ByReference
		}
		switch item := operand(argument); item.Kind() {
		case "lambda_expression", "anonymous_method_expression", "implicit_object_creation_expression", "element_binding_expression":
			arg.Expr = x.expecting(item, x.Nth(facts.OpArgument, call, len(args)))
			if item.Kind() == "implicit_object_creation_expression" {
				arg.Expr = 0 // Its type comes from the overload, so it cannot help to choose one.
			}
		case "declaration_expression":
			x.expecting(item, x.Nth(facts.OpArgument, call, len(args)))
		default:
			arg.Expr = x.value(item)
		}
		args = append(args, arg)
	}
	if len(args) > 0 && x.isConditional(list) {
		args[0].Flags |= facts.Spread
	}
	x.SetArgs(call, args...)
	return call
}

// isConditional reports whether a list has other items in some builds.
func (x *extractor) isConditional(list syntax.Node) bool {
	return list.Exists() && bytes.Contains(x.source[list.Start():list.End()], []byte("#if"))
}

func (x *extractor) creation(n syntax.Node, made facts.ExprID) facts.ExprID {
	var call facts.ExprID
	if typ := n.Field("type"); typ.Exists() {
		named, line := x.unusedTypeName(typ, "")
		call = x.callWith(named, line, n.Field("arguments"))
		if !n.Field("arguments").Exists() && !n.Has("initializer_expression") {
			// The grammar has read new Box<T>(size) { ... } as comparisons, so any arguments may follow.
			x.SetArgs(call, facts.Operand{Flags: facts.Spread})
		}
		made = x.Of(facts.OpInstance, named)
		x.noteCall(dotted(typ), syntax.Node{}, n.Field("arguments"))
	} else {
		call = x.callWith(x.Member(made, constructorName), n.Line(), n.ChildOfKind("argument_list"))
	}
	x.initializer(n.ChildOfKind("initializer_expression"), made)
	return x.Given(made, call)
}

// initializer reads { Name = value, item, ... } and returns the items.
func (x *extractor) initializer(n syntax.Node, made facts.ExprID) (items []facts.ExprID) {
	for item := range n.Named() {
		left := item.Field("left")
		switch {
		case item.Kind() == "assignment_expression" && left.Kind() == "identifier":
			x.expecting(item.Field("right"), x.Use(x.Member(made, identifier(left)), left.Line(), facts.UseWrite))
		case item.Kind() == "assignment_expression" && left.Kind() == "element_binding_expression":
			x.expecting(item.Field("right"), x.index(made, left))
		case item.Kind() == "initializer_expression":
			x.initializer(item, 0)
		default:
			items = append(items, x.expecting(item, x.Of(facts.OpIter, made)))
		}
	}
	return items
}

func (x *extractor) assignment(n syntax.Node) facts.ExprID {
	left := n.Field("left")
	if left.Kind() == "tuple_expression" || left.Kind() == "declaration_expression" {
		return x.expecting(left, x.value(n.Field("right")))
	}
	target := x.used(left, facts.UseWrite)
	value := x.expecting(n.Field("right"), target)
	if n.Field("operator").Text() == "+=" {
		value = x.Join(target, value)
	}
	x.Store(target, value)
	return target
}
