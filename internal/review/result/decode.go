package result

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
)

// MaxSize is the largest saved report that Decode reads, in bytes.
const MaxSize = 64 << 20

// Decode reads a saved report that anyone may have written. In what it returns,
// commits are hexadecimal, enumerations are known, numbers are in range and no empty
// answer lacks a reason. Every other string is still the writer's text.
func Decode(source io.Reader) (*Review, error) {
	data, err := io.ReadAll(io.LimitReader(source, MaxSize+1))
	if err != nil {
		return nil, fmt.Errorf("reading the report: %w", err)
	}
	if len(data) > MaxSize {
		return nil, fmt.Errorf("the report is larger than %d MiB; write it with a lower --limit", MaxSize>>20)
	}
	var r Review
	if err := json.Unmarshal(data, &r); err != nil {
		return nil, fmt.Errorf("not a zeroproof report: %w", err)
	}
	if r.Schema != Schema {
		return nil, fmt.Errorf("the report has schema %d and this version reads %d; write and read it with the same version", r.Schema, Schema)
	}
	var v validator
	v.review(&r)
	if v.err != nil {
		return nil, fmt.Errorf("not a valid zeroproof report: %w", v.err)
	}
	return &r, nil
}

// validator keeps the first fault that it finds. Its messages never quote the report.
type validator struct{ err error }

func (v *validator) require(holds bool, fault string) {
	if !holds && v.err == nil {
		v.err = errors.New(fault)
	}
}

func oneOf[T comparable](value T, known ...T) bool { return slices.Contains(known, value) }

func isCommit(id string) bool {
	return oneOf(len(id), 40, 64) && strings.Trim(id, "0123456789abcdef") == ""
}

// isPresent tells an answer that was read from one whose key was missing.
func isPresent[T any](a answer.Answer[T]) bool {
	why, empty := a.Why()
	return !empty || why.Confidence() != answer.Why{}.Confidence()
}

func (v *validator) review(r *Review) {
	v.require(isCommit(r.Base) && isCommit(r.Head), "base and head must be full commit ids")
	v.require(isPresent(r.Changes) && isPresent(r.TestGaps) && isPresent(r.BrokenReferences) &&
		isPresent(r.Flows) && isPresent(r.AffectedTests), "one of its answers is missing")
	level := r.Level()
	if r.Risk.Level == Low && len(r.Unanalyzed) == 0 {
		level = LevelOf(r.Risk.Score) // Earlier versions call a review low though it scored nothing.
	}
	v.risk(r.Risk, level)
	for _, c := range r.Changes.Results() {
		v.change(&c)
	}
	for _, gap := range slices.Concat(r.TestGaps.Results(), r.AcceptedGaps.Results()) {
		v.changed(gap.Symbol, gap.Change)
		v.lines(gap.ChangedLines, gap.UncoveredLines)
		v.require(gap.TestStatus.IsGap(), "a test gap has the status of tested code")
	}
	for _, gap := range r.LikelyTestGaps.Results() {
		v.changed(gap.Symbol, gap.Change)
		v.lines(gap.ChangedLines, gap.UncoveredLines)
	}
	for _, broken := range r.BrokenReferences.Results() {
		v.symbol(broken.Symbol)
		v.lines(nil, broken.Sites)
		v.require(len(broken.Sites) > 0, "a broken reference has no site")
		v.require(oneOf(broken.Cause, answer.Causes()...), "unknown cause of a broken reference")
	}
	for _, finding := range slices.Concat(r.Findings, r.AcceptedFindings) {
		v.require(finding.Severity != "" && finding.Severity == finding.Rule.Info().Severity, "unknown rule or severity of a finding")
		v.require(finding.Path != "" && finding.Line >= 0, "a finding has no place")
	}
	for _, api := range r.PublicAPI.Results() {
		v.changed(api.Symbol, api.Change)
	}
	for _, lost := range r.LostTests.Results() {
		v.symbol(lost.Symbol)
	}
	for _, dependency := range r.Dependencies.Results() {
		v.results(dependency.Importers)
	}
	for _, file := range r.Unanalyzed {
		v.require(file.Line >= 0, "a line is negative")
	}
	for status := range r.Counts.TestStatus {
		v.status(status)
	}
	v.results(r.Flows)
	v.results(r.AffectedTests)
	v.gate(r.Gate)
}

func (v *validator) change(c *Change) {
	v.changed(c.Symbol, c.Change)
	v.risk(c.Risk, LevelOf(c.Risk.Score))
	v.lines(c.ChangedLines, c.UncoveredLines)
	v.require(oneOf(c.Role, Product, TestCode, Generated), "unknown role")
	v.require(c.OpenSites >= 0, "a count is negative")
	if c.TestStatus != "" {
		v.status(c.TestStatus)
	}
	v.results(c.Callers)
	v.results(c.Tests)
}

func (v *validator) changed(s answer.Symbol, kind ChangeKind) {
	v.symbol(s)
	v.require(oneOf(kind, Added, Removed, Modified, Signature, Renamed, Moved), "unknown kind of change")
}

func (v *validator) status(s TestStatus) {
	v.require(oneOf(s, Direct, Indirect, Possible, NoTest, Unknown, Covered, Partial, Uncovered), "unknown test status")
}

func (v *validator) risk(r Risk, level Level) {
	v.require(r.Score >= 0 && r.Score <= 1, "a risk score is not between 0 and 1")
	v.require(r.Level == level, "a risk level does not fit its score")
}

func (v *validator) results(a answer.Answer[answer.Result]) {
	for _, r := range a.Results() {
		v.symbol(r.Symbol)
		v.lines(nil, r.Sites)
		v.require(oneOf(r.Link, "", answer.Direct, answer.Dispatch, answer.Inferred), "unknown kind of link")
	}
}

func (v *validator) symbol(s answer.Symbol) {
	v.require(s.Line >= 0 && s.EndLine >= 0, "a line is negative")
	v.require(strings.Trim(s.Kind, "abcdefghijklmnopqrstuvwxyz_") == "", "a symbol's kind is not a word")
	// A link built from a path such as ../../x would leave the repository.
	for part := range strings.SplitSeq(s.Path, "/") {
		v.require(!oneOf(part, "", ".", ".."), "a path is not relative to the repository's root")
	}
}

func (v *validator) lines(ranges []Lines, single []int) {
	for _, r := range ranges {
		v.require(r.Start >= 1 && r.End >= r.Start, "a range of lines is empty")
	}
	for _, line := range single {
		v.require(line >= 1, "a line is not positive")
	}
}

func (v *validator) gate(g Gate) {
	for _, condition := range g.FailOn {
		v.require(slices.Contains(Conditions(), condition), "unknown gate")
	}
	for _, failure := range g.Failures {
		v.require(slices.Contains(Conditions(), failure.Condition), "unknown gate")
	}
	v.require(g.Passed == (len(g.Failures) == 0 || g.WaivedBy != ""), "the gate's verdict does not fit its failures")
}
