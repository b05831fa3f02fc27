package words

import (
	"slices"
	"strings"
	"testing"
)

var samples = map[string]string{
	"parseHTTPHeader": "parse http header", "__init_subclass__": "init subclass", "MAX_RETRIES": "max retries", "userIDs": "user ids",
	"sha256Sum": "sha256 sum", "ÜberGröße": "über größe", "a.b::c-d": "a b c d", "JSONString": "json string",
}

func TestSpaced(t *testing.T) {
	for text, want := range samples {
		if got := Spaced(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestSnake(t *testing.T) {
	for name, want := range map[string]string{"ActiveRecord": "active_record", "fullName": "full_name", "ID": "i_d"} {
		if got := Snake(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}

func FuzzOf(f *testing.F) {
	for text := range samples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		all := Of(text)
		if slices.Contains(all, "") || strings.ContainsAny(strings.Join(all, ""), "_ ") {
			t.Errorf("%q gives %q, which are not all words", text, all)
		}
		if first := append(all, "")[0]; First(text) != first {
			t.Errorf("%q starts with %q, not with %q", text, first, First(text))
		}
	})
}
