package cli

import (
	"regexp"
	"strings"
	"testing"
)

// examples returns each prompted line of a page's code blocks, with the lines under it.
func examples(t *testing.T, page, prompt string) [][]string {
	t.Helper()
	found := regexp.MustCompile(`(?m)^`+regexp.QuoteMeta(prompt)+"(.*)\n((?:[^`$>\n].*\n|\n)*)").FindAllStringSubmatch(readFile(t, "../../docs/"+page), -1)
	if len(found) == 0 {
		t.Fatalf("%s has no examples", page)
	}
	return found
}

// isShownAs compares an output with a page's, where … stands for any text.
func isShownAs(got, shown string) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(shown)), "…", ".*")
	return regexp.MustCompile(`(?s)\A` + pattern + `\z`).MatchString(strings.TrimSpace(got))
}

func TestCommandLineExamples(t *testing.T) {
	dir := shop(t).Dir
	for _, example := range examples(t, "cli.md", "$ zeroproof ") {
		if got := run(t, dir, strings.Fields(example[1])...); !isShownAs(got.stdout+got.stderr, example[2]) {
			t.Errorf("%s prints\n%s%s\nand the page shows\n%s", example[1], got.stdout, got.stderr, example[2])
		}
	}
}

func TestToolExamples(t *testing.T) {
	client := connect(t, shop(t).Dir)
	for _, example := range examples(t, "agents.md", "> ") {
		tool, arguments, _ := strings.Cut(example[1], " ")
		if got, _ := call(t, client, tool, arguments); !isShownAs(got, regexp.MustCompile(`\n *`).ReplaceAllString(example[2], "")) {
			t.Errorf("%s gives\n%s\nand the page shows\n%s", example[1], got, example[2])
		}
	}
}
