package csharp

import (
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// statement reads what declares variables or has a scope, and walks anything else.
func (x *extractor) statement(n syntax.Node, expected facts.ExprID) facts.ExprID {
	switch n.Kind() {
	case "block", "switch_body":
		x.block(n)
	case "for_statement", "while_statement", "using_statement", "fixed_statement", "catch_clause":
		x.Push()
		x.children(n)
		x.Leave()
	case "query_expression":
		x.query(n)
	case "goto_statement":
		if n.Has("case") {
			x.children(n)
		}
	case "variable_declaration":
		x.variables(n)
	case "declaration_expression", "catch_declaration":
		x.declare(n.Field("name"), n.Field("type"), expected)
		return expected
	case "foreach_statement":
		element := x.Of(facts.OpIter, x.value(n.Field("right")))
		x.Push()
		x.declare(n.Field("left"), n.Field("type"), element)
		x.value(n.Field("body"))
		x.Leave()
	case "return_statement":
		if value := operand(n); value.Exists() {
			x.returned = append(x.returned, x.expecting(value, x.result))
		}
	case "yield_statement":
		x.expecting(operand(n), x.Of(facts.OpIter, x.result))
	case "local_function_statement":
		x.function(x.declareFunction(n, 0), n)
	case "from_clause":
		x.declare(n.Field("name"), n.Field("type"), x.Of(facts.OpIter, x.value(operand(n))))
	case "let_clause", "join_clause", "join_into_clause":
		x.Local(identifier(n.ChildOfKind("identifier")), 0)
		x.children(n)
	case "labeled_statement":
		x.value(operand(n))
	case "attribute_list", "global_attribute":
		x.attributeList(n)
	case "is_pattern_expression":
		x.pattern(n.Field("pattern"), x.value(n.Field("expression")))
		return x.Builtin("bool")
	case "switch_statement":
		defer x.matching(x.value(n.Field("value")))()
		x.value(n.Field("body"))
	case "switch_expression":
		return x.switchExpression(n, expected)
	case "switch_section":
		x.arm(n, 0)
	default:
		x.children(n)
	}
	return 0
}

// query also declares the name by which a query goes on: group ... into rows.
func (x *extractor) query(n syntax.Node) {
	x.Push()
	defer x.Leave()
	for clause := range n.Named() {
		if clause.Kind() == "identifier" {
			x.Local(identifier(clause), 0)
		} else {
			x.value(clause)
		}
	}
}

// block declares its local functions first, since they can be called from above.
func (x *extractor) block(n syntax.Node) {
	x.Push()
	defer x.Leave()
	var functions []facts.DeclID
	for child := range n.Named() {
		if child.Kind() == "local_function_statement" {
			functions = append(functions, x.declareFunction(child, 0))
		}
	}
	for child := range n.Named() {
		if child.Kind() == "local_function_statement" {
			x.function(functions[0], child)
			functions = functions[1:]
		} else {
			x.value(child)
		}
	}
}

func (x *extractor) variables(n syntax.Node) {
	declared := x.instance(n.Field("type"), facts.UseType)
	for declarator := range n.Named() {
		if declarator.Kind() != "variable_declarator" {
			continue
		}
		name, initializer := declarator.NamedChild(0), initializerOf(declarator)
		x.noteGroup(name.Text(), initializer)
		if value := x.expecting(initializer, declared); n.Field("type").Kind() == "implicit_type" {
			x.declare(name, syntax.Node{}, value)
		} else {
			x.declare(name, syntax.Node{}, x.Given(declared, value))
		}
	}
}

// declare binds a name, or the names of a tuple, to a written type or else to a value.
func (x *extractor) declare(name, typ syntax.Node, value facts.ExprID) {
	if typ.Exists() && typ.Text() != "var" {
		value = x.instance(typ, facts.UseType)
	}
	switch name.Kind() {
	case "identifier":
		x.Local(identifier(name), value)
	case "tuple_pattern", "parenthesized_variable_designation":
		position := 0
		for part := range name.Named() {
			x.declare(part, syntax.Node{}, x.Nth(facts.OpPart, value, position))
			position++
		}
	default:
		x.expecting(name, value)
	}
}

// matching sets the subject of the patterns that follow, and returns what restores the outer one.
func (x *extractor) matching(subject facts.ExprID) func() {
	outer := x.subject
	x.subject = subject
	return func() { x.subject = outer }
}

func (x *extractor) switchExpression(n syntax.Node, expected facts.ExprID) facts.ExprID {
	defer x.matching(x.value(n.FirstChild()))()
	var results []facts.ExprID
	for arm := range n.Named() {
		if arm.Kind() == "switch_expression_arm" {
			x.Push()
			results = append(results, x.arm(arm, expected))
			x.Leave()
		}
	}
	return x.Union(results...)
}

// arm reads a case and returns its last value.
func (x *extractor) arm(n syntax.Node, expected facts.ExprID) (last facts.ExprID) {
	for child := range n.Named() {
		if !x.pattern(child, x.subject) {
			last = x.expecting(child, expected)
		}
	}
	return last
}

// pattern reports false, having read nothing, if n is no pattern.
func (x *extractor) pattern(n syntax.Node, subject facts.ExprID) bool {
	switch n.Kind() {
	case "declaration_pattern", "var_pattern":
		x.declare(lastNamed(n), n.Field("type"), subject)
	case "recursive_pattern":
		if typ := n.Field("type"); typ.Exists() {
			subject = x.instance(typ, facts.UseType)
		}
		for part := range n.ChildOfKind("property_pattern_clause").Named() {
			x.pattern(operand(part), x.propertyPath(part.NamedChild(0), subject))
		}
		for part := range n.ChildOfKind("positional_pattern_clause").Named() {
			x.pattern(operand(part), 0)
		}
		x.declare(n.Field("name"), syntax.Node{}, subject)
	case "and_pattern", "or_pattern", "negated_pattern", "parenthesized_pattern", "list_pattern":
		if n.Kind() == "list_pattern" {
			subject = x.Of(facts.OpIter, subject)
		}
		for part := range n.Named() {
			x.pattern(part, subject)
		}
	case "constant_pattern", "relational_pattern", "type_pattern":
		x.children(n)
	default:
		return false
	}
	return true
}

// propertyPath reads the A.B of { A.B: pattern }.
func (x *extractor) propertyPath(n syntax.Node, subject facts.ExprID) facts.ExprID {
	if n.Kind() == "member_access_expression" {
		subject, n = x.propertyPath(n.Field("expression"), subject), n.Field("name")
	}
	if n.Kind() != "identifier" {
		return 0
	}
	return x.Use(x.Member(subject, identifier(n)), n.Line(), facts.UseValue)
}
