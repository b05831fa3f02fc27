package broken

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

func (c *Checker) goneFiles() (gone []*diff.File) {
	for _, f := range c.scope.Files {
		if f.Gone() && (f.Comparable() && f.Base.File.Summary != nil || isAsset(f.Base.File)) && !c.mayBeBuilt(f.Base) {
			gone = append(gone, f)
		}
	}
	return gone
}

// isAsset reports whether a file is no source: data, a style sheet, a picture.
func isAsset(file *tree.File) bool { return file.Class != tree.Source && file.Skip == nil }

// disturbedImports lists the imports that led to a deleted or moved file, and all those of a moved one.
func (c *Checker) disturbedImports() (refs []graph.Reference) {
	for _, f := range c.goneFiles() {
		if f.Head != nil {
			refs = append(refs, c.head.ImportsIn(int32(f.Head.Index), check.AllLines)...)
		}
		if c.gone[f.Base.File.Path] = f; !isAsset(f.Base.File) {
			c.gone[strings.TrimSuffix(f.Base.File.Path, path.Ext(f.Base.File.Path))] = f
		}
		for _, site := range c.base.Importers(f.Base.Index) {
			if at, kept := c.diff.Follow(int32(site.File), site.Line); kept {
				refs = append(refs, c.head.ImportsIn(at.File, func(line int) bool { return line == at.Line })...)
			}
		}
	}
	return refs
}

func (c *Checker) lossOfImport(ref, before *graph.Reference) (loss, bool) {
	var expected []string
	if before != nil {
		for _, s := range before.Bound {
			expected = append(expected, c.base.Path(s))
		}
	}
	expected = append(expected, ref.Containers...)
	at := slices.IndexFunc(expected, func(file string) bool { return c.gone[file] != nil })
	if at < 0 {
		return loss{}, false
	}
	f := c.gone[expected[at]]
	gone := f.Base.File.Path
	blame := Blame{gone, "imports " + gone + ", which was deleted", answer.FileGone, c.changeOf[graph.Symbol{File: int32(f.Base.Index)}]}
	if f.Head != nil {
		blame.Detail = fmt.Sprintf("imports %s, which moved to %s", gone, f.Path())
	}
	if ref.Standing == check.Unchecked && (ref.MayBeOurs || c.mayBeLibrary(ref)) {
		return loss{blame, f.Base.Index, check.Unchecked}, true
	}
	return loss{blame, f.Base.Index, check.Broken}, true
}

// mayBeLibrary reports whether an import that used to be the repository's own could be served from
// outside. A library that the change brings in may hold the module, under any name.
func (c *Checker) mayBeLibrary(ref *graph.Reference) bool {
	family := c.head.Tree().Files[ref.From.File].Language.Family
	return family.IsStandard != nil && family.IsStandard(ref.Key) || c.scope.EditsLibraries()
}
