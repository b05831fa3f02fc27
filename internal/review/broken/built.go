package broken

import (
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// disturbedByBuild lists the mentions of what a file declares, if the change takes that file out of the product's build.
func (c *Checker) disturbedByBuild(f *diff.File) (refs []graph.Reference) {
	if c.base.IsInProduct(int32(f.Base.Index)) && !c.head.IsInProduct(int32(f.Head.Index)) {
		for _, s := range f.Head.Symbols()[1:] {
			refs = append(refs, c.head.NamesBoundTo(s.Ref)...)
		}
	}
	return refs
}
