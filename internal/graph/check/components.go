package check

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// ComponentsIn checks the components that some lines of a template leave to the build to find by the name of their file.
// The Key of each is that name.
func (g *Graph) ComponentsIn(file int32, lines Lines) (refs []Reference) {
	if g.Summary(file) == nil || !g.FamilyOf[file].Has(lang.AutoImports) {
		return nil
	}
	from := Symbol{File: file}
	for _, imported := range g.Summary(file).Imports {
		isFileName := imported.Flags == facts.Computed && imported.Spec == path.Base(imported.Spec)
		if !isFileName || path.Ext(imported.Spec) != path.Ext(g.Path(from)) || !lines(int(imported.Line)) {
			continue
		}
		ref := Reference{From: from, Line: int(imported.Line), Key: imported.Spec, Use: facts.UseImport}
		if at := slices.IndexFunc(g.Tree().Files, func(f tree.File) bool { return isFileOf(f.Path, imported.Spec) }); at >= 0 {
			ref.Bound = []Symbol{{File: int32(at)}}
		} else {
			ref.Standing, ref.Problem = Unchecked, "may be a library's component"
		}
		refs = append(refs, ref)
	}
	return refs
}

// ComponentUses checks every use of one such component.
func (g *Graph) ComponentUses(fileName string) (refs []Reference) {
	for _, fam := range g.Families {
		for _, file := range fam.Files {
			if slices.ContainsFunc(g.Summary(file).Imports, func(i facts.Import) bool { return i.Spec == fileName }) {
				refs = append(refs, g.ComponentsIn(file, AllLines)...)
			}
		}
	}
	return slices.DeleteFunc(refs, func(ref Reference) bool { return ref.Key != fileName })
}

// isFileOf reports whether a component's name is spelt by the end of a path: UserCard.vue, user-card.vue, user/Card.client.vue.
func isFileOf(file, fileName string) bool {
	extension := path.Ext(fileName)
	if !strings.HasSuffix(file, extension) {
		return false
	}
	dir, name := path.Split(file)
	stem, _, _ := strings.Cut(name, ".")
	wanted, spelt := strings.TrimSuffix(fileName, extension), ""
	if stem != "index" {
		dir += stem
	}
	for _, part := range slices.Backward(strings.Split(strings.TrimSuffix(dir, "/"), "/")) {
		if spelt = strings.ReplaceAll(part, "-", "") + spelt; len(spelt) >= len(wanted) {
			break
		}
	}
	return strings.EqualFold(spelt, wanted)
}
