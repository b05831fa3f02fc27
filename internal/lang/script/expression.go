package script

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// value reads an expression and returns what it evaluates to.
func (r *reader) value(n syntax.Node) facts.ExprID { return r.valueAs(n, 0) }

// valueAs is value for a place that expects a type, from which callbacks take their parameters.
func (r *reader) valueAs(n syntax.Node, expected facts.ExprID) facts.ExprID {
	switch n.Kind() {
	case "":
		return 0
	case "identifier", "shorthand_property_identifier", "member_expression", "subscript_expression":
		return r.mention(n, facts.UseValue)
	case "call_expression":
		return r.call(n, facts.UseValue)
	case "new_expression":
		return r.construct(n)
	case "string", "template_string":
		return r.text(n)
	case "number":
		return r.b.Builtin("number")
	case "true", "false":
		return r.b.Builtin("boolean")
	case "regex":
		return r.b.Builtin("RegExp")
	case "null", "undefined":
		return r.b.Nothing()
	case "this":
		return r.this.self
	case "super":
		return r.this.super
	case "arrow_function", "function_expression":
		return r.functionValue(n, expected)
	case "class":
		s := named(n.Field("name"), n)
		r.b.Push()
		defer r.b.Leave()
		s.Flags |= facts.Escapes
		return r.b.Ref(r.class(s, n))
	case "object":
		return r.object(n, expected)
	case "array":
		return r.array(n, expected)
	case "parenthesized_expression", "sequence_expression", "non_null_expression", "jsx_expression":
		return r.last(n, expected)
	case "as_expression", "satisfies_expression", "type_assertion":
		return r.assertion(n, expected)
	case "await_expression":
		return r.b.Of(facts.OpUnwrap, r.valueAs(n.NamedChild(0), expected))
	case "binary_expression":
		return r.binary(n, expected)
	case "ternary_expression":
		var consequence facts.ExprID
		r.value(n.Field("condition"))
		r.whenTrue(n.Field("condition"), func() { consequence = r.valueAs(n.Field("consequence"), expected) })
		return r.b.Union(consequence, r.valueAs(n.Field("alternative"), expected))
	case "assignment_expression":
		return r.assignment(n)
	case "augmented_assignment_expression":
		return r.update(n, n.Field("left"))
	case "update_expression":
		return r.update(n, n.Field("argument"))
	case "unary_expression":
		r.value(n.Field("argument"))
		return r.b.Builtin("boolean")
	case "instantiation_expression":
		return r.withTypeArguments(r.value(n.NamedChild(0)), n.Field("type_arguments"))
	case "jsx_element", "jsx_self_closing_element":
		return r.element(n)
	case "property_identifier", "private_property_identifier":
		r.memberOf(0, n, facts.UseValue)
	default:
		r.statements(n)
	}
	return 0
}

func (r *reader) last(n syntax.Node, expected facts.ExprID) (value facts.ExprID) {
	for child := range n.Named() {
		value = r.valueAs(child, expected)
	}
	return value
}

// mention reads an expression and records the name that it ends in as used in the given way.
func (r *reader) mention(n syntax.Node, use facts.Use) facts.ExprID {
	if n.Kind() == "call_expression" {
		return r.call(n, use)
	}
	x, line := r.reference(n, use)
	if line == 0 {
		return x
	}
	r.b.Use(x, line, use)
	if n.Kind() == "identifier" || n.Kind() == "shorthand_property_identifier" {
		for _, known := range slices.Backward(r.narrowed[max(0, len(r.narrowed)-maxNarrowings):]) {
			if known.name == n.Text() {
				return known.value
			}
		}
	}
	return x
}

// reference reads all of an expression but the name that it ends in. It returns the line of that name, or 0 if there is none.
func (r *reader) reference(n syntax.Node, use facts.Use) (x facts.ExprID, line int) {
	if r.isExportsObject(n) {
		return r.exportsObject(n, use), 0
	}
	if object, key, ok := selection(n); ok {
		name, _ := keyName(key)
		if name == "prototype" {
			return r.b.Of(facts.OpInstance, r.mention(object, facts.UseQualifier)), 0
		}
		if object.Kind() == "this" && r.this.self == 0 && r.b.Decl(r.b.Current()).Kind == facts.KindFunction {
			// An exported function that is called on its module gets the module as `this`.
			r.searched("this", r.ownModule(), name, name, key.Line())
		}
		member := r.b.Member(r.mention(object, facts.UseQualifier), name)
		if (use == facts.UseQualifier || use == facts.UseValue) && r.isOwnGlobal(object, name) {
			r.b.Use(member, key.Line(), use)
			return r.ownGlobal(name), 0
		}
		return member, key.Line()
	}
	switch n.Kind() {
	case "identifier", "shorthand_property_identifier":
		if store, ok := strings.CutPrefix(n.Text(), "$"); ok && r.options != nil && r.topLevel[store] != nil {
			// In Svelte, $name reads the store called name.
			r.b.Use(r.b.Name(store), n.Line(), facts.UseValue)
			return 0, 0
		}
		if r.inTemplate {
			if use == facts.UseCall {
				r.noteComponentByFile(n)
			}
			return r.templateName(n.Text(), n.Line(), r.useOfUndeclared(n, use)), n.Line()
		}
		if n.Text() == "arguments" {
			return 0, 0
		}
		if use == facts.UseValue && r.passesOnGlobals(n) {
			r.b.Use(r.b.Name(n.Text()), n.Line(), use)
			return 0, 0
		}
		return r.b.Name(n.Text()), n.Line()
	case "subscript_expression":
		return r.computed(n, use)
	case "non_null_expression":
		return r.reference(n.NamedChild(0), use)
	case "parenthesized_expression", "as_expression", "satisfies_expression":
		// A cast says what a receiver is, but does not change which function is called.
		if inner := lastOfSequence(bare(n)); use == facts.UseCall && inner.Kind() != "call_expression" && !isFunction(inner) {
			r.assertedType(n, 0)
			for before := inner.Prev(); inner != bare(n) && before.Exists(); before = before.Prev() {
				r.value(before)
			}
			return r.reference(inner, use)
		}
	case "call_expression":
		return r.call(n, use), 0
	}
	return r.value(n), 0
}

func lastOfSequence(n syntax.Node) syntax.Node {
	if n.Kind() == "sequence_expression" {
		return n.NamedChild(n.NamedCount() - 1)
	}
	return n
}

// memberOf records a use of the member that key spells.
func (r *reader) memberOf(object facts.ExprID, key syntax.Node, use facts.Use) facts.ExprID {
	name, _ := keyName(key)
	return r.b.Use(r.b.Member(object, name), key.Line(), use)
}

// text reads a string. One that spells a name can become a key.
func (r *reader) text(n syntax.Node) facts.ExprID {
	if text, ok := literalText(n); !ok {
		return r.interpolated(n)
	} else if isName(text) {
		r.b.Use(r.b.Member(0, text), n.Line(), facts.UseText)
	} else if strings.Contains(text, "/") || isScriptName(text) {
		r.noteHeldPath(n)
	}
	return r.literal(n)
}

// literal is the value of a string without substitutions.
func (r *reader) literal(n syntax.Node) facts.ExprID {
	text, _ := literalText(n)
	return r.b.Given(r.b.Builtin("string"), r.b.Text(text))
}

func (r *reader) interpolated(n syntax.Node) facts.ExprID {
	var parts []facts.ExprID
	text, from := n.Text(), 1
	addText := func(to int) {
		if from < to {
			parts = append(parts, r.b.Text(text[from:to]))
		}
	}
	for part := range n.Named() {
		if part.Kind() == "template_substitution" {
			addText(part.Start() - n.Start())
			parts, from = append(parts, r.last(part, 0)), part.End()-n.Start()
		}
	}
	addText(len(text) - 1)
	r.noteHeldPath(n)
	return r.b.Given(r.b.Builtin("string"), r.b.Join(parts...))
}

func (r *reader) binary(n syntax.Node, expected facts.ExprID) facts.ExprID {
	left, right := n.Field("left"), n.Field("right")
	switch n.Field("operator").Kind() {
	case "||", "??":
		return r.b.Union(r.valueAs(left, expected), r.valueAs(right, expected))
	case "&&":
		var value facts.ExprID
		r.value(left)
		r.whenTrue(left, func() { value = r.valueAs(right, expected) })
		return value
	case "instanceof":
		r.value(left)
		r.mention(right, facts.UseType)
		return r.b.Builtin("boolean")
	}
	if isConcatenation(n) {
		r.noteHeldPath(n)
	}
	// A string that is compared or joined is not a key as it stands.
	var parts [2]facts.ExprID
	for i, operand := range [...]syntax.Node{left, right} {
		if operand.Kind() == "string" {
			parts[i] = r.literal(operand)
		} else {
			parts[i] = r.value(operand)
		}
	}
	if n.Field("operator").Kind() == "+" {
		return r.b.Given(r.b.Builtin("string"), r.b.Join(parts[:]...))
	}
	return r.b.Builtin("string")
}

func (r *reader) assertion(n syntax.Node, expected facts.ExprID) facts.ExprID {
	operand, annotation := assertionParts(n)
	asserted := r.typeOf(annotation)
	if asserted != 0 {
		expected = asserted
	}
	value := r.valueAs(operand, expected)
	switch inner := bare(operand); {
	case annotation.Text() == "any" && placeOf(n).Kind() == "variable_declarator":
		return r.b.Union(value, 0) // As for `const loose: any = value`.
	case asserted == 0 || n.Kind() == "satisfies_expression":
		return value
	case inner.Kind() == "this" || inner.Kind() == "identifier" && r.hasKnownMembers(inner):
		return r.b.Union(value, asserted)
	}
	return r.b.Given(asserted, value)
}

func assertionParts(n syntax.Node) (operand, annotation syntax.Node) {
	if n.Kind() == "type_assertion" {
		return n.NamedChild(1), n.NamedChild(0).NamedChild(0)
	}
	return n.NamedChild(0), n.NamedChild(1)
}

// assertedType reads the types in the assertions that bare strips, and returns the innermost, or else declared.
func (r *reader) assertedType(n syntax.Node, declared facts.ExprID) facts.ExprID {
	for inner := bare(n); n != inner; {
		operand, annotation := assertionParts(n)
		if asserted := r.typeOf(annotation); asserted != 0 {
			declared = asserted
		}
		n = operand
	}
	return declared
}

// maxElements bounds how many elements of a literal array decide the type of its elements.
const maxElements = 16

func (r *reader) array(n syntax.Node, expected facts.ExprID) facts.ExprID {
	var elements, items []facts.ExprID
	expected = r.b.Of(facts.OpIter, expected)
	previous := ""
	for element := range n.Named() {
		var value facts.ExprID
		if element.Kind() == "spread_element" {
			value = r.b.Of(facts.OpIter, r.value(element.NamedChild(0)))
		} else {
			value = r.valueAs(element, expected)
		}
		if len(elements) < maxElements && (element.Kind() != previous || !isPrimitive(element)) {
			elements = append(elements, value)
		}
		items, previous = append(items, value), element.Kind()
	}
	// Anything may be pushed later.
	return r.b.Given(r.b.Builtin("Array", r.b.Union(append(elements, 0)...)), r.b.Items(items...))
}
