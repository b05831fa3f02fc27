package java

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// walk reads any node for its declarations and sites.
func (r *reader) walk(n syntax.Node) { r.value(n) }

func (r *reader) children(n syntax.Node) {
	for child := range n.Named() {
		r.walk(child)
	}
}

// statement reads every node that is no expression.
func (r *reader) statement(n syntax.Node) {
	switch n.Kind() {
	case "class_declaration", "record_declaration":
		r.typeDeclaration(n, facts.KindClass)
	case "interface_declaration", "annotation_type_declaration":
		r.typeDeclaration(n, facts.KindInterface)
	case "enum_declaration":
		r.typeDeclaration(n, facts.KindEnum)
	case "method_declaration":
		r.method(n, facts.KindMethod)
	case "constructor_declaration", "compact_constructor_declaration":
		r.method(n, facts.KindConstructor)
	case "block", "for_statement", "catch_clause", "try_with_resources_statement":
		r.Push()
		r.children(n)
		r.Leave()
	case "local_variable_declaration":
		r.annotations(n.ChildOfKind("modifiers"))
		for declarator := range n.Fields("declarator") {
			r.variable(n.Field("type"), declarator)
		}
	case "if_statement":
		r.ifStatement(n)
	case "resource":
		r.resource(n)
	case "enhanced_for_statement":
		r.forEach(n)
	case "catch_formal_parameter":
		r.annotations(n.ChildOfKind("modifiers"))
		r.TypedLocal(n.Field("name").Text(), r.anyOf(n.ChildOfKind("catch_type").Named()))
	case "type_pattern", "record_pattern":
		r.pattern(n, 0)
	case "return_statement":
		value := r.expecting(n.NamedChild(0), r.result)
		r.returned = append(r.returned, value)
	case "yield_statement":
		value := r.value(n.NamedChild(0))
		r.yielded = append(r.yielded, value)
	case "explicit_constructor_invocation":
		r.walk(n.Field("object"))
		r.walk(n.Field("type_arguments"))
		keyword := n.Field("constructor")
		r.delegate(keyword.Kind() == "this", keyword.Line(), n.Field("arguments"))
	case "labeled_statement":
		r.walk(lastNamed(n))
	case "break_statement", "continue_statement":
	case "annotation":
		r.annotation(n)
	case "type_identifier", "scoped_type_identifier", "generic_type", "array_type":
		r.instance(n)
	default:
		r.children(n)
	}
}

// delegate reads this(...) or super(...).
func (r *reader) delegate(toOwn bool, line int, arguments syntax.Node) {
	if toOwn {
		r.call(r.ownConstructor(), platform.Call{Line: line}, arguments)
	} else {
		r.call(r.superConstructor(), platform.Call{Line: line}, arguments)
	}
}

// variable declares a local and returns what it holds.
func (r *reader) variable(declaredType, declarator syntax.Node) facts.ExprID {
	name, initial := declarator.Field("name").Text(), declarator.Field("value")
	if isInferred(declaredType) {
		value := r.value(initial)
		r.TypedLocal(name, value)
		return value
	}
	value := r.declared(declaredType, declarator.Field("dimensions"))
	r.TypedLocal(name, value)
	if initial.Exists() {
		r.Store(r.Name(name), r.expecting(initial, value))
	}
	return value
}

// isInferred knows Lombok's val as well.
func isInferred(declaredType syntax.Node) bool {
	return declaredType.Text() == "var" || declaredType.Text() == "val"
}

// resource reads one resource of a try, which closes it.
func (r *reader) resource(n syntax.Node) {
	var value facts.ExprID
	if declaredType := n.Field("type"); declaredType.Exists() {
		r.annotations(n.ChildOfKind("modifiers"))
		value = r.variable(declaredType, n)
	} else {
		value = r.value(n.NamedChild(0))
	}
	r.Call(r.MemberAs(value, "close", facts.WantFunction), n.Line())
}

func (r *reader) forEach(n syntax.Node) {
	r.annotations(n.ChildOfKind("modifiers"))
	element := r.Of(facts.OpIter, r.value(n.Field("value")))
	if declaredType := n.Field("type"); !isInferred(declaredType) {
		element = r.Given(r.declared(declaredType, n.Field("dimensions")), element)
	}
	r.Push()
	r.TypedLocal(n.Field("name").Text(), element)
	r.walk(n.Field("body"))
	r.Leave()
}

// pattern binds the variables of a pattern. inferred is the type of one that says `var`.
func (r *reader) pattern(n syntax.Node, inferred facts.ExprID) {
	declaredType := n.Field("type")
	r.annotations(n.ChildOfKind("modifiers"))
	if n.Kind() != "record_pattern" {
		if name := n.Field("name"); name.Exists() {
			if !isInferred(declaredType) {
				inferred = r.instance(declaredType)
			}
			r.TypedLocal(name.Text(), inferred)
		}
		return
	}
	record := r.typeName(declaredType, facts.UseType)
	// A component has the type of the constructor's parameter at its position.
	components := n.ChildOfKind("record_pattern_body")
	construction := r.Result(record, make([]facts.Operand, components.NamedCount())...)
	position := 0
	for component := range components.Named() {
		r.pattern(component, r.Nth(facts.OpArgument, construction, position))
		position++
	}
	r.Dynamic("a record pattern", r.Of(facts.OpInstance, record), "", "", n.Line(), 0)
}

// ifStatement ends the scope of pattern variables with the statement, unless a negation may carry them on.
func (r *reader) ifStatement(n syntax.Node) {
	condition := n.Field("condition")
	if text := condition.Text(); strings.Contains(text, "!(") || !strings.Contains(text, "instanceof") {
		r.children(n)
		return
	}
	r.Push()
	r.walk(condition)
	r.walk(n.Field("consequence"))
	r.Leave()
	r.walk(n.Field("alternative"))
}

func (r *reader) switchExpression(n syntax.Node) facts.ExprID {
	subject, outer := r.value(n.Field("condition")), r.yielded
	r.yielded = nil
	r.Push()
	for arm := range n.Field("body").Named() {
		isRule := arm.Kind() == "switch_rule"
		if isRule {
			r.Push()
		}
		for part := range arm.Named() {
			switch {
			case part.Kind() == "switch_label":
				r.switchLabel(part, subject)
			case isRule && part.Kind() == "expression_statement":
				value := r.value(part.NamedChild(0))
				r.yielded = append(r.yielded, value)
			default:
				r.walk(part)
			}
		}
		if isRule {
			r.Leave()
		}
	}
	r.Leave()
	value := r.Union(r.yielded...)
	r.yielded = outer
	return value
}

// switchLabel looks a bare name up among the constants of the subject's enum first.
func (r *reader) switchLabel(n syntax.Node, subject facts.ExprID) {
	for label := range n.Named() {
		if label.Kind() == "identifier" {
			r.Use(r.Within(r.NameAs(label.Text(), facts.WantValue), subject), label.Line(), facts.UseValue)
		} else {
			r.walk(label)
		}
	}
}
