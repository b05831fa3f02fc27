package broken

import (
	"path"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/words"
)

// disturbedComponents lists the tags that are named after a deleted or moved file.
func (c *Checker) disturbedComponents() (refs []graph.Reference) {
	for _, f := range c.goneFiles() {
		if name := path.Base(f.Base.File.Path); f.Base.File.Summary != nil && name != strings.ToLower(name) {
			refs = append(refs, c.head.ComponentUses(name)...)
		}
	}
	return refs
}

func (c *Checker) lossOfComponent(ref, before *graph.Reference) (loss, bool) {
	if before == nil || len(before.Bound) == 0 || c.gone[c.base.Path(before.Bound[0])] == nil {
		return loss{}, false
	}
	file := before.Bound[0]
	gone, tag := c.base.Path(file), strings.TrimSuffix(ref.Key, path.Ext(ref.Key))
	blame := Blame{gone, "uses the component " + tag + ", and " + gone + " is gone", answer.FileGone, c.changeOf[file]}
	lost := loss{blame, int(file.File), check.Broken}
	// A library may have a Button too, and a file that was imported may not have been the one that the tag meant.
	if len(words.Of(tag)) < 2 || c.scope.EditsLibraries() || len(c.base.Importers(int(file.File))) > 0 {
		lost.standing = check.Suspect
	}
	return lost, true
}
