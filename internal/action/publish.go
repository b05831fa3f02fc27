package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/zeroproof/zeroproof/internal/action/github"
	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/report"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

const (
	// requestsTimeout bounds the retries and pauses of each thing that is published.
	requestsTimeout = 5 * time.Minute
	maxErrorLength  = 2000

	commentPermission = "pull-requests: write"
	statusPermission  = "statuses: write"
)

// publish keeps the verdict whatever becomes of the comment.
func (s *step) publish(ctx context.Context, found *reviewed) (verdict, error) {
	pull := s.livePull(ctx, found.Gate)
	outcome := s.decide(&found.Gate, s.hasWaiver(pull) || s.allHaveWaiver(ctx, found.atFault))
	if err := s.leaveForLaterSteps(found); err != nil {
		s.publishError(ctx, err)
		return errored, err
	}
	findings := s.findings(found)
	if s.isOnPull(pull) {
		s.postComment(ctx, s.comment == commentOnFindings && !hasFindings(found.Review), func(budget int) string {
			return s.markdown(found, budget)
		})
		s.postInline(ctx, findings)
	}
	description := describe(found.Review)
	state := github.Success
	if outcome == failed {
		state = github.Failure
	}
	err := s.postStatus(ctx, state, description)

	s.log.quote(report.Text(found.Review, false))
	switch outcome {
	case failed:
		s.log.errorf("%s", description)
	case waived:
		s.log.warnf("%s", description)
	}
	s.warnOfDenied()
	s.annotate(findings)
	return outcome, err
}

// publishError replaces what an earlier run published, lest it pass for this commit's review.
func (s *step) publishError(ctx context.Context, cause error) {
	markdown := fmt.Sprintf("### zeroproof could not review %.12s\n\n%s\n\n[The log](%s) has the details.\n",
		s.event.head, report.EscapeMarkdown(answer.Clip(s.log.clean(cause.Error()), maxErrorLength)), s.runURL())
	if ctx.Err() != nil {
		return // A newer run has probably cancelled this one.
	}
	if s.isOnPull(s.livePull(ctx, result.Gate{Passed: true})) {
		s.postComment(ctx, true, func(int) string { return markdown })
	}
	if err := errors.Join(s.writeSummary(markdown), s.postStatus(ctx, github.Error, "Could not review: "+s.log.clean(cause.Error()))); err != nil {
		s.log.warnf("%v", err)
	}
}

func (s *step) markdown(found *reviewed, budget int) string {
	return report.Markdown(found.Review, report.Options{MaxBytes: budget, Title: s.key, Notes: found.notes, Locate: s.locator(found)})
}

func hasFindings(r *result.Review) bool {
	return r.Risk.Level != result.Low || len(r.Gate.Failures) > 0 || len(r.ConfigEdits) > 0 ||
		len(report.Findings(r, nil)) > 0
}

func (s *step) writesOnPull() bool {
	return s.event.kind != mergeGroup && s.event.kind != push && (s.comment != commentNever || s.inline)
}

// livePull reads the pull request as it is now, if that matters: a rerun keeps
// the head and the labels of its first attempt. It is zero if unknown.
func (s *step) livePull(ctx context.Context, gate result.Gate) github.Pull {
	mayBeWaived := !gate.Passed && s.waiveLabel != "" && s.event.kind != mergeGroup
	if s.event.pull == 0 || !mayBeWaived && !s.writesOnPull() {
		return github.Pull{}
	}
	return s.readPull(ctx, s.event.pull, mayBeWaived)
}

func (s *step) readPull(ctx context.Context, number int, forWaiver bool) github.Pull {
	ctx, cancel := context.WithTimeout(ctx, requestsTimeout)
	defer cancel()
	pull, err := s.client.Pull(ctx, number)
	if err != nil && forWaiver {
		s.log.warnf("The labels could not be read, so the gate cannot be waived: %v. The job needs `pull-requests: read`.", err)
	}
	return pull
}

// isOnPull reports whether to write on the pull request, and says why not.
func (s *step) isOnPull(live github.Pull) bool {
	switch {
	case s.event.kind == push:
		s.log.infof("a push has no pull request to comment on; its review is in the job summary")
	case !s.writesOnPull():
	case s.event.pull == 0:
		s.log.infof("no comment: no single open pull request has %.12s as its head any more", s.event.head)
	// Just after a push the API may still give the previous head.
	case live.Head != "" && live.Head != s.event.head && live.Head != s.event.previousHead:
		s.log.infof("no comment: the pull request has moved on to %.12s, whose own run comments", live.Head)
	default:
		return true
	}
	return false
}

func (s *step) hasWaiver(pull github.Pull) bool {
	return slices.ContainsFunc(pull.Labels, func(label string) bool { return strings.EqualFold(label, s.waiveLabel) })
}

// decide applies the waiver to the gate.
func (s *step) decide(gate *result.Gate, isWaived bool) verdict {
	if gate.Passed {
		return passed
	}
	if !isWaived {
		return failed
	}
	gate.Passed, gate.WaivedBy = true, s.waiveLabel
	return waived
}

// describe is the verdict in one line.
func describe(r *result.Review) string {
	var failures []string
	for _, failure := range r.Gate.Failures {
		failures = append(failures, failure.Detail)
	}
	switch {
	case r.Gate.WaivedBy != "":
		return fmt.Sprintf("Gate waived by the label %s: %s", r.Gate.WaivedBy, strings.Join(failures, ", "))
	case !r.Gate.Passed:
		return "Gate failed: " + strings.Join(failures, ", ")
	case len(r.Gate.FailOn) == 0:
		return fmt.Sprintf("Risk is %s (%.2f); no gate is set", r.Risk.Level, r.Risk.Score)
	}
	return fmt.Sprintf("Gate passed; risk is %s (%.2f)", r.Risk.Level, r.Risk.Score)
}

// attempt makes one group of requests. A missing permission is only noted, for warnOfDenied.
func (s *step) attempt(ctx context.Context, permission string, requests func(context.Context) error) error {
	if s.token == "" {
		s.denied = append(s.denied, permission)
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, requestsTimeout)
	defer cancel()
	err := requests(ctx)
	if errors.Is(err, github.ErrDenied) {
		s.denied = append(s.denied, permission)
		return nil
	}
	return err
}

func (s *step) postComment(ctx context.Context, updateOnly bool, render func(budget int) string) {
	if s.comment == commentNever {
		return
	}
	sticky := github.Sticky{Pull: s.event.pull, Key: s.key, Run: s.run, UpdateOnly: updateOnly}
	sticky.Body = render(sticky.Budget())
	err := s.attempt(ctx, commentPermission, func(ctx context.Context) error {
		outcome, err := s.client.Publish(ctx, sticky)
		if outcome != "" {
			s.log.infof("comment %s", outcome)
		}
		return err
	})
	if err != nil {
		s.log.warnf("The comment may be missing or out of date: %v. The review is in the job summary; rerun the job to post it.", err)
	}
}

// postStatus fails the step on a fault, or a required status would be waited for in silence.
func (s *step) postStatus(ctx context.Context, state github.State, description string) error {
	if !s.commitStatus {
		return nil
	}
	status := github.Status{Commit: s.event.head, Context: "zeroproof", State: state, Description: description, URL: s.runURL()}
	if s.key != "" {
		status.Context += "/" + s.key
	}
	if err := s.attempt(ctx, statusPermission, func(ctx context.Context) error { return s.client.SetStatus(ctx, status) }); err != nil {
		return fmt.Errorf("cannot post the commit status: %w; rerun the job", err)
	}
	return nil
}

// warnOfDenied gives one warning, with the cure that fits, for all that the token could not publish.
func (s *step) warnOfDenied() {
	if len(s.denied) == 0 {
		return
	}
	permissions := "`" + strings.Join(slices.Compact(s.denied), "` and `") + "`"
	s.denied = nil
	cure := "Add " + permissions + " to the job's permissions."
	switch {
	case s.token == "":
		cure = "Set the input github-token to ${{ github.token }}, with " + permissions + " in the job's permissions."
	case s.getenv("GITHUB_EVENT_NAME") == "pull_request" && !strings.EqualFold(cmp.Or(s.event.headRepository, s.repository), s.repository):
		cure = "A fork's pull_request run is read-only even with " + permissions + ": publish from a workflow_run workflow (see Forks in zeroproof's docs/action.md)."
	case s.getenv("GITHUB_ACTOR") == "dependabot[bot]":
		cure = "Dependabot's runs are read-only by default. " + cure
	}
	s.log.warnf("The token cannot write here, so the review is in the job summary only; the gate still applies. %s", cure)
}
