package report

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// Finding is something in a review that belongs beside one line of code.
type Finding struct {
	Rule  Rule
	Level Level
	// Path and Line are at head, and Path is empty for a file that is gone. Line is a changed one wherever the finding has one.
	Path string
	Line int
	// Title and Message are plain text, one line each.
	Title, Message string
	// Key names the finding without a line number, so it holds over pushes.
	Key string
}

// Level is the weight of a finding, in the words of GitHub's annotations.
type Level string

// The levels of a finding.
const (
	Error   Level = "error"
	Warning Level = "warning"
	Notice  Level = "notice"
)

// Rule is the sort of a finding.
type Rule string

// The sorts of finding.
const (
	BrokenReference Rule = "broken-reference"
	RiskyChange     Rule = "risky-change"
	TestGap         Rule = "test-gap"
	LostTest        Rule = "lost-test"
	Unanalyzed      Rule = "unanalyzed"
	UncoveredLines  Rule = "uncovered-lines"
	PublicAPI       Rule = "public-api"
)

type ruleInfo struct {
	rule                 Rule
	level                Level
	title, meaning, help string
}

func rules() []ruleInfo {
	all := []ruleInfo{
		{BrokenReference, Error, "Broken reference",
			"Because of the change, this code names something that is not there, or uses it in a way that does not fit.",
			"Correct this use, or restore what it needs."},
		{RiskyChange, Warning, "Risky change",
			"The change to this symbol scores high or critical.",
			"Read it first. The message lists what raised its score."},
		{TestGap, Warning, "Test gap",
			"No test reaches this changed function, or a coverage report shows that it never ran.",
			"Add a test, or accept the gap with a reason in .github/zeroproof.yml."},
		{LostTest, Warning, "Lost its last test",
			"A test reached this symbol before the change, and none does now.",
			"Restore the test, or remove the symbol if nothing needs it."},
		{Unanalyzed, Warning, "Not analysed",
			"This changed source could not be read, so the review says nothing about it.",
			"Review it by hand. The message gives the cause."},
		{UncoveredLines, Notice, "Changed lines never ran",
			"The tests ran this function, but not all of its changed lines.",
			"Add a case that takes the missing branch."},
		{PublicAPI, Notice, "Public API changed",
			"The signature, name or place of an exported symbol changed, and its users outside the repository cannot be seen.",
			"Check that the change is compatible, or release it as a breaking one."},
	}
	// A rule's warnings follow the broken references, and its notes come last.
	next := 1
	for _, info := range result.Rules() {
		described := ruleInfo{Rule(info.Rule), Notice, info.Title, info.Meaning, info.Advice}
		if info.Severity != result.Warning {
			all = append(all, described)
			continue
		}
		described.level = Warning
		all, next = slices.Insert(all, next, described), next+1
	}
	return all
}

// Findings lists what a review has to say about single lines, most important first.
// Line numbers inside a message pass through locate, which may be nil; Path and Line do not.
func Findings(r *result.Review, locate Locator) []Finding {
	byRule := map[Rule][]Finding{}
	add := func(rule Rule, key, path string, line int, message phrase) {
		byRule[rule] = append(byRule[rule], Finding{
			Rule: rule, Path: path, Line: max(line, 1), Key: string(rule) + " " + key,
			Message: answer.Clip(message.String(), 4*maxSpan),
		})
	}
	about := func(rule Rule, s answer.Symbol, line int, message phrase) {
		add(rule, s.ID, s.Path, line, say("%s: %s", code(shortName(s)), message))
	}
	for _, b := range r.BrokenReferences.Results() {
		add(BrokenReference, b.ID+" "+b.Target, b.Path, firstOr(b.Sites, b.Line), say("%s %s", code(shortName(b.Symbol)), prose(b.Detail)))
	}
	for _, f := range r.Findings {
		key, message := f.Path+" "+f.Subject+" "+f.Message, say("%s. %s", prose(f.Message), prose(f.Advice))
		if f.AtBase {
			add(Rule(f.Rule), key, "", 0, say("%s: %s", code(f.Path), message))
		} else {
			add(Rule(f.Rule), key, f.Path, f.Line, message)
		}
	}
	for _, c := range r.Changes.Results() {
		if c.Risk.Score >= result.HighScore && c.Change != result.Removed {
			about(RiskyChange, c.Symbol, changedLine(c.ChangedLines, c.Line), say("risk %s; %s", rating(c.Risk), grounds(c, 4)))
		}
		if c.TestStatus == result.Partial {
			about(UncoveredLines, c.Symbol, firstOr(c.UncoveredLines, c.Line), locate.neverRan(c.Path, c.UncoveredLines))
		}
	}
	for _, g := range r.TestGaps.Results() {
		about(TestGap, g.Symbol, firstOr(g.UncoveredLines, changedLine(g.ChangedLines, g.Line)), locate.gap(g))
	}
	for _, lost := range r.LostTests.Results() {
		about(LostTest, lost.Symbol, lost.Line, lostTest(lost))
	}
	for _, u := range r.Unanalyzed {
		add(Unanalyzed, u.Path, u.Path, u.Line, say("%s was not analysed: %s", code(u.Path), prose(u.Why)))
	}
	for _, c := range r.PublicAPI.Results() {
		if c.Change != result.Added && c.Change != result.Removed {
			about(PublicAPI, c.Symbol, c.Line, whatChanged(c.Change, c.PreviousID, c.Before, c.After))
		}
	}
	var findings []Finding
	for _, info := range rules() {
		for _, finding := range byRule[info.rule] {
			finding.Level, finding.Title = info.level, info.title
			findings = append(findings, finding)
		}
	}
	return findings
}

func changedLine(changed []result.Lines, fallback int) int {
	if len(changed) > 0 {
		return changed[0].Start
	}
	return fallback
}
