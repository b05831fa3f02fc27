package doubt

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// layoutTable holds the places where a value's fields are used by position, or as bytes.
type layoutTable struct {
	sites []dynamicSite
	// ofType keeps the first place for each type, and untyped each file's first whose value is unknown. Both are set on first use.
	ofType  map[*resolve.Type]dynamicSite
	untyped []dynamicSite
}

// layoutDoubts covers a field that is used with the rest of its value: Point p = {1, 2}.
func (g *Graph) layoutDoubts(s Symbol) []Doubt {
	if !isInstanceField(g.Decl(s)) || g.OwnerType(s) == nil {
		return nil
	}
	owner, table := g.OwnerType(s), g.layoutsOf(g.File(s.File).Family)
	site, found := table.ofType[owner]
	if !found && len(g.Constructors(owner)) == 0 {
		isShared := g.Decl(owner.Symbol).Flags.Has(facts.Exported) || g.isImported(s.File)
		if i := slices.IndexFunc(table.untyped, func(site dynamicSite) bool { return isShared || site.from.File == s.File }); i >= 0 {
			site, found = table.untyped[i], true
		}
	}
	if !found {
		return nil
	}
	text := fmt.Sprintf("%s at %s may use it without its name", site.What, g.place(site.from.File, int(site.Line)))
	return []Doubt{g.SiteDoubt(answer.LanguageGap, site.from, int(site.Line), site.What, text)}
}

func (g *Graph) layoutsOf(fam *resolve.Family) *layoutTable {
	table := &g.dynamicTable(fam).layouts
	if table.ofType != nil {
		return table
	}
	table.ofType = map[*resolve.Type]dynamicSite{}
	for _, site := range table.sites {
		value := g.Eval(g.File(site.from.File), site.Receiver)
		g.spreadLayout(table, site, value)
		isUnknown := func(v *resolve.Value) bool {
			return v.Kind == resolve.KindUnknown || v.Kind == resolve.KindVague || v.Kind == resolve.KindTypeParam
		}
		isFirst := len(table.untyped) == 0 || table.untyped[len(table.untyped)-1].from.File != site.from.File
		if isFirst && site.Flags&facts.IfTyped == 0 && slices.ContainsFunc(value.Parts(), isUnknown) {
			table.untyped = append(table.untyped, site)
		}
	}
	return table
}

// spreadLayout notes the types in a value: its own, its elements', its bases' and its fields'.
func (g *Graph) spreadLayout(table *layoutTable, site dynamicSite, value *resolve.Value) {
	for _, part := range value.Parts() {
		for _, argument := range part.Args {
			g.spreadLayout(table, site, argument)
		}
		holder := g.MemberHolder(part)
		if holder == nil || site.Flags&facts.Fills != 0 && len(g.Constructors(holder)) > 0 {
			continue
		}
		for _, t := range g.Ancestry(holder) {
			if _, seen := table.ofType[t]; seen {
				continue
			}
			table.ofType[t] = site
			f := g.File(t.Symbol.File)
			for _, d := range f.Children(t.Symbol.Decl) {
				if isInstanceField(d) {
					g.spreadLayout(table, site, g.Eval(f, d.Value))
				}
			}
		}
	}
}
