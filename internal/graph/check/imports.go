package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// ImportsIn checks the imports on some lines of a file. The Key of each is its specifier.
func (g *Graph) ImportsIn(file int32, lines Lines) (refs []Reference) {
	if g.Summary(file) == nil {
		return nil
	}
	imports := g.Imports(int(file))
	for _, imported := range imports {
		if lines(int(imported.Line)) && imported.Flags&facts.Computed == 0 {
			refs = append(refs, g.checkImport(file, imported))
		}
	}
	return refs
}

// ImportsOf checks the imports with a specifier that lead to no file.
func (g *Graph) ImportsOf(spec string) (refs []Reference) {
	for _, fam := range g.Families {
		for _, site := range g.ImportTable(fam).Unresolved {
			if site.Spec == spec {
				refs = append(refs, g.ImportsIn(int32(site.File), func(line int) bool { return line == site.Line })...)
			}
		}
	}
	return slices.DeleteFunc(refs, func(ref Reference) bool { return ref.Key != spec })
}

func (g *Graph) checkImport(file int32, imported resolve.ResolvedImport) Reference {
	ref := Reference{From: Symbol{File: file}, Line: int(imported.Line), Key: imported.Spec, Use: facts.UseImport}
	for _, target := range imported.Files {
		ref.Bound = append(ref.Bound, Symbol{File: int32(target)})
	}
	isOptional := imported.Flags&facts.Optional != 0
	switch status := imported.Module.Status; {
	case status == lang.Found || isOptional && !g.lacksAsMember(file, imported):
	case status == lang.Missing || isOptional || imported.Module.IsMissingAsset:
		ref.Containers, ref.Makers = []string{imported.Module.Key}, g.ModuleMakers(int(file), imported.Spec)
		ref.fail(Unbound, answer.FileGone, fmt.Sprintf("imports %s, which is not in the repository", imported.Spec))
		if g.FamilyOf[file].Closed&lang.ClosedImports != 0 && len(ref.Makers) == 0 && !isOptional {
			g.weighMissingFile(&ref, imported)
		}
	default:
		ref.Standing, ref.Problem, ref.MayBeOurs = Unchecked, "is imported from outside the repository", status == lang.Unsure
	}
	return ref
}

// weighMissingFile faults an import whatever the base had, unless something may put the file in place or stand in for it.
func (g *Graph) weighMissingFile(ref *Reference, imported resolve.ResolvedImport) {
	file, target := ref.From.File, imported.Module.Key
	isReplaced := slices.ContainsFunc(g.Summary(file).Imports, func(other facts.Import) bool {
		return other.Spec == imported.Spec && other.Flags&facts.Optional != 0
	})
	isStubbed := imported.Module.IsMissingAsset && g.IsTestCode(ref.From) // Runners are often told to load no assets.
	if isReplaced || isStubbed || g.MayBeBuilt(file, target) {
		return
	}
	ref.Standing = Broken
	if g.confirmImport(ref, &imported.Module); ref.Standing != Broken {
		return
	}
	if other := g.inOtherCase(target); other != "" {
		ref.fail(Suspect, answer.FileGone, fmt.Sprintf("imports %s, which finds %s only where letter case is ignored", imported.Spec, other))
	}
}

// lacksAsMember covers an import that may mean a member of the parent module: from . import text.
func (g *Graph) lacksAsMember(file int32, imported resolve.ResolvedImport) bool {
	name := imported.Spec[strings.LastIndexByte(imported.Spec, '.')+1:]
	return slices.ContainsFunc(g.NamesOfIn(file, name), func(ref Reference) bool {
		return ref.Line == int(imported.Line) && ref.Standing >= Unbound
	})
}
