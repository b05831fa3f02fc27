package parser_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/lang/script/parser"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

var (
	js  = parser.Dialect{JSX: true}
	ts  = parser.Dialect{Types: true}
	tsx = parser.Dialect{Types: true, JSX: true}
)

func parse(t *testing.T, source string, dialect parser.Dialect) syntax.Node {
	t.Helper()
	tree, err := parser.Parse([]byte(source), dialect)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tree.Release)
	return tree.Root()
}

// texts lists the nodes of one kind, outermost first.
func texts(root syntax.Node, kind string) (found []string) {
	for n := range root.Descendants() {
		if n.Kind() == kind {
			found = append(found, n.Text())
		}
	}
	return found
}

func TestAmbiguousSyntax(t *testing.T) {
	for _, c := range []struct {
		dialect      parser.Dialect
		source, kind string
		want         []string
	}{
		{ts, "f<T>(x)", "call_expression", []string{"f<T>(x)"}},
		{js, "f<T>(x)", "call_expression", nil},
		{ts, "a < b || c > d", "type_arguments", nil},
		{ts, "if (a < b >> 1) {}", "type_arguments", nil},
		{ts, "let a: A<B<C>>= 1; a >>>= 2", "augmented_assignment_expression", []string{"a >>>= 2"}},
		{ts, "f<<T>(a: T) => T>()", "function_type", []string{"<T>(a: T) => T"}},
		{ts, "const g = f<T>\ng()", "instantiation_expression", []string{"f<T>"}},
		{ts, "<T>(x); <T>(x: T) => x", "type_assertion", []string{"<T>(x)"}},
		{tsx, "<T,>(x: T) => <T>it's {x} // text</T>", "jsx_text", []string{"it's ", " // text"}},
		{ts, "a ? (b) : c => d", "arrow_function", []string{"c => d"}},
		{ts, "a ? (b): c => d : e", "arrow_function", []string{"(b): c => d"}},
		{js, "async(a); async (a) => a; async => 1", "arrow_function", []string{"async (a) => a", "async => 1"}},
		{js, "a = b / c / d; e = /[/]'/g; a /= 2", "regex", []string{"/[/]'/g"}},
		{js, "`a${`b${{ c }}`}//`", "template_substitution", []string{"${`b${{ c }}`}", "${{ c }}"}},
		{js, "[a.b, { c = 1 }] = d; [e][0] = 1", "array_pattern", []string{"[a.b, { c = 1 }]"}},
		{js, "for (const a of b); for (a.b in c); for (let i = 0; i in a; );", "for_statement", []string{"for (let i = 0; i in a; );"}},
		{js, "a\n++b\nfunction f() { return\nc }", "expression_statement", []string{"a", "++b", "c"}},
		{js, "new a.B(1).c(); new D", "new_expression", []string{"new a.B(1)", "new D"}},
		{js, "a?.5:1; a?.[0]?.(1)", "ternary_expression", []string{"a?.5:1"}},
		{ts, "type\nA\nlet type = module.exports; type B = 1", "type_alias_declaration", []string{"type B = 1"}},
		{ts, "class A { get\n x() {} get() {} static = 1; async\n y() {} }", "public_field_definition", []string{"static = 1", "async"}},
		{ts, "interface A {\n a: B\n [k: string]: C\n <T>(): T\n in: 1\n}", "property_signature", []string{"a: B", "in: 1"}},
		{ts, "type A = B extends [infer C extends D] ? 1 : 2", "infer_type", []string{"infer C extends D"}},
		{ts, "import type from 'a'; import type { type as as } from 'b'", "import_clause", []string{"type", "{ type as as }"}},
		{ts, "await using a = b; using(c)", "variable_declarator", []string{"a = b"}},
		{ts, "export default function () {}\n[a] = b", "function_expression", []string{"function () {}"}},
	} {
		root := parse(t, c.source, c.dialect)
		if got := texts(root, c.kind); root.HasError() || !slices.Equal(got, c.want) {
			t.Errorf("%s: %s nodes are %q, want %q; errors %q", c.source, c.kind, got, c.want, texts(root, "ERROR"))
		}
	}
}

func TestAnErrorCostsOnlyItsStatement(t *testing.T) {
	root := parse(t, "function a() {\n  first(\n    1,, 2 3\n  )\n  second()\n}\nclass B {\n  m(: {\n    x\n  }\n  n() {}\n}\n}\nlast()\n", ts)
	if got, want := texts(root, "ERROR"), []string{"first(\n    1,, 2 3\n  )", "m(: {\n    x\n  }"}; len(got) != 3 || !slices.Equal(got[:2], want) {
		t.Errorf("errors are %q, want %q and the stray brace", got, want)
	}
	if got := texts(root, "call_expression"); !slices.Equal(got, []string{"second()", "last()"}) {
		t.Errorf("calls are %q", got)
	}
	if got := texts(root, "method_definition"); !slices.Equal(got, []string{"n() {}"}) {
		t.Errorf("methods are %q", got)
	}
}

func TestCommentsAndLines(t *testing.T) {
	function := parse(t, "#!/usr/bin/env node\n`a\nb`\n/** Doc. */\nfunction f(/* none */) {\n}\n// End.", js).ChildOfKind("function_declaration")
	if doc := function.Prev(); !doc.IsExtra() || doc.Line() != 4 || function.Line() != 5 || function.EndLine() != 6 || function.Next().Text() != "// End." {
		t.Errorf("the function is at %d-%d, between %q and %q", function.Line(), function.EndLine(), doc.Text(), function.Next().Text())
	}
}

func TestLimits(t *testing.T) {
	const many = 20_000
	for source, want := range map[string]error{
		strings.Repeat("(", many):                                           syntax.ErrTooDeep,
		"a" + strings.Repeat(".b", many):                                    syntax.ErrTooDeep,
		"let a: " + strings.Repeat("A<", many):                              syntax.ErrTooDeep,
		strings.Repeat("<a>\n", many):                                       syntax.ErrTooDeep,
		strings.Repeat("/*\n", many):                                        syntax.ErrTooComplex,
		"x = " + strings.Repeat("(a = ", 2000) + strings.Repeat("1,", many): syntax.ErrTooComplex,
	} {
		if _, err := parser.Parse([]byte(source), tsx); !errors.Is(err, want) {
			t.Errorf("%.20s: got %v, want %v", source, err, want)
		}
	}
}

// FuzzParse checks that every node lies inside its parent and after its sibling, whatever the text.
func FuzzParse(f *testing.F) {
	f.Add("class A<T> extends B { @c() d = <e f='g' {...h}>i{`j${/k/}`}</e>; m(a?: 1): a is T { for (x of y) z`` } } // l")
	f.Fuzz(func(t *testing.T, source string) {
		for _, dialect := range []parser.Dialect{js, ts, tsx} {
			tree, err := parser.Parse([]byte(source), dialect)
			if err != nil {
				continue
			}
			for n := range tree.Root().Descendants() {
				if n.Start() < max(n.Parent().Start(), n.Prev().End()) || n.End() < n.Start() || n.End() > n.Parent().End() {
					t.Fatalf("%s %q is out of place", n.Kind(), n.Text())
				}
			}
		}
	})
}
