package unused_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/lang/all"
	"github.com/zeroproof/zeroproof/internal/query"
	"github.com/zeroproof/zeroproof/internal/query/unused"
	"github.com/zeroproof/zeroproof/internal/testkit/langtest"
)

// A fixture gives its whole answer, in order: "expect proven|likely ID [by ID...]", or "expect none REASON".
func TestFixtures(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no fixtures", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			var want []string
			for line := range strings.Lines(string(archive.Comment)) {
				if expected, isCheck := strings.CutPrefix(strings.TrimSpace(line), "expect "); isCheck {
					want = append(want, expected)
				}
			}
			files := map[string]string{}
			for _, file := range archive.Files {
				files[file.Name] = string(file.Data)
			}
			if diff := cmp.Diff(want, described(list(t, files))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestALongChainIsFollowedToItsEnd(t *testing.T) {
	const length = 3000
	var source strings.Builder
	for i := range length {
		fmt.Fprintf(&source, "func step%d() { step%d() }\n", i+1, i)
	}
	for start, want := range map[string]int{"": length + 1, fmt.Sprintf("step%d()", length): 0} {
		files := map[string]string{"main.go": "package main\nfunc step0() {}\n" + source.String() + "func main() {" + start + "}\n"}
		if got := list(t, files).Count(); got != want {
			t.Errorf("with main() {%s}, %d are unused; want %d", start, got, want)
		}
	}
}

func list(t *testing.T, files map[string]string) answer.Answer[unused.Result] {
	t.Helper()
	g := langtest.Graph(t, files, all.Languages()...)
	indexes := make([]int32, len(files))
	for i := range indexes {
		indexes[i] = int32(i)
	}
	return unused.New(query.New(g)).List(indexes)
}

func described(found answer.Answer[unused.Result]) (lines []string) {
	if why, isEmpty := found.Why(); isEmpty {
		return []string{"none " + string(why.Reason())}
	}
	for _, r := range found.Results() {
		line := "proven " + r.ID
		if r.Likely == answer.LikelyNone && r.Reason != answer.Absent {
			line = "likely " + r.ID
		} else if r.Likely != "" || r.Reason != answer.Absent {
			line = "neither " + r.ID
		}
		if r.UsedBy != nil {
			line += " by " + strings.Join(r.UsedBy, " ")
		}
		lines = append(lines, line)
	}
	return lines
}

func TestACrowdOfUnresolvedCallsKeepsAMethodInUse(t *testing.T) {
	for calls, isListed := range map[int]bool{200: true, 201: false} {
		code := "class Kiln:\n    def fire_up(self): pass\n\nKiln()\n\ndef idle(x):\n" + strings.Repeat("    x.fire_up()\n", calls) +
			"\nclass Oven:\n    def fire_up(self): pass\n"
		got := strings.Join(described(list(t, map[string]string{"main.py": code})), "\n")
		if strings.Contains(got, "Kiln.fire_up") != isListed {
			t.Errorf("with %d calls, got:\n%s", calls, got)
		}
	}
}
