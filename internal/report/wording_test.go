package report

import (
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

func likelyGap(name, testFile string) result.Gap {
	return result.Gap{Symbol: symbol("pay.py", name), TestStatus: result.Unknown, SuggestedTestFile: testFile}
}

func TestCountsProofsForecastsAndReferencesHaveALineEach(t *testing.T) {
	r := quiet()
	r.Counts.Edited = result.EditedFunctions{All: 6, Reached: 2, Undecided: 2}
	r.TestGaps = answer.Listed([]result.Gap{{Symbol: symbol("pay.py", "refund"), TestStatus: result.NoTest}})
	r.LikelyTestGaps = answer.Listed([]result.Gap{likelyGap("on_paid", "")})
	shown, folded, _ := strings.Cut(Markdown(r, Options{}), "<details>")
	requireAll(t, shown, "- 🧪 Tests reach 2 of 6 changed functions. They may or may not run 2 others.\n"+
		"- 🧪 **No test reaches** `refund` (real absence).\n"+
		"- 🧪 **Probably no test runs** `on_paid`.\n"+
		"- 🔗 No reference in the repository is broken (real absence).\n")
	requireAll(t, folded, "pass a report as `coverage`")

	r.Counts.Edited.Reached = 0
	requireAll(t, Markdown(r, Options{}), "It is not known whether tests run 2 of 6 changed functions.")
}

func TestWhatAllGapsShareIsSaidOnce(t *testing.T) {
	r := quiet()
	r.LikelyTestGaps = answer.Listed([]result.Gap{likelyGap("a", "test_a.py"), likelyGap("b", "test_a.py")})
	requireAll(t, Markdown(r, Options{}),
		"probably no test runs it; the nearest test file is `test_a.py`.\n\n- `a` <sub>pay.py:12</sub>\n")

	r.LikelyTestGaps = answer.Listed([]result.Gap{likelyGap("a", "test_a.py"), likelyGap("b", "test_b.py")})
	requireAll(t, Markdown(r, Options{}), "probably no test runs it.\n\n- `a` <sub>pay.py:12</sub>: the nearest test file is `test_a.py`\n")
}

func TestACauseMarksItsCodeAndHasOneBracket(t *testing.T) {
	why := answer.Because(answer.PossibleUse, "it is given to newClient (api.go:5) (2 places in all)", answer.Evidence{Path: "api.go", Line: 5})
	if got := Locator(nil).cause(why).markdown(); got != "it is given to `newClient` (`api.go:5`, 2 places in all)" {
		t.Errorf("got %s", got)
	}
}

func TestAChangeWithoutCodeLeadsWithTheFact(t *testing.T) {
	r := quiet()
	r.Changes = nothing[result.Change](answer.Absent, "no symbol changed; 1 file of documentation changed")
	requireAll(t, Markdown(r, Options{}), "🧪 No symbol changed (real absence); 1 file of documentation changed.\n")
}

func TestASuspectReferenceIsNotRepeatedAsABrokenOne(t *testing.T) {
	r := quiet()
	r.BrokenReferences = answer.Empty[result.Broken](answer.Because(answer.PossibleUse, "requests a lost route").Leaning(answer.LikelySome))
	r.Findings = []result.Finding{{Rule: result.SuspectReference, Severity: result.Warning, Path: "a.py", Message: "requests a lost route"}}
	comment := Markdown(r, Options{})
	requireAll(t, comment, "No broken reference is proven, but this review warns of 1 suspect one.")
	if strings.Contains(comment, "#### Broken references") {
		t.Errorf("the finding is repeated in:\n%s", comment)
	}
}
