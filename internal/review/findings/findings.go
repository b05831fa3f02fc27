// Package findings holds the rules for what a reviewer should know and the diff does not show. Each rule is one file.
package findings

import (
	"cmp"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/config"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/query"
	"github.com/zeroproof/zeroproof/internal/review/broken"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// rules has a row for each of result.Rules.
var rules = map[result.Rule]func(*Review) []result.Finding{
	result.MigrationDestructive: destructiveMigrations,
	result.MigrationEdited:      editedMigrations,
	result.MigrationMissing:     missingMigrations,
	result.GuardRemoved:         guardsRemoved,
	result.GuardMissing:         guardsMissing,
	result.SuspectReference:     suspectReferences,
	result.TestWeakened:         testsWeakened,
	result.UnhandledCase:        unhandledCases,
	result.UnusedCode:           unusedCode,
	result.TwinUnchanged:        twinsUnchanged,
}

// Review is what a rule may look at.
type Review struct {
	Base, Head *graph.Graph
	// Ask answers questions about the head.
	Ask  *query.Engine
	Diff *diff.Diff
	// Files and Changes are those under review that could be read. Product is the part of Changes that is scored.
	Files            []*diff.File
	Changes, Product []*diff.Change

	Breaks, Suspects []broken.Fault
	// DroppedCallees returns the functions of the base that a changed symbol calls less often than it did.
	DroppedCallees func() []graph.Symbol
	// MayMoveRoutes is false if the base is sure to have the same routes as the head.
	MayMoveRoutes func() bool

	knownMigrations     *migrations
	knownRoutePairs     []routePair
	knownFamiliesAtRisk map[*lang.Family]bool
}

// isSweeping reports whether a change is a release, an upgrade or a reorganisation. There, what seems lost has mostly
// moved or taken another form, so a rule keeps to what it reads directly.
func (r *Review) isSweeping() bool {
	const mostSymbols = 100
	return len(r.Product) > mostSymbols
}

// maxPerRule keeps a sweeping change from filling the report.
const maxPerRule = 200

// Find runs the rules that the settings leave on. It returns their findings, weightiest rule first, and those that the settings accept.
func Find(r *Review, settings *config.Settings) (found, accepted []result.Finding) {
	for _, info := range result.Rules() {
		if slices.Contains(settings.RulesOff, info.Rule) {
			continue
		}
		kept := 0
		for _, f := range rules[info.Rule](r) {
			f.Rule, f.Severity, f.Advice = info.Rule, info.Severity, cmp.Or(f.Advice, info.Advice)
			f.Evidence = append([]answer.Evidence{}, f.Evidence[:min(len(f.Evidence), answer.MaxEvidence)]...)
			if f.Accepted = settings.AcceptedFinding(f); f.Accepted != "" {
				accepted = append(accepted, f)
			} else if kept++; kept <= maxPerRule {
				found = append(found, f)
			}
		}
	}
	return found, accepted
}

// at starts a finding about a symbol of the head. Find fills in what its rule says.
func (r *Review) at(s graph.Symbol, message string) result.Finding {
	return result.Finding{Path: r.Head.Path(s), Line: int(r.Head.Decl(s).Line), Subject: r.subject(s), Message: message}
}

func (r *Review) subject(s graph.Symbol) string {
	if s.Decl == 0 {
		return ""
	}
	return r.Head.QualifiedName(s)
}
