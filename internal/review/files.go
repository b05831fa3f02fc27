package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/config"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/source/tree"
	"github.com/zeroproof/zeroproof/internal/words"
)

// sortFiles accounts for every changed file.
func (a *analysis) sortFiles() {
	out := &a.out
	out.OtherFiles, out.Unanalyzed, out.Counts.Files = []string{}, []result.Unanalyzed{}, len(a.files)
	out.Counts.Scored = len(a.scored())
	hasChanges := map[*diff.Side]bool{}
	for _, c := range a.changes {
		hasChanges[c.Latest().Side] = true
		if c.Base != nil {
			hasChanges[c.Base.Side] = true
		}
	}
	bytes := 0
	for _, f := range a.files {
		bytes += len(f.Latest().Text)
		if unread, ok := unanalyzed(f); ok {
			unread.Removed = f.Head == nil
			out.Unanalyzed = append(out.Unanalyzed, unread)
			continue
		}
		if f.Base == nil {
			a.noteAddition(f.Head)
		}
		isChanged := hasChanges[f.Base] || hasChanges[f.Head]
		switch {
		case f.Comparable() && f.Latest().File.Has(lang.RunsCommands):
			out.OtherFiles = append(out.OtherFiles, f.Path())
			if side, _ := f.SyntaxError(); isChanged && side == nil && !f.ChangesCommands {
				out.ScoredScripts = append(out.ScoredScripts, f.Path())
			}
		case f.Comparable():
			if !isChanged {
				out.Counts.CosmeticFiles++
			}
		case slices.ContainsFunc(f.Sides(), isSkipped):
			out.Counts.ExcludedFiles++
		case f.Latest().File.Class == tree.Other:
			out.OtherFiles = append(out.OtherFiles, f.Path())
		default:
			out.Counts.PassiveFiles++
		}
	}
	out.Tokens.ChangedFiles = bytes / result.BytesPerToken
}

// noteAddition names new code that is not scored, since only a person can tell that it is what it claims to be.
func (a *analysis) noteAddition(added *diff.Side) {
	switch file := added.File; {
	case file.Skip != nil && file.Skip.Cause == tree.ThirdParty:
		a.out.AddedThirdParty = append(a.out.AddedThirdParty, file.Path)
	case file.Summary != nil && a.isGenerated(added):
		a.out.AddedGenerated = append(a.out.AddedGenerated, file.Path)
	}
}

func configEdits(d *diff.Diff) []string {
	var edits []string
	for _, f := range d.Files {
		for _, side := range f.Sides() {
			if config.IsSettingsFile(side.File.Path) {
				edits = append(edits, side.File.Path)
			}
		}
	}
	return slices.Compact(edits)
}

func isSkipped(side *diff.Side) bool { return side.File.Skip != nil }

// leftOutOnPurpose tells code that nobody wants reviewed from code that could not be.
func leftOutOnPurpose(side *diff.Side) bool {
	skip := side.File.Skip
	return skip != nil && (skip.Cause == tree.ThirdParty || skip.Cause == tree.Excluded)
}

func unanalyzed(f *diff.File) (result.Unanalyzed, bool) {
	atBase := func(side *diff.Side, why string) string {
		if side != f.Latest() {
			return "at base: " + why
		}
		return why
	}
	if !slices.ContainsFunc(f.Sides(), func(side *diff.Side) bool { return !leftOutOnPurpose(side) }) {
		return result.Unanalyzed{}, false
	}
	for _, side := range f.Sides() {
		if isSkipped(side) {
			return result.Unanalyzed{Path: f.Path(), Why: atBase(side, side.File.Skip.Why)}, true
		}
		if err := side.Graph.ListError(int32(side.Index)); err != nil {
			return result.Unanalyzed{Path: f.Path(), Why: atBase(side, "not valid: "+err.Error())}, true
		}
	}
	if hasConflictMarks(f) {
		return result.Unanalyzed{Path: f.Path(), Why: "the lock file holds the marks of a merge conflict"}, true
	}
	side, line := f.SyntaxError()
	if side == nil || side.File.Has(lang.RunsCommands) {
		return result.Unanalyzed{}, false
	}
	unread := result.Unanalyzed{Path: f.Path(), Why: atBase(side, fmt.Sprintf("syntax error in a changed region, line %d", line))}
	if side == f.Head {
		unread.Line = line
	}
	return unread, true
}

// unlessLeftOut doubts the broken references where code that the review leaves out has changed, since the rest may use it.
func (a *analysis) unlessLeftOut(why answer.Why) answer.Why {
	var edited []answer.Evidence
	for _, f := range a.files {
		if f.Base != nil && leftOutOnPurpose(f.Base) {
			edited = append(edited, answer.Evidence{Path: f.Path(), Note: "changed, and left out"})
		}
	}
	if len(edited) == 0 {
		return why
	}
	text := fmt.Sprintf("other code may use what changed in %s that the review leaves out", words.Count(len(edited), "file"))
	return answer.First(answer.Because(answer.UnreadCode, text, edited...), why)
}

func (a *analysis) whyNoChanges() answer.Why {
	counts := a.out.Counts
	var parts []string
	add := func(n int, format string) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf(format, words.Count(n, "file")))
		}
	}
	add(counts.CosmeticFiles, "only comments or layout changed in %s")
	add(len(a.out.OtherFiles), "%s of configuration or scripts changed")
	add(counts.PassiveFiles, "%s of documentation, assets or locks changed")
	switch {
	case counts.ExcludedFiles > 0:
		text := fmt.Sprintf("%s changed that the review leaves out as third-party or excluded", words.Count(counts.ExcludedFiles, "file"))
		return a.unlessUnread(answer.Because(answer.UnreadCode, text))
	case len(a.diff.Files) == 0:
		parts = []string{"base and head have the same files"}
	case counts.Files == 0:
		parts = []string{"no file changed under the given paths"}
	}
	return a.unlessUnread(a.ask.Absent("no symbol changed; " + strings.Join(parts, "; ")))
}
