package weakening

import (
	"testing"

	"github.com/zeroproof/zeroproof/internal/lexer"
)

func FuzzMarks(f *testing.F) {
	for _, seed := range []string{
		"it.only('a', () => {\n  return;\n  expect(true).toBe(true)\n})",
		"fit 'a', :focus do\n  skip\n  assert b\nend",
		"t.Run(\"a\", func(t *T) {\n\tt.Skip()\n\tt.Error(1)\n})\n@mark.xfail(a)",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tokens := lexer.Script.Read(text, 1)
		subtests := newTest("", nil, func() lexer.Tokens { return tokens }).subtests()
		if found := len(focusMarks(tokens)) + len(subtests); found > len(tokens) || countAssertions(tokens) > len(tokens) {
			t.Fatalf("%d tokens hold more marks than that", len(tokens))
		}
		for i := range tokens {
			stops(tokens, i)
			expectsFailure(tokens.Line(i))
		}
	})
}
