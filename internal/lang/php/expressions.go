package php

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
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
		if n.Text() == "__CLASS__" {
			x.classAsValue(n)
			x.Dismiss(build.At(n))
			return x.classNamed("self")
		}
		return x.Use(x.functionNamed(n.Text(), facts.WantValue), n.Line(), facts.UseValue)
	case "string", "encapsed_string":
		x.scriptsIn(n)
		if x.callableString(n); strings.Contains(n.Text(), "<?") {
			x.embeddedCode(n)
		}
		return x.Given(x.Builtin("string", 0), x.interpolated(n))
	case "null", "boolean", "integer", "float":
		return x.Nothing()
	case "parenthesized_expression", "clone_expression", "error_suppression_expression":
		return x.value(n.NamedChild(0))
	case "assignment_expression", "reference_assignment_expression", "augmented_assignment_expression":
		value := x.value(n.Field("right"))
		if documented := docblockOf(n.Parent()).typeOf("@var", ""); documented != "" {
			value = x.documented(documented, 0)
		}
		if left := n.Field("left"); n.Field("operator").Text() == ".=" && left.Kind() == "variable_name" {
			value = x.Given(value, x.Join(x.variable(left), value))
		}
		x.assign(n.Field("left"), value)
		x.remember(n.Field("left"), n.Field("right"))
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
	case ".":
		if !isConcatenation(n.Parent()) {
			x.callableString(n)
		}
		return x.Given(0, x.Join(x.value(left), x.value(right)))
	}
	return x.children(n)
}

func (x *extractor) interpolated(n syntax.Node) facts.ExprID {
	var parts []facts.ExprID
	isFixed := true
	for part := range n.Named() {
		if kind := part.Kind(); kind == "string_content" || kind == "escape_sequence" {
			parts = append(parts, x.Text(part.Text()))
		} else {
			parts, isFixed = append(parts, x.value(part)), false
		}
	}
	if text := n.Text(); isFixed && len(text) >= 2 {
		return x.Text(text[1 : len(text)-1])
	}
	return x.Join(parts...)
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
			x.classAsValue(n)
			return x.classOf(n.NamedChild(0), facts.UseValue)
		}
		return x.Use(x.MemberAs(x.classOf(n.NamedChild(0), facts.UseQualifier), name.Text(), facts.WantValue), name.Line(), use)
	case "member_call_expression", "nullsafe_member_call_expression":
		return x.methodCall(n, x.value(n.Field("object")))
	case "scoped_call_expression":
		return x.methodCall(n, x.classOf(n.Field("scope"), facts.UseQualifier))
	case "function_call_expression":
		if x.classAsValue(n); isFormatted(n) {
			x.callableString(n)
		}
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
			x.hiddenField(target.Field("name"), value, 0, facts.OpenAccess)
		}
	default:
		x.value(target)
	}
}

// isPlainKey recognises a key that is only a word, and so names no class.
func isPlainKey(key syntax.Node) bool {
	return key.Kind() == "string" && !strings.Contains(key.Text(), `\`)
}

// maxElements bounds how many elements of a literal decide the type of its elements.
const maxElements = 8

// array reads a literal, which with two items may be a callable: [$object, 'method'].
func (x *extractor) array(n syntax.Node) facts.ExprID {
	if method := x.callableArray(n); method != 0 {
		return method
	}
	elements := []facts.ExprID{0}
	var entries []facts.Operand
	for item := range n.Named() {
		var entry facts.Operand
		if key := item.NamedChild(0); item.NamedCount() > 1 && isPlainKey(key) {
			entry.Name = x.Intern(strings.Trim(key.Text(), "'"))
		} else if item.NamedCount() > 1 {
			entry.Name = x.Key(x.value(key))
		}
		element := lastChild(item)
		if entry.Expr = x.value(element); element.Kind() == "object_creation_expression" && len(elements) < maxElements {
			elements = append(elements, entry.Expr)
		}
		entries = append(entries, entry)
	}
	return x.Given(x.Builtin("array", x.Union(elements...)), x.Pairs(entries...))
}
