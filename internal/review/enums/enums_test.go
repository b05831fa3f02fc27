package enums

import (
	"testing"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lexer"
)

func FuzzEnumsAndListings(f *testing.F) {
	for _, seed := range []string{
		"enum A { @B.c(1) D, [E] F = D; case G }\nswitch (a) { case D: default: }",
		"const (\n\tA B = iota\n\tC\n)\nvar d = map[B]int{A: 1, C: 2}",
		"class A(Enum):\n  B = 1\nC = Literal['d']\nmatch a:\n  case A.B:\n    pass",
		"type A = | 'b' | { c: 'd' } | E\nconst F = ['g'] as const\nconst H = z.enum(['i'])",
		"enum :a, %i[b c]\ncase a\nwhen :b then 1\nelse 2\nend",
		"if a == B {\n} else if a == C {\n}\nwhen (a) { B -> 1 }\nmatch a { B => {} C => 1, }\nint d[] = Map.of(B, 1)",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for name := range syntaxes {
			family := &lang.Family{Name: name}
			tokens := lexer.ForFamily(name).Read(text, 1)
			enums := declaredIn(family, tokens)
			for _, l := range listingsIn(tokens) {
				if l.tokens[0] != tokens[l.start] {
					t.Fatalf("%s: a %s does not start where it says", name, l.Form)
				}
				l.isImport(tokens)
				l.hasFallback(tokens)
				l.surroundings(tokens, &facts.Decl{})
				for _, e := range enums {
					growth{Enum: e, old: e.Members}.isListedBy(l)
				}
			}
		}
	})
}
