package rust

import (
	"strings"

	rustgrammar "github.com/tree-sitter/tree-sitter-rust/bindings/go"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

var grammar = syntax.NewGrammar(rustgrammar.Language)

// extractor walks one file.
type extractor struct {
	*build.Builder
	// modules are the inline modules around the current place, outermost first.
	modules []inlineModule
	// inlineNames holds the name of every inline module.
	inlineNames map[string]bool
	// selfType is what Self means here, and selfValue what self holds.
	selfType, selfValue facts.ExprID
	// member describes the functions of the impl or trait being read.
	member membership
	// inTemplate is set in the body of a macro, whose names mean what they do where it is called.
	inTemplate bool
	// inArguments is set among the arguments of a macro that is not well known.
	inArguments bool
	// inExample is set in a doc test, whose declarations are no symbols.
	inExample bool
	// macros holds the file's own macros so far.
	macros map[string][]facts.ExprID
	// variables holds the name of every variable met so far.
	variables map[string]bool
	// unread holds a mark for each function, and each wildcard import, that stands among a macro's tokens.
	unread []facts.Operand
	// wrappers are the macro calls whose items are read as if they stood in the open.
	wrappers []wrapper
}

func extract(source []byte) (*facts.File, error) {
	text := source
	written, err := grammar.Parse(text)
	if err != nil {
		return nil, err
	}
	if written.Root().HasError() {
		text = maskNewSyntax(source, written.Root())
		written.Release()
		if written, err = grammar.Parse(text); err != nil {
			return nil, err
		}
	}
	defer written.Release()

	x := &extractor{
		Builder:     build.New(source, traits),
		inlineNames: map[string]bool{}, variables: map[string]bool{}, macros: map[string][]facts.ExprID{},
	}
	root := written.Root()
	if opened, wrappers := openWrappers(text, root); opened != nil {
		defer opened.Release()
		root, x.wrappers = opened.Root(), wrappers
		for _, w := range wrappers {
			x.callMacro(w.name)
		}
	}
	x.Open(x.Module(externPrelude), facts.Visible)
	x.Open(x.Space(macroSpace), facts.Visible)
	x.items(root)
	x.Decl(0).Marks = x.List(x.unread...)
	x.dropInnerImports()
	x.looseExamples(written.Root(), x.docTests(source, written.Root()))
	x.Tokens(written.Root(), build.Hashing{RoleOf: x.roleOf, Spell: exampleLine})
	x.DismissSyntax(written.Root(), namesNothing)
	return x.Finish(), nil
}

// nameOf is an identifier's name, without the r# that lets a keyword be one.
func nameOf(n syntax.Node) string { return strings.TrimPrefix(n.Text(), "r#") }

// stringValue returns the text of a string literal.
func stringValue(n syntax.Node) (string, bool) {
	if kind := n.Kind(); kind != "string_literal" && kind != "raw_string_literal" {
		return "", false
	}
	text := n.Text()
	start, end := strings.IndexByte(text, '"'), strings.LastIndexByte(text, '"')
	return text[start+1 : max(start+1, end)], end > start
}

// lastName is the final name of a path or type, without type arguments.
func lastName(n syntax.Node) string {
	switch n.Kind() {
	case "scoped_identifier", "scoped_type_identifier":
		return nameOf(n.Field("name"))
	case "generic_type", "generic_type_with_turbofish", "reference_type", "pointer_type":
		return lastName(n.Field("type"))
	case "generic_function":
		return lastName(n.Field("function"))
	case "field_expression":
		return nameOf(n.Field("field"))
	case "dynamic_type", "function_type":
		return lastName(n.Field("trait"))
	case "bounded_type":
		return lastName(n.NamedChild(0))
	case "array_type":
		return "slice"
	case "tuple_type", "unit_type":
		return "tuple"
	}
	return nameOf(n)
}
