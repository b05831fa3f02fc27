package parser_test

import (
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/lang/jvm/java/parser"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/testkit/treetest"
)

var java = treetest.Parser(parser.Parse)

// valid holds a source, a kind, and the nodes of that kind.
var valid = [][]string{
	{"x = a || b && c | d == e < f >> g + h * i;", "binary_expression", "a || b && c | d == e < f >> g + h * i",
		"b && c | d == e < f >> g + h * i", "c | d == e < f >> g + h * i", "d == e < f >> g + h * i", "e < f >> g + h * i",
		"f >> g + h * i", "g + h * i", "h * i"},
	{"x = a - b - c;", "binary_expression", "a - b - c", "a - b"},
	{"a >>>= b >= c ? d : e; f <<= 1;", "assignment_expression", "a >>>= b >= c ? d : e", "f <<= 1"},
	{"f(a < b, c > d); A<B<? extends C>> e;", "type_arguments", "<B<? extends C>>", "<? extends C>"},
	{"f((a) - b, (int) -c, (D) e.f(), (G & H) () -> i, (j) instanceof K, (l < m));", "cast_expression",
		"(int) -c", "(D) e.f()", "(G & H) () -> i"},
	{"f(a -> b, (c, d) -> {}, (final E e, int... f) -> g, h ? i -> j : (_) -> k);", "lambda_expression",
		"a -> b", "(c, d) -> {}", "(final E e, int... f) -> g", "i -> j", "(_) -> k"},
	{"f(a.b::c, A<B>::new, int[]::clone, C.D[][]::new, super::<E>e);", "method_reference",
		"a.b::c", "A<B>::new", "int[]::clone", "C.D[][]::new", "super::<E>e"},
	{"f(a.B.class.c(), D[].class, void.class);", "class_literal", "a.B.class", "D[].class", "void.class"},
	{"A.super.b().<C>d()[0].e(); A.this.f();", "method_invocation",
		"A.super.b().<C>d()[0].e()", "A.super.b().<C>d()", "A.super.b()", "A.this.f()"},
	{"a.new B<>() {}.c(); new <D> @E f.G();", "object_creation_expression", "a.new B<>() {}", "new <D> @E f.G()"},
	{"f(new int[a][], new B @C [] {{,}, d,}[0]);", "array_creation_expression", "new int[a][]", "new B @C [] {{,}, d,}"},
	{"f(0xFe-1, 0x1.8p-3, 1e+5f, 1_0L, .5, 2d, 0b1);", "floating_point_literal", "0x1.8p-3", "1e+5f", ".5", "2d"},
	{`f("a\"//", '"', """` + "\n" + `b"\"""` + "\n" + `""");`, "string_literal", `"a\"//"`, "\"\"\"\nb\"\\\"\"\"\n\"\"\""},
	{"/** a */ int /* b */ größe; // c", "comment", "/** a */", "/* b */", "// c"},

	{"{ a.B<C>[] d, e[] = {}; f[0] = 1; var record = sealed; g: h++; }", "local_variable_declaration",
		"a.B<C>[] d, e[] = {};", "var record = sealed;"},
	{"for (final A a : b) for (int c = 0, d; ; c++, d--) for (e = 0; f;);", "for_statement",
		"for (int c = 0, d; ; c++, d--) for (e = 0; f;);", "for (e = 0; f;);"},
	{"if (a) if (b) c(); else d();", "if_statement", "if (a) if (b) c(); else d();", "if (b) c(); else d();"},
	{"try (var a = b; c.d;) {} catch (E | F _) {} finally {}", "resource", "var a = b", "c.d"},
	{"{ yield a; yield (b); yield ++c; yield () -> d; yield(); yield++; yield = 1; }", "yield_statement",
		"yield a;", "yield (b);", "yield ++c;", "yield () -> d;"},
	{"switch (a) { case B, C -> d(); case E e when f(g -> h) == (i) -> {} case null, default -> throw j; }", "switch_label",
		"case B, C", "case E e when f(g -> h) == (i)", "case null, default"},
	{"switch (a) { case 1: default: b(); break; }", "switch_block_statement_group", "case 1:", "default: b(); break;"},
	{"x = a instanceof b.C<?>(D(var e), _, final int f) && g instanceof H[] i;", "type_pattern", "var e", "final int f", "H[] i"},

	{"@A package b.c; import static d.E.*; import module f.g; import module.H;", "import_declaration",
		"import static d.E.*;", "import module.H;"},
	{"@A open module b { requires static transitive c; requires transitive; provides D with E, F; }", "requires_module_directive",
		"requires static transitive c;", "requires transitive;"},
	{"sealed interface A<T extends B & C> extends D permits E {} non-sealed class E implements A {}", "modifiers", "sealed", "non-sealed"},
	{"record A<T>(T b, int... c) { A {} <U> A(U d) { e(); <U>this(d); f.super(); } }", "explicit_constructor_invocation",
		"<U>this(d)", "f.super()"},
	{"enum A { @B C(1) { void d() {} }, E,; static {} } enum F {,}", "enum_constant", "@B C(1) { void d() {} }", "E"},
	{"public @interface A { int[] b() default {1}; @C(d = @E, f = {}) G h = i; }", "method_declaration", "int[] b() default {1};"},
	{"class A { <T> @B T c(@D A A.this, E @F [] @G ... h)[] throws I {} }", "spread_parameter", "E @F [] @G ... h"},
	{"int a = 1; void main() {} <T> T b() {}", "method_declaration", "void main() {}", "<T> T b() {}"},
}

func TestSyntax(t *testing.T) {
	for _, c := range valid {
		java.Has(t, c[0], c[1], c[2:]...)
	}
}

func TestAnErrorCostsOnlyItsStatement(t *testing.T) {
	for _, c := range []struct{ before, broken, after string }{
		{"void f() { ", "a(1 2);", " last(); }"},
		{"void f() { last(); ", "a()", " }"},
		{"void f() {\n  ", "a(1,\n    2", "\n  last();\n}"},
		{"void f() {\n  ", "for (a b c; d; e) {\n    f();\n  }", "\n  last();\n}"},
		{"void f() {\n  ", "if (a b) {\n  }\n  else {\n    c();\n  }", "\n  last();\n}"},
		{"void f() {\n  ", `a("open);`, "\n  last();\n}"},
		{"void f() { g = () -> { ", "a b c;", " last(); }; }"},
		{"class A {\n  ", "@B\n  void f( {\n    a(\"}\");\n  }", "\n  int g = last();\n}"},
		{"class A {\n  ", "int a = 1", "\n  int g = last();\n}"},
		{"switch (a) { case 1: ", "b c d;", " case 2: last(); }"},
		{"switch (a) { ", "case -> b();", " case 2 -> last(); }"},
		{"", "}", "\nlast();"},
		{"last(); ", "/* a();\nb();", "\n"},
		{"class A { int a = last();", "", "\n"},
	} {
		java.Recovers(t, c.before+c.broken+c.after, []string{c.broken}, "method_invocation", "last()")
	}
}

func TestLimits(t *testing.T) {
	const many = 20_000
	java.Refuses(t, map[string]error{
		"x = a" + strings.Repeat(" + 1", 5000) + ";":     nil,
		strings.Repeat("a b c;\n", many):                 nil,
		strings.Repeat("/*\n", many):                     nil,
		strings.Repeat("(", many):                        syntax.ErrTooDeep,
		strings.Repeat("{", many):                        syntax.ErrTooDeep,
		strings.Repeat("!", many):                        syntax.ErrTooDeep,
		strings.Repeat("A<", many):                       syntax.ErrTooDeep,
		strings.Repeat("@A(", many):                      syntax.ErrTooDeep,
		strings.Repeat("class A {", many):                syntax.ErrTooDeep,
		strings.Repeat("if (a) ", many):                  syntax.ErrTooDeep,
		"int a = " + strings.Repeat("{", many):           syntax.ErrTooDeep,
		"a" + strings.Repeat(".b()", many) + ";":         syntax.ErrTooDeep,
		"x = a instanceof " + strings.Repeat("B(", many): syntax.ErrTooDeep,
		"x = " + strings.Repeat("a < ", 3000) + "b;":     syntax.ErrTooComplex,
	})
}

func FuzzParse(f *testing.F) {
	for _, c := range valid {
		f.Add(c[0])
	}
	f.Fuzz(java.IsSound)
}
