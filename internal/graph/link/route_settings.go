package link

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// ListError says why a file that lists a framework's routes or rules of access could not be read. It is nil for any other file.
func (g *Graph) ListError(file int32) (err error) {
	switch path := g.Tree().Files[file].Path; {
	case framework.IsRouteList(path):
		err = g.entryTable().unreadLists[file]
	case framework.IsAccessList(path) && slices.ContainsFunc(g.Families, g.readsAccessLists):
		_, err = framework.ReadAccessList(g.ReadText(file))
	}
	return err
}

// addListedRoutes reads the files, other than code, that list a framework's routes.
func (r *routing) addListedRoutes(fw *framework.Framework) {
	if fw.Listing.Read == nil {
		return
	}
	var indexes []int32
	var files []*tree.File
	for i := range r.Tree().Files {
		if file := &r.Tree().Files[i]; fw.Listing.IsList(file.Path) {
			indexes, files = append(indexes, int32(i)), append(files, file)
		}
	}
	for i, text := range r.ReadTexts(files) {
		routes, err := fw.Listing.Read(text)
		if err != nil {
			r.entries.unreadLists[indexes[i]] = err
			r.addUnseenName(fw, resolve.Hole)
		}
		for _, listed := range routes {
			handlers := r.methodsNamed(listed.Class, listed.Action)
			r.addNamedAction(fw, Symbol{File: indexes[i]}, listed.Line, listed.Class, listed.Action)
			for _, method := range listed.Methods {
				r.addRoute(&Route{
					Method: method, Pattern: urlpath.Parse(listed.Path), Name: listed.Name, Handlers: handlers,
					DeclaredAt: Symbol{File: indexes[i]}, Line: listed.Line,
				}, false)
			}
		}
	}
}
