package findings

import (
	"fmt"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/review/enums"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// unhandledCases gives one finding for each symbol that lists all the old members of an enumeration, and not its new ones.
func unhandledCases(r *Review) (findings []result.Finding) {
	type cause struct {
		in   graph.Symbol
		enum string
	}
	seen := map[cause]int{}
	for _, gap := range enums.Gaps(r.Head, r.Diff, r.Files) {
		if at, known := seen[cause{gap.In, gap.Enum}]; known {
			findings[at].Evidence = append(findings[at].Evidence, answer.Evidence{Path: findings[at].Path, Line: gap.Line, Note: "this " + gap.Form + " lacks it too"})
			continue
		}
		place, missing := "this "+gap.Form, "`"+gap.Missing[0].Text+"`"
		if name := r.subject(gap.In); name != "" {
			place = fmt.Sprintf("the %s in `%s`", gap.Form, name)
		}
		if others := len(gap.Missing) - 1; others > 0 {
			missing += " and " + result.Count(others, "other")
		}
		finding := r.at(gap.In, fmt.Sprintf("%s has every member of `%s` but the new %s", place, gap.Enum, missing))
		finding.Line = gap.Line
		finding.Evidence = []answer.Evidence{{Path: gap.Path, Line: gap.Missing[0].Line, Note: "the new member"}}
		seen[cause{gap.In, gap.Enum}], findings = len(findings), append(findings, finding)
	}
	return findings
}
