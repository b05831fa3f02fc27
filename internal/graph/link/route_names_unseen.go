package link

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// UnseenRouteNames lists the names that a framework may have beyond those of Routes. A Hole stands for any text.
func (g *Graph) UnseenRouteNames(naming *framework.RouteNaming) []string {
	return g.entryTable().unseenNames[naming]
}

// RouteFiles lists the files that declare or mount a route.
func (g *Graph) RouteFiles() (files []int32) {
	for _, r := range g.entryTable().routings {
		files = append(files, r.mountFiles...)
	}
	for _, route := range g.Routes() {
		files = append(files, route.DeclaredAt.File)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

func (r *routing) addUnseenName(fw *framework.Framework, name string) {
	if fw.Naming != nil {
		r.entries.unseenNames[fw.Naming] = resolve.AppendNew(r.entries.unseenNames[fw.Naming], name)
	}
}

// addComputedNames covers a name that is made in a loop or by a wrapper, and one that a later call completes: ->name('admin.').
func (r *routing) addComputedNames(fw *framework.Framework, c tableCall, arg framework.Arg) {
	given, ok := r.argument(c, arg)
	if !ok || fw.Naming == nil {
		return
	}
	names := r.Texts(given.File, given.Expr)
	for _, name := range names {
		if strings.HasSuffix(name, ".") {
			name += resolve.Hole
		}
		if len(names) > 1 || !isKnown(name) {
			r.addUnseenName(fw, resolve.Hole+strings.TrimPrefix(name, resolve.Hole))
		}
	}
}

// addLibraryNames covers include("library.urls"), whose names stand in the namespace that it is given.
func (r *routing) addLibraryNames(m mountCall) {
	if m.row.Via == "" {
		return
	}
	namespace := r.textOr(m.via, m.row.Namespace, "")
	if namespace != "" {
		namespace += m.framework.NameSeparator
	}
	r.addUnseenName(m.framework, namespace+resolve.Hole)
}

// addResourceNames allows for the actions that a library's base may add, and for a default name that was guessed wrong.
func (r *routing) addResourceNames(fw *framework.Framework, row *framework.Resource, c tableCall) {
	if row.DefaultName == nil {
		return
	}
	r.addUnseenName(fw, resolve.Hole)
	for _, action := range row.Actions {
		if r.textOr(c, row.Name, "") == "" {
			r.addUnseenName(fw, resolve.Hole+action.Name)
		}
	}
}
