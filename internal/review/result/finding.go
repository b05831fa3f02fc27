package result

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
)

// Finding is something that a reviewer should know and the diff does not show.
type Finding struct {
	Rule     Rule     `json:"rule"`
	Severity Severity `json:"severity"`
	Path     string   `json:"path"`
	// Line is 0 for a whole file.
	Line int `json:"line"`
	// AtBase marks a place in a file that the head no longer has.
	AtBase bool `json:"at_base,omitempty"`
	// Subject names what it is about within its file, and holds over pushes: a symbol, a test, a column.
	Subject string `json:"subject,omitempty"`
	// Message says what happened, with code in backticks. Advice says what to do.
	Message  string            `json:"message"`
	Advice   string            `json:"advice,omitempty"`
	Evidence []answer.Evidence `json:"evidence"`
	// Accepted is the reason that the configuration gives for living with it.
	Accepted string `json:"accepted,omitempty"`
}

// FindingsOf returns the findings of one rule.
func (r *Review) FindingsOf(rule Rule) []Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Rule != rule })
}

// Warnings returns the findings of that severity.
func (r *Review) Warnings() []Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Severity != Warning })
}
