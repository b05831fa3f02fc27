package review

import (
	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// suspectReferences lists the references that the change probably breaks.
func (a *analysis) suspectReferences() (findings []result.Finding) {
	for _, fault := range a.checked.Suspects {
		findings = append(findings, result.Finding{
			Rule: result.SuspectReference, Severity: result.SuspectReference.Severity(), Path: a.head.Path(fault.User), Line: fault.Line,
			Message: "probably " + fault.Detail, Evidence: []answer.Evidence{},
		})
	}
	return findings
}
