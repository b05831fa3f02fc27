package config

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/review/result"
)

func parse(text string) (*Settings, error) {
	return Parse([]File{{Path, []byte(text)}}, []string{"cpp", "php"})
}

func TestTheDocumentedExample(t *testing.T) {
	page, err := os.ReadFile("../../docs/configuration.md")
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(page), "```yaml")
	example, _, _ = strings.Cut(example, "```")
	s, err := parse(example)
	if err != nil {
		t.Fatal(err)
	}
	reason, _ := s.AcceptedGap("cmd/migrate/main.go", "run")
	for what, holds := range map[string]bool{
		"include":       s.Include.Match("vendor/acme/billing/a.go") && !s.Include.Match("vendor/other/a.go"),
		"exclude":       s.Exclude.Match("examples/a.go"),
		"tests":         s.Tests.Match("web/a.check.ts"),
		"sensitive":     s.Sensitive.Match("internal/payments/card.go"),
		"languages":     s.Languages[0].Files.Match("lib/a.inc") && s.Languages[0].Language == "php",
		"entry-points":  s.EntryPoints.Match("jobs/mail.py", "run_daily") && !s.EntryPoints.Match("jobs/mail.py", "send"),
		"fail-on":       slices.Equal(s.FailOn, []result.Condition{"high", "broken-reference"}),
		"accepted-gaps": reason != "",
	} {
		if !holds {
			t.Errorf("%s was not read as documented", what)
		}
	}
}

func TestLenientSpellings(t *testing.T) {
	for _, text := range []string{"fail-on: high, test-gap", "Fail_On:\n- HIGH\n- test_gap\n", "---\nexclude:\nfail-on: [high, test-gap]\n---\n"} {
		if s, err := parse(text); err != nil || !slices.Equal(s.FailOn, []result.Condition{"high", "test-gap"}) {
			t.Errorf("%q gave %v, %v", text, s, err)
		}
	}
	for _, empty := range []string{"", "# nothing yet\n", "---\n"} {
		if _, err := parse(empty); err != nil {
			t.Errorf("%q: %v", empty, err)
		}
	}
}

func TestMistakesNameTheirLineAndCure(t *testing.T) {
	for text, want := range map[string]string{
		"tests: []\nexlude: [a]":               `:2: unknown key "exlude"; did you mean "exclude"?`,
		"fail-on:\n- hgh":                      `:2: unknown gate "hgh"; did you mean "high"?`,
		"languages: {'*.h': c++}":              `did you mean "cpp"?`,
		"future: 1\nversion: 2":                `:2: format version "2" is not known`,
		"exclude: [a]\nexclude: [b]":           `:2: "exclude" is already set on line 1`,
		"fail-on: high\nfail_on: medium":       `:2: "fail_on" is already set on line 1`,
		"exclude:\n- *.go":                     "quote patterns that start with *",
		"exclude:\n- '[a'":                     `:2: pattern "[a" has an unclosed bracket`,
		`exclude: src\gen\**`:                  "separate folders with /",
		"exclude: ['!a']":                      "under include",
		"exclude:\n-\n":                        "is empty",
		"exclude:\n- a: b":                     "expected a single value",
		"accepted-gaps:\n- a.go::f":            ":2: an accepted gap needs",
		"accepted-gaps:\n- target: a\n  resn:": `:3: unknown key "resn"; did you mean "reason"?`,
		"- a":                                  "`key: value`",
		"tests: a\n---\nfail-on: high":         ":3: a second document",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), Path) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestSelectors(t *testing.T) {
	for _, c := range []struct {
		selector, file, name string
		want                 bool
	}{
		{"gen", "a/gen/b.go", "f", true},
		{"/gen", "a/gen/b.go", "f", false},
		{"./a/gen/", "a/gen/b.go", "f", true},
		{"a/*.go", "a/b/c.go", "f", false},
		{"a.go::Lexer", "a.go", "Lexer.Next", true},
		{"a.go::Lex", "a.go", "Lexer.Next", false},
		{"A.java::A.add", "A.java", "A.add(int[])", true},
		{"A.java::A.add(int[])", "A.java", "A.add(int[])", true},
		{"**::*.String", "x/a.go", "Kind.String", true},
		{"app/[id]/page.tsx::Page", "app/[id]/page.tsx", "Page", true},
	} {
		selector, err := newSelector(c.selector)
		if err != nil || selector.Match(c.file, c.name) != c.want {
			t.Errorf("%q on %s::%s: want %v (%v)", c.selector, c.file, c.name, c.want, err)
		}
	}
}

func TestIncludeLineIncludesJustThatPath(t *testing.T) {
	for _, path := range []string{"a.js", "app/[id]/{x}*.js", "!a/\"b\"\n.js", `a\b/é.js`, `a\**.js`} {
		s, err := parse(IncludeLine(path))
		if err != nil || !s.Include.Match(path) || s.Include.Match("other/"+path) {
			t.Errorf("%s: %v", IncludeLine(path), err)
		}
	}
}

func TestAttributes(t *testing.T) {
	s, err := Parse([]File{
		{"-api/.gitattributes", []byte("keep.gen.go -linguist-generated\nunsure.gen.go !linguist-generated\n")},
		{".gitattributes", []byte("# * linguist-generated\n*.gen.go text linguist-generated=true\n\"my libs/**\" linguist-vendored\n/x/** linguist-generated=false")},
	}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string][2]bool{
		"a/b.gen.go": {true, true}, "keep.gen.go": {true, true}, "-api/keep.gen.go": {false, true},
		"-api/unsure.gen.go": {}, "x/a.gen.go": {false, true}, "a.go": {},
	} {
		if generated, specified := s.Generated(path); [2]bool{generated, specified} != want {
			t.Errorf("%s: generated %v, specified %v", path, generated, specified)
		}
	}
	if vendored, _ := s.Vendored("my libs/a/b.js"); !vendored {
		t.Error("a quoted pattern did not match")
	}
}

func FuzzParse(f *testing.F) {
	f.Add("exclude: &a [x]\ninclude: *a\naccepted-gaps: [{target: 'a::b', reason: c}]")
	f.Add("\"a b\" -linguist-vendored")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Parse([]File{{Path, []byte(text)}, {".gitattributes", []byte(text)}}, []string{"go"})
		if err != nil {
			if !strings.HasPrefix(err.Error(), Path) {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		s.Vendored("a/b")
		s.AcceptedGap("a", "b.c")
	})
}

func TestARuleCanBeSwitchedOffAndAFindingAccepted(t *testing.T) {
	const accepted = "accepted-findings:\n  - rule: suspect-reference\n    target: jobs/::push\n"
	settings, err := parse("rules-off: Unused_Code\n" + accepted + "    reason: Generated.\n")
	if err != nil || !slices.Equal(settings.RulesOff, []result.Rule{result.UnusedCode}) {
		t.Fatalf("got %+v and %v", settings, err)
	}
	for subject, want := range map[string]string{"push": "Generated.", "pull": ""} {
		if got := settings.AcceptedFinding(result.Finding{Rule: result.SuspectReference, Path: "jobs/sync.py", Subject: subject}); got != want {
			t.Errorf("%s is accepted as %q, want %q", subject, got, want)
		}
	}
	for _, mistake := range []string{accepted, "rules-off: unused\n"} {
		if _, err := parse(mistake); err == nil {
			t.Errorf("%q was taken", mistake)
		}
	}
}
