package broken

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// disturbedHandlers lists them all if the change takes away a method, a base or a template.
func (c *Checker) disturbedHandlers() []graph.Reference {
	mayTakeAway := func(change *diff.Change) bool {
		isType := change.Base != nil && !change.Base.IsFile() && change.Base.Decl.Kind.HasMembers()
		return withdrawsName(change) || isType && (change.Kind == result.Signature || change.Kind == result.Modified)
	}
	if !slices.ContainsFunc(c.scope.Changes, mayTakeAway) && !slices.ContainsFunc(c.scope.Files, (*diff.File).Gone) {
		return nil
	}
	return c.head.HandlersOf("")
}

func (c *Checker) lossOfHandler(ref, before *graph.Reference) (loss, bool) {
	if before == nil || before.Standing != check.Sound || ref.Standing < check.Unbound {
		return loss{}, false
	}
	lost := ownFault(ref)
	lost.standing = min(ref.Standing+1, check.Broken) // That it had a handler makes it one step surer.
	was := before.Bound[0]
	if change := c.changeOf[was]; change != nil && withdrawsName(change) {
		lost.Blame = c.blameWithdrawal(change)
		lost.Detail = "routes to" + lost.Detail[len("uses"):]
	} else if was.Decl == 0 {
		lost.Cause, lost.Detail = answer.FileGone, fmt.Sprintf("routes to %s, which has no method and has lost %s", ref.Key, c.base.Path(was))
	}
	return lost, true
}
