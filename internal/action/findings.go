package action

import (
	"context"
	"fmt"
	"strconv"

	"github.com/sethvargo/go-githubactions"

	"github.com/zeroproof/zeroproof/internal/action/github"
	"github.com/zeroproof/zeroproof/internal/report"
)

// findings are placed on the commit that people see. One whose line only the
// test merge has loses its Path, and names the place in its message instead.
func (s *step) findings(found *reviewed) []report.Finding {
	findings := report.Findings(found.Review, s.locator(found))
	for i := range findings {
		finding := &findings[i]
		if finding.Path == "" {
			continue
		}
		place, shown := found.Shown.translate(report.Place{Path: finding.Path, Line: finding.Line})
		finding.Path, finding.Line = place.Path, place.Line
		if !shown {
			finding.Path, finding.Message = "", fmt.Sprintf("%s, once merged with the base branch: %s", place, finding.Message)
		}
	}
	return findings
}

// annotate comes last, so that findings never push the step's own warnings past the runner's cap.
func (s *step) annotate(findings []report.Finding) {
	// A workflow_run's annotations would land on the default branch.
	if !s.annotations || s.event.kind == workflowRun {
		return
	}
	for _, finding := range findings[:min(len(findings), maxAnnotations)] {
		properties := githubactions.CommandProperties{"title": finding.Title}
		if finding.Path != "" {
			properties["file"], properties["line"] = finding.Path, strconv.Itoa(finding.Line)
		}
		if level := string(finding.Level); s.log.hasRoom(level) {
			s.log.annotate(level, finding.Message, properties)
		}
	}
}

func (s *step) postInline(ctx context.Context, findings []report.Finding) {
	if !s.inline {
		return
	}
	var comments []github.Inline
	for _, finding := range findings {
		// Notices are not worth a thread that somebody must resolve.
		if finding.Path != "" && finding.Level != report.Notice {
			comments = append(comments, github.Inline{
				Key: finding.Key, Path: finding.Path, Line: finding.Line,
				Body: fmt.Sprintf("**%s.** %s", finding.Title, report.EscapeMarkdown(finding.Message)),
			})
		}
	}
	err := s.attempt(ctx, commentPermission, func(ctx context.Context) error {
		posted, err := s.client.Review(ctx, s.event.pull, s.event.head, "zeroproof has findings on these lines.", comments)
		if posted > 0 {
			s.log.infof("inline comments posted: %d", posted)
		}
		return err
	})
	if err != nil {
		s.log.warnf("The inline comments were not posted: %v. The findings are in the job summary.", err)
	}
}
