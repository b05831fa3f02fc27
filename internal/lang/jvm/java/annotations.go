package java

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// annotations reads those among the children of n.
func (r *reader) annotations(n syntax.Node) platform.Annotations {
	var all platform.Annotations
	for child := range n.Named() {
		if isAnnotation(child) {
			all = append(all, r.annotation(child))
		}
	}
	return all
}

func (r *reader) annotation(n syntax.Node) platform.Annotation {
	a := platform.Annotation{Name: strings.Join(dotted(n.Field("name")), "."), Line: n.Line()}
	class := r.typeName(n.Field("name"), facts.UseType)
	var args []facts.Operand
	for value := range n.Field("arguments").Named() {
		var arg facts.Operand
		key, line := "value", value.Line()
		if value.Kind() == "element_value_pair" {
			key, value = value.Field("key").Text(), value.Field("value")
			arg.Name = r.Intern(key)
		}
		r.Use(r.MemberAs(r.Of(facts.OpInstance, class), key, facts.WantFunction), line, facts.UseWrite)
		arg.Expr = r.annotationValue(&a, key, value)
		args = append(args, arg)
	}
	a.Call = r.Result(class, args...)
	return a
}

func (r *reader) annotationValue(a *platform.Annotation, key string, n syntax.Node) facts.ExprID {
	switch {
	case n.Kind() == "element_value_array_initializer":
		var items []facts.ExprID
		for element := range n.Named() {
			items = append(items, r.annotationValue(a, key, element))
		}
		return r.Given(0, r.Items(items...))
	case isAnnotation(n):
		nested := r.annotation(n)
		for _, inner := range nested.Arguments {
			inner.Key = n.Field("name").Text()
			a.Arguments = append(a.Arguments, inner)
		}
		return nested.Call
	default:
		argument := platform.AnnotationArgument{Key: key, Text: n.Text()}
		if text := textOf(n); !text.Computed {
			argument.Text, argument.IsString = text.Prefix, true
		}
		a.Arguments = append(a.Arguments, argument)
		return r.value(n)
	}
}
