package link

import (
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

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
		for _, listed := range fw.Listing.Read(text) {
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
