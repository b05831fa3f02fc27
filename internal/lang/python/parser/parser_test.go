package parser_test

import (
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/lang/python/parser"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/testkit/treetest"
)

var python = treetest.Parser(parser.Parse)

// valid holds a source, a kind, and the nodes of that kind.
var valid = [][]string{
	{"a | b ^ c & d << e + f * g", "binary_operator",
		"a | b ^ c & d << e + f * g", "b ^ c & d << e + f * g", "c & d << e + f * g", "d << e + f * g", "e + f * g", "f * g"},
	{"a - b - c; -a ** -b ** c", "binary_operator", "a - b - c", "a - b", "a ** -b ** c", "b ** c"},
	{"not a in b and c is not d < e or f", "comparison_operator", "a in b", "c is not d < e"},
	{"not a and b or c", "boolean_operator", "not a and b or c", "not a and b"},
	{"await a.b() ** 2; await = async", "await", "await a.b()", "await"},
	{"a if b else lambda c, *d, e=1: f if g else h", "conditional_expression",
		"a if b else lambda c, *d, e=1: f if g else h", "f if g else h"},
	{"x = *f(a), *b.c", "list_splat", "*f(a)", "*b.c"},
	{"a, (b, *c), [d] = e = f, g", "assignment", "a, (b, *c), [d] = e = f, g", "e = f, g"},
	{"(a, b) = (c or d).e = [f][0] = 1", "tuple_pattern", "(a, b)"},
	{"a: list[int] | None = b\nc.d: e", "type", "list[int] | None", "e"},
	{"a //= 1; b **= yield; c >>= 2; d <= 3", "augmented_assignment", "a //= 1", "b **= yield", "c >>= 2"},
	{"(); (a); (b,); (c := 1, *d)", "tuple", "()", "(b,)", "(c := 1, *d)"},
	{"{}; {a}; {**b}; {c: d, **e}; {f: g for h in i}", "dictionary", "{}", "{**b}", "{c: d, **e}"},
	{"f(a async for b, in c if d if e for g in h)", "for_in_clause", "async for b, in c", "for g in h"},
	{"f(a=1, b == 2, *c, **d)", "keyword_argument", "a=1"},
	{"a[:, 1:2, ::3, b:, *c, d := 1]", "slice", ":", "1:2", "::3", "b:"},
	{"1if 0x1f else 1.e-3j + 1_0L + .5 + 1..real", "float", "1.e-3j", ".5", "1."},
	{"größe = 名前", "identifier", "größe", "名前"},
	{"a = (1 +  # one\n  2) + \\\n  3  # three", "comment", "# one", "# three"},

	{`rb'\'' "" """a"b""" '{c}'`, "string", `rb'\''`, `""`, `"""a"b"""`, `'{c}'`},
	{`f"{{a}} {b["c"]!r:>{d}} \N{EM DASH} \{e} {f = }"`, "interpolation", `{b["c"]!r:>{d}}`, "{e}", "{f = }"},
	{`f"{a:=5} {b!=c:#x} {(d:=1)}"`, "format_specifier", ":=5", ":#x"},
	{"t'{a  # why\n + f'{b}'}'", "identifier", "a", "b"},

	{"type A[T: B = C, *Ts, **P] = D\ntype(a).b = c\ntype = 1", "type_alias_statement", "type A[T: B = C, *Ts, **P] = D"},
	{"class A[T = int](B, c=d): pass", "type_parameter", "T = int"},
	{"def f(a, /, b: c = 1, *d: *E, **g) -> h: ...", "typed_parameter", "*d: *E"},
	{"@a.b(c)\n\n@d[0]\nasync def f(*, g): pass", "decorator", "@a.b(c)", "@d[0]"},
	{"from ...a import (b as c, d,)\nfrom . import *", "relative_import", "...a", "."},
	{"with (a as b, c,): pass\nwith (d, e) as f, (g).h: pass", "with_item", "a as b", "c", "(d, e) as f", "(g).h"},
	{"try: a\nexcept B, C: d\nexcept (E) as f: g\nelse: h\nfinally: i", "except_clause", "except B, C: d", "except (E) as f: g"},
	{"try: a\nexcept *B: c", "except_group_clause", "except *B: c"},
	{"if a:\n  if b:\n    c\n# why\nelse:\n  d; e;\nf", "block", "if b:\n    c", "c", "d; e;"},
	{"if a:\n  \\\nb  # c \\\nd", "block", "b"},
	{"match (a):\n  case B(c, d=[*_]) | -1+2j as e if f: pass\nmatch(g)\nmatch[h]: i = 1", "class_pattern", "B(c, d=[*_])"},
	{"match a, b:\n  case {'c': d.e, **f}, None: case = 1", "dotted_name", "d.e"},

	{"print a, b,\nprint(c)\nprint\nprint >>d, e", "print_statement", "print a, b,"},
	{"exec a.b() in c, d\nexec(e)", "exec_statement", "exec a.b() in c, d"},
	{"def f(a, (b, c)=d): raise E, `g <> [h for h in 1, 2]`", "repr_expression", "`g <> [h for h in 1, 2]`"},
}

func TestSyntax(t *testing.T) {
	for _, c := range valid {
		python.Has(t, c[0], c[1], c[2:]...)
	}
}

func TestAnErrorCostsOnlyItsStatement(t *testing.T) {
	for _, c := range []struct{ before, broken, after string }{
		{"def f():\n  ", "a(1 2,\n    3\n  )", "\n  last()"},
		{"class A:\n  ", "def f(:\n    a()", "\n  def g(): last()"},
		{"", "a(1,\nb = 2", "\nlast()"},
		{"", "if a b:\n  c()\nelse:\n  d()", "  # why\nlast()"},
		{"", "@a", "\nlast()"},
		{"", "def f():", "\nlast()"},
		{"", "try:\n  a()", "\nlast()"},
		{"", "a = 'open", "\nlast()"},
		{"", "a = f'{b c}'", "\nlast()"},
		{"if a:\n  ", "b c '''\ntext()\n'''", "\nlast()"},
		{"last()\n", "a = '''\nb()\n", ""},
		{"", "f() = 1", "\nlast()"},
		{"", "a +", "\nlast()"},
		{"", "from a import b,", "\nlast()"},
		{"", ")", "\nlast()"},
		{"a\n", "  ", "last()"},
		{"if a:\n    b\n", "  ", "last()"},
		{"if a:\n        b\n", "\t", "last()"},
	} {
		python.Recovers(t, c.before+c.broken+c.after, []string{c.broken}, "call", "last()")
	}
}

func TestLimits(t *testing.T) {
	const many = 20_000
	python.Refuses(t, map[string]error{
		"a" + strings.Repeat(" + 1", 5000):                             nil,
		"if a:\n  b\n" + strings.Repeat("  # comment\n", many):         nil,
		"if a: b\n" + strings.Repeat("elif a: b\n", many):              nil,
		strings.Repeat("a b\n", many):                                  nil,
		strings.Repeat("(", many):                                      syntax.ErrTooDeep,
		strings.Repeat("-", many):                                      syntax.ErrTooDeep,
		strings.Repeat("a = ", many):                                   syntax.ErrTooDeep,
		strings.Repeat("lambda: ", many):                               syntax.ErrTooDeep,
		strings.Repeat("f'{", many):                                    syntax.ErrTooDeep,
		"a" + strings.Repeat(".b", many):                               syntax.ErrTooDeep,
		"match a:\n case " + strings.Repeat("{", many):                 syntax.ErrTooDeep,
		strings.Repeat("(", 2000) + strings.Repeat(").a", 2000) + ",=": syntax.ErrTooComplex,
	})
}

func FuzzParse(f *testing.F) {
	for _, c := range valid {
		f.Add(c[0])
	}
	f.Fuzz(python.IsSound)
}
