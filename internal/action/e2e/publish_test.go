package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/testkit/gittest"
)

func manyFunctions(count, nameLength int) string {
	var source strings.Builder
	source.WriteString("package shop\n")
	for i := range count {
		fmt.Fprintf(&source, "\nfunc f%d%s() int { return %d }\n", i, strings.Repeat("é", nameLength), i)
	}
	return source.String()
}

func TestOlderRunNeverOverwritesANewerOne(t *testing.T) {
	w := newWorld(t)
	w.checkOut(checkout{})
	oldEvent, oldWorkspace, oldSHA := w.pullRequest(), w.workspace, w.sha
	w.push(gittest.Files{"shop/tax.go": "package shop\n\nfunc tax() {}\n"})
	holds(t, w.run(oldEvent).ends("passed").log, "moved on")
	w.comments(0)

	w.checkOut(checkout{})
	w.run(w.pullRequest(), "GITHUB_RUN_ID=50").ends("passed")
	newest := w.comment()
	w.run(w.pullRequest(), "GITHUB_RUN_ID=49", "GITHUB_RUN_ATTEMPT=2", "fail-on=test-gap").ends("failed")
	w.workspace, w.sha = oldWorkspace, oldSHA
	w.run(oldEvent, "GITHUB_RUN_ATTEMPT=2").ends("passed")
	equal(t, w.comment(), newest)
}

func TestOnFindingsStartsNoCommentButCorrectsAnOldOne(t *testing.T) {
	w := newWorld(t)
	clean := withPrices("func refund", "// refund gives it all back.\nfunc refund")
	for _, push := range []struct {
		files    gittest.Files
		comments int
	}{{clean, 0}, {withPrices("return paid", "return 0"), 1}, {clean, 1}} {
		w.push(push.files)
		w.checkOut(checkout{})
		w.run(w.pullRequest(), "comment=on-findings").ends("passed")
		w.comments(push.comments)
	}
	lacks(t, w.comment(), "`refund`")
}

func TestMonorepoStepsHaveTheirOwnCommentsStatusesAndGates(t *testing.T) {
	w := newWorld(t)
	w.push(gittest.Files{"web/README.md": "# Web\n"})
	for range 2 {
		w.run(w.pullRequest(), "key=shop", "paths=shop", "fail-on=test-gap", "commit-status=true").ends("failed")
		w.run(w.pullRequest(), "key=web", "paths=web", "fail-on=test-gap", "commit-status=true").ends("passed")
	}
	comments := w.comments(2)
	holds(t, comments[0].Body, "`refund`")
	lacks(t, comments[1].Body, "`refund`")
	equal(t, w.statuses()[:2], []string{w.head + " zeroproof/shop failure", w.head + " zeroproof/web success"})
}

func TestHugeChangeFitsEveryLimit(t *testing.T) {
	w := newWorld(t)
	w.push(gittest.Files{"shop/" + strings.Repeat("é", 100) + ".go": manyFunctions(400, 150)})
	var s step
	for range 2 {
		s = w.run(w.pullRequest(), "inline-comments=true").ends("passed")
	}
	equal(t, s.outputs["test-gaps"], "401")
	equal(t, len(s.commands("::")), 10)
	if comment := w.comment(); len(comment) > 65000 || len(s.summary) <= len(comment) || len(s.summary) > 1<<20 {
		t.Errorf("the comment has %d bytes and the summary %d", len(comment), len(s.summary))
	}
	for line := range strings.Lines(w.comment()) {
		if strings.HasPrefix(line, "|") && !strings.HasSuffix(line, "|\n") {
			t.Errorf("a row was cut: %q", line)
		}
	}
	state := w.github.State()
	equal(t, []int{state.Reviews, len(state.Inline)}, []int{1, 20})
}

func TestInlineCommentsStayInTheDiffAndAreNotRepeated(t *testing.T) {
	w := newWorld(t)
	// Without its test, total is a finding too, but on lines that the diff does not show.
	w.push(gittest.Files{"shop/price_test.go": "package shop\n"})
	s := w.run(w.pullRequest(), "inline-comments=true").ends("passed")
	equal(t, len(s.commands("::warning file=shop/price.go,line=3,")), 1)

	w.push(withPrices("return paid", "paid--\n\treturn paid"))
	w.checkOut(checkout{})
	lacks(t, w.run(w.pullRequest(), "inline-comments=true", "annotations=false").ends("passed").log, "::warning")
	var places []string
	for _, comment := range w.github.State().Inline {
		places = append(places, fmt.Sprintf("%s:%d", comment.Path, comment.Line))
	}
	equal(t, places, []string{prices + ":12", "shop/price_test.go:1"})
}

func TestOutputs(t *testing.T) {
	w := newWorld(t)
	w.push(withPrices("sum := 0", "sum := 1"))
	s := w.run(w.pullRequest()).ends("passed")
	risk := s.report().Risk
	for name, want := range map[string]string{
		"risk-score": fmt.Sprintf("%.2f", risk.Score), "risk-level": string(risk.Level), "unanalyzed": "0",
		"changed-symbols": "1", "changed-symbols-reason": "", "affected-tests-complete": "true", "affected-tests-likely-complete": "true",
		"test-gaps": "0", "test-gaps-reason": "absent", "broken-references": "0", "broken-references-reason": "absent",
	} {
		equal(t, name+"="+s.outputs[name], name+"="+want)
	}
	equal(t, read(s.outputs["markdown-file"]), s.summary)
	equal(t, read(s.outputs["affected-tests-file"]), "shop/price_test.go\n")
}

func TestOutputsTellAForecastFromAProof(t *testing.T) {
	for file, isLikely := range map[string]string{"site.css": "true", "schema.sql": "false"} {
		t.Run(file, func(t *testing.T) {
			w := newWorld(t)
			files := withPrices("sum := 0", "sum := 1")
			files[file] = "/* new */\n"
			w.push(files)
			s := w.run(w.pullRequest()).ends("passed")
			equal(t, s.outputs["affected-tests-complete"], "false")
			equal(t, s.outputs["affected-tests-likely-complete"], isLikely)
		})
	}
}

func TestOutputFolderFollowsNoCommittedLink(t *testing.T) {
	w := newWorld(t)
	w.mayChangeWorkspace = true
	w.checkOut(checkout{})
	outside := write(t, filepath.Join(t.TempDir(), "precious"), "kept")
	w.workspace.Write(gittest.Files{"out/README": ""})
	w.workspace.Symlink("out/zeroproof.md", outside)
	w.workspace.Symlink("away", filepath.Dir(outside))

	s := w.run(w.pullRequest(), "output-dir=out").ends("passed")
	equal(t, s.outputs["markdown-file"], "out/zeroproof.md")
	equal(t, read(w.workspace.Path("out/zeroproof.md")), s.summary)
	w.run(w.pullRequest(), "output-dir=away").ends("error")
	equal(t, read(outside), "kept")
	equal(t, len(must(os.ReadDir(filepath.Dir(outside)))), 1)
}

var codeSpans = regexp.MustCompile("``.*?``|`.*?`|\\]\\(http[^ )]*\\)")

// staysText checks what is left of Markdown outside its code spans and our links.
func staysText(t *testing.T, markdown string) {
	t.Helper()
	lacks(t, codeSpans.ReplaceAllString(markdown, ""), "@everyone", "<img", "\n# big", "#26")
}

func TestNamesInjectNothing(t *testing.T) {
	w := newWorld(t)
	const name = "x\n::error::a\r::add-mask::b ##[error]c\ngate=passed\n# big @everyone <img src=x> #26 | %0A,line=9"
	w.push(gittest.Files{
		name + ".py": "def untested():\n    return 1\n", name + ".erl": "-module(x).\n",
		"test_" + name + ".py": "def test_nothing():\n    pass\n",
	})
	s := w.run(w.pullRequest(), "fail-on=unanalyzed", "inline-comments=true", "commit-status=true").ends("failed")
	equal(t, len(s.commands("::error")), 1)
	holds(t, s.log, "%250A%2Cline=9.erl,line=1,")
	lacks(t, read(s.outputs["affected-tests-file"]), "gate=")
	staysText(t, w.comment())
	staysText(t, s.summary)
	for _, comment := range w.github.State().Inline {
		staysText(t, comment.Body)
	}
}

func TestLogHasNoCompilerErrorAndNoReorderedText(t *testing.T) {
	w := newWorld(t)
	w.push(gittest.Files{
		"shop/a_test.go": "package shop\n\nimport _ \"embed\"\n", "shop/b.go": "package shop\n\nfunc (\n",
		"shop/a\u202eyp.py": "def untested():\n    return 1\n",
	})
	s := w.run(w.pullRequest()).ends("passed")
	holds(t, s.log, ".go : ", "file=shop/a\ufffdyp.py,")
	lacks(t, s.log, "\u202e")
}

func TestSARIFSuitsCodeScanning(t *testing.T) {
	w := newWorld(t)
	w.pushToMain(gittest.Files{"old.erl": "-module(old).\n"})
	w.origin.Git("checkout", "--quiet", "feature")
	w.origin.Git("merge", "--quiet", "--message=update", "main")
	w.origin.Remove("old.erl")
	w.push(gittest.Files{"{0}.erl": "-module(fresh).\n-export([a/0]).\n"})
	w.breakMainsCaller()
	sarif := read(w.run(w.pullRequest()).ends("passed").outputs["sarif-file"])
	holds(t, sarif, `"text":"{{0}}.erl was not analysed`, `"uri":"%7B0%7D.erl"`)
	holds(t, sarif, "Broken reference: shop/undo.go:4, once merged", "Not analysed: old.erl")
	lacks(t, sarif, "primaryLocationLineHash", `"uri":"shop/undo.go"`, `"uri":"old.erl"`)
}
