package review

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/findings"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

func (a *analysis) applyRules() {
	r := &findings.Review{
		Base: a.base, Head: a.head, Ask: a.ask, Diff: a.diff, Files: a.readable.Files, Changes: a.readable.Changes,
		Breaks: a.checked.Breaks, Suspects: a.checked.Suspects, DroppedCallees: a.droppedCallees,
		MayMoveRoutes: a.mayMoveRoutes,
	}
	for _, c := range a.scored() {
		r.Product = append(r.Product, c.Change)
	}
	a.out.Findings, a.out.AcceptedFindings = findings.Find(r, a.settings)
}

// unlessSchemaShrinks doubts the broken references where a table or a column goes, since no search finds every query.
func (a *analysis) unlessSchemaShrinks(why answer.Why) answer.Why {
	var evidence []answer.Evidence
	for _, f := range slices.Concat(a.out.Findings, a.out.AcceptedFindings) {
		if f.Rule == result.MigrationDestructive {
			evidence = append(evidence, answer.Evidence{Path: f.Path, Line: f.Line, Note: "takes away " + f.Subject})
		}
	}
	if len(evidence) == 0 {
		return why
	}
	return answer.First(why, answer.Because(answer.LanguageGap, "a query may still name what a new migration drops or renames", evidence...))
}
