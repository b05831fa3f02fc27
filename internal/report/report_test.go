package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

func linked(p Place) (Place, string) {
	return p, fmt.Sprintf("https://github.com/acme/shop/blob/head/%s#L%d-L%d", url.PathEscape(p.Path), p.Line, p.EndLine)
}

func nothing[T any](reason answer.Reason, text string, evidence ...answer.Evidence) answer.Answer[T] {
	return answer.Empty[T](answer.Because(reason, text, evidence...))
}

func symbol(path, name string) answer.Symbol {
	return answer.Symbol{ID: path + "::" + name, Name: name, Kind: "function", Path: path, Line: 12, EndLine: 30}
}

// quiet is a review of two functions, in which every list is empty.
func quiet() *result.Review {
	getattr := nothing[answer.Result](answer.LanguageGap, "getattr builds on_* names", answer.Evidence{Path: "bus.py", Line: 40})
	unused := nothing[answer.Result](answer.Absent, "nothing calls it")
	risk := result.Risk{Score: 0.5, Level: result.Medium, Factors: []result.Factor{{Name: "size", Detail: "9 lines added"}}}
	return &result.Review{
		Schema: 1, Base: strings.Repeat("a", 40), Head: strings.Repeat("b", 40), Risk: risk, Gate: result.Gate{Passed: true},
		Changes: answer.Listed([]result.Change{
			{Symbol: symbol("pay.py", "refund"), Change: result.Added, Risk: risk, TestStatus: result.NoTest, Callers: unused, Tests: unused},
			{Symbol: symbol("pay.py", "on_paid"), Change: result.Modified, Risk: risk, TestStatus: result.Unknown, Callers: getattr, Tests: getattr},
		}),
		TestGaps:         nothing[result.Gap](answer.PossibleUse, "one function may be untested"),
		BrokenReferences: nothing[result.Broken](answer.Absent, "nothing was removed"),
		Flows:            getattr, AffectedTests: getattr, OtherFiles: []string{"db/42.sql"},
		Counts: result.Counts{Files: 2, Scored: 2, TestStatus: map[result.TestStatus]int{result.Unknown: 1}},
		Tokens: result.Tokens{ChangedFiles: 9000},
	}
}

// busy is a review with n rows in every list, and text in every string.
func busy(n int, text string) *result.Review {
	r, s := quiet(), symbol(text, text)
	related := answer.Listed(slices.Repeat([]answer.Result{{Symbol: s, Sites: []int{3}, Link: answer.Link(text), Via: []string{text, text + "2", s.ID}, Entry: text}}, n))
	doubt := nothing[answer.Result](answer.PossibleUse, text, answer.Evidence{Path: text, Line: 1, Note: text})
	r.Risk = result.Risk{Score: 0.9, Level: result.Critical, Factors: []result.Factor{{Name: text, Detail: text}}}
	r.Changes = answer.Listed(slices.Repeat([]result.Change{{
		Symbol: s, Public: true, Change: result.Signature, Before: "f" + text[:1], After: "g" + text[:1], Risk: r.Risk, TestStatus: result.Indirect,
		ChangedLines: []result.Lines{{Start: 14, End: 15}}, Callers: doubt, Tests: related,
	}}, n))
	r.TestGaps = answer.Listed(slices.Repeat([]result.Gap{{Symbol: s, TestStatus: result.Uncovered, UncoveredLines: []int{17, 18}, SuggestedTestFile: text}}, n))
	r.AcceptedGaps = answer.Listed([]result.Gap{{Symbol: s, Accepted: text}})
	r.BrokenReferences = answer.Listed(slices.Repeat([]result.Broken{{Symbol: s, Sites: []int{20, 22}, Target: text, Detail: text}}, n))
	r.PublicAPI = answer.Listed([]result.APIChange{{Symbol: s, Change: result.Moved, PreviousID: text}})
	r.LostTests = answer.Listed([]result.LostTest{{Symbol: s, PreviousTest: text}})
	r.Dependencies = answer.Listed([]result.Dependency{{Name: text, Manifest: text, Before: text, After: text, Importers: doubt}})
	r.Flows, r.AffectedTests, r.AffectedTestFiles.Incomplete = related, related, text
	r.ConfigEdits, r.ConfigWarning, r.OtherFiles, r.Unanalyzed = []string{text}, text, []string{text}, []result.Unanalyzed{{Path: text, Why: text}}
	r.Gate = result.Gate{Passed: true, WaivedBy: text, Failures: []result.Failure{{Condition: result.OnHigh, Detail: text}}}
	r.Findings = slices.Repeat([]result.Finding{{
		Rule: result.SuspectReference, Severity: result.Warning, Path: text, Line: 9, Subject: text, Message: text, Advice: "Update it.",
	}}, n)
	r.AcceptedFindings = []result.Finding{{Rule: result.UnusedCode, Severity: result.Note, Path: text, Message: text, Accepted: text}}
	r.Routes = []result.RouteChange{{Route: text, Change: result.Removed, Path: text, Line: 2}}
	r.Counts.Scored = n
	return r
}

func requireAll(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%.2000s", want, text)
		}
	}
}

func TestAReviewWithNothingToReportTakesThreeLines(t *testing.T) {
	r := quiet()
	r.Risk, r.OtherFiles = result.Risk{Score: 0.2, Level: result.Low}, nil
	r.Changes = answer.Map(r.Changes, func(c result.Change) result.Change {
		c.Risk, c.TestStatus = r.Risk, result.Direct
		c.Tests = answer.Listed([]answer.Result{{Symbol: symbol("test_pay.py", "test_refund"), Link: answer.Direct}})
		return c
	})
	r.Counts.Edited = result.EditedFunctions{All: 2, Reached: 2}
	shown, _, _ := strings.Cut(Markdown(r, Options{}), "</summary>")
	want := "### 🟢 zeroproof: low risk (0.20)\n" +
		"- 🧪 Tests reach both changed functions. No reference in the repository is broken (real absence).\n\n" +
		"<details><summary>2 changes"
	if shown != want {
		t.Errorf("got:\n%s", shown)
	}
}

func TestFindingsComeFirstAndEveryCountOfBreaksAgrees(t *testing.T) {
	r := busy(4, "a.go")
	r.Gate = result.Evaluate(r, []result.Condition{result.OnBrokenReference})
	comment := Markdown(r, Options{Locate: linked})
	lines := strings.Split(comment, "\n")
	requireAll(t, lines[1], "❌ [`a.go:20`](https://github.com/acme/shop/blob/head/a.go#L20-L20)", "the same on 7 other lines")
	requireAll(t, lines[2], "⚠️", "Update it")
	requireAll(t, comment, "(8 broken references)", "Broken references (8)")
}

func TestTheOpenListHasAtMostFiveRows(t *testing.T) {
	shown, _, _ := strings.Cut(Markdown(busy(12, "a.go"), Options{}), "<details>")
	if rows := strings.Count(shown, "critical risk<"); rows != maxOpenRows || strings.Count(shown, "Not proof") != 1 {
		t.Errorf("%d rows, or a reason that is not said once, in:\n%s", rows, shown)
	}
}

func TestAChangeIsAListItemWithItsWholeNameAndAPlaceOfItsOwn(t *testing.T) {
	const name = "listEveryOrderThatWasPaidButNeverShipped"
	r, files := quiet(), []string{"store/mysql/order.go", "store/sqlite/order.go"}
	r.Changes = answer.Map(r.Changes, func(c result.Change) result.Change {
		c.Symbol, files = symbol(files[0], name), files[1:]
		return c
	})
	requireAll(t, Markdown(r, Options{}),
		"\n- `"+name+"` <sub>mysql/order.go:12, added, medium risk</sub><br>Tests: none¹ · Used by: none¹\n",
		"\n- `"+name+"` <sub>sqlite/order.go:12, medium risk</sub><br>")
	requireAll(t, Text(r, false), name+"  store/mysql/order.go:12, added, medium risk\n      Tests: none¹\n      Used by: none¹\n")
}

func TestEveryZeroHasItsReason(t *testing.T) {
	comment := Markdown(quiet(), Options{})
	requireAll(t, comment, "Tests: none¹ · Used by: none¹", "Tests: unknown² · Used by: unknown²", "¹ Real absence",
		"² Not proof: getattr builds `on_*` names (`bus.py:40`)", "**not proof**: one function may be untested",
		"Not scored", "spares a reader")
	for _, text := range []string{comment, Text(quiet(), false)} {
		if zero := regexp.MustCompile(`[^\d.]0[^\d.]`).FindString(text); zero != "" {
			t.Errorf("a bare zero, %q, in:\n%s", zero, text)
		}
	}
}

func TestLocateMovesEveryLine(t *testing.T) {
	moved := func(p Place) (Place, string) {
		return Place{Path: p.Path, Line: p.Line + 100, EndLine: p.EndLine + 100}, ""
	}
	requireAll(t, Markdown(busy(1, "a.go"), Options{Locate: moved}), "a.go:112", "`a.go:120`", "`122`", "`117-118`")
}

func TestABudgetDropsWholeRows(t *testing.T) {
	r := busy(3000, "päckage/"+strings.Repeat("名", 8))
	for _, budget := range []int{0, 20_000, 9000, 2500, 300} {
		comment := Markdown(r, Options{MaxBytes: budget, Locate: linked})
		if budget == 0 {
			budget = CommentBytes
			requireAll(t, comment, "Changes (2995)", "more not listed here", "```mermaid")
		}
		requireAll(t, comment, "critical risk")
		if len(comment) > budget || !strings.HasSuffix(comment, "\n") || strings.Count(comment, "<details>") != strings.Count(comment, "</details>") {
			t.Errorf("budget %d: %d bytes, ending in %q", budget, len(comment), comment[len(comment)-20:])
		}
		for line := range strings.Lines(comment) {
			if strings.Contains(line, "Tests: ") && !strings.HasSuffix(line, "unknown¹\n") {
				t.Errorf("budget %d cut a row: %s", budget, line)
			}
		}
	}
}

func oddNames() []string {
	return []string{
		"@team #12 GH-3 :tada:", "a|b\\|c\\", "`", "a`` ```b", "__init__ **x** ~~y~~ $z$", "List<T> <img src=x> </details> &amp;",
		"[x](https://example.com) ![y](z) www.example.com me@example.com", "a]: b", "one\n\n# two\r\n::error::three ##[four]",
		"::warning::x", "\x1b[31mred\u009b \u202eflip", "<!-- zeroproof -->", `"] --> end`,
	}
}

func TestNamesStayTextInMarkdown(t *testing.T) {
	if _, err := exec.LookPath("cmark-gfm"); err != nil {
		t.Skip("cmark-gfm is not installed")
	}
	// With code spans taken out, an odd name must give the same elements as a plain one.
	render := func(name string) (elements []string, html string) {
		cmark := exec.CommandContext(t.Context(), "cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink", "-e", "strikethrough")
		cmark.Stdin = strings.NewReader(Markdown(busy(12, name), Options{Title: name, Notes: []string{name}, Locate: linked}))
		out, err := cmark.Output()
		if err != nil {
			t.Fatal(err)
		}
		html = regexp.MustCompile(`<code[^>]*>[^<]*</code>`).ReplaceAllString(string(out), "")
		return regexp.MustCompile(`<[^ >]+`).FindAllString(html, -1), html
	}
	for _, name := range oddNames() {
		want, _ := render(strings.Repeat("z", len(name)))
		got, html := render(name)
		if !slices.Equal(got, want) {
			t.Errorf("%q changes the page: %d elements, not %d", name, len(got), len(want))
		}
		if live := regexp.MustCompile(`@\w|#\d|GH-\d|:tada:`).FindString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(html, "")); live != "" {
			t.Errorf("%q leaves %q for GitHub to link", name, live)
		}
	}
}

func TestNamesStayTextInLogsAndDiagrams(t *testing.T) {
	steering := regexp.MustCompile(`(?m)^\s*::|##\[|[\x00-\x08\x0b-\x1f\x{80}-\x{9f}\x{202e}]`)
	diagramLine := regexp.MustCompile(`^  (n\d+\(?\["[\pL\d ./…#;]+"\]\)?|n\d+ -\.?-> n\d+|style n\d+ .*)$`)
	for _, name := range oddNames() {
		r := busy(2, name)
		comment := Markdown(r, Options{})
		if found := steering.FindString(Text(r, false) + comment); found != "" || strings.Contains(comment, "<!--") {
			t.Errorf("%q gets %q, or an HTML comment, through", name, found)
		}
		lines := strings.Split(strings.TrimSpace(mermaid(r.Flows.Results())), "\n")
		for _, line := range lines[2 : len(lines)-1] {
			if !diagramLine.MatchString(line) {
				t.Errorf("%q gives the diagram line %q", name, line)
			}
		}
	}
}

func TestColourOnlyWhenAsked(t *testing.T) {
	if plain, colored := Text(quiet(), false), Text(quiet(), true); strings.Contains(plain, "\x1b") || !strings.Contains(colored, "\x1b[") {
		t.Errorf("plain: %q\ncolored: %q", plain, colored)
	}
}

func TestLongSignaturesShowWhatDiffers(t *testing.T) {
	const header = "def redirect(location: str, code: int = %d, Response: type | None = None) -> Response"
	if before, after := differingParts(fmt.Sprintf(header, 302), fmt.Sprintf(header, 303)); before != "…code: int = 302…" || after != "…code: int = 303…" {
		t.Errorf("%q → %q", before, after)
	}
	const component = "function Table({ rows, columns, caption, %s, onSort, onSelect }: TableProps)"
	if before, after := differingParts(fmt.Sprintf(component, "limit"), fmt.Sprintf(component, "max")); before+after != "…limit……max…" {
		t.Errorf("%q → %q", before, after)
	}
}

func TestFindingsLeadWithWhatIsBrokenAndPointAtChangedLines(t *testing.T) {
	var got []string
	for _, f := range Findings(busy(1, "a.go"), nil) {
		got = append(got, fmt.Sprint(f.Level, " ", f.Rule, " ", f.Line))
	}
	want := []string{
		"error broken-reference 20", "warning suspect-reference 9", "warning risky-change 14", "warning test-gap 17",
		"warning lost-test 12", "warning unanalyzed 1", "notice public-api 12",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// With ZEROPROOF_TEST_SARIF_SCHEMA naming the JSON schema of SARIF 2.1.0, as in .ci/run, the output is also validated against it.
func TestSARIF(t *testing.T) {
	for results, r := range map[int]*result.Review{0: quiet(), 7: busy(1, "c:odd dir/ü#[1].go"), MaxSARIFResults: busy(2000, "a.go")} {
		encoded, err := SARIF(r, Findings(r, nil), nil)
		var log sarifLog
		if err != nil || json.Unmarshal(encoded, &log) != nil || len(log.Runs[0].Results) != results {
			t.Fatalf("want %d results: %v\n%.500s", results, err, encoded)
		}
		for _, found := range log.Runs[0].Results {
			address, err := url.Parse(found.Locations[0].Physical.Artifact.URI)
			hasRule := slices.ContainsFunc(log.Runs[0].Tool.Driver.Rules, func(rule sarifRule) bool { return rule.ID == found.RuleID && rule.Help.Text != "" })
			if err != nil || address.Path != r.OtherFiles[0] || !hasRule || found.Message.Text == "" || found.Fingerprints.Finding == "" {
				t.Fatalf("GitHub would refuse %+v", found)
			}
		}
		if results == 0 {
			requireAll(t, string(encoded), `"results":[]`, "not proof")
		}
		if path := os.Getenv("ZEROPROOF_TEST_SARIF_SCHEMA"); path != "" {
			validate(t, path, encoded)
		}
	}
}

func validate(t *testing.T, schemaPath string, encoded []byte) {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(schemaPath)
	if err != nil {
		t.Fatal(err)
	}
	instance, err := jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
	if err == nil {
		err = schema.Validate(instance)
	}
	if err != nil {
		t.Error(err)
	}
}

func TestCodeInADetailIsMarked(t *testing.T) {
	for detail, want := range map[string]string{
		"passes user_id, which Shelf.__init__(pot, lid) does not take": "passes `user_id`, which `Shelf.__init__(pot, lid)` does not take",
		"uses os, which is not defined":                                "uses `os`, which is not defined",
		"requests GET /pots/{id}, which is no longer a route":          "requests `GET /pots/{id}`, which is no longer a route",
		"uses fireAll, which moved to kiln/fire.ts. It was here":       "uses `fireAll`, which moved to `kiln/fire.ts`. It was here",
	} {
		if got := technical(detail).markdown(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
