package findings

import (
	"fmt"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// unusedCode finds the functions that the change adds and nothing names, and those whose last call it takes away.
func unusedCode(r *Review) (findings []result.Finding) {
	seen := map[graph.Symbol]bool{}
	check := func(s graph.Symbol, format string) {
		if seen[s] || !r.mustBeNamedToRun(s) {
			return
		}
		seen[s] = true
		why, empty := r.Ask.Users(s).Why()
		if !empty || !why.SaysNone() {
			return
		}
		subject := "nothing in this repository"
		if why.Reason() != answer.Absent {
			subject = "probably " + subject
		}
		finding := r.at(s, fmt.Sprintf(format, subject, r.Head.QualifiedName(s)))
		finding.Evidence = why.Evidence()
		findings = append(findings, finding)
	}
	for _, c := range r.Product {
		if c.Kind == result.Added {
			check(c.Head.Ref, "%s uses the new `%s`")
		}
	}
	for _, before := range r.DroppedCallees() {
		if now, exists := r.Diff.SymbolAtHead(before); exists {
			check(now, "%s uses `%s` any more")
		}
	}
	return findings
}

// mustBeNamedToRun leaves out what runs unasked, what only fills a place in a type, and what is not the product's own.
func (r *Review) mustBeNamedToRun(s graph.Symbol) bool {
	d := r.Head.Decl(s)
	return d.Kind.IsFunction() && d.Kind != facts.KindConstructor && !d.Flags.Has(facts.Abstract|facts.Overrides|facts.Initializer) &&
		!r.Head.IsTestCode(s) && !r.Head.Tree().Files[s.File].Generated && len(r.Head.EntriesOf(s)) == 0
}
