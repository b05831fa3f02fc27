package check

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// RouteNamesIn checks the names of routes that some lines of a file or a template use. The Key of each is that name.
func (g *Graph) RouteNamesIn(file int32, lines Lines) []Reference {
	return g.checkRouteNames(g.routeNameUses(file, lines))
}

// RouteNamesOf checks every use of one name.
func (g *Graph) RouteNamesOf(name string) []Reference {
	var uses []link.RouteNameUse
	for _, file := range slices.Concat(g.FilesReversing(name), g.templatesHolding(name)) {
		if _, known := g.nameUses[file]; !known {
			g.nameUses[file] = g.routeNameUses(file, AllLines)
		}
		for _, use := range g.nameUses[file] {
			if meansName(use.Name, name) {
				uses = append(uses, use)
			}
		}
	}
	return g.checkRouteNames(uses)
}

// meansName allows for a name that leaves its namespace to the request at hand: url_for(".index").
func meansName(written, name string) bool {
	return written == name || strings.HasPrefix(written, ".") && strings.HasSuffix("."+name, written)
}

// RoutesCalled lists the routes that have exactly a name.
func (g *Graph) RoutesCalled(name string) []*link.Route {
	return slices.DeleteFunc(g.RoutesNamed(name), func(route *link.Route) bool { return !meansName(name, route.Name) })
}

func (g *Graph) routeNameUses(file int32, lines Lines) []link.RouteNameUse {
	if uses, isTheirs := g.routeNamesInTemplate(file, lines); isTheirs || g.Summary(file) == nil {
		return uses
	}
	return g.RouteNameUses(file, lines)
}

func (g *Graph) checkRouteNames(uses []link.RouteNameUse) (refs []Reference) {
	for _, use := range uses {
		ref := Reference{From: use.From, Line: use.Line, Key: use.Name, Use: facts.UseCall}
		for _, route := range g.RoutesCalled(use.Name) {
			ref.Bound = append(ref.Bound, route.DeclaredAt)
		}
		if ref.Bound == nil {
			g.checkMissingName(&ref, use)
		}
		refs = append(refs, ref)
	}
	return refs
}

// checkMissingName sets MayBeOurs wherever the name could yet be there.
func (g *Graph) checkMissingName(ref *Reference, use link.RouteNameUse) {
	naming, unseen := use.Framework.Naming, g.unseenNames(use.Framework.Naming)
	isSpeltBy := func(pattern string) bool {
		return strings.Trim(pattern, resolve.Hole) != "" && urlpath.Spells(pattern, use.Name)
	}
	switch {
	case slices.Contains(unseen, use.Name), g.isOwnHelper(use):
		return
	case slices.ContainsFunc(unseen, isSpeltBy), naming.Supplied != nil && naming.Supplied.MatchString(use.Name), g.isGuarded(use):
		ref.Standing, ref.Problem, ref.MayBeOurs = Unchecked, "may name a route that cannot be seen", true
		return
	}
	ref.fail(Unbound, answer.RouteGone, fmt.Sprintf("uses the route name %s, which no route has", use.Name))
	isOwnSpace, isOpen := g.hasNamespaceOf(use.Name), slices.Contains(unseen, resolve.Hole)
	// Only the namespace differs, and the one that we know may be wrong, or one of two.
	hasNamesake := !isOwnSpace && len(g.RoutesNamed(use.Name)) > 0
	if ref.MayBeOurs = use.IsVague || hasNamesake || g.isQuotedAmongRoutes(use.Name); ref.MayBeOurs {
		return
	}
	ref.MayBeOurs = isOpen
	isServed := slices.ContainsFunc(g.Routes(), func(route *link.Route) bool { return route.Rooted && !route.ForTests && route.Name != "" })
	switch meant := g.nearestRouteName(use.Name); {
	case naming.IsListed && isServed && !isOpen && (isOwnSpace || link.LastName(use.Name) == use.Name) && !g.IsTestCode(use.From):
		ref.Standing = Broken
	case use.Framework.HelperSuffixes != "" && g.mayBeLocal(use):
	case meant != "":
		ref.Standing, ref.Problem = Suspect, ref.Problem+"; perhaps it means "+meant
	case !isOpen && (isOwnSpace || use.Framework.HelperSuffixes != "" && g.endsLikeRouteName(use.Name)):
		ref.Standing = Suspect
	}
}

// unseenNames adds to those that the calls leave open what the text of the files of routes does.
func (g *Graph) unseenNames(naming *framework.RouteNaming) []string {
	if names, known := g.unseen[naming]; known {
		return names
	}
	names := slices.Clone(g.UnseenRouteNames(naming))
	for _, name := range g.routeNames() {
		if strings.Contains(name, resolve.Hole) {
			names = append(names, name)
		}
	}
	for _, file := range g.RouteFiles() {
		if summary := g.Summary(file); summary != nil && len(summary.Errors) > 0 || naming.MayAddNames(g.textOf(file)) {
			names = append(names, resolve.Hole)
		}
	}
	g.unseen[naming] = names
	return names
}

func (g *Graph) routeNames() []string {
	if g.knownNames == nil {
		names := map[string]bool{}
		for _, route := range g.Routes() {
			names[route.Name] = true
		}
		g.knownNames = slices.Sorted(maps.Keys(names))
	}
	return g.knownNames
}

func (g *Graph) hasNamespaceOf(name string) bool {
	space := strings.TrimSuffix(name, link.LastName(name))
	return len(space) > 1 && slices.ContainsFunc(g.routeNames(), func(other string) bool { return other == space+link.LastName(other) })
}

// nearestRouteName finds the name that a slip of the fingers would have turned into this one.
func (g *Graph) nearestRouteName(name string) string {
	const lettersPerSlip, maxSlips = 7, 2
	for _, other := range g.routeNames() {
		if levenshtein.ComputeDistance(name, other) <= min(len(name)/lettersPerSlip, maxSlips) {
			return other
		}
	}
	return ""
}

// endsLikeRouteName tells unban_domain_path, beside domain_path, from a library's helper.
func (g *Graph) endsLikeRouteName(name string) bool {
	lastWord := func(name string) string { return framework.RailsSingular(name[strings.LastIndexByte(name, '_')+1:]) }
	return slices.ContainsFunc(g.routeNames(), func(other string) bool { return other != "" && lastWord(other) == lastWord(name) })
}

// isOwnHelper reports whether the repository declares a function such as pots_path itself.
func (g *Graph) isOwnHelper(use link.RouteNameUse) bool {
	for suffix := range use.Framework.HelperSuffixes.All() {
		if g.IsDeclared(use.Name + suffix) {
			return true
		}
	}
	return false
}

// mayBeLocal reports whether a name such as back_url is anywhere a variable, a key or a symbol, as one that a template is given is.
func (g *Graph) mayBeLocal(use link.RouteNameUse) bool {
	name := regexp.QuoteMeta(use.Name) + `_(?:path|url)`
	given := regexp.MustCompile(`[:|"'.]` + name + `\b|\b` + name + `(?::|\s*=[^=]|\s*\|)`)
	files := g.filesHolding(use.Name+"_", func(file *tree.File) bool { return file.Summary != nil || framework.IsTemplate(file.Path) })
	return slices.ContainsFunc(files, func(file int32) bool { return given.MatchString(g.textOf(file)) })
}

// isQuotedAmongRoutes covers the ways to give a name that no table reads: ['as' => 'pots'], as_view("pots"), direct(:pots).
func (g *Graph) isQuotedAmongRoutes(name string) bool {
	quoted := regexp.MustCompile(`([=>:,]|as_view\(|direct\(?)\s*["':](?:` + regexp.QuoteMeta(name) + `|` +
		regexp.QuoteMeta(link.LastName(name)) + `)(?:[^\w#/.:-]|$)`)
	return slices.ContainsFunc(g.RouteFiles(), func(file int32) bool {
		text := g.textOf(file)
		return strings.Contains(text, link.LastName(name)) && slices.ContainsFunc(quoted.FindAllStringIndex(text, -1), func(at []int) bool {
			line := 1 + strings.Count(text[:at[0]], "\n")
			// On the line of a route that was read, it is a plain argument, such as the action, or a name that is known.
			return !slices.ContainsFunc(g.Routes(), func(route *link.Route) bool {
				isRead := text[at[0]] == ',' || route.Name != "" && link.LastName(route.Name) == link.LastName(name)
				return route.DeclaredAt.File == file && route.Line == line && isRead
			})
		})
	})
}

func (g *Graph) isGuarded(use link.RouteNameUse) bool {
	const reach = 8
	return framework.NameGuard.MatchString(strings.Join(g.linesOf(use.From.File, use.Line-reach, use.Line+reach), "\n"))
}
