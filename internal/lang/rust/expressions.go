package rust

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/words"
)

// expr records the sites in an expression or statement, and returns its value.
func (x *extractor) expr(n syntax.Node) facts.ExprID { return x.exprAs(n, facts.UseValue) }

func (x *extractor) exprAs(n syntax.Node, use facts.Use) facts.ExprID {
	switch n.Kind() {
	case "", "label", "lifetime", "mutable_specifier", "ERROR":
		return 0
	case "self":
		return x.selfValue
	case "identifier", "scoped_identifier", "generic_function":
		return x.Use(x.callee(n), nameLine(n), use)
	case "field_expression":
		return x.Use(x.field(x.exprAs(n.Field("value"), facts.UseQualifier), n.Field("field")), nameLine(n), use)
	case "call_expression":
		return x.call(n)
	case "macro_invocation":
		return x.macroCall(n.Field("macro"), n.ChildOfKind("token_tree"))
	case "struct_expression":
		return x.structLiteral(n)
	case "closure_expression":
		return x.closure(n, 0)
	case "string_literal", "raw_string_literal":
		return x.stringLiteral(n)
	case "integer_literal", "float_literal", "boolean_literal", "char_literal", "unit_expression":
		return x.Builtin("literal")
	case "reference_expression":
		return x.expr(n.Field("value"))
	case "parenthesized_expression", "unsafe_block", "const_block", "else_clause":
		return x.expr(n.NamedChild(0))
	case "unary_expression":
		if operand := x.expr(n.NamedChild(0)); n.Has("*") {
			return operand
		}
		return 0
	case "try_expression", "await_expression":
		return x.Of(facts.OpUnwrap, x.expr(n.NamedChild(0)))
	case "async_block":
		return x.Builtin("Future", x.expr(n.NamedChild(0)))
	case "index_expression":
		return x.index(n)
	case "tuple_expression":
		return x.Tuple(x.each(n)...)
	case "array_expression":
		items := x.each(n)
		return x.Given(x.Builtin("Vec", append(items, 0)[0]), x.Items(items...))
	case "type_cast_expression":
		x.expr(n.Field("value"))
		return x.instance(n.Field("type"))
	case "assignment_expression", "compound_assignment_expr":
		target, value := x.exprAs(n.Field("left"), facts.UseWrite), x.expr(n.Field("right"))
		if n.Kind() != "assignment_expression" {
			value = x.Join(target, value)
		}
		x.Store(target, value)
		return x.Nothing()
	case "return_expression", "break_expression", "continue_expression":
		x.each(n)
		return x.Nothing()
	case "type_identifier", "scoped_type_identifier", "generic_type":
		return x.instance(n)
	case "attribute_item", "inner_attribute_item":
		x.attribute(n.NamedChild(0))
		return 0
	}
	return x.control(n)
}

func (x *extractor) stringLiteral(n syntax.Node) facts.ExprID {
	if strings.HasPrefix(n.Text(), "b") {
		return x.Builtin("Vec", x.Builtin("u8"))
	}
	if text, ok := stringValue(n); ok {
		return x.Given(x.Builtin("str"), x.Text(text))
	}
	return x.Builtin("str")
}

func (x *extractor) each(list syntax.Node) []facts.ExprID {
	var values []facts.ExprID
	for n := range list.Named() {
		if value := x.expr(n); n.Kind() != "attribute_item" {
			values = append(values, value)
		}
	}
	return values
}

// control reads the expressions that open a scope or bind a pattern.
func (x *extractor) control(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "block":
		return x.block(n)
	case "expression_statement":
		if value := x.expr(n.NamedChild(0)); !n.Has(";") {
			return value
		}
		return x.Nothing()
	case "let_declaration", "let_condition":
		value := x.expr(n.Field("value"))
		if declared := n.Field("type"); declared.Exists() {
			value = x.Given(x.instance(declared), value)
		}
		x.expr(n.Field("alternative"))
		x.bind(n.Field("pattern"), value)
	case "if_expression", "while_expression":
		x.Push()
		x.expr(n.Field("condition"))
		x.expr(n.Field("body"))
		value := x.expr(n.Field("consequence"))
		x.Leave()
		return x.Union(value, x.expr(n.Field("alternative")))
	case "for_expression":
		element := x.Of(facts.OpIter, x.expr(n.Field("value")))
		x.Push()
		x.bind(n.Field("pattern"), element)
		x.expr(n.Field("body"))
		x.Leave()
	case "match_expression":
		return x.match(n)
	default:
		for child := range n.Named() {
			x.expr(child)
		}
	}
	return 0
}

func (x *extractor) block(n syntax.Node) facts.ExprID {
	x.Push()
	defer x.Leave()
	var readers map[syntax.Node]func()
	for statement := range n.Named() {
		if read := x.itemReader(statement); read != nil {
			if readers == nil {
				readers = map[syntax.Node]func(){}
			}
			readers[statement] = read
		}
	}
	var value facts.ExprID
	for statement := range n.Named() {
		if read := readers[statement]; read != nil {
			read()
		} else {
			value = x.expr(statement)
		}
	}
	return value
}

func (x *extractor) match(n syntax.Node) facts.ExprID {
	subject := x.expr(n.Field("value"))
	var values []facts.ExprID
	for arm := range n.Field("body").Named() {
		pattern := arm.Field("pattern")
		x.Push()
		if first := pattern.NamedChild(0); first.FieldName() != "condition" {
			x.bind(first, subject)
		}
		x.expr(pattern.Field("condition"))
		values = append(values, x.expr(arm.Field("value")))
		x.Leave()
	}
	return x.Union(values...)
}

func (x *extractor) index(n syntax.Node) facts.ExprID {
	container, key := x.expr(n.NamedChild(0)), n.NamedChild(1)
	x.expr(key)
	if key.Kind() == "range_expression" {
		return container
	}
	return x.Of(facts.OpIndex, container)
}

// field is a field of a struct, or a part of a tuple.
func (x *extractor) field(receiver facts.ExprID, name syntax.Node) facts.ExprID {
	if position, err := strconv.Atoi(name.Text()); err == nil {
		return x.Nth(facts.OpPart, receiver, position)
	}
	return x.MemberAs(receiver, nameOf(name), facts.WantValue)
}

// nameLine is the line of the last name of a path or method call.
func nameLine(n syntax.Node) int {
	if n.Kind() == "generic_function" {
		n = n.Field("function")
	}
	return n.EndLine()
}

// callee returns what is called, with no site for its last name.
func (x *extractor) callee(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "identifier", "scoped_identifier":
		if n.Text() == "None" {
			return x.Nothing()
		}
		return x.path(n, facts.WantAny)
	case "field_expression":
		return x.MemberAs(x.exprAs(n.Field("value"), facts.UseQualifier), nameOf(n.Field("field")), facts.WantFunction)
	case "generic_function":
		return x.Apply(x.callee(n.Field("function")), x.instances(n.Field("type_arguments"))...)
	case "parenthesized_expression":
		// (self.handler)(x) calls what the field holds, not a method.
		return x.Union(x.expr(n), 0)
	}
	return x.expr(n)
}

func (x *extractor) call(n syntax.Node) facts.ExprID {
	function, arguments := n.Field("function"), n.Field("arguments")
	var receiver, callee facts.ExprID
	switch name := lastName(function); {
	case function.Kind() == "field_expression":
		receiver = x.exprAs(function.Field("value"), facts.UseQualifier)
		callee = x.MemberAs(receiver, name, facts.WantFunction)
	case strings.HasSuffix(function.Kind(), "identifier") && !words.IsCapitalised(name):
		callee = x.path(function, facts.WantFunction)
	default:
		callee = x.callee(function)
	}
	result := x.Call(callee, nameLine(function))
	var values []facts.Operand
	for argument := range arguments.Named() {
		switch argument.Kind() {
		case "attribute_item":
		case "closure_expression":
			closure := x.closure(argument, x.Nth(facts.OpArgument, result, len(values)))
			if lastName(function) == "configure" {
				closure = x.Block(closure, build.At(argument))
			}
			values = append(values, facts.Operand{Expr: closure})
		default:
			values = append(values, facts.Operand{Expr: x.expr(argument)})
		}
	}
	x.SetArgs(result, values...)
	if startsProgram(function) {
		x.File.Flags |= facts.Spawns
	}
	switch name := lastName(function); {
	case name == "clone" && function.Kind() == "field_expression":
		return receiver
	case (name == "new" || name == "clone" || name == "pin") && len(values) == 1 && slices.Contains(pointers, lastName(function.Field("path"))):
		return values[0].Expr
	case name == "new" && len(values) == 0:
		return x.Apart(result)
	}
	return result
}

func startsProgram(function syntax.Node) bool {
	name := lastName(function)
	return name == "cargo_bin" || name == "new" && lastName(function.Field("path")) == "Command"
}

// closure reads a closure that is passed where a function of the type expected is.
func (x *extractor) closure(n syntax.Node, expected facts.ExprID) facts.ExprID {
	x.Push()
	defer x.Leave()
	position := 0
	for param := range n.Field("parameters").Children() {
		switch {
		case param.Kind() == ",":
			position++
		case param.Kind() == "parameter":
			x.bind(param.Field("pattern"), x.instance(param.Field("type")))
		case param.IsNamed() && !param.IsExtra():
			x.bind(param, x.Nth(facts.OpParam, expected, position))
		}
	}
	result := x.expr(n.Field("body"))
	if declared := n.Field("return_type"); declared.Exists() {
		result = x.instance(declared)
	}
	return x.Func(result)
}

func (x *extractor) structLiteral(n syntax.Node) facts.ExprID {
	name := n.Field("name")
	recordType := x.path(name, facts.WantType)
	x.Call(recordType, name.Line())
	record := x.Of(facts.OpInstance, recordType)
	for field := range n.Field("body").Named() {
		written := field.Field("field")
		if field.Kind() == "shorthand_field_initializer" {
			written = field.ChildOfKind("identifier")
		}
		if written.Exists() {
			x.Use(x.field(record, written), written.Line(), facts.UseWrite)
		}
		for part := range field.Named() {
			x.expr(part)
		}
	}
	if enum := name.Field("path"); words.IsCapitalised(lastName(enum)) && !strings.Contains(enum.Text(), "{") {
		return x.Of(facts.OpInstance, x.path(enum, facts.WantType))
	}
	return record
}
