package findings

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/guard"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// isExplained reports whether the edit around a check in a function's code shows that nothing was opened up.
func (r *Review) isExplained(loss guard.Loss) bool {
	c := loss.Check
	return c != nil && !c.IsLayer && (r.wentWithItsWork(c) || r.stillRefuses(c) || !loss.IsWeakened && r.isReworked(c))
}

// isReworked reports whether the function that held a check now makes a new call about rights, such as permitted_ids(user).
func (r *Review) isReworked(c *guard.Check) bool {
	return r.anyHolderOf(c, func(before, now string) bool {
		return slices.ContainsFunc(framework.CallsAboutRights(now), func(call string) bool { return !strings.Contains(before, call) })
	})
}

// anyHolderOf reports whether a function around a check of the base still exists, and its two texts pass a test.
func (r *Review) anyHolderOf(c *guard.Check, passes func(before, now string) bool) bool {
	f := r.Diff.AtBase(int(c.File))
	return f != nil && slices.ContainsFunc(f.Base.Symbols(), func(s *diff.Symbol) bool {
		return s.Partner != nil && s.Decl.Kind.IsFunction() && s.Decl.Span.Overlaps(facts.SpanOf(c.Line, c.Line)) &&
			passes(s.Side.TextOf(s.Decl.Span), s.Partner.Side.TextOf(s.Partner.Decl.Span))
	})
}

// stillRefuses reports whether only one half of a condition and its refusal was edited, and the code still turns requests away.
func (r *Review) stillRefuses(c *guard.Check) bool {
	f := r.Diff.AtBase(int(c.File))
	if !c.IsCondition || f == nil || f.Head == nil {
		return false
	}
	condition, keepsCondition := r.Diff.Follow(c.File, c.Line)
	refusal, keepsRefusal := r.Diff.Follow(c.File, c.Line+1)
	switch {
	case keepsCondition && !keepsRefusal:
		return guard.Leaves(f.Head.TextOf(facts.SpanOf(condition.Line+1, condition.Line+1)))
	case keepsRefusal && !keepsCondition:
		// It now answers an older test, such as a failed lookup. Under a new condition it may refuse nobody.
		isUnderOldLine := !r.Diff.IsNew(diff.Place{File: refusal.File, Line: refusal.Line - 1})
		return isUnderOldLine && guard.Leaves(f.Head.TextOf(facts.SpanOf(refusal.Line, refusal.Line)))
	}
	return false
}

// turnsToOwnThings reports whether a handler that lost a permission now works with what belongs to the user who asks.
func (r *Review) turnsToOwnThings(loss guard.Loss, route *graph.Route) bool {
	handler := handlerOf(route)
	f := r.Diff.AtHead(int(handler.File))
	if loss.Check == nil || loss.Check.Kind != framework.Permission || loss.Cause != nil || f == nil {
		return false
	}
	return slices.ContainsFunc(f.Head.Symbols(), func(s *diff.Symbol) bool {
		isInNewType := s.Partner == nil && s.Parent != nil && s.Parent.Partner == nil
		isNewMember := isInNewType && (s.Parent.Ref == handler || s.Parent.Ref == r.Head.Parent(handler))
		return (s.Ref == handler || isNewMember) && slices.ContainsFunc(editedText(s), framework.WorksForAsker)
	})
}

// wentWithItsWork reports whether what a check guarded has left its function too: a rule that is withdrawn whole,
// a branch or a parameter that is gone, or a part that became a function of its own.
func (r *Review) wentWithItsWork(c *guard.Check) bool {
	if c.IsConditional && !c.IsCondition && r.Base.IsDeclared(c.Name) && !r.Head.IsDeclared(c.Name) {
		return true
	}
	f := r.Diff.AtBase(int(c.File))
	if f == nil {
		return false
	}
	written := strings.TrimSpace(f.Base.TextOf(facts.SpanOf(c.Line, c.Line)))
	isSplitOff := slices.ContainsFunc(f.Head.Symbols(), func(s *diff.Symbol) bool {
		return s.Partner == nil && s.Decl.Kind.IsFunction() && r.Head.EntriesOf(s.Ref) != nil &&
			strings.Contains(s.Side.TextOf(s.Decl.Span), written)
	})
	return isSplitOff || c.Subject != "" && r.anyHolderOf(c, func(_, now string) bool { return !strings.Contains(now, c.Subject) })
}
