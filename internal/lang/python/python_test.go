package python_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/python"
	"github.com/zeroproof/zeroproof/internal/testkit/langtest"
)

func TestFixtures(t *testing.T) { langtest.Run(t, "testdata/*.txtar", python.Languages...) }

func FuzzExtract(f *testing.F) { langtest.Fuzz(f, "testdata/*.txtar", python.Languages[0]) }

func firstSymbol(t *testing.T, source string) (*facts.File, facts.Decl) {
	t.Helper()
	file, err := python.Languages[0].Extract([]byte(source))
	if err != nil || len(file.Errors) > 0 {
		t.Fatalf("cannot read %q: %v", source, err)
	}
	return file, file.Decls[1]
}

func TestWhatCountsAsAChange(t *testing.T) {
	const before = "def f(a, b='x'):\n    if a:\n        g(a, b)\n    return a + b\n"
	for _, c := range []struct {
		name, after     string
		signature, body bool
	}{
		{"docstring", "def f(a, b='x'):\n    '''Adds.'''\n    if a:\n        g(a, b)\n    return a + b\n", false, false},
		{"comment", "def f(a, b='x'):  # Adds.\n    # Maybe.\n    if a:\n        g(a, b)\n    return a + b\n", false, false},
		{"formatter", "def f(\n  a,\n  b=\"x\",\n):\n  if (a):\n    g(\n      a,\n      b,\n    )\n  return (\n    a\n    + b\n  )\n", false, false},
		{"continuation", "def f(a, b='x'):\n    if a: g(a, b)\n    return a + \\\n        b\n", false, false},
		{"indentation", "def f(a, b='x'):\n    if a:\n        g(a, b)\n        return a + b\n", false, true},
		{"decorator", "@cache\n" + before, false, true},
		{"default", "def f(a, b='y'):\n    if a:\n        g(a, b)\n    return a + b\n", true, false},
		{"async", "async " + before, true, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, old := firstSymbol(t, before)
			_, changed := firstSymbol(t, c.after)
			signature, body := old.SignatureHash != changed.SignatureHash, old.BodyHash != changed.BodyHash
			if signature != c.signature || body != c.body {
				t.Errorf("signature changed: %v, body changed: %v; want %v, %v", signature, body, c.signature, c.body)
			}
		})
	}
}

func TestACommaThatUnpacksIsAChange(t *testing.T) {
	_, plain := firstSymbol(t, "only = items\n")
	_, unpacked := firstSymbol(t, "only, = items\n")
	_, bracketed := firstSymbol(t, "(only,) = items\n")
	if plain.BodyHash == unpacked.BodyHash || unpacked.BodyHash != bracketed.BodyHash {
		t.Errorf("hashes are %d, %d and %d; want only the last two alike", plain.BodyHash, unpacked.BodyHash, bracketed.BodyHash)
	}
}

func TestParameterFlags(t *testing.T) {
	file, f := firstSymbol(t, "def f(a, /, b: int = 1, *rest: str, c, d=2, **more): pass\n")
	got := map[string]facts.OperandFlags{}
	for _, p := range file.Operands(f.Params) {
		got[file.Name(p.Name)] = p.Flags
	}
	want := map[string]facts.OperandFlags{
		"a": facts.PositionOnly, "b": facts.HasDefault, "rest": facts.Spread,
		"c": facts.KeywordOnly, "d": facts.KeywordOnly | facts.HasDefault, "more": facts.KeywordSpread,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestCallsThatDoNotFitADataclass(t *testing.T) {
	for _, c := range []struct {
		options, body, arguments string
		misfits                  int
	}{
		{"", "x: int\n  y: int", "1", 1},
		{"", "x: int\n  y: int", "1, y=2", 0},
		{"(frozen=True)", "x: int", "1, z=2", 1},
		{"", "x: int\n  y: int = 0", "1", 0},
		{"", "x: int\n  y: list = field(default_factory=list)", "1", 0},
		{"", "x: int\n  y: int = field(repr=False)", "1", 1},
		{"", "x: int\n  y: int = field(init=False)", "1", 0},
		{"", "x: int\n  y: ClassVar[int]", "1", 0},
		{"", "x: int\n  _: KW_ONLY", "1", 0},
		{"", "x: int\n  @property\n  def x(self): pass", "", 0},
		{"", "x: int\n  if NEW:\n    y: int", "1, 2", 0},
		{"(init=False)", "x: int", "", 0},
	} {
		source := "from dataclasses import dataclass, field\n@dataclass" + c.options + "\nclass P:\n  " + c.body + "\nP(" + c.arguments + ")\n"
		g := langtest.Graph(t, map[string]string{"a.py": source}, python.Languages...)
		if got := langtest.Misfits(g, "P"); got != c.misfits {
			t.Errorf("%q has %d misfits, want %d", source, got, c.misfits)
		}
	}
}
