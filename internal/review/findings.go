package review

import (
	"github.com/zeroproof/zeroproof/internal/review/findings"
)

func (a *analysis) applyRules() {
	r := &findings.Review{
		Base: a.base, Head: a.head, Ask: a.ask, Diff: a.diff, Files: a.readable.Files, Changes: a.readable.Changes,
		Suspects: a.checked.Suspects, DroppedCallees: a.droppedCallees,
		MayMoveRoutes: a.mayMoveRoutes,
	}
	for _, c := range a.scored() {
		r.Product = append(r.Product, c.Change)
	}
	a.out.Findings, a.out.AcceptedFindings = findings.Find(r, a.settings)
}
