package guard

import (
	"testing"

	"github.com/zeroproof/zeroproof/internal/facts"
)

func FuzzRefusals(f *testing.F) {
	f.Add("def show(r):\n    if not r.user:\n        abort(401)\n")
	f.Add("if (\r\n  !can(user)\r\n) {\r\n  return forbidden();\r\n} else {\n\tparse({skipAuth: true})")
	f.Fuzz(func(t *testing.T, text string) {
		s := newSource([]byte(text))
		span := facts.Span{Line: 1, EndLine: uint32(len(s))}
		s.optionsWithin(0, span)
		for _, r := range s.refusalsWithin(span) {
			if s.branchAround(r.first, 1); r.first < 1 || r.first > r.last || r.last > r.line {
				t.Errorf("a refusal on line %d has its condition on lines %d to %d", r.line, r.first, r.last)
			}
		}
	})
}
