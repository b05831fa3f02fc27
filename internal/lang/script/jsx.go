package script

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// element reads a JSX element, which calls its component with its attributes.
func (r *reader) element(n syntax.Node) facts.ExprID {
	if r.firstElement == 0 {
		r.firstElement = n.Line()
	}
	tag := n
	if n.Kind() == "jsx_element" {
		tag = n.Field("open_tag")
	}
	var props facts.ExprID
	if name := tag.Field("name"); name.Kind() == "member_expression" || name.Kind() == "identifier" && !isIntrinsic(name.Text()) {
		r.calls++
		component, line := r.reference(name, facts.UseCall)
		call := r.b.Call(r.withTypeArguments(component, tag.Field("type_arguments")), max(line, name.Line()), facts.Operand{Flags: facts.Spread})
		props = r.b.Nth(facts.OpArgument, call, 0)
	} else {
		r.dismissHTML(tag)
	}
	for attribute := range tag.Fields("attribute") {
		if attribute.Kind() != "jsx_attribute" {
			r.value(attribute)
			continue
		}
		if name := attribute.NamedChild(0); strings.Contains(name.Text(), "-") {
			r.b.Dismiss(build.At(name)) // The words of data-test name nothing.
		} else if props != 0 {
			r.b.Use(r.b.Member(0, name.Text()), name.Line(), facts.UseWrite) // It sets a prop, and calls nothing.
		}
		if value := attribute.NamedChild(1); value.Kind() != "string" {
			r.valueAs(value, r.expectedOf(value.NamedChild(0), props, attribute.NamedChild(0).Text()))
		}
	}
	if n != tag {
		for child := range n.Named() {
			if child.FieldName() == "" && child.Kind() != "jsx_text" {
				r.valueAs(child, r.expectedOf(child.NamedChild(0), props, "children"))
			}
		}
	}
	return r.b.Builtin("JSX.Element", 0)
}

// dismissHTML dismisses the names of an HTML tag and its attributes. Those of a component's attributes are its props.
func (r *reader) dismissHTML(tag syntax.Node) {
	r.b.Dismiss(build.At(tag.Field("name")))
	for attribute := range tag.Fields("attribute") {
		if attribute.Kind() == "jsx_attribute" {
			r.b.Dismiss(build.At(attribute.NamedChild(0)))
		}
	}
}

func isIntrinsic(tag string) bool {
	return tag == "" || tag[0] >= 'a' && tag[0] <= 'z' || strings.Contains(tag, "-")
}

// useJSXFactory records the names that a compiler writes in place of the file's elements.
func (r *reader) useJSXFactory(root syntax.Node) {
	if r.firstElement == 0 {
		return
	}
	factories := []string{"h", "jsx", "createElement", "Fragment"}
	for comment := range root.Children() {
		if !comment.IsExtra() {
			continue
		}
		words := strings.Fields(strings.TrimSuffix(comment.Text(), "*/"))
		for i := 1; i < len(words); i++ {
			switch strings.TrimLeft(words[i-1], "/*") {
			case "@jsx", "@jsxFrag":
				factories = append(factories, words[i])
			case "@jsxImportSource":
				r.b.Import(strings.TrimSuffix(words[i], "/")+"/jsx-runtime", comment.Line(), facts.Optional)
			}
		}
	}
	for _, factory := range factories {
		name, member, dotted := strings.Cut(factory, ".")
		if r.topLevel[name] == nil {
			continue
		}
		x := r.b.Name(name)
		if dotted {
			x = r.b.Member(x, member)
		}
		r.b.Use(x, r.firstElement, facts.UseValue)
	}
}
