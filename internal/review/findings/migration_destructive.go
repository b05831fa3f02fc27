package findings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/framework/schema"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// destructiveMigrations gives one finding for each new migration that drops or renames a table or a column.
func destructiveMigrations(r *Review) (findings []result.Finding) {
	for losses := r.migrations().losses; len(losses) > 0; {
		end := slices.IndexFunc(losses, func(l schema.Loss) bool { return l.Path != losses[0].Path })
		if end < 0 {
			end = len(losses)
		}
		findings, losses = append(findings, describeLosses(losses[:end])), losses[end:]
	}
	return findings
}

func describeLosses(losses []schema.Loss) result.Finding {
	finding := result.Finding{Path: losses[0].Path, Line: losses[0].Line, Subject: losses[0].Name()}
	var dropped, renamed, clauses []string
	for i, loss := range losses {
		if loss.Action == schema.Drop {
			dropped = append(dropped, lostThing(loss))
		} else {
			renamed = append(renamed, fmt.Sprintf("%s to `%s`", lostThing(loss), loss.To))
		}
		if i > 0 {
			finding.Evidence = append(finding.Evidence, answer.Evidence{Path: loss.Path, Line: loss.Line, Note: loss.Name()})
		}
	}
	if len(dropped) > 0 {
		clauses = append(clauses, "drops "+someOf(dropped))
	} else {
		finding.Advice = "Code that is still running will fail on the old name, so deploy both together or rename in steps."
	}
	if len(renamed) > 0 {
		clauses = append(clauses, "renames "+someOf(renamed))
	}
	finding.Message = "a new migration " + strings.Join(clauses, ", and ")
	return finding
}

func lostThing(loss schema.Loss) string {
	if loss.IsComputed && loss.Column == "" {
		return "a table whose name it computes"
	}
	if loss.Column == "" {
		return fmt.Sprintf("the table `%s`", loss.Name())
	}
	return fmt.Sprintf("the column `%s`", loss.Name())
}
