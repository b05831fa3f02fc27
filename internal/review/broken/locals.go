package broken

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// disturbedByLocals lists the undefined names on the kept lines of an edited function, which may have lost a parameter or a variable.
func (c *Checker) disturbedByLocals(change *diff.Change) []graph.Reference {
	head := change.Head
	if change.Base == nil || head == nil || !head.Decl.Kind.IsFunction() || !change.Edited() {
		return nil
	}
	file, span := head.Ref.File, head.Decl.Span
	refs := c.head.NamesIn(file, func(line int) bool {
		return span.Holds(line) && !c.diff.IsNew(diff.Place{File: file, Line: line})
	})
	return slices.DeleteFunc(refs, func(ref graph.Reference) bool { return ref.Standing < check.Unbound || ref.Cause != answer.Undefined })
}

// lossOfLocal covers a name on a kept line that was no reference at base, since it was a local variable there.
func (c *Checker) lossOfLocal(ref, before *graph.Reference) (loss, bool) {
	if before != nil || ref.Standing < check.Unbound || ref.OnUnknown || c.diff.IsNew(placeOf(ref)) {
		return loss{}, false
	}
	lost := ownFault(ref)
	lost.Detail = fmt.Sprintf("uses %s, which is no longer defined there", ref.Key)
	// Where a bare name may be a method, nothing but the lost variable shows that it is none.
	hasObjects := c.head.Tree().Files[ref.From.File].Language.Family.Objects != nil
	if lost.standing == check.Unbound && hasObjects && len(ref.Makers) == 0 && !c.head.IsDeclared(ref.Key) {
		lost.standing = check.Suspect
	}
	return lost, lost.standing >= check.Suspect
}
