package link

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/template"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// BareName leaves out the extensions, and the underscore of a partial: "posts/form" for "posts/_form.html.erb".
func BareName(file string) string {
	folder, base := path.Split(file)
	stem, _, _ := strings.Cut(base, ".")
	return folder + strings.TrimPrefix(stem, "_")
}

// namespaced is a name within a package's templates: mail::button, @Shop/cart.html.twig.
var namespaced = lazy.Compile(`^(?:([\w-]+)::|@!?(\w+)/)(.+)`)

// templatesNamed returns the templates that a name fits best, and whether a framework would look for it there.
func (g *Graph) templatesNamed(name string, from Symbol) (found []int32, isExact bool) {
	if defined := g.templates.defined[name]; defined != nil {
		return defined, true
	}
	if parts := namespaced.FindStringSubmatch(name); parts != nil {
		found, _ = g.templatesFitting(parts[3])
		return slices.DeleteFunc(found, func(file int32) bool {
			return !strings.Contains(strings.ToLower(g.Path(Symbol{File: file})), strings.ToLower(parts[1]+parts[2]))
		}), false
	}
	found, name = g.templatesFitting(name)
	// rootOf is the folder from which the name would have to count.
	rootOf := func(file int32) string {
		root := path.Dir(g.Tree().Files[file].Path)
		for range strings.Count(name, "/") {
			root = path.Dir(root)
		}
		return root
	}
	here := path.Dir(g.Path(from))
	found = preferring(found, func(file int32) bool { return framework.IsTemplateRoot(rootOf(file)) })
	found = preferring(found, func(file int32) bool {
		folder := path.Dir(g.Tree().Files[file].Path)
		return folder == here || g.isInActionClass(from, path.Base(folder))
	})
	found = preferring(found, func(file int32) bool { return g.isFolderOf(from, rootOf(file)) })
	return found, slices.ContainsFunc(found, func(file int32) bool {
		root := rootOf(file)
		isSearched := framework.IsTemplateRoot(root) || framework.SharedFolders.Has(path.Base(root)) || root == "." || root == here
		// Go knows a template by the name of its file alone.
		return isSearched || g.isFolderOf(from, root) || g.Template(file).Dialect == template.Go && path.Base(name) == name
	})
}

// templatesFitting lists all the templates whose paths end like a name, and gives the name as those paths spell it.
func (g *Graph) templatesFitting(name string) (found []int32, spelt string) {
	name, _, _ = strings.Cut(name, "#") // A part of the template may follow.
	name = strings.TrimLeft(strings.ReplaceAll(name, "*", resolve.Hole), "./~")
	found = g.templatesEndingIn(name, func(file string) string { return file })
	if found == nil && !strings.Contains(name, "/") {
		name = strings.ReplaceAll(name, ".", "/") // view("books.show")
	}
	if found == nil && !strings.Contains(path.Base(name), ".") {
		name = BareName(name)
		found = g.templatesEndingIn(name, BareName)
	}
	return found, name
}

// templatesEndingIn lists those whose path, as spell gives it, ends in the whole parts of a name.
func (g *Graph) templatesEndingIn(name string, spell func(string) string) (found []int32) {
	candidates := g.templates.byStem[path.Base(BareName(name))]
	if !isKnown(path.Base(name)) {
		candidates = g.templates.files
	}
	pieces := strings.Split("/"+name, resolve.Hole)
	if stem := strings.TrimSuffix(name, path.Ext(name)); strings.Trim(stem, resolve.Hole+"/.") == "" {
		return nil // It could be any.
	}
	for _, file := range candidates {
		if endsInPieces("/"+spell(g.Tree().Files[file].Path), pieces) {
			found = append(found, file)
		}
	}
	return found
}

// endsInPieces reports whether a text holds the pieces in order, with the last at its end.
func endsInPieces(text string, pieces []string) bool {
	text, found := strings.CutSuffix(text, pieces[len(pieces)-1])
	for i := 0; found && i < len(pieces)-1; i++ {
		_, text, found = strings.Cut(text, pieces[i])
	}
	return found
}
