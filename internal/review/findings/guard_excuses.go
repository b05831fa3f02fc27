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

// isExplained reports whether the edit around a check shows that nothing was opened up.
func (r *Review) isExplained(loss guard.Loss) bool {
	return slices.ContainsFunc([]*guard.Check{loss.Check, loss.Through}, func(c *guard.Check) bool {
		switch {
		case c == nil:
			return false
		case r.isRetired(c), r.isRewritten(c):
			return true
		case c.IsLayer:
			return false
		case c == loss.Check && (r.wentWithItsWork(c) || r.stillRefuses(c)):
			return true
		}
		return (!loss.IsWeakened || r.anyHolderOf(c, forbidsAnew)) && r.isReworked(c)
	})
}

// forbidsAnew reports whether the change writes a refusal of rights into a function, so that it still asks for more than a login.
func forbidsAnew(holder *diff.Symbol) bool {
	return slices.ContainsFunc(editedText(holder.Partner), func(line string) bool {
		return framework.Refusal.MatchString(line) && framework.RefusalOfRights.MatchString(line)
	})
}

// isReworked reports whether the function that held a check now makes a call that may do its work: one about rights,
// such as permitted_ids(user), or one to a new function that decides something.
func (r *Review) isReworked(c *guard.Check) bool {
	return r.anyHolderOf(c, func(holder *diff.Symbol) bool {
		before := textOf(holder)
		isNewText := func(call string) bool { return !strings.Contains(before, call) }
		isNewDecision := func(callee graph.Callee) bool { return r.isNewDecision(callee.To) }
		return slices.ContainsFunc(framework.CallsAboutRights(textOf(holder.Partner)), isNewText) ||
			slices.ContainsFunc(r.Head.Outgoing(holder.Partner.Ref).Callees, isNewDecision)
	})
}

// givesWayToNewLayer reports whether a route that lost a layer now passes through a new one that decides something.
func (r *Review) givesWayToNewLayer(loss guard.Loss, route *graph.Route) bool {
	if loss.Check == nil || loss.Cause != nil || loss.IsWeakened || loss.Check.Kind == framework.CSRF {
		return false
	}
	return slices.ContainsFunc(r.Head.LayersOf(route), func(layer graph.Layer) bool { return slices.ContainsFunc(layer.Code, r.isNewDecision) })
}

// addsLayer reports whether the change brings a new class of middleware, which settings that are not read may put on any route.
func (r *Review) addsLayer() bool {
	return slices.ContainsFunc(r.Product, func(c *diff.Change) bool {
		return c.Base == nil && c.Head.Decl.Kind.IsType() && framework.ReadGuardName(c.Head.Name).Kind != framework.NoGuard
	})
}

// isNewDecision reports whether the change adds a symbol, and its code may leave early. No name or status need show what it checks.
func (r *Review) isNewDecision(s graph.Symbol) bool {
	return slices.ContainsFunc(r.Product, func(c *diff.Change) bool {
		return c.Base == nil && c.Head.Ref == s && guard.MayLeaveEarly(textOf(c.Head))
	})
}

// isRewritten reports whether a check stood inside a function that the change largely writes anew. Then it has mostly taken another form.
func (r *Review) isRewritten(c *guard.Check) bool {
	const mostEditedLines = 10
	return r.anyHolderOf(c, func(holder *diff.Symbol) bool {
		isInside := !c.IsLayer || c.Line >= int(holder.Decl.Line) && r.Base.EntriesOf(holder.Ref) != nil && !r.Base.HasInlineHandlers(holder.Ref)
		written := len(holder.Partner.TouchedLines())
		return isInside && written > 0 && written+len(holder.TouchedLines()) > mostEditedLines
	})
}

// isRetired reports whether the function that held a check has dropped all of its work too.
func (r *Review) isRetired(c *guard.Check) bool {
	const fewestCalls = 4 // Fewer may all be the check's own.
	return r.anyHolderOf(c, func(holder *diff.Symbol) bool {
		before, now := namesCalledBy(holder), namesCalledBy(holder.Partner)
		isKept := func(name string) bool { return slices.Contains(now, name) }
		return len(before) >= fewestCalls && len(now) < len(before)/2 && !slices.ContainsFunc(before, isKept)
	})
}

func namesCalledBy(s *diff.Symbol) (names []string) {
	file := s.Side.Graph.Facts(s.Side.Index)
	for i := range file.Sites {
		site := &file.Sites[i]
		if isInBody := site.Line > s.Decl.Line && s.Decl.Span.Holds(int(site.Line)); isInBody && site.Use == facts.UseCall {
			names = append(names, file.Name(site.Name))
		}
	}
	return names
}

func textOf(s *diff.Symbol) string { return s.Side.TextOf(s.Decl.Span) }

// anyHolderOf reports whether a function around a check of the base still exists, and passes a test.
func (r *Review) anyHolderOf(c *guard.Check, passes func(holder *diff.Symbol) bool) bool {
	f := r.Diff.AtBase(int(c.File))
	return f != nil && slices.ContainsFunc(f.Base.Symbols(), func(s *diff.Symbol) bool {
		return s.Partner != nil && s.Decl.Kind.IsFunction() && s.Decl.Span.Holds(c.Line) && passes(s)
	})
}

// stillRefuses reports whether a condition or its refusal is as it was, and the code still turns requests away.
func (r *Review) stillRefuses(c *guard.Check) bool {
	f := r.Diff.AtBase(int(c.File))
	if !c.IsCondition || f == nil || f.Head == nil {
		return false
	}
	condition, keepsCondition := r.Diff.Follow(c.File, c.Line)
	refusal, keepsRefusal := r.Diff.Follow(c.File, c.Line+1)
	switch {
	case keepsCondition:
		isEdited := func(holder *diff.Symbol) bool { return textOf(holder) != textOf(holder.Partner) }
		return r.anyHolderOf(c, isEdited) && guard.BranchLeaves(f.Head.Text, condition.Line)
	case keepsRefusal:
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
		return s.Partner == nil && s.Decl.Kind.IsFunction() && r.Head.EntriesOf(s.Ref) != nil && strings.Contains(textOf(s), written)
	})
	losesSubject := func(holder *diff.Symbol) bool { return !strings.Contains(textOf(holder.Partner), c.Subject) }
	return isSplitOff || c.Subject != "" && r.anyHolderOf(c, losesSubject)
}
