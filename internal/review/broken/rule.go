package broken

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/graph/doubt"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// loss is what the change did to the target of a reference.
type loss struct {
	Blame
	// file is the position at base of the target's file, or -1.
	file int
	// standing is how sure the loss makes the fault, whatever the head alone could tell.
	standing check.Standing
}

// judge applies the rule to a reference that is not sound at head.
func (c *Checker) judge(k *kind, ref *graph.Reference) {
	isNew := c.diff.IsNew(placeOf(ref))
	var before *graph.Reference
	if !isNew {
		if before = c.atBase(k, ref); before != nil && before.Standing >= check.Unbound && before.Cause == ref.Cause {
			return
		}
	}
	lost, isLost := k.lossOf(c, ref, before)
	switch {
	case isLost:
	case isNew && ref.Use != facts.UseText:
		lost = c.faultOfNewCode(k, ref)
	case before != nil && before.Standing == check.Sound && ref.Standing >= check.Suspect:
		lost = ownFault(ref)
	case before != nil && before.Standing == check.Sound:
		lost = loss{file: -1, standing: check.Unchecked}
	default:
		return
	}
	c.report(ref, lost)
}

func ownFault(ref *graph.Reference) loss {
	return loss{Blame{Target: ref.Key, Detail: ref.Problem, Cause: ref.Cause}, -1, ref.Standing}
}

// faultOfNewCode judges a reference on a line that the change wrote, to something that the change did not take away.
func (c *Checker) faultOfNewCode(k *kind, ref *graph.Reference) loss {
	// Working code had the same fault, so either the line only moved or something unseen supplies the target.
	if isSample(c.head, ref) || ref.Standing >= check.Unbound && c.problemsAtBase(k, ref.Key)[ref.Problem] {
		return loss{file: -1, standing: check.Unchecked}
	}
	own := ownFault(ref)
	if meant := c.probablyMeant(ref); meant != "" && own.standing >= check.Suspect {
		own.Detail += "; perhaps it means " + meant
	} else if meant != "" {
		own.Detail = fmt.Sprintf("uses %s, which nothing in the repository defines; perhaps it means %s", ref.Key, meant)
		own.Cause, own.standing = answer.Undefined, check.Suspect
	}
	return own
}

// sought is a key among the references of one kind.
type sought struct {
	kind *kind
	key  string
}

func (c *Checker) problemsAtBase(k *kind, key string) map[string]bool {
	problems, isKnown := c.oldProblems[sought{k, key}]
	if !isKnown {
		problems = map[string]bool{}
		for _, old := range k.of(c.base, key) {
			problems[old.Problem] = problems[old.Problem] || old.Standing >= check.Unbound
		}
		c.oldProblems[sought{k, key}] = problems
	}
	return problems
}

// isSample reports whether a reference stands in the input of a test, which may be broken on purpose.
func isSample(g *graph.Graph, ref *graph.Reference) bool { return doubt.IsSample(g.Path(ref.From)) }

// atBase returns a reference on a kept line as it stood at base, or nil if it was none there.
func (c *Checker) atBase(k *kind, ref *graph.Reference) *graph.Reference {
	file, line := c.diff.Back(placeOf(ref))
	// There can be thousands of members on unknown values, and a type that the change made unknown is reported where it is named.
	if file < 0 || ref.OnUnknown {
		return nil
	}
	var refs []graph.Reference
	if k.ofIn != nil && c.base.Tree().Files[file].Summary != nil {
		refs = k.ofIn(c.base, int32(file), ref.Key)
	} else {
		refs = k.in(c.base, int32(file), func(other int) bool { return other == line })
	}
	isSame := func(old graph.Reference) bool { return old.Line == line && old.Key == ref.Key && old.Nth == ref.Nth }
	if at := slices.IndexFunc(refs, isSame); at >= 0 {
		return &refs[at]
	}
	return nil
}

// report files a fault as a break, a suspect or a doubt.
func (c *Checker) report(ref *graph.Reference, lost loss) {
	if c.head.Tree().Files[ref.From.File].Has(lang.Outline) {
		lost.standing = min(lost.standing, c.worstInOutline(ref, lost))
	}
	if lost.standing < check.Suspect {
		c.addDoubt(lost.Change, c.uncheckedDoubt(ref, lost))
		return
	}
	if excuse, isExcused := c.supplier(ref, lost); isExcused {
		c.addDoubt(lost.Change, excuse)
		return
	}
	switch fault := (Fault{ref.From, ref.Line, lost.Blame}); {
	case c.failsOnPurpose(ref.From, ref.Line) || c.guardsAgainst(ref.From, lost.file):
	case lost.standing == check.Suspect:
		c.Suspects = append(c.Suspects, fault)
	default:
		c.Breaks = append(c.Breaks, fault)
		c.stranded[ref.From.File] = c.stranded[ref.From.File] || lost.Cause == answer.FileGone
	}
}
