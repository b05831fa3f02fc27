package java

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func (r *reader) value(n syntax.Node) facts.ExprID { return r.expecting(n, 0) }

// expecting reads an expression. A lambda takes the types of its parameters from the expected value.
func (r *reader) expecting(n syntax.Node, expected facts.ExprID) facts.ExprID {
	switch n.Kind() {
	case "":
		return 0
	case "identifier", "field_access":
		return r.variableUse(n, facts.UseValue)
	case "method_invocation":
		return r.invocation(n)
	case "object_creation_expression":
		return r.creation(n)
	case "this":
		return r.Of(facts.OpSelf, r.Ref(r.class.id))
	case "super":
		return r.Of(facts.OpSuper, r.Ref(r.class.id))
	case "parenthesized_expression":
		return r.expecting(n.NamedChild(0), expected)
	case "lambda_expression":
		return r.lambda(n, expected)
	case "method_reference":
		return r.methodReference(n)
	case "assignment_expression":
		target := r.variableUse(n.Field("left"), facts.UseWrite)
		value := r.expecting(n.Field("right"), target)
		if n.Field("operator").Kind() != "=" {
			value = r.Join(target, value)
		}
		r.Store(target, value)
		return target
	case "update_expression":
		return r.variableUse(n.NamedChild(0), facts.UseWrite)
	case "unary_expression":
		return r.unary(n)
	case "binary_expression":
		return r.binary(n)
	case "ternary_expression":
		r.walk(n.Field("condition"))
		return r.Union(r.expecting(n.Field("consequence"), expected), r.expecting(n.Field("alternative"), expected))
	case "cast_expression":
		target := r.anyOf(n.Fields("type"))
		r.expecting(n.Field("value"), target)
		return target
	case "instanceof_expression":
		r.walk(n.Field("left"))
		r.walk(n.Field("pattern"))
		r.instance(n.Field("right"))
		return r.Builtin("boolean")
	case "switch_expression":
		return r.switchExpression(n)
	case "array_access":
		array := r.value(n.Field("array"))
		r.walk(n.Field("index"))
		return r.Nth(facts.OpTypeArg, array, 0)
	case "array_creation_expression":
		return r.arrayCreation(n)
	case "array_initializer":
		var items []facts.ExprID
		for element := range n.Named() {
			items = append(items, r.expecting(element, r.Nth(facts.OpTypeArg, expected, 0)))
		}
		return r.Given(expected, r.Items(items...))
	case "class_literal":
		return r.ClassLiteral(r.Of(facts.OpInstance, r.typeName(n.NamedChild(0), facts.UseValue)))
	case "string_literal":
		r.Literal(textOf(n).Prefix, n.Line())
		return r.Given(r.Builtin("String"), r.Text(textOf(n).Prefix))
	case "null_literal":
		return r.Nothing()
	}
	if name := literalType(n); name != "" {
		return r.Builtin(name)
	}
	r.statement(n)
	return 0
}

func literalType(n syntax.Node) string {
	endsIn := func(letter byte) bool { return n.End() > n.Start() && n.Text()[n.End()-n.Start()-1]|0x20 == letter }
	switch n.Kind() {
	case "true", "false":
		return "boolean"
	case "character_literal":
		return "char"
	case "integer_literal":
		if endsIn('l') {
			return "long"
		}
		return "int"
	case "floating_point_literal":
		if endsIn('f') {
			return "float"
		}
		return "double"
	}
	return ""
}

// textOf returns what a string expression is known to start and end with.
func textOf(n syntax.Node) platform.Text {
	switch {
	case n.Kind() == "string_literal":
		return platform.Text{Prefix: strings.Trim(n.Text(), `"`)}
	case n.Kind() != "binary_expression" || n.Field("operator").Kind() != "+":
		return platform.Text{Computed: true}
	}
	return platform.Concat(textOf(n.Field("left")), textOf(n.Field("right")))
}

// unary promotes its operand as arithmetic does: -b is an int for a byte.
func (r *reader) unary(n syntax.Node) facts.ExprID {
	operand := r.value(n.Field("operand"))
	switch {
	case n.Field("operator").Kind() == "!":
		return r.Builtin("boolean")
	case literalType(n.Field("operand")) != "" && n.Field("operand").Kind() != "character_literal":
		return operand
	}
	return r.Promoted(operand, r.Builtin("int"))
}

func (r *reader) binary(n syntax.Node) facts.ExprID {
	left, right := r.value(n.Field("left")), r.value(n.Field("right"))
	switch n.Field("operator").Kind() {
	case "==", "!=", "<", ">", "<=", ">=", "&&", "||":
		return r.Builtin("boolean")
	case "+":
		if n.Field("left").Kind() == "string_literal" || n.Field("right").Kind() == "string_literal" {
			return r.Given(r.Builtin("String"), r.Join(left, right))
		}
		return r.Given(r.Promoted(left, right), r.Join(left, right))
	case "<<", ">>", ">>>":
		right = r.Builtin("int")
	}
	return r.Promoted(left, right)
}

// variableUse reads a variable, a field or whatever else may be assigned to or stand before a dot.
func (r *reader) variableUse(n syntax.Node, use facts.Use) facts.ExprID {
	switch n.Kind() {
	case "identifier":
		x := r.Use(r.NameAs(n.Text(), facts.WantValue), n.Line(), use)
		if use == facts.UseQualifier && platform.IsFacade(n.Text()) {
			return r.Union(x, r.Space(r.File.File.Package))
		}
		return x
	case "field_access":
		object, field := r.receiver(n), n.Field("field")
		switch field.Kind() {
		case "this":
			return r.Of(facts.OpSelf, object)
		case "super":
			return r.qualifiedSuper(object, n.Field("object").Text())
		}
		x := r.Use(r.MemberAs(object, field.Text(), facts.WantValue), field.Line(), use)
		if use == facts.UseQualifier && platform.IsFacade(field.Text()) {
			return r.Union(x, object)
		}
		return x
	}
	return r.value(n)
}

// receiver reads what stands before the last dot of a field access or a call.
func (r *reader) receiver(n syntax.Node) facts.ExprID {
	return r.variableUse(n.Field("object"), facts.UseQualifier)
}

// qualifiedSuper is Name.super: the bases of an enclosing class, or one interface of this class.
func (r *reader) qualifiedSuper(class facts.ExprID, name string) facts.ExprID {
	for id := r.class.id; id != 0; id = r.Decl(id).Parent {
		if r.File.File.Name(r.Decl(id).Name) == name {
			return r.Of(facts.OpSuper, class)
		}
	}
	return class
}

func (r *reader) invocation(n syntax.Node) facts.ExprID {
	name, object := n.Field("name"), n.Field("object")
	c := platform.Call{Name: name.Text(), Line: name.Line()}
	var callee facts.ExprID
	if object.Exists() {
		c.Receiver, c.After = r.receiver(n), object.Field("name").Text()
		c.OnLiteral = object.Kind() == "class_literal" && !strings.HasSuffix(object.Text(), "Kt.class")
		callee = r.MemberAs(c.Receiver, c.Name, facts.WantFunction)
	} else {
		callee = r.Global(c.Name, facts.WantFunction)
	}
	if c.Name == "getClass" && n.Field("arguments").NamedCount() == 0 {
		if !object.Exists() {
			c.Receiver = r.Instance(r.class.id)
		}
		return r.ClassLiteral(c.Receiver)
	}
	return r.call(r.applied(callee, n.Field("type_arguments")), c, n.Field("arguments"))
}

func (r *reader) call(callee facts.ExprID, c platform.Call, arguments syntax.Node) facts.ExprID {
	call := r.Call(callee, c.Line)
	for argument := range arguments.Named() {
		var expected facts.ExprID
		switch argument.Kind() {
		case "lambda_expression", "ternary_expression", "parenthesized_expression":
			expected = r.Nth(facts.OpArgument, call, len(c.Arguments))
		}
		value := r.expecting(argument, expected)
		if argument.Kind() == "lambda_expression" && (c.Name == "path" || c.Name == "nest") {
			value = r.Block(value, build.At(argument)) // A group of routes.
		}
		c.Arguments = append(c.Arguments, facts.Operand{Expr: value})
		c.Strings = append(c.Strings, textOf(argument))
	}
	return r.Called(call, c)
}

// constructed returns the class that n names, and leaves its site to the call.
func (r *reader) constructed(n syntax.Node) (class facts.ExprID, name syntax.Node) {
	switch n.Kind() {
	case "generic_type":
		class, name = r.constructed(n.NamedChild(0))
		return r.applied(class, n.ChildOfKind("type_arguments")), name
	case "scoped_type_identifier":
		r.annotations(n)
		name = lastNamed(n)
		return r.MemberAs(r.typeName(n.NamedChild(0), facts.UseQualifier), name.Text(), facts.WantType), name
	}
	return r.NameAs(n.Text(), facts.WantType), n
}

func (r *reader) creation(n syntax.Node) facts.ExprID {
	r.annotations(n)
	r.walk(n.Field("type_arguments"))
	class, name := r.constructed(n.Field("type"))
	if outer := n.FirstChild(); outer.IsNamed() {
		class = r.MemberAs(r.value(outer), name.Text(), facts.WantType)
	}
	instance := r.call(class, platform.Call{Name: name.Text(), Line: name.Line()}, n.Field("arguments"))
	if body := n.ChildOfKind("class_body"); body.Exists() {
		return r.anonymousClass(body, r.Use(class, name.Line(), facts.UseInherit))
	}
	return instance
}

func (r *reader) arrayCreation(n syntax.Node) facts.ExprID {
	r.annotations(n)
	rank := 0
	for dimensions := range n.Fields("dimensions") {
		if dimensions.Kind() == "dimensions_expr" {
			r.children(dimensions)
			rank++
		} else {
			rank += r.rank(dimensions)
		}
	}
	array := r.arrayOf(r.instance(n.Field("type")), n.Field("type"), rank)
	return r.Given(array, r.expecting(n.Field("value"), array))
}

// methodReference records Type::name as a use of the method, and Type::new as one of the class.
func (r *reader) methodReference(n syntax.Node) facts.ExprID {
	target, name := n.NamedChild(0), n.ChildOfKind("::").Next()
	for name.IsExtra() || name.Kind() == "type_arguments" {
		r.walk(name)
		name = name.Next()
	}
	use := facts.UseQualifier
	if name.Kind() == "new" {
		use = facts.UseValue
	}
	var owner facts.ExprID
	switch target.Kind() {
	case "type_identifier", "scoped_type_identifier", "generic_type", "array_type", "annotated_type":
		owner = r.typeName(target, use)
	default:
		owner = r.variableUse(target, use)
	}
	if name.Kind() == "new" {
		return owner
	}
	return r.Use(r.MemberAs(owner, name.Text(), facts.WantFunction), name.Line(), facts.UseValue)
}
