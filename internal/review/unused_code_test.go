package review_test

import (
	"testing"

	"github.com/zeroproof/zeroproof/internal/review"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/testkit/gittest"
)

func TestUnusedCode(t *testing.T) {
	const head = "package main\n\nfunc sweep() {}\n\nfunc polish() {}\n\n"
	base := gittest.Files{"go.mod": "module shed\n", "main.go": head + "func main() { sweep(); polish() }\n"}
	for name, c := range map[string]struct {
		source string
		want   []string
	}{
		"added":           {"func main() { sweep(); polish() }\n\nfunc oil() {}\n", []string{"nothing in this repository uses the new `oil`"}},
		"last use gone":   {"func main() { sweep() }\n", []string{"nothing in this repository uses `polish` any more"}},
		"added and used":  {"func main() { sweep(); polish(); oil() }\n\nfunc oil() {}\n", nil},
		"used as a value": {"func main() { sweep(); run(polish) }\n\nfunc run(job func()) { job() }\n", nil},
		"a new chain": {
			"func main() { sweep(); polish() }\n\nfunc wipe() {}\n\nfunc oil() { wipe() }\n", []string{"nothing in this repository uses the new `oil`"},
		},
		"a new cycle": {
			"func main() { sweep(); polish() }\n\nfunc wipe() { oil() }\n\nfunc oil() { wipe() }\n", []string{"only unused code uses the new `wipe`"},
		},
		"runs unasked":   {"func main() { sweep(); polish() }\n\nfunc init() {}\n", nil},
		"a new constant": {"func main() { sweep(); polish() }\n\nconst width = 2\n", nil},
	} {
		t.Run(name, func(t *testing.T) {
			r := edited(t, base, gittest.Files{"main.go": head + c.source}, review.Options{FailOn: []result.Condition{result.Condition(result.UnusedCode)}})
			var got []string
			for _, finding := range r.Findings {
				got = append(got, finding.Message)
			}
			equal(t, "findings", got, c.want)
			equal(t, "gate passed", r.Gate.Passed, c.want == nil)
		})
	}
}

func TestUnusedCodeOfALibrary(t *testing.T) {
	const old = "package shed\n\nconst width = 2\n\nfunc idle() { rust() }\n\nfunc rust() {}\n\n"
	base := gittest.Files{"go.mod": "module shed\n", "shed.go": old + "func Sweep() int { return width }\n"}
	for name, c := range map[string]struct {
		edit gittest.Files
		want []string
	}{
		"public API":      {gittest.Files{"oil.go": "package shed\n\nfunc Oil() { wipe() }\n\nfunc wipe() {}\n"}, nil},
		"internal export": {gittest.Files{"internal/can/can.go": "package can\n\nfunc Oil() {}\n"}, []string{"nothing in this repository uses the new `Oil`"}},
		"last read gone":  {gittest.Files{"shed.go": old + "func Sweep() int { return 1 }\n"}, []string{"nothing in this repository uses `width` any more"}},
		"dead already": {
			gittest.Files{"shed.go": "package shed\n\nconst width = 2\n\nfunc idle() {}\n\nfunc rust() {}\n\nfunc Sweep() int { return width }\n"},
			nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, finding := range edited(t, base, c.edit, review.Options{}).Findings {
				got = append(got, finding.Message)
			}
			equal(t, "findings", got, c.want)
		})
	}
}

func TestTheBaseDecidesWhichFindingsCount(t *testing.T) {
	for settings, accepted := range map[string]int{
		"rules-off: [unused-code]\n": 0,
		"accepted-findings:\n  - {rule: unused-code, target: 'kiln.py::glaze', reason: Comes next.}\n": 1,
	} {
		base := gittest.Files{".github/zeroproof.yml": settings, "kiln.py": "print(1)\n"}
		options := review.Options{FailOn: []result.Condition{result.Condition(result.UnusedCode)}}
		r := edited(t, base, gittest.Files{"kiln.py": "def glaze():\n    return 1\n\nprint(1)\n"}, options)
		if len(r.Findings) > 0 || len(r.AcceptedFindings) != accepted || !r.Gate.Passed {
			t.Errorf("under %q:\n%s", settings, encode(t, r))
		}
	}
}
