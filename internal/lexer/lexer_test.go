package lexer

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/lang/all"
)

type sample struct {
	dialect    *Dialect
	text, want string
}

var written = []sample{
	{golang, "a := `\\` // b\r\nc /* d */ ('\"')", `a := <\> c ( <"> )`},
	{Python, "a = '''b\n# c''' # d\ne", "a = <b\n# c> e"},
	{Script, "a(/['(]/, b / c, `d\n${`e`}`) <p>it's</p>", "a ( </['(]/> , b / c , <d\n${`e`}> ) < p > it ' s < / p >"},
	{PHP, "#[A] # b\n$c = <<<'D'\nit's\nD;", "# [ A ] $ c = <\nit's\n> ;"},
	{Ruby, "a <<~B, %q(it's)\n  it's\nB\n:c", "a <\n  it's\n> , <it's> : c"},
	{Ruby, "a = $'\nb 'c'", "a = $ ' b <c>"},
	{rust, `f<'a>(&'a r#"b"\"#, 'c')`, `f < ' a > ( & ' a <b"\> , <c> )`},
	{csharp, "#if A\nb(@\"c\"\"\\\")", `b ( <c"\> )`},
	{Braced, "a\u00a0b\n\u00a0\u00a0c", "a b c"},
	{byFamily["Lua"], "a --[[ b\n]] c -- d", "a c"},
}

var values = []sample{
	{Python, `a(r"b\n" 'c')`, "a ( <b c> )"},
	{Ruby, "a::B.c? :d, %i[e f], g: 1", "a . B . c? <d> , [ <e> , <f> , ] , g : 1"},
	{Ruby, "a \"b\nc\"", "a <b\nc>"},
	{PHP, `/** @ORM\Id */ $a->b('c' . 'd')`, "@ ORM . Id $a . b ( <cd> )"},
	{SQL, "a \"b c\" 'it''s' -- d\n${e}f::g $$h$$", "a b c <it's> ${e}f :: g <h>"},
}

func (s sample) expect(t *testing.T, tokens Tokens) {
	t.Helper()
	var texts []string
	for _, token := range tokens {
		if token.Kind == String {
			token.Text = "<" + token.Text + ">"
		}
		texts = append(texts, token.Text)
	}
	if got := strings.Join(texts, " "); got != s.want {
		t.Errorf("got %q, want %q", got, s.want)
	}
}

func TestRead(t *testing.T) {
	for _, s := range written {
		s.expect(t, s.dialect.Read(s.text, 1))
	}
}

func TestReadValues(t *testing.T) {
	for _, s := range values {
		s.expect(t, s.dialect.ReadValues(s.text, 1))
	}
}

func TestEveryFamilyHasADialect(t *testing.T) {
	for _, language := range all.Languages() {
		if ForFamily(language.Family.Name) == nil {
			t.Errorf("%s has no dialect", language.Family.Name)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, s := range slices.Concat(written, values) {
		f.Add(s.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range append(slices.Collect(maps.Values(byFamily)), SQL) {
			for _, tokens := range []Tokens{dialect.Read(text, 1), dialect.ReadValues(text, 1)} {
				for i, token := range tokens {
					partner := i + int(token.width)
					isPaired := !token.Opens() || partner == len(tokens) || tokens.Is(partner, ")", "]", "}")
					if !isPaired || token.Line < 1 || token.Line > 1+strings.Count(text, "\n") {
						t.Fatalf("token %d is out of place: %+v", i, token)
					}
				}
			}
		}
	})
}
