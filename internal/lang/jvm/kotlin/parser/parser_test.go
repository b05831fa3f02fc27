package parser

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/syntax"
)

var readings = slices.Concat(operators, lineBreaks, calls, literals, control, declarations)

func mustParse(t *testing.T, source string) *File {
	t.Helper()
	file, err := Parse(source)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	return file
}

func statementsOf(file *File) string { return joined(reflect.ValueOf(file.Statements), "; ") }

func TestTrees(t *testing.T) {
	for _, r := range readings {
		for _, source := range []string{r.source, strings.ReplaceAll(r.source+"\n", "\n", "\r\n")} {
			file := mustParse(t, source)
			if got := statementsOf(file); got != r.want || file.Errors != nil {
				t.Errorf("%q\n got %s, with errors at %v\nwant %s", source, got, file.Errors, r.want)
			}
		}
	}
}

func TestHead(t *testing.T) {
	file := mustParse(t, "@file:JvmName(a)\npackage b.`in`\nimport c.D as E; import f.*")
	file.Tokens = nil
	want := "File([Annotation(JvmName [a])] [b, in] [Import(c.D Alias=E), Import(f All)])"
	if got := outline(reflect.ValueOf(file)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSpansOfADeclaration(t *testing.T) {
	const source = "// Apart.\n\n/** Doc. */\n@A private fun b(c: C): D { e }\n"
	f := mustParse(t, source).Statements[0].(*Function)
	for want, span := range map[string]Span{
		"/** Doc. */": f.Doc, "b": f.Name.Span, "private fun b(c: C): D": f.Signature, "@A private fun b(c: C): D { e }": f.Span,
	} {
		if got := source[span.Start:span.End]; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMarksOnTokens(t *testing.T) {
	isBranch := func(token *Token) bool { return token.Branches }
	for _, c := range []struct {
		source string
		has    func(*Token) bool
		want   string
	}{
		{"package a\nprivate data class B(val data: C)", (*Token).IsName, "B data C"},
		{"a@ for (b in c) d(e = open, f@{ break@a })", (*Token).IsName, "b c d open"},
		{"val a get() = get(by)", (*Token).IsName, "a get by"},
		{"if (a && b == c) d ?: e else when { f -> g { h -> } }", isBranch, "if && ?: ->"},
		{`a(";"); b`, (*Token).IsSemicolon, ";"},
	} {
		var marked []string
		for _, token := range mustParse(t, c.source).Tokens {
			if c.has(&token) {
				marked = append(marked, token.Text)
			}
		}
		if got := strings.Join(marked, " "); got != c.want {
			t.Errorf("%q: got %q, want %q", c.source, got, c.want)
		}
	}
}

var mistakes = []struct{ source, lost, kept string }{
	{"a\nval = b\nc", "val = b", "a; c"},
	{"fun a() { b(c d)\ne }", "b(c d)", "Function(a Block([e]))"},
	{"fun a() { b(c }\nfun d()", "b(c", "Function(a Block()); Function(d)"},
	{"class A { 1 + 2\nfun b() }", "1 + 2", "Class(A class [Function(b)])"},
	{"a(\"b)\n)\nc", "a(\"b)\n)", "c"},
	{"a\n/* b\nc", "/* b\nc", "a"},
	{"}\na", "}", "a"},
	{"fun a() { b", "b", "Function(a Block([b]))"},
}

func TestAnErrorCostsOneStatement(t *testing.T) {
	for _, m := range mistakes {
		file := mustParse(t, m.source)
		var lost []string
		for _, region := range file.Errors {
			lost = append(lost, m.source[region.Start:region.End])
		}
		if kept := statementsOf(file); kept != m.kept || !slices.Equal(lost, []string{m.lost}) {
			t.Errorf("%q: lost %q and kept %s, want %q and %s", m.source, lost, kept, m.lost, m.kept)
		}
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	for _, c := range []struct{ start, repeated string }{
		{"", "("}, {"", "-"}, {"", "a + "}, {"a", ".b"}, {"", "f { "}, {"", `"${`}, {"", "if (a) b else "}, {"", "class A { "},
		{"val a: ", "B<"}, {"val a: ", "() -> "}, {"val ", "["}, {"", "@A("}, {"", "fun a(b: B = "}, {"", "enum class A { B { "},
	} {
		if _, err := Parse(c.start + strings.Repeat(c.repeated, 2*syntax.MaxDepth)); !errors.Is(err, syntax.ErrTooDeep) {
			t.Errorf("%q and %q repeated: got %v", c.start, c.repeated, err)
		}
	}
}

// FuzzParse checks that any text is parsed or refused, and that tokens and errors lie in order within it.
func FuzzParse(f *testing.F) {
	for _, r := range readings {
		f.Add(r.source)
	}
	for _, m := range mistakes {
		f.Add(m.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		file, err := Parse(source)
		if errors.Is(err, syntax.ErrTooDeep) || errors.Is(err, syntax.ErrTooComplex) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		var tokens []Span
		for _, token := range file.Tokens {
			tokens = append(tokens, Span{token.Start, token.end()})
		}
		for _, spans := range [][]Span{tokens, file.Errors} {
			end := 0
			for _, span := range spans {
				if span.Start < end || span.End <= span.Start || span.End > len(source) {
					t.Fatalf("%v is out of place in %v", span, spans)
				}
				end = span.End
			}
		}
	})
}
