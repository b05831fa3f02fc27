package doubt

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Outgoing is what a symbol's own code calls.
type Outgoing struct {
	Callees []link.Callee
	// Outside names what it calls in libraries, as far as that is known.
	Outside []string
	// Open are the calls whose target is not known, and may be ours.
	Open []Doubt
}

// Outgoing resolves every call in a symbol's own code.
func (g *Graph) Outgoing(s Symbol) Outgoing {
	f := g.File(s.File)
	var out Outgoing
	var r link.Resolved
	var named []Doubt
	for _, site := range g.SitesIn(s) {
		if site.Use == facts.UseValue || site.Use == facts.UseText {
			named = g.appendNamedFunction(named, s, site)
		}
		if site.Use > facts.UseWrite || site.Use == facts.UseWrite && site.Name == 0 {
			continue
		}
		g.ResolveSite(&r, f, site)
		callees := g.CalleesAt(&r, f, site)
		if out.Callees = append(out.Callees, callees...); site.Use == facts.UseCall && callees == nil {
			g.explainCall(&out, &r, s, site)
		}
	}
	if len(out.Outside) > 0 {
		out.Open = append(out.Open, named...)
	}
	if g.Decl(s).Flags.Has(facts.Abstract) && f.Family.Has(lang.Prototypes) {
		for _, definition := range g.TwinsOf(s) {
			line := int(g.Decl(definition).Line)
			text := "its body is at " + g.place(definition.File, line)
			out.Open = append(out.Open, g.SiteDoubt(answer.LanguageGap, definition, line, "its definition", text))
		}
	}
	if f.Family.Has(lang.Outline) {
		out.Open = append(out.Open, g.outlineDoubt(s, "a call that is written without a name, as by an operator"))
	}
	span := g.Decl(s).Span
	for _, region := range f.Errors {
		if region.Overlaps(span) {
			text := fmt.Sprintf("its code at %s could not be parsed", g.place(s.File, int(region.Line)))
			out.Open = append(out.Open, g.SiteDoubt(answer.UnreadCode, s, int(region.Line), "syntax error", text))
		}
	}
	for _, dynamic := range f.Dynamics {
		if dynamic.Flags.Defines() {
			continue
		}
		if f.Visible(dynamic.Owner) == s && dynamic.Flags&facts.ByLayout == 0 && dynamic.Flags&facts.HandsOver == 0 {
			text := fmt.Sprintf("%s at %s looks up a computed name", dynamic.What, g.place(s.File, int(dynamic.Line)))
			out.Open = append(out.Open, g.SiteDoubt(answer.LanguageGap, s, int(dynamic.Line), dynamic.What, text))
		}
	}
	return out
}

// explainCall files a call that reached no function of ours as outside or as open.
func (g *Graph) explainCall(out *Outgoing, r *link.Resolved, s Symbol, site *facts.Site) {
	f := g.File(s.File)
	id, _ := f.Mentioned(site)
	word, at := f.Name(site.Name), g.place(s.File, int(site.Line))
	open := func(reason answer.Reason, note, text string) {
		out.Open = append(out.Open, g.SiteDoubt(reason, s, int(site.Line), note, text))
	}
	callee := g.Eval(f, id)
	isOutside := func(v *resolve.Value) bool {
		return v.Kind == resolve.KindOutside || v.Kind == resolve.KindFunction && g.File(v.Symbol.File).IsPrelude()
	}
	callsValue := func() {
		open(answer.PossibleUse, "call of a value", fmt.Sprintf("the call at %s is of a value, which may be any function", at))
	}
	byName := f.Exprs[id].Op == facts.OpMember || f.Exprs[id].Op == facts.OpName
	switch {
	case slices.Contains(callee.Parts(), resolve.Missing):
		open(answer.UnreadCode, "not in the repository", fmt.Sprintf("%s at %s is in no tracked file", word, at))
	case r.Gaps&^resolve.GapForeign != 0 && byName && len(g.Declarations(f.Family, f.Interned(site.Name))) > 0,
		r.Gaps == resolve.GapForeign && slices.ContainsFunc(g.Declarations(f.Family, f.Interned(site.Name)), g.IsImplementation):
		open(answer.PossibleUse, "receiver of unknown type", fmt.Sprintf("the call of %s at %s could not be resolved", word, at))
	case g.runsFunctionValue(f, id):
		callsValue()
	case len(r.Bound) == 0 && byName,
		callee != resolve.Nothing && !slices.ContainsFunc(callee.Parts(), func(v *resolve.Value) bool { return !isOutside(v) }):
		name := word
		if first := callee.Parts(); len(first) > 0 && first[0].Path != "" {
			name = first[0].Path
		}
		out.Outside = resolve.AppendNew(out.Outside, name)
		g.explainCallbacks(out, s, site)
	default:
		callsValue()
	}
}

// runsFunctionValue reports whether a callee is a method of an outside type that stands for a function: task.run().
func (g *Graph) runsFunctionValue(f *resolve.File, callee facts.ExprID) bool {
	e := &f.Exprs[callee]
	return e.Op == facts.OpMember && slices.ContainsFunc(g.Eval(f, e.X).Parts(), func(v *resolve.Value) bool {
		return v.IsOutside() && v.Kind != resolve.KindOutside && v.Name != nil && slices.Contains(f.Family.FunctionTypes, v.Name.Text)
	})
}

// appendNamedFunction notes a function of ours that a site names as a value or in a string, which outside code may then call.
func (g *Graph) appendNamedFunction(doubts []Doubt, s Symbol, site *facts.Site) []Doubt {
	f := g.File(s.File)
	if site.Name == 0 {
		return doubts
	}
	b := g.Bind(f, site.Expr)
	var candidates []Symbol
	for _, t := range b.Targets {
		candidates = append(candidates, t.Symbol)
	}
	if b.Gaps != 0 && (site.Use == facts.UseText || f.Exprs[site.Expr].Want == facts.WantFunction) {
		candidates = append(candidates, g.Declarations(f.Family, f.Interned(site.Name))...)
	}
	runs := func(c Symbol) bool {
		d := g.Decl(c)
		isMade := site.Use == facts.UseText && d.Kind.IsType() && len(g.Constructors(g.TypeAt(c))) > 0
		return !g.File(c.File).IsPrelude() && (isMade || d.Kind.IsFunction() && !d.Flags.Has(facts.Getter))
	}
	if !slices.ContainsFunc(candidates, runs) {
		return doubts
	}
	text := fmt.Sprintf("%s is named at %s, and outside code may run it", f.Name(site.Name), g.place(s.File, int(site.Line)))
	return append(doubts, g.SiteDoubt(answer.PossibleUse, s, int(site.Line), "named without a call", text))
}

// explainCallbacks notes a function of ours that is handed to outside code.
func (g *Graph) explainCallbacks(out *Outgoing, s Symbol, site *facts.Site) {
	f := g.File(s.File)
	if _, call := f.Mentioned(site); call != nil {
		for _, arg := range f.Operands(call.List) {
			if v := g.Eval(f, arg.Expr); v.Kind == resolve.KindFunction && !g.File(v.Symbol.File).IsPrelude() {
				text := fmt.Sprintf("%s is passed to outside code at %s, which may call it", g.Name(v.Symbol), g.place(s.File, int(site.Line)))
				out.Open = append(out.Open, g.SiteDoubt(answer.PossibleUse, s, int(site.Line), "used as a value", text))
			}
		}
	}
}

// OutsideCalls names what a symbol calls in libraries, as "module.name" where that is known.
func (g *Graph) OutsideCalls(s Symbol) []string {
	f := g.File(s.File)
	var out Outgoing
	var r link.Resolved
	for _, site := range g.SitesIn(s) {
		if site.Use == facts.UseCall {
			if g.ResolveSite(&r, f, site); len(r.Bound) == 0 && r.Gaps&^resolve.GapForeign == 0 {
				g.explainCall(&out, &r, s, site)
			}
		}
	}
	return out.Outside
}
