package parser_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/lang/script/parser"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/testkit/treetest"
)

var (
	js  = parser.Dialect{JSX: true}
	ts  = parser.Dialect{Types: true}
	tsx = parser.Dialect{Types: true, JSX: true}
)

func of(dialect parser.Dialect) treetest.Parser {
	return func(source []byte) (*syntax.Tree, error) { return parser.Parse(source, dialect) }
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
		of(c.dialect).Has(t, c.source, c.kind, c.want...)
	}
}

func TestAnErrorCostsOnlyItsStatement(t *testing.T) {
	root := of(ts).Root(t, "function a() {\n  first(\n    1,, 2 3\n  )\n  second()\n}\nclass B {\n  m(: {\n    x\n  }\n  n() {}\n}\n}\nlast()\n")
	if got, want := treetest.Texts(root, "ERROR"), []string{"first(\n    1,, 2 3\n  )", "m(: {\n    x\n  }"}; len(got) != 3 || !slices.Equal(got[:2], want) {
		t.Errorf("errors are %q, want %q and the stray brace", got, want)
	}
	if got := treetest.Texts(root, "call_expression"); !slices.Equal(got, []string{"second()", "last()"}) {
		t.Errorf("calls are %q", got)
	}
	if got := treetest.Texts(root, "method_definition"); !slices.Equal(got, []string{"n() {}"}) {
		t.Errorf("methods are %q", got)
	}
}

func TestCommentsAndLines(t *testing.T) {
	function := of(js).Root(t, "#!/usr/bin/env node\n`a\nb`\n/** Doc. */\nfunction f(/* none */) {\n}\n// End.").ChildOfKind("function_declaration")
	if doc := function.Prev(); !doc.IsExtra() || doc.Line() != 4 || function.Line() != 5 || function.EndLine() != 6 || function.Next().Text() != "// End." {
		t.Errorf("the function is at %d-%d, between %q and %q", function.Line(), function.EndLine(), doc.Text(), function.Next().Text())
	}
}

func TestLimits(t *testing.T) {
	const many = 20_000
	of(tsx).Refuses(t, map[string]error{
		strings.Repeat("(", many):                                           syntax.ErrTooDeep,
		"a" + strings.Repeat(".b", many):                                    syntax.ErrTooDeep,
		"let a: " + strings.Repeat("A<", many):                              syntax.ErrTooDeep,
		strings.Repeat("<a>\n", many):                                       syntax.ErrTooDeep,
		strings.Repeat("/*\n", many):                                        syntax.ErrTooComplex,
		"x = " + strings.Repeat("(a = ", 2000) + strings.Repeat("1,", many): syntax.ErrTooComplex,
	})
}

func FuzzParse(f *testing.F) {
	f.Add("class A<T> extends B { @c() d = <e f='g' {...h}>i{`j${/k/}`}</e>; m(a?: 1): a is T { for (x of y) z`` } } // l")
	f.Fuzz(func(t *testing.T, source string) {
		for _, dialect := range []parser.Dialect{js, ts, tsx} {
			of(dialect).IsSound(t, source)
		}
	})
}
