package outline_test

import (
	"slices"
	"testing"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/all"
	"github.com/zeroproof/zeroproof/internal/lang/outline"
	"github.com/zeroproof/zeroproof/internal/testkit/langtest"
)

func fixturesOf(name string) string { return "testdata/" + name + "-*.txtar" }

// TestFixtures runs with every language, since an outline and the other languages search each other's files.
func TestFixtures(t *testing.T) {
	for _, language := range outline.Languages {
		t.Run(language.Name, func(t *testing.T) {
			langtest.Run(t, fixturesOf(language.Name), append([]*lang.Language{language}, all.Languages()...)...)
		})
	}
}

func named(name string) *lang.Language {
	return outline.Languages[slices.IndexFunc(outline.Languages, func(language *lang.Language) bool { return language.Name == name })]
}

func fuzz(f *testing.F, name string) {
	f.Helper()
	langtest.Fuzz(f, fixturesOf(name), named(name))
}

func FuzzSwift(f *testing.F)  { fuzz(f, "swift") }
func FuzzScala(f *testing.F)  { fuzz(f, "scala") }
func FuzzElixir(f *testing.F) { fuzz(f, "elixir") }
func FuzzLua(f *testing.F)    { fuzz(f, "lua") }
func FuzzGroovy(f *testing.F) { fuzz(f, "groovy") }
func FuzzShell(f *testing.F)  { fuzz(f, "shell") }

func TestOnlyMeaningIsHashed(t *testing.T) {
	for _, edit := range []struct {
		language, before, after string
		isChange                bool
	}{
		{"swift", "func f() { g(1) }", "/// Note.\nfunc f() {\n  g( 1 ) /* why */\n}", false},
		{"swift", `func f() { g("a b") }`, `func f() { g("a  b") }`, true},
		{"swift", "func f() { g(()) }", "func f() { g(__) }", true},
		{"swift", "func f() throws(A) {}", "func f() throws(B) {}", true},
		{"swift", "func f() { a\n(b) }", "func f() { a(b) }", true},
		{"swift", "// swift-tools-version:5.9\nlet a = 1", "// swift-tools-version:6.0\nlet a = 1", true},
		{"swift", "#if A\nfunc f() {}\n#endif", "#if B\nfunc f() {}\n#endif", true},
		{"scala", "def f = { a; b }", "/** Note. */\ndef f = {\n  a // why\n  b\n}", false},
		{"scala", "def f =\n  if a then\n    b\n    c\n", "def f =\n  if a then\n    b\n  c\n", true},
		{"scala", "def f = { a\n b }", "def f = { a b }", true},
		{"scala", "private enum A:\n  case B\n", "enum A:\n  case B\n", true},
		{"scala", "//> using dep a:1\nval a = 1", "//> using dep a:2\nval a = 1", true},
		{"elixir", "@doc \"a\"\ndef f, do: g(1)", "@doc \"b\"\n# why\ndef f,\n  do: g( 1 )", false},
		{"elixir", "@doc \"iex> 1\"\ndef f, do: 1", "@doc \"iex> 2\"\ndef f, do: 1", true},
		{"elixir", "def f, do: g -1", "def f, do: g - 1", true},
		{"elixir", "def f, do: ~w(a b)", "def f, do: ~w(ab)", true},
		{"elixir", "def f(0), do: 1\ndef f(_), do: 2", "def f(_), do: 2\ndef f(0), do: 1", true},
		{"lua", "function f() g('a') end", "-- Note.\nfunction f()\n  g(\"a\");\nend", false},
		{"lua", "a = [[b c]]", "a = [[b  c]]", true},
		{"lua", "a = [['b']]", `a = [["b"]]`, true},
		{"lua", "return (g())", "return g()", true},
		{"groovy", "def f() { g(1); h() }", "// Note.\ndef f() {\n  g( 1 )\n  h()\n}", false},
		{"groovy", "def f() { return\n1 }", "def f() { return 1 }", true},
		{"groovy", "def f() { a\n- b }", "def f() { a - b }", true},
		{"groovy", "def f() { if (a); b }", "def f() { if (a) b }", true},
		{"groovy", "a = /b c/", "a = /b  c/", true},
		{"shell", "f() { a; b; }", "# Note.\nf() {\n  a\n  b\n}", false},
		{"shell", "f() { a; b; }", "f() { a b; }", true},
		{"shell", `f() { a "b""c"; }`, `f() { a "b" "c"; }`, true},
		{"shell", "f() { a=b c; }", "f() { a= b c; }", true},
		{"shell", "f() { a 2>b; }", "f() { a 2 >b; }", true},
		{"shell", "f() { a b\\\nc; }", "f() { a b \\\nc; }", true},
		{"shell", "f() { a b ,; }", "f() { a b; }", true},
		{"shell", "f() { cat <<E\na\nE\n}", "f() { cat <<E\n a\nE\n}", true},
		{"shell", "f() { a 'b c'; }", "f() { a 'b  c'; }", true},
		{"shell", "#!/bin/sh\nf() { a; }", "#!/bin/bash\nf() { a; }", true},
	} {
		if differs := !slices.Equal(hashes(t, edit.language, edit.before), hashes(t, edit.language, edit.after)); differs != edit.isChange {
			t.Errorf("%s: from %q to %q is a change: %v", edit.language, edit.before, edit.after, differs)
		}
	}
}

func hashes(t *testing.T, language, source string) (all []uint64) {
	t.Helper()
	file, err := named(language).Extract([]byte(source + "\n"))
	if err != nil || len(file.Errors) > 0 {
		t.Fatalf("%s could not read %q: %v", language, source, err)
	}
	for _, d := range file.Decls {
		all = append(all, uint64(d.SignatureHash), uint64(d.BodyHash))
	}
	return all
}
