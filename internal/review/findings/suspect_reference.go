package findings

import (
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// suspectReferences lists the references that the change probably breaks.
func suspectReferences(r *Review) (findings []result.Finding) {
	for _, fault := range r.Suspects {
		finding := r.at(fault.User, "probably "+fault.Detail)
		finding.Line = fault.Line
		findings = append(findings, finding)
	}
	return append(findings, usesOfLostColumns(r)...)
}
