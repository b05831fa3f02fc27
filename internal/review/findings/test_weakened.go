package findings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/review/weakening"
	"github.com/zeroproof/zeroproof/internal/words"
)

// weakenings words each way: what happened to one test, what to several, and what to do.
var weakenings = map[weakening.Way]struct{ one, many, advice string }{
	weakening.Focused: {advice: "Remove the focus."},
	weakening.Deleted: {"was deleted", "were deleted", "Restore it, or say what checks this now."},
	weakening.Skipped: {"is now skipped", "are now skipped", "Make it pass, or say when it will run again."},
	weakening.Emptied: {"no longer asserts anything", "no longer assert anything", "Restore its assertions."},
}

// testsWeakened gives one finding for each file whose tests check less than they did.
func testsWeakened(r *Review) (findings []result.Finding) {
	change := weakening.New(r.Base, r.Head, r.Diff)
	for _, f := range r.Files {
		losses := slices.DeleteFunc(change.In(f), func(loss weakening.Loss) bool { return loss.Way == weakening.Deleted && r.isSweeping() })
		if len(losses) > 0 {
			findings = append(findings, weakenedFile(f, losses))
		}
	}
	return findings
}

func weakenedFile(f *diff.File, losses []weakening.Loss) result.Finding {
	slices.SortStableFunc(losses, func(a, b weakening.Loss) int { return cmp.Compare(a.Way, b.Way) })
	first := losses[0]
	finding := result.Finding{Path: f.Path(), Line: first.Line, AtBase: f.Head == nil, Advice: weakenings[first.Way].advice}
	var clauses []string
	for rest := losses; len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].Way == rest[0].Way {
			count++
		}
		clauses, rest = append(clauses, weakenedClause(rest[:count])), rest[count:]
	}
	finding.Message = strings.Join(clauses, "; ")
	switch {
	case len(losses) == 1:
		finding.Subject = first.Name
	case f.Head != nil:
		for _, loss := range losses[1:] {
			note := weakenedClause([]weakening.Loss{loss})
			finding.Evidence = append(finding.Evidence, answer.Evidence{Path: f.Path(), Line: loss.Line, Note: note})
		}
	}
	if losses[len(losses)-1].Way != weakening.Focused {
		finding.Message += ", though the code under test stays"
	}
	return finding
}

// weakenedClause words the losses of one way.
func weakenedClause(losses []weakening.Loss) string {
	name, wording := "`"+strings.ReplaceAll(losses[0].Name, "`", "'")+"`", weakenings[losses[0].Way]
	switch {
	case losses[0].Way == weakening.Focused:
		return name + " keeps the other tests from running"
	case losses[0].Name == "":
		return "this test " + wording.one
	case len(losses) == 1:
		return fmt.Sprintf("the test %s %s", name, wording.one)
	}
	return fmt.Sprintf("%s and %s %s", name, words.Count(len(losses)-1, "other test"), wording.many)
}
