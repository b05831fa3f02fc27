package findings

import (
	"fmt"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/enums"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/words"
)

// unhandledCases gives one finding for each file that lists all the old members of an enumeration, and not its new ones.
func unhandledCases(r *Review) (findings []result.Finding) {
	if r.isSweeping() {
		return nil
	}
	for _, gaps := range enums.Gaps(r.Head, r.Diff, r.Files) {
		first := gaps[0]
		place, missing := "this "+first.Form, "`"+first.Missing[0].Text+"`"
		if name := r.subject(first.In); name != "" {
			place = fmt.Sprintf("the %s in `%s`", first.Form, name)
		}
		if others := len(first.Missing) - 1; others > 0 {
			missing += " and " + words.Count(others, "other")
		}
		finding := r.at(first.In, fmt.Sprintf("%s has every member of `%s` but the new %s", place, first.Enum, missing))
		finding.Line = first.Line
		finding.Evidence = []answer.Evidence{{Path: first.Path, Line: first.Missing[0].Line, Note: "the new member"}}
		if len(gaps) > 1 {
			finding.Message += ", like " + words.Count(len(gaps)-1, "other place") + " in this file"
		}
		for _, gap := range gaps[1:] {
			note := "this " + gap.Form + " lacks it too"
			finding.Evidence = append(finding.Evidence, answer.Evidence{Path: finding.Path, Line: gap.Line, Note: note})
		}
		findings = append(findings, finding)
	}
	return findings
}
