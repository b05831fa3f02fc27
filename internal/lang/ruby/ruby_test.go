package ruby_test

import (
	"testing"

	"github.com/zeroproof/zeroproof/internal/lang/ruby"
	"github.com/zeroproof/zeroproof/internal/testkit/langtest"
)

func TestFixtures(t *testing.T) { langtest.Run(t, "testdata/*.txtar", ruby.Languages...) }

func FuzzExtract(f *testing.F) { langtest.Fuzz(f, "testdata/*.txtar", ruby.Languages[0]) }

func TestWhatCountsAsAChange(t *testing.T) {
	for _, c := range []struct {
		before, after string
		changed       bool
	}{
		{`g('a')`, `g("a") # Why.`, false},
		{"g([1, 2])", "g([\n1,\n2,\n])", false},
		{`g('#{a}')`, `g("#{a}")`, true},
		{"g(<<~A)\none\nA", "g(<<~A)\ntwo\nA", true},
	} {
		var hashes [2]uint32
		for i, body := range [...]string{c.before, c.after} {
			file, err := ruby.Languages[0].Extract([]byte("def f\n" + body + "\nend\n"))
			if err != nil {
				t.Fatal(err)
			}
			hashes[i] = file.Decls[1].BodyHash
		}
		if changed := hashes[0] != hashes[1]; changed != c.changed {
			t.Errorf("%q to %q: changed is %v", c.before, c.after, changed)
		}
	}
}

func TestCallsThatDoNotFit(t *testing.T) {
	for _, c := range []struct {
		parameters, arguments string
		misfits               int
	}{
		{"width:", "size: 1", 1},
		{"width:", "width: 1", 0},
		{"a, options", "1, size: 1, tone: 2", 0},
		{"a, options = {}", "1, size: 1", 0},
		{"a, b", "1", 1},
		{"a, &block", "1", 0},
		{"...", "1, size: 2", 0},
	} {
		source := "def f(" + c.parameters + "); end\nf(" + c.arguments + ")\n"
		g := langtest.Graph(t, map[string]string{"a.rb": source}, ruby.Languages...)
		if got := langtest.Misfits(g, "f"); got != c.misfits {
			t.Errorf("%q has %d misfits, want %d", source, got, c.misfits)
		}
	}
}
