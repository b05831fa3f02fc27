package rust

import (
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/words"
)

// bind declares the variables of a pattern that is matched against value.
func (x *extractor) bind(n syntax.Node, value facts.ExprID) {
	switch n.Kind() {
	case "", "mutable_specifier", "remaining_field_pattern":
	case "identifier", "shorthand_field_identifier":
		if words.IsCapitalised(n.Text()) {
			x.expr(n)
		} else {
			x.variableNamed(nameOf(n), value)
		}
	case "ref_pattern", "mut_pattern", "reference_pattern", "captured_pattern", "or_pattern":
		for part := range n.Named() {
			x.bind(part, value)
		}
	case "slice_pattern":
		for part := range n.Named() {
			if part.Kind() == "captured_pattern" {
				x.bind(part, 0)
			} else {
				x.bind(part, x.Of(facts.OpIter, value))
			}
		}
	case "tuple_pattern":
		x.bindByPosition(n, func(i int) facts.ExprID { return x.Nth(facts.OpPart, value, i) })
	case "tuple_struct_pattern":
		x.bindVariant(n, value)
	case "struct_pattern":
		x.bindFields(n)
	default:
		x.expr(n)
	}
}

func (x *extractor) variableNamed(name string, value facts.ExprID) {
	x.variables[name] = true
	x.TypedLocal(name, value)
}

// bindByPosition binds the parts of a tuple pattern. After `..` their positions are not known.
func (x *extractor) bindByPosition(n syntax.Node, part func(int) facts.ExprID) {
	position, counted := 0, true
	for child := range n.Children() {
		switch {
		case child.Kind() == ",":
			position++
		case child.Kind() == "remaining_field_pattern":
			counted = false
		case !child.IsNamed() || child.IsExtra() || child.FieldName() == "type":
		case counted:
			x.bind(child, part(position))
		default:
			x.bind(child, 0)
		}
	}
}

func (x *extractor) bindVariant(n syntax.Node, value facts.ExprID) {
	path := n.Field("type")
	variant := x.Use(x.path(path, facts.WantAny), path.Line(), facts.UseValue)
	x.bindByPosition(n, func(i int) facts.ExprID {
		switch lastName(path) {
		case "Some", "Ok":
			return x.Nth(facts.OpTypeArg, value, 0)
		case "Err":
			return x.Nth(facts.OpTypeArg, value, 1)
		}
		return x.Nth(facts.OpParam, variant, i)
	})
}

func (x *extractor) bindFields(n syntax.Node) {
	record := x.Of(facts.OpInstance, x.namedType(n.Field("type"), facts.UseType))
	for field := range n.Named() {
		if field.Kind() != "field_pattern" {
			continue
		}
		name, pattern := field.Field("name"), field.Field("pattern")
		if !pattern.Exists() {
			pattern = name
		}
		x.bind(pattern, x.Use(x.MemberAs(record, nameOf(name), facts.WantValue), name.Line(), facts.UseValue))
	}
}
