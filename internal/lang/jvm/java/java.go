// Package java extracts facts from Java source.
package java

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/java/parser"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

type reader struct {
	*platform.File
	class  *class
	lombok lombok
	// result is the type that the innermost method or lambda must return.
	result facts.ExprID
	// returned and yielded collect the values of the innermost lambda and switch.
	returned, yielded []facts.ExprID
}

// Extract reads one file.
func Extract(source []byte) (*facts.File, error) {
	tree, err := parser.Parse(source)
	if err != nil {
		return nil, err
	}
	defer tree.Release()
	r := &reader{File: platform.NewFile(source), class: &class{}, lombok: lombokOf(source)}
	r.members(tree.Root())
	r.Tokens(tree.Root(), build.Hashing{RoleOf: roleOf})
	r.DismissSyntax(tree.Root(), namesNothing)
	return r.Finish(), nil
}

// dotted returns the parts of a qualified name.
func dotted(n syntax.Node) []string {
	if n.IsLeaf() {
		return []string{n.Text()}
	}
	var parts []string
	for part := range n.Descendants() {
		if part.Kind() == "identifier" {
			parts = append(parts, part.Text())
		}
	}
	return parts
}

func (r *reader) packageDeclaration(n syntax.Node) {
	r.File.File.Package = strings.Join(dotted(n.ChildOfKind("identifier", "scoped_identifier")), ".")
	r.annotations(n)
}

func (r *reader) importDeclaration(n syntax.Node) {
	parts := dotted(n.ChildOfKind("identifier", "scoped_identifier"))
	last := len(parts) - 1
	switch {
	case n.Has("asterisk") && platform.IsFacade(parts[last]):
		r.ImportAll(parts[:last], n.Line(), 0)
	case n.Has("asterisk") && n.Has("static"):
		r.ImportAll(parts, n.Line(), 0)
	case n.Has("asterisk"):
		r.ImportAll(parts, n.Line(), facts.OnlyTypes)
	case platform.IsFacade(parts[last]):
		r.Alias(parts[last], r.Space(strings.Join(parts[:last], ".")), facts.FileLocal, build.At(n))
		r.ImportName(parts, parts[last], build.At(n))
	case last > 0 && platform.IsFacade(parts[last-1]):
		r.ImportName(append(parts[:last-1:last-1], parts[last]), parts[last], build.At(n))
	default:
		r.ImportName(parts, parts[last], build.At(n))
	}
}

// moduleDeclaration records the services that a module uses and provides.
func (r *reader) moduleDeclaration(n syntax.Node) {
	for directive := range n.Field("body").Named() {
		if kind := directive.Kind(); kind != "provides_module_directive" && kind != "uses_module_directive" {
			continue
		}
		for name := range directive.Named() {
			if name.IsLeaf() {
				r.Use(r.NameAs(name.Text(), facts.WantType), name.Line(), facts.UseValue)
			} else if parts := dotted(name); len(parts) > 0 {
				r.Qualified(parts, name.Line(), facts.UseValue)
			}
		}
	}
}
