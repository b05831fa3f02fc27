package review

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/review/broken"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

func (a *analysis) findBreaks() {
	unread := a.unreadPaths()
	scope := broken.Scope{Diff: a.diff, MayMoveRoutes: a.mayMoveRoutes, EditsLibraries: func() bool { return len(a.manifestEdits()) > 0 }}
	scope.Files = slices.DeleteFunc(slices.Clone(a.files), func(f *diff.File) bool { return unread[f.Path()] && !isScannedTemplate(f) })
	changeOf := map[*diff.Change]*change{}
	for _, c := range a.changes {
		if changeOf[c.Change] = c; !unread[c.out.Path] {
			scope.Changes = append(scope.Changes, c.Change)
		}
	}
	a.readable, a.checked = scope, broken.Check(a.base, a.head, scope)
	a.out.Counts.BrokenSites = len(a.checked.Breaks)
	for _, b := range a.checked.Breaks {
		if blamed := changeOf[b.Change]; blamed != nil {
			blamed.breaks = append(blamed.breaks, b)
		}
	}
}

func (a *analysis) unreadPaths() map[string]bool {
	unread := map[string]bool{}
	for _, file := range a.out.Unanalyzed {
		unread[file.Path] = true
	}
	return unread
}

// listBreaks has one entry for each user and cause.
func (a *analysis) listBreaks() answer.Answer[result.Broken] {
	type group struct {
		user graph.Symbol
		broken.Blame
	}
	var listed []result.Broken
	positions := map[group]int{}
	for _, b := range a.checked.Breaks {
		at, known := positions[group{b.User, b.Blame}]
		if !known {
			at = len(listed)
			positions[group{b.User, b.Blame}] = at
			listed = append(listed, result.Broken{Symbol: a.head.Describe(b.User), Target: b.Target, Cause: b.Cause, Detail: b.Detail})
		}
		listed[at].Sites = append(listed[at].Sites, b.Line)
	}
	return answer.Of(listed, func() answer.Why {
		const absence = "every reference in or to the changed code was checked; users outside this repository cannot be seen"
		return a.unlessUnread(a.unlessLeftOut(a.unlessSchemaShrinks(a.ask.Forecast(a.checked.Doubts(), absence))))
	})
}

// whyUnbroken says how sure it is that nothing at head still counts on what some changes took away.
func (a *analysis) whyUnbroken(changes []*change) answer.Why {
	found := make([]*diff.Change, len(changes))
	for i, c := range changes {
		found[i] = c.Change
	}
	const absence = "nothing in this repository uses an old name or path; users outside it cannot be seen"
	return a.ask.ExplainOrDismiss(a.checked.DoubtsAbout(found), absence)
}

// remainingUsers returns what still uses a removed symbol.
func (a *analysis) remainingUsers(c *change) []answer.Result {
	var users []answer.Result
	positions := map[graph.Symbol]int{}
	for _, b := range c.breaks {
		if _, known := positions[b.User]; !known {
			positions[b.User] = len(users)
			users = append(users, answer.Result{Symbol: a.head.Describe(b.User), Link: answer.Direct})
		}
		user := &users[positions[b.User]]
		user.Sites = append(user.Sites, b.Line)
	}
	return users
}
