package result

import (
	"slices"
)

// Rule names a kind of finding. Each is also a Condition.
type Rule string

// The rules.
const (
	GuardRemoved         Rule = "guard-removed"
	GuardMissing         Rule = "guard-missing"
	SuspectReference     Rule = "suspect-reference"
	TestWeakened         Rule = "test-weakened"
	UnhandledCase        Rule = "unhandled-case"
	MigrationDestructive Rule = "migration-destructive"
	MigrationEdited      Rule = "migration-edited"
	MigrationMissing     Rule = "migration-missing"
	UnusedCode           Rule = "unused-code"
	TwinUnchanged        Rule = "twin-unchanged"
)

// Severity says how much a finding matters.
type Severity string

// The severities. A warning makes a review at least medium, and a note moves no level.
const (
	Warning Severity = "warning"
	Note    Severity = "note"
)

// RuleInfo is what all of a rule's findings have in common.
type RuleInfo struct {
	Rule     Rule
	Severity Severity
	// IsGrave makes a review at least high.
	IsGrave bool
	// Meaning and Advice are whole sentences.
	Title, Meaning, Advice string
}

// Rules lists them all, the weightiest first.
func Rules() []RuleInfo {
	return []RuleInfo{
		{
			Rule: GuardRemoved, Severity: Warning, IsGrave: true, Title: "Guard removed",
			Meaning: "An entry point no longer passes through an authentication, permission or CSRF check that it passed through before.",
			Advice:  "Restore the check, unless this is meant to be open to more people.",
		},
		{
			Rule: MigrationDestructive, Severity: Warning, IsGrave: true, Title: "Destructive migration",
			Meaning: "A new migration drops or renames a table or a column on its way up.",
			Advice:  "Check that the data can go, and that no running code still needs it.",
		},
		{
			Rule: SuspectReference, Severity: Warning, Title: "Suspect reference",
			Meaning: "The change probably breaks this reference, though that is not proven.",
			Advice:  "Update it, or restore what it names.",
		},
		{
			Rule: MigrationMissing, Severity: Warning, Title: "Missing migration",
			Meaning: "A model gained or lost a stored field, and no migration came with it.",
			Advice:  "Add a migration for it.",
		},
		{
			Rule: MigrationEdited, Severity: Warning, Title: "Edited migration",
			Meaning: "A migration that the base already had changes its effect.",
			Advice:  "Unless it has never been deployed, restore it and add a new one.",
		},
		{
			Rule: GuardMissing, Severity: Warning, Title: "Guard missing",
			Meaning: "A new route lacks a check that the routes beside it all have.",
			Advice:  "Add the check, unless this route is meant to be open to more people.",
		},
		{
			Rule: TestWeakened, Severity: Warning, Title: "Test weakened",
			Meaning: "A test was deleted, skipped or emptied of assertions while its code stays, or one was focused so that others do not run.",
			Advice:  "Restore the test.",
		},
		{
			Rule: UnhandledCase, Severity: Warning, Title: "Unhandled case",
			Meaning: "An enumeration gained a member, and untouched code that lists all its other members, with no default, lacks it.",
			Advice:  "Handle the new member there, or add a default.",
		},
		{
			Rule: UnusedCode, Severity: Note, Title: "Unused code",
			Meaning: "The change adds product code that nothing uses, or takes away the last use of some.",
			Advice:  "Use it or remove it.",
		},
		{
			Rule: TwinUnchanged, Severity: Note, Title: "Copy left unchanged",
			Meaning: "The change edits one of several functions that were copies of each other, and not the rest.",
			Advice:  "Check whether it needs the same edit.",
		},
	}
}

// Info describes a rule. It is the zero value for an unknown one.
func (r Rule) Info() RuleInfo {
	all := Rules()
	if at := slices.IndexFunc(all, func(info RuleInfo) bool { return info.Rule == r }); at >= 0 {
		return all[at]
	}
	return RuleInfo{}
}
