package link

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// RouteNameUse is a place that makes a path from the name of a route.
type RouteNameUse struct {
	From Symbol
	Line int
	Name string
	// Framework is the one whose name it is.
	Framework *framework.Framework
	// IsVague says that the place may mean something other than a route, or may never be given this name.
	IsVague bool
}

// plainName leaves out the URLs that redirect() takes too.
var plainName = lazy.Compile(`^\.?\w[\w:.-]*$`)

// NamingFrameworks lists the frameworks in use whose routes have names.
func (g *Graph) NamingFrameworks(fam *resolve.Family) []*framework.Framework {
	return slices.DeleteFunc(g.frameworksOf(fam), func(fw *framework.Framework) bool { return fw.Naming == nil })
}

// RouteNameUses lists those on some lines of an indexed file.
func (g *Graph) RouteNameUses(file int32, lines func(int) bool) (uses []RouteNameUse) {
	for _, fw := range g.NamingFrameworks(g.FamilyOf[file]) {
		for _, row := range fw.Reversers {
			for c := range g.callsOf(g.FamilyOf[file], fw, row.Call, func(other int32) bool { return other == file }) {
				if lines(c.line) {
					uses = append(uses, g.reversedAt(fw, row, c)...)
				}
			}
		}
		if fw.HelperSuffixes != "" {
			uses = append(uses, g.helperUses(fw, g.File(file), lines)...)
		}
	}
	return uses
}

func (g *Graph) reversedAt(fw *framework.Framework, row framework.Reverser, c tableCall) (uses []RouteNameUse) {
	given, ok := g.argument(c, row.Name)
	if !ok || isList(given) || len(g.Bind(c.File, calleeOf(c.Origin)).Targets) > 0 {
		return nil
	}
	receiver, hasReceiver := receiverOf(c.Origin)
	isVague := hasReceiver && fw.Naming.Vague.Has(calledName(c.Origin)) && !fw.Naming.Receivers.Has(calledName(receiver))
	names := g.Texts(given.File, given.Expr)
	for _, name := range names {
		// $request->route('user') reads a parameter.
		if plainName.MatchString(name) && (!isVague || strings.ContainsAny(name, "._-")) {
			uses = append(uses, RouteNameUse{c.owner, c.line, name, fw, isVague || len(names) > 1})
		}
	}
	return uses
}

// helperUses lists the calls such as pots_path. In a model, such a name is as likely to be a column's.
func (g *Graph) helperUses(fw *framework.Framework, f *resolve.File, lines func(int) bool) (uses []RouteNameUse) {
	for i := range f.Sites {
		site := &f.Sites[i]
		if site.Use != facts.UseCall && site.Use != facts.UseValue && site.Use != facts.UseQualifier || !lines(int(site.Line)) {
			continue
		}
		for suffix := range fw.HelperSuffixes.All() {
			name, isHelper := strings.CutSuffix(f.Name(site.Name), suffix)
			if !isHelper || !plainName.MatchString(name) {
				continue
			}
			receiver, hasReceiver := receiverOf(resolve.Origin{File: f, Expr: site.Expr})
			if !hasReceiver || fw.Naming.Receivers.Has(calledName(receiver)) {
				isVague := !hasReceiver && strings.Contains(g.Path(f.Symbol(0)), "/models/")
				uses = append(uses, RouteNameUse{f.Visible(site.Owner), int(site.Line), name, fw, isVague})
			}
		}
	}
	return uses
}

// FilesReversing lists the indexed files that may use the name of a route.
func (g *Graph) FilesReversing(name string) (files []int32) {
	for _, fam := range g.Families {
		for _, fw := range g.NamingFrameworks(fam) {
			for suffix := range fw.HelperSuffixes.All() {
				files = append(files, g.Mentioning(fam, fam.Intern(name+suffix))...)
			}
			for _, row := range fw.Reversers {
				for called := range row.Names.All() {
					files = append(files, g.Mentioning(fam, fam.Intern(called))...)
				}
			}
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}
