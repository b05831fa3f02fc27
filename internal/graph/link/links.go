package link

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Mention is a resolved site.
type Mention struct {
	From Symbol
	// Site points into the facts of from's file.
	Site *facts.Site
	// Use is the site's, except that reading a getter calls it.
	Use facts.Use
	// Weak marks a guess.
	Weak bool
}

// Mentions is a list that many symbols may share, so that a walk crosses it once.
type Mentions struct {
	List []Mention
}

// NameLinks sorts every mention of one name in a family.
type NameLinks struct {
	Bound map[Symbol]*Mentions
	// undecided holds the calls that are not listed for an overload, since another is likelier or too many are possible.
	undecided map[Symbol]*Mentions
	// virtual holds the mentions that a subtype of their receiver could take.
	virtual []*virtualMentions
	// byReceiver indexes virtual by its type, once needed. Those that any type may take are under nil.
	byReceiver map[*resolve.Type][]int
	// anyPrivacy is the answer of ignoringPrivacy, once known.
	anyPrivacy *Mentions
	// The open mentions: on an untyped receiver, on one that is probably something else, and of a name found nowhere.
	Untyped, Unlikely, Unbound Mentions
	// Unclaimed are the words that no extractor accounted for, which may mean anything of their name.
	Unclaimed Mentions
	// foreign are those on an outside receiver, which only a member of a trait could take.
	foreign Mentions
	// annotated are those on a receiver whose class is only declared, so that a value of another may take them.
	annotated []annotatedMention
	// settled are those with no gap, in a family that is read in outline.
	settled Mentions
	Unread  []Mention
}

type virtualMentions struct {
	resolve.VirtualKey
	Mentions
}

// Resolved is what one site means.
type Resolved struct {
	Bound   []BoundTo
	Virtual []resolve.VirtualKey
	Gaps    resolve.Gaps
	// undecided says that the arguments leave more than maxGuesses overloads.
	undecided bool
	// passedOver are the overloads that are probably, but not surely, not called.
	passedOver []resolve.Target
	Binding    *resolve.Binding
}

// BoundTo is a symbol that a site means, and what the site does to it.
type BoundTo struct {
	Symbol Symbol
	Use    facts.Use
	Weak   bool
}

// LinksOf resolves every mention of a name, once.
func (g *Graph) LinksOf(n *resolve.Name) *NameLinks {
	if links := g.links[n]; links != nil {
		return links
	}
	links := &NameLinks{Bound: map[Symbol]*Mentions{}}
	var virtual map[resolve.VirtualKey]*virtualMentions
	addVirtual := func(key resolve.VirtualKey, undecided bool, m Mention) {
		if key.Undecided = undecided; virtual[key] == nil {
			if virtual == nil {
				virtual = map[resolve.VirtualKey]*virtualMentions{}
			}
			virtual[key] = &virtualMentions{VirtualKey: key}
			links.virtual = append(links.virtual, virtual[key])
		}
		virtual[key].List = append(virtual[key].List, m)
	}
	var r Resolved
	for _, f := range g.LoadAll(g.Mentioning(n.Family, n)) {
		sites := f.SitesOf(n)
		for i := range sites {
			site := &sites[i]
			m := Mention{From: f.Visible(site.Owner), Site: site, Use: site.Use}
			if site.Use == facts.UseUnread {
				links.Unread = append(links.Unread, m)
				continue
			}
			if site.Use == facts.UseUnclaimed {
				links.Unclaimed.List = append(links.Unclaimed.List, m)
				continue
			}
			g.ResolveSite(&r, f, site)
			if r.Gaps&resolve.GapUntyped != 0 && len(r.Binding.Targets) > 0 && f.Family.Has(lang.DataShapes) {
				// One alternative of the receiver has the member, which is better than any guess.
				r.Gaps = r.Gaps&^resolve.GapUntyped | resolve.GapUnlikely
			}
			links.addOpen(m, r.Gaps)
			if r.Gaps == 0 && f.Family.Has(lang.Outline) {
				links.settled.List = append(links.settled.List, m)
			}
			if r.Gaps == 0 && (site.Use <= facts.UseQualifier || site.Use == facts.UseText) {
				links.addAnnotated(m, r.Binding)
			}
			for _, to := range r.Bound {
				into := &links.Bound
				if r.undecided && to.Weak {
					into = &links.undecided
				}
				addMention(into, to.Symbol, Mention{From: m.From, Site: site, Use: to.Use, Weak: to.Weak})
				m.Use = min(m.Use, to.Use)
			}
			for _, key := range r.Virtual {
				addVirtual(key, r.undecided, m)
			}
			for _, t := range r.passedOver {
				addMention(&links.undecided, t.Symbol, m)
				if key, ok := g.DispatchKey(f.Family, t); ok {
					addVirtual(key, true, m)
				}
			}
		}
	}
	g.links[n] = links
	return links
}

func addMention(into *map[Symbol]*Mentions, s Symbol, m Mention) {
	if *into == nil {
		*into = map[Symbol]*Mentions{}
	}
	if (*into)[s] == nil {
		(*into)[s] = &Mentions{}
	}
	(*into)[s].List = append((*into)[s].List, m)
}

func (links *NameLinks) addOpen(m Mention, open resolve.Gaps) {
	switch {
	case open&resolve.GapUnbound != 0:
		links.Unbound.List = append(links.Unbound.List, m)
	case open&resolve.GapUntyped != 0 && m.Use != facts.UseText:
		links.Untyped.List = append(links.Untyped.List, m)
	case open == resolve.GapForeign:
		links.foreign.List = append(links.foreign.List, m)
	case open != 0:
		links.Unlikely.List = append(links.Unlikely.List, m)
	}
}

// ResolveSite reuses r's storage.
func (g *Graph) ResolveSite(r *Resolved, f *resolve.File, site *facts.Site) {
	id, call := f.Mentioned(site)
	b := g.Bind(f, id)
	*r = Resolved{Bound: r.Bound[:0], Virtual: r.Virtual[:0], Gaps: b.Gaps, Binding: b}
	if id == 0 && site.Name != 0 {
		r.Gaps = resolve.GapUnlikely
	}
	var args resolve.Arguments
	var targets, worse []resolve.Target
	targets, r.passedOver = g.PreferNearest(f, g.AsQualifier(f, site, b.Targets))
	ambiguous := false
	if call != nil {
		args = g.ArgumentsOf(f, call)
		if f.Family.Has(lang.ArgumentLookup) && f.Exprs[id].Op == facts.OpName {
			targets = g.withArgumentSpaces(r, targets, f.Interned(f.Exprs[id].Name), args)
		}
		targets, worse = g.Prefer(g.ChooseOverloads(targets, args), args)
		if r.passedOver = append(r.passedOver, worse...); len(targets) == 0 && worse != nil {
			r.Gaps |= resolve.GapUnlikely
		}
		ambiguous = f.Family.Has(lang.Overloads) && slices.ContainsFunc(targets[min(1, len(targets)):], func(t resolve.Target) bool {
			ours := !g.File(t.Symbol.File).IsPrelude() && !g.File(targets[0].Symbol.File).IsPrelude() && resolve.IsMethod(g.Decl(t.Symbol))
			// A receiver of unknown type leaves open which type is extended.
			differs := t.Weak && g.IsScopedExtension(t.Symbol) || !g.SameParameters(t.Symbol, targets[0].Symbol)
			return ours && (t.Rank != targets[0].Rank || t.Receiver == targets[0].Receiver && differs)
		})
	}
	if f.Family.Has(lang.Outline) {
		targets, ambiguous = g.chooseInOutline(r, f, id, targets)
	}
	for _, t := range targets {
		if !g.File(t.Symbol.File).IsPrelude() && (call == nil || !g.LeavesToLibrary(t, args)) {
			t.Weak = t.Weak || ambiguous
			g.resolveTarget(r, t, f, site, args)
		}
	}
	r.undecided = r.undecided || ambiguous && g.tooMany(targets, args)
	if site.Use == facts.UseCall && b.Rest != nil && f.Family.Has(lang.ValueCalls) {
		g.resolveValueCall(r, b.Rest, len(b.Targets) == 0, args)
	}
	for _, receiver := range b.Lacking {
		key := resolve.VirtualKey{Type: receiver.Type, Outside: receiver.Name, Super: receiver.Super}
		if key.Outside != nil && len(receiver.Args) > 0 && f.Family.Has(lang.ExactGenerics) {
			key.Argument = receiver.Args[0]
		}
		if (key.Type != nil || key.Outside != nil) && f.Family.Has(lang.Virtual) && (!key.Super || f.Family.Has(lang.Untyped)) {
			r.Virtual = append(r.Virtual, key)
		}
	}
}

// maxGuesses is how many overloads one call is listed for. Past it, most would be wrong.
const maxGuesses = 2

// tooMany is false if the call fits none of the overloads: then it is listed, as it may be broken.
func (g *Graph) tooMany(overloads []resolve.Target, args resolve.Arguments) bool {
	if len(overloads) <= maxGuesses || args.File == nil || !args.File.Family.Has(lang.TypedOverloads) {
		return false
	}
	_, fits := g.Applicable(overloads[0], args)
	return fits
}

func (r *Resolved) add(s Symbol, use facts.Use, weak bool) {
	if !slices.ContainsFunc(r.Bound, func(to BoundTo) bool { return to.Symbol == s }) {
		r.Bound = append(r.Bound, BoundTo{s, use, weak})
	}
}

func (g *Graph) resolveTarget(r *Resolved, t resolve.Target, from *resolve.File, site *facts.Site, args resolve.Arguments) {
	d, fam, use := g.Decl(t.Symbol), g.File(t.Symbol.File).Family, site.Use
	effective, applies := EffectiveUse(d, use)
	if t.Crossed {
		effective, applies = crossedUse(from, site, d)
	}
	if !applies {
		return
	}
	r.add(t.Symbol, effective, t.Weak)
	if fam.Has(lang.Prototypes) && (d.Kind.IsFunction() || d.Kind.HoldsValue()) {
		for _, twin := range g.TwinsOf(t.Symbol) {
			r.add(twin, effective, t.Weak)
		}
	}
	if f := g.File(t.Symbol.File); f.InImplementation(t.Symbol.Decl) {
		// The call is one of the trait's method, too.
		for _, base := range g.EvalAll(f, f.Decls[d.Parent].Bases) {
			for _, required := range g.Requirements(base.Type) {
				if g.NameOf(required) == g.NameOf(t.Symbol) {
					r.add(required, effective, t.Weak)
				}
			}
		}
	}
	if key, ok := g.DispatchKey(fam, t); ok && !slices.Contains(r.Virtual, key) {
		r.Virtual = append(r.Virtual, key)
	}
	switch {
	case d.Kind.IsType() && (use == facts.UseCall || use == facts.UseValue || use == facts.UseText):
		g.resolveConstruction(r, g.DeclValue(t.Symbol), use, t.Weak, args)
	case d.Kind == facts.KindClass && fam.Has(lang.ClassIsConstructor):
		// The class is its constructor, so this mentions that too, without running it.
		if use == facts.UseQualifier {
			use = facts.UseType
		}
		g.resolveConstruction(r, g.DeclValue(t.Symbol), use, t.Weak, args)
	case use == facts.UseCall && (d.Kind.HoldsValue() || d.Flags.Has(facts.Getter)) && fam.Has(lang.ValueCalls):
		g.resolveValueCall(r, g.BoundValue(&resolve.Binding{Targets: []resolve.Target{t}}, false), !t.Weak && d.Kind != facts.KindField, args)
	}
}

func (g *Graph) resolveConstruction(r *Resolved, typ *resolve.Value, use facts.Use, weak bool, args resolve.Arguments) {
	for _, part := range typ.Parts() {
		if t := g.MemberHolder(part); t != nil {
			constructors := g.ChosenConstructors(t, args)
			if args.File != nil {
				var worse []resolve.Target
				constructors, worse = g.Prefer(constructors, args)
				r.passedOver = append(r.passedOver, worse...)
			}
			differs := func(other resolve.Target) bool { return !g.SameParameters(other.Symbol, constructors[0].Symbol) }
			ambiguous := g.FamilyOfType(t).Has(lang.Overloads) && slices.ContainsFunc(constructors, differs)
			r.undecided = r.undecided || ambiguous && g.tooMany(constructors, args)
			for _, constructor := range constructors {
				r.add(constructor.Symbol, use, weak || ambiguous)
			}
		}
	}
}

// resolveValueCall follows a call through a variable to what the variable holds.
func (g *Graph) resolveValueCall(r *Resolved, held *resolve.Value, sure bool, args resolve.Arguments) {
	weak := !sure || len(held.Parts()) > 1
	for _, part := range held.Parts() {
		switch {
		case part.Kind == resolve.KindFunction && !g.File(part.Symbol.File).IsPrelude():
			r.add(part.Symbol, facts.UseCall, weak)
			if self := part.Env.Receiver(); self != nil {
				if key, ok := g.DispatchKey(g.File(part.Symbol.File).Family, resolve.Target{Symbol: part.Symbol, Receiver: self}); ok {
					r.Virtual = append(r.Virtual, key)
				}
			}
		case part.Kind == resolve.KindType:
			r.add(part.Type.Symbol, facts.UseCall, weak)
			g.resolveConstruction(r, part, facts.UseCall, weak, args)
			if part.Self {
				// A method that calls its own class makes whichever subtype it was called on.
				for _, sub := range g.LineOfDescent(part.Type)[1:] {
					g.resolveConstruction(r, sub.Instance, facts.UseCall, true, args)
				}
			}
		}
	}
}

func (m Mention) link(of answer.Link) answer.Link {
	if m.Weak {
		return answer.Inferred
	}
	return of
}

// Line returns the line of the site.
func (m Mention) Line() int { return int(m.Site.Line) }

// withArgumentSpaces adds to a call's targets the functions of its name in the namespaces of its arguments' types.
func (g *Graph) withArgumentSpaces(r *Resolved, targets []resolve.Target, n *resolve.Name, args resolve.Arguments) []resolve.Target {
	if slices.ContainsFunc(targets, func(t resolve.Target) bool { return t.Receiver != nil || !g.Decl(t.Symbol).Kind.IsFunction() }) {
		return targets
	}
	all := resolve.Binding{Targets: slices.Clip(targets)}
	var visit func(v *resolve.Value)
	visit = func(v *resolve.Value) {
		if v.Kind == resolve.KindTypeParam {
			r.Gaps |= resolve.GapUnbound
		}
		if v.Type != nil && len(n.Family.Spaces) > 1 {
			for _, a := range g.Ancestry(v.Type) {
				if home := g.HomeOf(g.File(a.Symbol.File), a.Symbol.Decl); home.Key != "" {
					all.Merge(g.ModuleMember(home, n, facts.WantFunction))
				}
			}
		}
		for _, arg := range v.Args {
			visit(arg)
		}
	}
	for _, arg := range args.List {
		if len(g.Declaring(n.Family, n)) > 0 {
			visit(g.Eval(args.File, arg.Expr))
		}
	}
	return all.Targets
}
