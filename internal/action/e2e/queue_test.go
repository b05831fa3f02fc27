package e2e

import (
	"fmt"
	"testing"

	"github.com/zeroproof/zeroproof/internal/testkit/githubtest"
	"github.com/zeroproof/zeroproof/internal/testkit/gittest"
)

const waiver = "risk accepted"

func queueRef(pull int, base string) string {
	return fmt.Sprintf("refs/heads/gh-readonly-queue/main/pr-%d-%s", pull, base)
}

// queued is a pull request in the queue, as the commits that it adds.
type queued struct {
	waived  bool
	commits []gittest.Files
}

func plainEntry(commits ...gittest.Files) queued  { return queued{false, commits} }
func waivedEntry(commits ...gittest.Files) queued { return queued{true, commits} }

func untested(name string) gittest.Files {
	return gittest.Files{"shop/" + name + ".go": "package shop\n\nfunc " + name + "() int { return " + fmt.Sprint(len(name)) + " }\n"}
}

// enqueue numbers the entries from 20, and checks out the last one's group.
func (w *world) enqueue(entries ...queued) (group event) {
	w.origin.Git("checkout", "--quiet", "--detach", "main")
	head, ref := w.main, ""
	for i, entry := range entries {
		base := head
		for _, files := range entry.commits {
			head = w.origin.Commit(files)
		}
		ref = queueRef(20+i, base)
		w.origin.Git("update-ref", ref, head)
		var labels []string
		if entry.waived {
			labels = []string{waiver}
		}
		w.github.Change(func(s *githubtest.State) { s.Pulls[20+i] = githubtest.Pull{Labels: labels} })
		group = event{"merge_group", object{"merge_group": object{
			"base_sha": base, "base_ref": "refs/heads/main", "head_sha": head, "head_ref": ref,
		}}}
	}
	w.checkOut(checkout{ref: ref})
	return group
}

func TestMergeQueue(t *testing.T) {
	w := newWorld(t)
	settings := []string{"fail-on=test-gap", "waive-label=" + waiver, "commit-status=true"}
	w.run(w.mergeGroup(), settings...).ends("failed").reviewed(w.main, refund)
	w.label(waiver)
	w.run(w.mergeGroup(), settings...).ends("waived")
	w.comments(0)
	equal(t, w.statuses(), []string{w.merge + " zeroproof failure", w.merge + " zeroproof success"})
}

var (
	taxTest   = gittest.Files{"shop/tax_test.go": "package shop\n\nimport \"testing\"\n\nfunc TestTax(t *testing.T) { tax() }\n"}
	noTaxTest = gittest.Files{"shop/tax_test.go": "package shop\n"}
)

func TestGroupIsJudgedWholeAndAWaiverCoversOnlyItsOwnFailures(t *testing.T) {
	prose := gittest.Files{"README.md": "# Shop\n"}
	tax, fees := untested("tax"), untested("fees")
	otherTax := gittest.Files{"shop/tax.go": "package shop\n\nfunc tax() int { return 19 }\n"}
	caller := gittest.Files{"shop/a_test.go": "package shop\n\nimport \"testing\"\n\nfunc TestStock(t *testing.T) { stock() }\n"}
	noStock := gittest.Files{"shop/stock.go": "package shop\n"}
	unread := gittest.Files{"a.erl": "-module(a).\n"}
	noGate := gittest.Files{configFile: "exclude: ['shop/**']\n"}
	for name, c := range map[string]struct {
		gate    string
		entries []queued
	}{
		"a failure ahead":                {"failed", []queued{plainEntry(tax), plainEntry(prose)}},
		"a failure ahead of a waiver":    {"failed", []queued{plainEntry(tax), waivedEntry(fees)}},
		"a failure behind a waiver":      {"failed", []queued{waivedEntry(tax), plainEntry(fees)}},
		"a waived failure ahead":         {"waived", []queued{waivedEntry(tax), plainEntry(prose)}},
		"a waived failure last":          {"waived", []queued{plainEntry(prose), waivedEntry(tax)}},
		"rebased entries, each waived":   {"waived", []queued{waivedEntry(tax, unread), plainEntry(prose, caller), waivedEntry(fees)}},
		"a rebased entry's first commit": {"failed", []queued{waivedEntry(tax), plainEntry(unread, prose), waivedEntry(fees)}},
		"a waived gap edited again":      {"failed", []queued{waivedEntry(tax), plainEntry(otherTax)}},
		"a test removed behind a waiver": {"failed", []queued{waivedEntry(tax, taxTest), plainEntry(noTaxTest)}},
		"a failure mended behind":        {"passed", []queued{plainEntry(tax), plainEntry(taxTest)}},
		"a break behind a waiver":        {"failed", []queued{waivedEntry(caller), plainEntry(noStock)}},
		"a waived break":                 {"waived", []queued{plainEntry(caller), waivedEntry(noStock), plainEntry(prose)}},
		"a gate switched off ahead":      {"failed", []queued{plainEntry(noGate), plainEntry(tax)}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			s := w.run(w.enqueue(c.entries...), "fail-on=test-gap,broken-reference,unanalyzed", "waive-label="+waiver).ends(c.gate)
			equal(t, s.report().Base, w.main)
		})
	}
}

func TestWaiverOfALikelyGapDoesNotCoverATestRemovedBehindIt(t *testing.T) {
	w := newWorld(t)
	group := w.enqueue(waivedEntry(untested("tax"), taxTest, untested("fees")), plainEntry(noTaxTest))
	w.run(group, "fail-on=likely-test-gap", "waive-label="+waiver).ends("failed")
}

func TestEntryAheadThatLeftTheQueue(t *testing.T) {
	w := newWorld(t)
	group := w.enqueue(waivedEntry(untested("tax")), waivedEntry(untested("fees")))
	settings := []string{"fail-on=test-gap", "waive-label=" + waiver}
	ahead := w.origin.Git("rev-parse", queueRef(20, w.main))
	w.origin.Git("update-ref", "-d", queueRef(20, w.main))
	holds(t, w.run(group, settings...).ends("failed").log, "cannot be traced")

	for _, merged := range []string{ahead, w.sha} {
		w.origin.Git("branch", "--force", "main", merged)
		w.run(group, settings...).ends("waived").reviewed(ahead, "shop/fees.go", "shop/fees.go::fees")
	}
}
