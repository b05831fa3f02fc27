package search

import (
	"slices"
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/words"
)

func TestRelatives(t *testing.T) {
	for word, want := range map[string]string{"parsing": "parse", "parse": "parser", "verified": "verify", "entries": "entry", "stopped": "stop", "tokens": "token"} {
		if got := relatives(word); !slices.Contains(got, want) || slices.Contains(got, word) {
			t.Errorf("%q gives %q, want %q among them", word, got, want)
		}
	}
}

func TestFirstSentence(t *testing.T) {
	for doc, want := range map[string]string{
		"// Next reads one\n// token. It may block.":    "Next reads one token.",
		"/**\n * Signs a cookie\n * @param name x\n */": "Signs a cookie",
		"r\"\"\"Match os.path names\n\nMore.\"\"\"":     "Match os.path names",
		"/// <summary>\n/// Adds.\n/// </summary>":      "Adds.",
	} {
		if got := FirstSentence(doc); got != want {
			t.Errorf("%q gives %q, want %q", doc, got, want)
		}
	}
}

// Terms go into FTS5 expressions between quotes, unescaped.
func FuzzTermsAreSafeToQuote(f *testing.F) {
	f.Add("a\"b OR c* fooBar x::y_z \x00\xff İ")
	f.Fuzz(func(t *testing.T, text string) {
		terms := termsOf(text)
		for _, name := range CodeNames(text) {
			terms = append(terms, words.Normal(strings.Trim(Member(name), "_")))
		}
		for _, term := range terms {
			for _, form := range append(relatives(term), term) {
				if form == "" || strings.ContainsAny(form, "\"\x00 ") {
					t.Errorf("%q gives the term %q", text, form)
				}
			}
		}
	})
}
