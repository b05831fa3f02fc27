package graph

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Callee is a call that a symbol makes.
type Callee struct {
	To   Symbol
	Line int
	Link answer.Link
}

// Outgoing is what a symbol's own code calls.
type Outgoing struct {
	Callees []Callee
	// Outside names what it calls in libraries, as far as that is known.
	Outside []string
	// Open are the calls whose target is not known, and may be ours.
	Open []Doubt
}

// sitesIn lists the sites that a symbol owns, in line order.
func (g *Graph) sitesIn(s Symbol) []*facts.Site {
	f := g.file(s.File)
	if f.sitesByOwner == nil {
		f.sitesByOwner = map[facts.DeclID][]*facts.Site{}
		for i := range f.Sites {
			owner := f.visible(f.Sites[i].Owner).Decl
			f.sitesByOwner[owner] = append(f.sitesByOwner[owner], &f.Sites[i])
		}
	}
	sites := f.sitesByOwner[s.Decl]
	slices.SortStableFunc(sites, func(a, b *facts.Site) int { return cmp.Compare(a.Line, b.Line) })
	return sites
}

// Outgoing resolves every call in a symbol's own code.
func (g *Graph) Outgoing(s Symbol) Outgoing {
	f := g.file(s.File)
	var out Outgoing
	var r resolved
	for _, site := range g.sitesIn(s) {
		if site.Use > facts.UseWrite || site.Use == facts.UseWrite && site.Name == 0 {
			continue
		}
		g.resolveSite(&r, f, site)
		before := len(out.Callees)
		g.addCallees(&out, &r, f, site)
		if site.Use == facts.UseCall && len(out.Callees) == before {
			g.explainCall(&out, &r, s, site)
		}
	}
	if g.Decl(s).Flags.Has(facts.Abstract) && f.family.Has(lang.Preprocessed) {
		for _, definition := range g.twinsOf(s) {
			line := int(g.Decl(definition).Line)
			out.Open = append(out.Open, g.siteDoubt(answer.LanguageGap, definition, line, "its definition", "its body is at "+g.place(definition.File, line)))
		}
	}
	span := g.Decl(s).Span
	for _, region := range f.Errors {
		if region.Overlaps(span) {
			text := fmt.Sprintf("its code at %s could not be parsed", g.place(s.File, int(region.Line)))
			out.Open = append(out.Open, g.siteDoubt(answer.UnreadCode, s, int(region.Line), "syntax error", text))
		}
	}
	for _, dynamic := range f.Dynamics {
		if f.visible(dynamic.Owner) == s {
			text := fmt.Sprintf("%s at %s looks up a computed name", dynamic.What, g.place(s.File, int(dynamic.Line)))
			out.Open = append(out.Open, g.siteDoubt(answer.LanguageGap, s, int(dynamic.Line), dynamic.What, text))
		}
	}
	return out
}

func (g *Graph) addCallees(out *Outgoing, r *resolved, f *file, site *facts.Site) {
	add := func(to Symbol, link answer.Link) {
		if d := g.Decl(to); !d.Flags.Has(facts.Hidden) && (d.Kind.IsFunction() || d.Kind.IsType() && len(g.constructors(g.typeInfo(to))) == 0) {
			out.Callees = append(out.Callees, Callee{to, int(site.Line), link})
		}
	}
	m, calls := mention{from: f.visible(site.Owner), site: site, use: site.Use}, site.Use == facts.UseCall
	for _, to := range r.bound {
		if m.weak = to.weak; to.use == facts.UseCall {
			add(to.symbol, m.link(answer.Direct))
			calls = true
		}
	}
	if site.Name == 0 {
		return
	}
	n := f.name(site.Name)
	for _, key := range r.virtual {
		if calls {
			for _, implementation := range g.implementations(key, n) {
				add(implementation, answer.Dispatch)
			}
		}
	}
	if r.gaps == gapUntyped {
		for _, guess := range g.guessFor(n) {
			if _, sure := g.guessedUse(m, guess); sure {
				add(guess, answer.Inferred)
			}
		}
	}
}

// explainCall files a call that reached no function of ours as outside or as open.
func (g *Graph) explainCall(out *Outgoing, r *resolved, s Symbol, site *facts.Site) {
	f := g.file(s.File)
	id, _ := f.mentioned(site)
	word, at := f.Name(site.Name), g.place(s.File, int(site.Line))
	open := func(reason answer.Reason, note, text string) {
		out.Open = append(out.Open, g.siteDoubt(reason, s, int(site.Line), note, text))
	}
	callee := g.eval(f, id)
	isOutside := func(v *value) bool {
		return v.kind == kindOutside || v.kind == kindFunction && g.file(v.symbol.File).isPrelude()
	}
	byName := f.Exprs[id].Op == facts.OpMember || f.Exprs[id].Op == facts.OpName
	switch {
	case slices.Contains(callee.parts(), missing):
		open(answer.UnreadCode, "not in the repository", fmt.Sprintf("%s at %s is in no tracked file", word, at))
	case r.gaps&^gapForeign != 0 && byName && len(g.declarations(f.family, f.name(site.Name))) > 0,
		r.gaps == gapForeign && slices.ContainsFunc(g.declarations(f.family, f.name(site.Name)), g.isImplementation):
		open(answer.PossibleUse, "receiver of unknown type", fmt.Sprintf("the call of %s at %s could not be resolved", word, at))
	case len(r.bound) == 0 && byName || callee != nothing && !slices.ContainsFunc(callee.parts(), func(v *value) bool { return !isOutside(v) }):
		name := word
		if first := callee.parts(); len(first) > 0 && first[0].path != "" {
			name = first[0].path
		}
		out.Outside = appendNew(out.Outside, name)
		g.explainCallbacks(out, s, site)
	default:
		open(answer.PossibleUse, "call of a value", fmt.Sprintf("the call at %s is of a value, which may be any function", at))
	}
}

// explainCallbacks notes a function of ours that is handed to outside code.
func (g *Graph) explainCallbacks(out *Outgoing, s Symbol, site *facts.Site) {
	f := g.file(s.File)
	if _, call := f.mentioned(site); call != nil {
		for _, arg := range f.Operands(call.List) {
			if v := g.eval(f, arg.Expr); v.kind == kindFunction && !g.file(v.symbol.File).isPrelude() {
				text := fmt.Sprintf("%s is passed to outside code at %s, which may call it", g.Name(v.symbol), g.place(s.File, int(site.Line)))
				out.Open = append(out.Open, g.siteDoubt(answer.PossibleUse, s, int(site.Line), "used as a value", text))
			}
		}
	}
}

// OutsideCalls names what a symbol calls in libraries, as "module.name" where that is known.
func (g *Graph) OutsideCalls(s Symbol) []string {
	f := g.file(s.File)
	var out Outgoing
	var r resolved
	for _, site := range g.sitesIn(s) {
		if site.Use == facts.UseCall {
			if g.resolveSite(&r, f, site); len(r.bound) == 0 && r.gaps&^gapForeign == 0 {
				g.explainCall(&out, &r, s, site)
			}
		}
	}
	return out.Outside
}

// UsedFiles lists the other files whose symbols a file names, each with the lines that do.
func (g *Graph) UsedFiles(index int) map[int][]int {
	f, used := g.file(int32(index)), map[int][]int{}
	var r resolved
	for i := range f.Sites {
		if site := &f.Sites[i]; site.Use != facts.UseUnread {
			g.resolveSite(&r, f, site)
			for _, to := range r.bound {
				if to.symbol.File != f.index && !to.weak && !g.isMember(to.symbol) {
					used[int(to.symbol.File)] = append(used[int(to.symbol.File)], int(site.Line))
				}
			}
		}
	}
	return used
}
