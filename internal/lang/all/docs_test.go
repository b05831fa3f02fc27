package all_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/all"
)

var update = flag.Bool("update", false, "rewrite the generated part of docs/languages.md")

func TestLanguagesPageIsInStep(t *testing.T) {
	const page, marker = "../../../docs/languages.md", "<!-- Generated below: go test ./internal/lang/all -update -->\n"
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	written, generated, _ := strings.Cut(strings.ReplaceAll(string(text), "\r\n", "\n"), marker)
	want := describeFamilies()
	if *update {
		if err := os.WriteFile(page, []byte(written+marker+want), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(want, generated); diff != "" {
		t.Errorf("docs/languages.md is out of date; run go test ./internal/lang/all -update\n%s", diff)
	}
}

func describeFamilies() string {
	var families []*lang.Family
	files := map[*lang.Family][]string{}
	for _, language := range all.Languages() {
		if files[language.Family] == nil {
			families = append(families, language.Family)
		}
		files[language.Family] = slices.Concat(files[language.Family], language.Extensions, language.FileNames)
	}
	var page strings.Builder
	for _, family := range families {
		fmt.Fprintf(&page, "\n## %s\n\n`%s`\n\n%s\n\n", family.Name, strings.Join(files[family], "` `"), family.Reads)
		page.WriteString("| Blind spot | A symbol is in doubt when |\n|---|---|\n")
		for _, spot := range family.BlindSpots {
			fmt.Fprintf(&page, "| `%s` | %s |\n", spot.ID, strings.NewReplacer("_", `\_`, "*", `\*`, "|", `\|`, "<", `\<`).Replace(spot.Note))
		}
		for _, rule := range family.TextRules {
			fmt.Fprintf(&page, "| `%s` | %s names it |\n", rule.ID, rule.What)
		}
	}
	return page.String()
}

func TestEveryExtensionHasOneLanguage(t *testing.T) {
	claimed := map[string]string{}
	for _, language := range all.Languages() {
		for _, key := range append([]string{"name " + language.Name}, language.Extensions...) {
			if other, taken := claimed[key]; taken {
				t.Errorf("%s and %s both claim %s", other, language.Name, key)
			}
			claimed[key] = language.Name
		}
	}
}
