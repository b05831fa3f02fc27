package findings

import (
	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework/schema"
	"github.com/zeroproof/zeroproof/internal/review/broken"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// suspectReferences lists the references that the change probably breaks.
func suspectReferences(r *Review) (findings []result.Finding) {
	for _, fault := range r.Suspects {
		isHistory := schema.IsMigrationPath(r.Head.Path(fault.User))
		// A rename is large only because it has many uses, and the one that it missed is what matters.
		if isHistory || onlyReopened(fault) || r.isSweeping() && fault.Cause != answer.SymbolRenamed {
			continue
		}
		finding := r.at(fault.User, "probably "+fault.Detail)
		finding.Line = fault.Line
		findings = append(findings, finding)
	}
	return append(findings, usesOfLostColumns(r)...)
}

// onlyReopened reports whether what went is a namespace, which a project often opens only to patch a library's.
func onlyReopened(fault broken.Fault) bool {
	return fault.Change != nil && fault.Change.Base != nil && fault.Change.Base.Decl.Kind == facts.KindModule &&
		fault.Cause == answer.SymbolRemoved
}
