package check

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/manifest"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// standingOfMissing says how sure it is, from one tree alone, that a name which finds no template fails.
func (g *Graph) standingOfMissing(m link.TemplateMention) Standing {
	isForTests := g.Tree().Files[m.From.File].Test || lang.InFolder(g.Path(m.From), "test", "tests", "spec")
	if m.Naming < framework.Configured || isForTests || g.MayBeLibraryTemplate(m.Name, g.Path(m.From)) {
		return Unbound
	}
	// The names beside it show whether its folder is ours alone.
	folder, extension := firstFolder(m.Name), path.Ext(g.Path(m.From))
	peers := g.mentionsWhere(func(other *link.TemplateMention) bool {
		isAlike := framework.EndsLikeTemplate(other.Name) == framework.EndsLikeTemplate(m.Name)
		return other.Naming >= framework.Configured && isAlike && firstFolder(other.Name) == folder && lang.IsWord(stripped(other.Name))
	})
	var home string
	for _, peer := range peers {
		if peer.IsExact {
			home = g.Tree().Files[peer.Meant[0]].Path
		} else if peer.Meant == nil && peer.Name != m.Name && peer.From.File != m.From.File && !g.Tree().Files[peer.From.File].Test {
			return Unbound
		}
	}
	hasNamespaces := framework.NamespacedLibraries.Has(extension) && (folder != "" || !framework.EndsLikeTemplate(m.Name))
	switch isCertain := m.Naming == framework.Required && m.Through == (Symbol{}); {
	case home == "" && !g.nearlyNamesTemplate(m.Name), g.mayBeGenerated(m.Name, home):
		return Unbound
	case isCertain && home != "" && (folder != "" || hasNamespaces):
		return Broken
	}
	return Suspect
}

// stripped leaves out the marks that the literal name of a template may have.
func stripped(name string) string {
	return "_" + strings.NewReplacer("/", "", ".", "", "-", "").Replace(name)
}

// firstFolder returns books for books/parts/list.html and for books.parts.list, and "" for a name with no folder.
func firstFolder(name string) string {
	if !framework.EndsLikeTemplate(name) {
		name = strings.ReplaceAll(name, ".", "/")
	}
	if folder, _, found := strings.Cut(name, "/"); found {
		return folder
	}
	return ""
}

func (g *Graph) nearlyNamesTemplate(name string) bool {
	return len(g.mentionsWhere(func(other *link.TemplateMention) bool { return other.IsExact && lang.IsNearMiss(other.Name, name) })) > 0
}

// mayBeGenerated reports whether git would ignore a template of some name, in the root that another template has.
func (g *Graph) mayBeGenerated(name, beside string) bool {
	for folder := path.Dir(beside); folder != "."; folder = path.Dir(folder) {
		if framework.IsTemplateRoot(folder) && g.IsIgnored(path.Join(folder, name)) {
			return true
		}
	}
	return false
}

// MayBeLibraryTemplate reports whether a library may have a template of a name, which some file uses.
func (g *Graph) MayBeLibraryTemplate(name, user string) bool {
	if strings.Contains(name, ":") || strings.HasPrefix(name, "@") {
		return true
	}
	folder := firstFolder(strings.TrimLeft(name, "./~"))
	if folder == "" || framework.NamespacedLibraries.Has(path.Ext(user)) {
		return folder == "" && strings.HasSuffix(name, framework.FormThemes)
	}
	return framework.IsLibraryFolder(folder, user) || g.hasLibraryLike(folder, user)
}

// servesUser reports whether the libraries of a manifest may have templates for a file, which may itself be one.
func servesUser(format *manifest.Format, user string) bool {
	// A script's libraries cannot add to the folders that are searched.
	return !slices.Contains(format.Extensions, ".js") && (framework.IsTemplate(user) || slices.Contains(format.Extensions, path.Ext(user)))
}

// hasLibraryLike reports whether a manifest asks for a library that is named like a folder: django-tables2 for django_tables2.
func (g *Graph) hasLibraryLike(folder, user string) bool {
	var manifests []*tree.File
	for i := range g.Tree().Files {
		file := &g.Tree().Files[i]
		if format := manifest.FormatOf(file.Path); format != nil && servesUser(format, user) {
			manifests = append(manifests, file)
		}
	}
	squeeze := strings.NewReplacer("_", "", "-", "", ".", "").Replace
	folder = squeeze(strings.ToLower(folder))
	for i, text := range g.ReadTexts(manifests) {
		libraries, _ := manifest.FormatOf(manifests[i].Path).Read(text) // One that cannot be read names none.
		for library := range libraries {
			whole := squeeze(strings.ToLower(path.Base(library)))
			own := strings.TrimPrefix(strings.TrimPrefix(whole, "django"), "flask")
			const shortest = 4
			startsAlike := len(own) >= shortest && (strings.HasPrefix(folder, own) || strings.HasPrefix(own, folder))
			if folder == whole || folder == own || startsAlike {
				return true
			}
		}
	}
	return false
}
