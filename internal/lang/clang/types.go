package clang

import (
	"cmp"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/clang/preprocess"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// pointerType is the outside type of pointers and arrays. Like a smart pointer, it has its target as a type argument.
const pointerType = "*"

func (x *extractor) pointerTo(value facts.ExprID) facts.ExprID { return x.Builtin(pointerType, value) }

func (x *extractor) pointee(pointer facts.ExprID) facts.ExprID {
	return x.Nth(facts.OpTypeArg, pointer, 0)
}

// typeUse is a type as one declaration mentions it.
type typeUse struct {
	node  syntax.Node
	owner facts.DeclID
}

// instance returns a value of the type that n spells. A type serves each of its declarators and
// its constructor call, so what it nests is read once.
func (x *extractor) instance(n syntax.Node) facts.ExprID {
	if n.IsLeaf() || !n.Exists() {
		return x.readType(n)
	}
	key := typeUse{n, x.Current()}
	value, ok := x.types[key]
	if !ok {
		value = x.readType(n)
		x.types[key] = value
	}
	return value
}

func (x *extractor) readType(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "":
		return 0
	case "placeholder_type_specifier":
		x.instance(n.Field("constraint"))
		return 0
	case "primitive_type", "sized_type_specifier":
		// The grammar takes names such as uint8_t for primitives, though a repository may define them.
		if name := n.Text(); strings.HasSuffix(name, "_t") || n.Field("type").Kind() == "type_identifier" {
			x.mentions(x.written(n))
		}
		return x.Builtin(typeName(n))
	case "type_descriptor":
		return x.declarator(n.Field("declarator"), x.instance(n.Field("type"))).value
	case "struct_specifier", "class_specifier", "union_specifier", "enum_specifier":
		if n.Field("body").Exists() {
			return x.typeSpecifier(n)
		}
		return x.instance(n.Field("name"))
	case "dependent_type":
		return x.instance(n.NamedChild(0))
	case "decltype":
		return x.expr(n.NamedChild(0))
	case "type_identifier", "qualified_identifier", "template_type":
		if n.Text() == preprocess.UnknownType {
			return 0
		}
		value := x.Of(facts.OpInstance, x.Use(x.path(n, wantOf(n)), lastName(n).Line(), x.useOf(n)))
		if n.Field("scope").Text() == "std" && n.Field("name").Kind() == "qualified_identifier" {
			return 0 // An iterator or value_type may well be ours.
		}
		return value
	case "macro_type_specifier":
		x.mentions(x.written(n))
		return 0
	}
	return x.expr(n)
}

// typeName spells `unsigned` and `unsigned int` alike.
func typeName(n syntax.Node) string {
	if n.Kind() == "sized_type_specifier" {
		return strings.TrimSuffix(withoutSpaces(n.Text()), "int")
	}
	return withoutSpaces(n.Text())
}

// useOf counts a type as a value wherever C++ may make one without a call: by conversion, by copy or in a container.
func (x *extractor) useOf(name syntax.Node) facts.Use {
	isPointer := strings.HasSuffix(name.Parent().Field("declarator").Kind(), "pointer_declarator")
	if wantOf(name) == facts.WantAny || x.dialect != cSource && !isPointer {
		return facts.UseValue
	}
	return facts.UseType
}

// wantOf allows for values where the grammar cannot tell them from types: sizeof(a), (a) - b, array<T, a>.
func wantOf(name syntax.Node) facts.Want {
	if descriptor := name.Parent(); descriptor.Kind() == "type_descriptor" && descriptor.NamedCount() == 1 {
		return facts.WantAny
	}
	return facts.WantType
}

func (x *extractor) typeArguments(list syntax.Node) []facts.ExprID {
	var values []facts.ExprID
	for n := range list.Named() {
		values = append(values, x.instance(n))
	}
	return values
}

// standard is namespace std, which is outside unless this file is a part of it.
func (x *extractor) standard() facts.ExprID {
	if x.space == "std" {
		return x.Space("std")
	}
	return x.Module(standardSpec)
}

func (x *extractor) firstName(name string, want facts.Want) facts.ExprID {
	switch {
	case name == "std":
		return x.standard()
	case x.inHead && !x.localTypes[name]:
		around := x.Decl(x.Current()).Parent
		return x.Expr(facts.Expr{Op: facts.OpName, Want: want, Name: x.Intern(name), N: uint32(cmp.Or(around, x.spaceAnchor))})
	case want == facts.WantType && x.hiddenTypes[name] && !x.IsLocalType(name):
		return 0
	case want == facts.WantType && !x.localTypes[name]:
		return x.Global(name, want) // `struct stat stat` has one name for two things.
	}
	return x.NameAs(name, want)
}

// path returns what a name means, and records the sites of its qualifiers and template arguments.
func (x *extractor) path(n syntax.Node, want facts.Want) facts.ExprID {
	if n.Kind() == "qualified_identifier" {
		return x.segment(x.qualifier(n), true, unqualified(n), want)
	}
	return x.segment(0, false, n, want)
}

// qualifier returns the class or namespace in which the last name of a qualified one is looked up.
func (x *extractor) qualifier(n syntax.Node) facts.ExprID {
	var value facts.ExprID
	for nested := false; n.Kind() == "qualified_identifier"; n, nested = n.Field("name"), true {
		if scope := n.Field("scope"); scope.Exists() {
			value = x.Use(x.segment(value, nested, scope, facts.WantType), scope.Line(), facts.UseQualifier)
		} else {
			value = x.Space("")
		}
	}
	return value
}

// segment looks up one name, in parent if it is nested.
func (x *extractor) segment(parent facts.ExprID, nested bool, n syntax.Node, want facts.Want) facts.ExprID {
	switch n.Kind() {
	case "dependent_name":
		return x.segment(parent, nested, n.NamedChild(0), want)
	case "template_type", "template_function", "template_method":
		return x.Apply(x.segment(parent, nested, n.Field("name"), want), x.typeArguments(n.Field("arguments"))...)
	case "decltype":
		return x.Of(facts.OpTypeOf, x.instance(n))
	case "qualified_identifier":
		return x.path(n, want)
	}
	if nested {
		return x.MemberAs(parent, spelling(n), want)
	}
	return x.firstName(spelling(n), want)
}

func unqualified(n syntax.Node) syntax.Node {
	for n.Kind() == "qualified_identifier" {
		n = n.Field("name")
	}
	return n
}

// lastName returns a name without its qualifiers and template arguments.
func lastName(n syntax.Node) syntax.Node {
	switch n = unqualified(n); n.Kind() {
	case "template_type", "template_function", "template_method":
		return lastName(n.Field("name"))
	case "dependent_name":
		return lastName(n.NamedChild(0))
	case "field_expression":
		return lastName(n.Field("field"))
	}
	return n
}

// spelling is a name as symbols have it: "size", "~File", "operator==", "operator bool".
func spelling(n syntax.Node) string {
	switch n = lastName(n); n.Kind() {
	case "operator_cast":
		return "operator " + withoutSpaces(n.Field("type").Text())
	case "operator_name", "destructor_name":
		return withoutSpaces(n.Text())
	}
	return n.Text()
}

// inner returns the declarator inside another, or nothing if n is the name.
func inner(n syntax.Node) syntax.Node {
	if !strings.HasSuffix(n.Kind(), "declarator") || n.Kind() == "structured_binding_declarator" {
		return syntax.Node{}
	}
	if child := n.Field("declarator"); child.Exists() {
		return child
	}
	for child := range n.Named() {
		if kind := child.Kind(); child.FieldName() == "" && (strings.HasSuffix(kind, "declarator") || strings.HasSuffix(kind, "identifier") ||
			strings.HasSuffix(kind, "_name") || strings.HasPrefix(kind, "template_") || kind == "primitive_type") {
			return child
		}
	}
	return syntax.Node{}
}

// innermost returns the name that a declarator declares and, if that is a function, the node with its parameters.
func innermost(n syntax.Node) (name, function syntax.Node) {
	for ; n.Exists(); n = inner(n) {
		switch kind := n.Kind(); {
		case kind == "function_declarator":
			function = n
		case kind == "pointer_declarator" || kind == "reference_declarator" || kind == "array_declarator":
			function = syntax.Node{}
		case unqualified(n).Kind() == "pointer_type_declarator":
			name, _ = innermost(inner(unqualified(n)))
			return name, syntax.Node{}
		case unqualified(n).Kind() == "operator_cast":
			for function = unqualified(n).Field("declarator"); function.Exists() && !function.Field("parameters").Exists(); {
				function = inner(function)
			}
			return n, function
		case !strings.HasSuffix(kind, "declarator") || kind == "structured_binding_declarator":
			return n, function
		}
	}
	return n, function
}

// declared is what a declarator makes of a type.
type declared struct {
	name  syntax.Node
	value facts.ExprID
	// result and params are those of the innermost function in it.
	result      facts.ExprID
	params      []facts.Operand
	isReference bool
}

func (x *extractor) declarator(n syntax.Node, base facts.ExprID) declared {
	d := declared{value: base}
	for isFunction := false; n.Exists(); n = inner(n) {
		switch kind := strings.TrimPrefix(n.Kind(), "abstract_"); kind {
		case "pointer_declarator", "array_declarator":
			x.expr(n.Field("size"))
			if !isFunction {
				d.value = x.pointerTo(d.value)
			}
			isFunction = false
		case "reference_declarator":
			d.isReference = true
		case "function_declarator":
			d.params, d.result, isFunction = x.parameters(n.Field("parameters")), d.value, true
			if trailing := n.ChildOfKind("trailing_return_type"); trailing.Exists() {
				x.Push()
				x.bindParameters(d.params)
				d.result = x.instance(trailing.NamedChild(0))
				x.Leave()
			}
			d.value = x.Func(d.result, d.params...)
		default:
			if cast := unqualified(n); cast.Kind() == "operator_cast" {
				return x.declarator(cast.Field("declarator"), x.instance(cast.Field("type")))
			}
			if !inner(n).Exists() {
				d.name, _ = innermost(n)
			}
		}
	}
	return d
}
