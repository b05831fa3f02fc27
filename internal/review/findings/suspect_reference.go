package findings

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/review/result"
)

// suspectReferences lists the references that the change probably breaks.
func suspectReferences(r *Review) (findings []result.Finding) {
	for _, fault := range r.Suspects {
		finding := r.at(fault.User, "probably "+fault.Detail)
		finding.Line = fault.Line
		findings = append(findings, finding)
	}
	for _, use := range usesOfLostColumns(r) {
		if !slices.ContainsFunc(findings, func(f result.Finding) bool { return f.Path == use.Path && f.Line == use.Line }) {
			findings = append(findings, use)
		}
	}
	return findings
}
