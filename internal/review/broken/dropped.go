package broken

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// disturbedByDroppedImports covers the families in which libraries and generators share namespaces with the repository.
// There one tree cannot tell that a name needs an import, but the base can.
func (c *Checker) disturbedByDroppedImports() (refs []graph.Reference) {
	for _, f := range c.scope.Files {
		if len(f.Base.Symbols()) == 0 || len(f.Head.Symbols()) == 0 || !f.Head.File.Language.Family.Has(lang.UsesAreImports) {
			continue
		}
		before, after := f.Base.File.Summary, f.Head.File.Summary
		if before.Package != after.Package || !slices.Equal(before.Spaces, after.Spaces) || len(after.Errors) > 0 {
			continue
		}
		for _, spec := range specsOnlyIn(before, after) {
			for _, ref := range slices.Concat(c.namedByImport(f, spec), c.openedByImport(f, spec)) {
				if !c.diff.IsNew(placeOf(&ref)) && ref.Use != facts.UseText && !isSample(c.head, &ref) {
					ref.Standing, ref.Cause, ref.Problem = check.Broken, answer.Undefined, fmt.Sprintf("uses %s, which is no longer imported", ref.Key)
					refs = append(refs, ref)
				}
			}
		}
	}
	return refs
}

// specsOnlyIn lists, with dots between their parts, the imports that one file has and the other lacks.
func specsOnlyIn(one, other *facts.Summary) (specs []string) {
	for _, imported := range one.Imports {
		isSame := func(i facts.Import) bool { return i.Spec == imported.Spec }
		if imported.Flags&facts.Computed == 0 && !slices.ContainsFunc(other.Imports, isSame) {
			specs = append(specs, strings.ReplaceAll(imported.Spec, `\`, "."))
		}
	}
	return specs
}

// namedByImport lists the uses of the name that an import gave, where nothing else supplies it.
func (c *Checker) namedByImport(f *diff.File, spec string) []graph.Reference {
	name, summary, family := lastPart(spec), f.Head.File.Summary, f.Head.File.Language.Family
	space := strings.TrimSuffix(strings.TrimSuffix(spec, name), ".")
	wasNeedless := space == summary.Package || slices.Contains(summary.Spaces, space) || family.IsStandard != nil && family.IsStandard(spec)
	isImportedAnew := slices.ContainsFunc(specsOnlyIn(summary, f.Base.File.Summary), func(added string) bool {
		return strings.EqualFold(lastPart(added), name)
	})
	if wasNeedless || isImportedAnew || family.Has(lang.NestedSpaces) || c.editsUnreadFileWith(name) {
		return nil
	}
	return slices.DeleteFunc(c.head.NamesOfIn(int32(f.Head.Index), name), func(ref graph.Reference) bool {
		isFound := ref.Standing < check.Unbound || ref.Cause != answer.Undefined || len(ref.Makers) > 0 || ref.MayBeStandard
		return isFound || !slices.Contains(ref.Containers, homeOf(summary)) || c.faredNoBetter(&ref)
	})
}

// homeOf is the namespace in which a file's bare names are looked for.
func homeOf(summary *facts.Summary) string {
	if summary.Package == "" && len(summary.Spaces) > 0 {
		return summary.Spaces[0]
	}
	return summary.Package
}

func (c *Checker) faredNoBetter(ref *graph.Reference) bool {
	before := c.atBase(&kind{in: (*graph.Graph).NamesIn}, ref)
	return before == nil || before.Standing >= check.Unbound
}

// openedByImport lists the uses of what an import of a whole namespace of ours supplied, and nothing of ours now does.
// A library cannot, or the name would have been ambiguous before.
func (c *Checker) openedByImport(f *diff.File, spec string) (refs []graph.Reference) {
	space := strings.TrimSuffix(spec, ".*")
	opensNone := len(c.base.Facts(f.Base.Index).Opens) == 0
	if opensNone || len(specsOnlyIn(f.Head.File.Summary, f.Base.File.Summary)) > 0 || c.editsUnreadFileWith(space) {
		return nil
	}
	isOpened := func(g *graph.Graph, s graph.Symbol) bool { return g.Decl(s).Kind.IsType() && g.Container(s) == space }
	for _, before := range c.base.NamesIn(int32(f.Base.Index), check.AllLines) {
		at, kept := c.diff.Follow(before.From.File, before.Line)
		if !kept || before.IsGuess || len(before.Bound) == 0 || !isOpened(c.base, before.Bound[0]) {
			continue
		}
		if slices.ContainsFunc(c.head.Named(before.Key), func(s graph.Symbol) bool { return isOpened(c.head, s) }) {
			refs = append(refs, slices.DeleteFunc(c.head.NamesOfIn(at.File, before.Key), func(ref graph.Reference) bool {
				mayBeFound := len(ref.Bound) > 0 || ref.Standing == check.Sound || ref.OnUnknown || ref.MayBeOpened
				return ref.Line != at.Line || ref.Nth != before.Nth || mayBeFound
			})...)
		}
	}
	return refs
}

// editsUnreadFileWith reports whether the change edits a file that is no code and holds a text, such as a schema or a project file.
func (c *Checker) editsUnreadFileWith(text string) bool {
	return slices.ContainsFunc(c.diff.Files, func(f *diff.File) bool {
		return f.Head != nil && !f.Head.File.IsReadInFull() && bytes.Contains(f.Head.Text, []byte(text))
	})
}
