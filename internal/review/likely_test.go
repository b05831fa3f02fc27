package review_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/report"
	"github.com/zeroproof/zeroproof/internal/review"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/testkit/gittest"
)

const mill = `package mill

type Grinder interface{ Grind() int }

type Stone struct{}

func (Stone) Grind() int { return 1 }

func Run(g Grinder) int { return g.Grind() }

func Ship() int { return 2 }
`

const millTests = `package mill

import (
	"os"
	"testing"
)

func TestFirst(t *testing.T) { Run(Stone{}) }

func TestSecond(t *testing.T) { Run(Stone{}) }

func TestShip(t *testing.T) {
	if os.Getenv("PORT") == "" {
		t.Skip("needs a port")
	}
	Ship()
}
`

func reviewMill(t *testing.T, edits gittest.Files, failOn ...result.Condition) *result.Review {
	t.Helper()
	base := gittest.Files{"go.mod": "module mill\n", "mill.go": mill, "mill_test.go": millTests}
	return edited(t, base, edits, review.Options{FailOn: failOn})
}

func TestDispatchFromATestIsLikelyRun(t *testing.T) {
	r := reviewMill(t, gittest.Files{"mill.go": strings.Replace(mill, "return 1", "return 3", 1)}, result.OnLikelyTestGap)
	grind := changeOf(t, r, "mill.go::Stone.Grind")
	equal(t, "status", grind.TestStatus, result.Possible)
	equal(t, "forecast", grind.Tests.Likely(), answer.LikelySome)
	equal(t, "forecast of gaps", r.TestGaps.Likely(), answer.LikelyNone)
	if text := report.Markdown(r, report.Options{}); r.TestGaps.IsAbsent() || !r.Gate.Passed || !strings.Contains(text, "Tests probably run") {
		t.Errorf("a forecast was taken for a proof, or left unsaid:\n%s", text)
	}
}

func TestATouchedTestIsTheFirstWitness(t *testing.T) {
	for _, name := range []string{"TestFirst", "TestSecond"} {
		r := reviewMill(t, gittest.Files{
			"mill.go":      strings.Replace(mill, "return 1", "return 3", 1),
			"mill_test.go": strings.Replace(millTests, name+"(t *testing.T) {", name+"(t *testing.T) { t.Parallel();", 1),
		})
		tests := changeOf(t, r, "mill.go::Stone.Grind").Tests.Results()
		equal(t, "witness", tests[0].Name, name)
		equal(t, "tests", len(tests), 2)
	}
}

func TestALikelyGapFailsOnlyItsOwnGate(t *testing.T) {
	edits := gittest.Files{"mill.go": strings.Replace(mill, "return 2", "return 3", 1)}
	r := reviewMill(t, edits, result.OnTestGap)
	equal(t, "status", changeOf(t, r, "mill.go::Ship").TestStatus, result.Direct)
	if !r.Gate.Passed || r.TestGaps.Count() > 0 || r.LikelyTestGaps.Count() != 1 {
		t.Errorf("the likely gap is not listed apart:\n%s", encode(t, r))
	}
	if reviewMill(t, edits, result.OnLikelyTestGap).Gate.Passed {
		t.Error("likely-test-gap passed")
	}
}

func TestALongChainOfPlainCallsIsNoLikelyGap(t *testing.T) {
	const length = 120
	chain := "package mill\n\nfunc F0() int { return 1 }\n"
	for i := 1; i <= length; i++ {
		chain += fmt.Sprintf("\nfunc F%d() int { return F%d() + 1 }\n", i, i-1)
	}
	test := fmt.Sprintf("package mill\n\nimport \"testing\"\n\nfunc TestAll(t *testing.T) { F%d() }\n", length)
	base := gittest.Files{"go.mod": "module mill\n", "mill.go": chain, "mill_test.go": test}
	r := edited(t, base, gittest.Files{"mill.go": strings.ReplaceAll(chain, "1 }", "2 }")}, review.Options{})
	equal(t, "changes", r.Changes.Count(), length+1)
	equal(t, "likely gaps", r.LikelyTestGaps.Count(), 0)
}

func TestAnEditToThirdPartyCodeMayBreakItsUsers(t *testing.T) {
	base := gittest.Files{
		"go.mod":                   "module mill\n",
		"main.go":                  "package main\n\nimport \"mill/third_party/gear\"\n\nfunc main() { gear.Turn() }\n",
		"third_party/gear/gear.go": "package gear\n\nfunc Turn() {}\n",
	}
	r := edited(t, base, gittest.Files{"third_party/gear/gear.go": "package gear\n\nfunc Spin() {}\n"}, review.Options{})
	if why, _ := r.BrokenReferences.Why(); why.SaysNone() {
		t.Errorf("broken references: %s", why.Confidence())
	}
}

func TestTestsThatShareANameAreBothListed(t *testing.T) {
	const test = "\ndef test_fire():\n    fire()\n"
	base := gittest.Files{"kiln.py": "def fire():\n    return 1\n", "test_kiln.py": "from kiln import fire\n" + test + test}
	r := edited(t, base, gittest.Files{"kiln.py": "def fire():\n    return 2\n"}, review.Options{})
	tests := changeOf(t, r, "kiln.py::fire").Tests.Results()
	if len(tests) != 2 || tests[0].Line == tests[1].Line {
		t.Errorf("tests: %+v", tests)
	}
}

func TestAHeldFunctionRunsOnlyIfItsVariableIsRead(t *testing.T) {
	const panels = `import { memo } from "react"
function drawShown() { return 1 }
function drawHidden() { return 1 }
export const Shown = memo(() => {
  return drawShown()
})
export const Hidden = memo(() => {
  return drawHidden()
})
`
	base := gittest.Files{
		"panels.jsx":      panels,
		"panels.test.jsx": "import { Shown } from './panels'\n\ntest('draws', () => {\n  render(<Shown />)\n})\n",
	}
	r := edited(t, base, gittest.Files{"panels.jsx": strings.ReplaceAll(panels, "return 1", "return 2")}, review.Options{})
	shown, hidden := changeOf(t, r, "panels.jsx::drawShown").Tests, changeOf(t, r, "panels.jsx::drawHidden").Tests
	if shown.Likely() == answer.LikelyNone || hidden.Likely() == answer.LikelySome {
		t.Errorf("the one that is rendered is likely %q, and the other likely %q", shown.Likely(), hidden.Likely())
	}
}

func TestATestNamedAfterTheFunctionIsTheFirstWitness(t *testing.T) {
	edits := gittest.Files{"mill.go": strings.Replace(mill, "return 1", "return 3", 1)}
	base := gittest.Files{"go.mod": "module mill\n", "mill.go": mill, "mill_test.go": strings.Replace(millTests, "TestSecond", "TestGrinds", 1)}
	tests := changeOf(t, edited(t, base, edits, review.Options{}), "mill.go::Stone.Grind").Tests.Results()
	equal(t, "witness", tests[0].Name, "TestGrinds")
}

func TestWhatAHandlerReturnsWaitsForARequest(t *testing.T) {
	const server = `package mill

import "net/http"

func Routes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /about", about())
	return mux
}

func about() http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		motto()
	}
}

func motto() int { return 1 }
`
	const test = "package mill\n\nimport \"testing\"\n\nfunc TestRoutes(t *testing.T) { Routes() }\n"
	base := gittest.Files{"go.mod": "module mill\n", "server.go": server, "server_test.go": test}
	r := edited(t, base, gittest.Files{"server.go": strings.Replace(server, "return 1", "return 2", 1)}, review.Options{})
	equal(t, "forecast", changeOf(t, r, "server.go::motto").Tests.Likely(), answer.LikelyNone)
}
