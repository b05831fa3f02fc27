package result

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
)

// Finding is something that a reviewer should know and the diff does not show.
type Finding struct {
	Rule     Rule              `json:"rule"`
	Severity Severity          `json:"severity"`
	Path     string            `json:"path"`
	Line     int               `json:"line"`
	Message  string            `json:"message"`
	Evidence []answer.Evidence `json:"evidence"`
}

// Rule names a kind of finding. Each is also a Condition.
type Rule string

// The rules.
const (
	// SuspectReference is a reference that the change probably breaks.
	SuspectReference Rule = "suspect-reference"
	// UnusedCode is product code that the change adds and nothing uses, or whose last use it takes away.
	UnusedCode Rule = "unused-code"
)

// Rules lists them all, the weightiest first.
func Rules() []Rule { return []Rule{SuspectReference, UnusedCode} }

// Severity says how much a finding matters.
type Severity string

// The severities. A warning makes a review at least medium, and a note moves no level.
const (
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Severity is that of all the rule's findings. It is empty for an unknown rule.
func (r Rule) Severity() Severity {
	switch r {
	case SuspectReference:
		return Warning
	case UnusedCode:
		return Note
	}
	return ""
}

// FindingsOf returns the findings of one rule.
func (r *Review) FindingsOf(rule Rule) []Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Rule != rule })
}

// Warnings returns the findings of that severity.
func (r *Review) Warnings() []Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Severity != Warning })
}
