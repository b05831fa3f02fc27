package lexer

import (
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/all"
)

var samples = []struct{ family, text, want string }{
	{"Go", "a := `\\` // b\r\nc /* d */ ('\"')", `a := <\> c ( <"> )`},
	{"Python", "a = '''b\n# c''' # d\ne", "a = <b\n# c> e"},
	{"script", "a(/['(]/, b / c, `d\ne`) <p>it's</p>", "a ( <['(]> , b / c , <d\ne> ) < p > it ' s < / p >"},
	{"PHP", "#[A] # b\n$c = <<<'D'\nit's\nD;", "# [ A ] $ c = <<< <D> <it's\n> D ;"},
	{"Ruby", "a <<~B\n  it's\nB\nc", "a <<~ B <  it's\n> B c"},
	{"Rust", `f<'a>(&'a r#"b"\"#, 'c')`, `f < ' a > ( & ' a <b"\> , <c> )`},
	{"Lua", "a --[[ b\nc ]] (#d) -- it's", `a ( # d )`},
	{"C#", "#if A\nb(@\"c\\\")", `b ( <c\> )`},
}

func TestRead(t *testing.T) {
	for _, sample := range samples {
		var texts []string
		for _, token := range Read(&lang.Family{Name: sample.family}, []byte(sample.text)) {
			if token.Kind == String {
				token.Text = "<" + token.Text + ">"
			}
			texts = append(texts, token.Text)
		}
		if got := strings.Join(texts, " "); got != sample.want {
			t.Errorf("%s: got %q, want %q", sample.family, got, sample.want)
		}
	}
}

func TestEveryFamilyHasADialect(t *testing.T) {
	for _, language := range all.Languages() {
		if _, found := dialects[language.Family.Name]; !found {
			t.Errorf("%s has no dialect", language.Family.Name)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for family := range dialects {
			tokens := Read(&lang.Family{Name: family}, []byte(text))
			for i, token := range tokens {
				if token.Line < tokens.At(i-1).Line || token.Width > 0 && openerOf[tokens.At(i+token.Width).Text] != token.Text {
					t.Fatalf("%s: token %d is out of place: %+v", family, i, token)
				}
			}
		}
	})
}
