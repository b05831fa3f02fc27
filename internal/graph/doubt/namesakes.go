package doubt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// About weighs a doubt for one symbol, where a walk has shared it among all that have the name.
func (g *Graph) About(d Doubt, s Symbol) Doubt { return g.weighMention(d, s, g.knowersOf(s)) }

// weighMention takes an open mention as remote if it has only its spelling in common with s, and then says so.
func (g *Graph) weighMention(d Doubt, s Symbol, knows func(file int32) bool) Doubt {
	if d.mention == nil || d.Weight == Remote {
		return d
	}
	if d.from == s {
		return d.weighing(Remote) // Something else must call it first.
	}
	f, at := g.File(d.from.File), g.place(d.from.File, d.Evidence.Line)
	word := strings.TrimPrefix(f.Name(d.mention.Name), ".")
	if isDistinctive(word) {
		return d
	}
	if what := g.chanceUse(f, d.mention, s); what != "" && !knows(f.Index) && !g.isNamedAfterOwner(f, d.mention, s) {
		d.Text = fmt.Sprintf("only the name matches: %s at %s is %s", word, at, what)
		d.Evidence.Note, d.Weight = "same name, probably unrelated", Remote
	}
	return d
}

// isDistinctive reports whether a name is seldom written by chance: total_due, forbidden?.
func isDistinctive(name string) bool { return lang.IsCompound(name) || strings.ContainsAny(name, "?!") }

// chanceUse describes a mention whose form seldom means a symbol like s, and is "" for any other.
func (g *Graph) chanceUse(f *resolve.File, site *facts.Site, s Symbol) string {
	const untyped = "on a value of unknown type, in code that does not name its class"
	id, _ := f.Mentioned(site)
	d := g.Decl(s)
	isCommon := f.Family.IsCommonMember != nil && f.Family.IsCommonMember(g.Name(s))
	switch {
	case site.Use == facts.UseText && (!g.IsRenderable(f.Index) || f.Exprs[id].Op != facts.OpMember):
		return "a string in unrelated code"
	case site.Use == facts.UseUnclaimed:
		return "an attribute or another bare word in unrelated code"
	case f.Name(site.Name) == f.Family.Constructor:
		return "the constructor of a class that is not known"
	case !g.IsMember(s) || f.Exprs[id].Op != facts.OpMember || site.Use == facts.UseText:
		return ""
	case g.Bind(f, id).Gaps == resolve.GapUnlikely:
		return "on a value that seems to be a library's or of another type"
	case site.Use != facts.UseCall && isConstantName(f.Name(f.Exprs[f.Exprs[id].X].Name)):
		return "read from a table of constants"
	case site.Use == facts.UseWrite:
		return "set " + untyped
	case d.Kind.IsFunction() && (isCommon || len(g.EntriesOf(s)) > 0):
		return "used " + untyped
	}
	return ""
}

func isConstantName(name string) bool {
	return strings.Contains(name, "_") && name == strings.ToUpper(name) && len(name) > 2
}

// knowersOf returns a test for the files that hold s, import its file, or name its class or one related to it.
func (g *Graph) knowersOf(s Symbol) func(file int32) bool {
	var classes []*resolve.Type
	known := map[int32]bool{s.File: true}
	return func(file int32) bool {
		if knows, isKnown := known[file]; isKnown {
			return knows
		}
		if owner := g.OwnerType(s); owner != nil && classes == nil {
			classes = g.Relatives(owner)
		}
		f := g.File(file)
		isNamed := func(t *resolve.Type) bool { return t.Name != "" && len(f.SitesOf(f.Family.Intern(t.Name))) > 0 }
		isImport := func(site resolve.ImportSite) bool { return site.File == int(file) }
		known[file] = slices.ContainsFunc(classes, isNamed) || slices.ContainsFunc(g.Importers(int(s.File)), isImport)
		return known[file]
	}
}

// isNamedAfterOwner reports whether a receiver is called like the class of s: cache.get, for PageCache.get.
func (g *Graph) isNamedAfterOwner(f *resolve.File, site *facts.Site, s Symbol) bool {
	id, _ := f.Mentioned(site)
	owner := g.OwnerType(s)
	if owner == nil || f.Exprs[id].Op != facts.OpMember {
		return false
	}
	const shortest = 3
	receiver := strings.ToLower(strings.ReplaceAll(strings.TrimLeft(f.Name(f.Exprs[f.Exprs[id].X].Name), "$@#"), "_", ""))
	class := strings.ToLower(owner.Name)
	isAlike := strings.HasSuffix(class, receiver) || strings.HasPrefix(class, receiver) || strings.HasSuffix(receiver, class)
	return min(len(receiver), len(class)) >= shortest && isAlike
}
