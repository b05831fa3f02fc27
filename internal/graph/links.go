package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// mention is a resolved site.
type mention struct {
	from Symbol
	// site points into the facts of from's file.
	site *facts.Site
	// use is the site's, except that reading a getter calls it.
	use facts.Use
	// weak marks a guess.
	weak bool
}

// mentions is a list that many symbols may share, so that a walk crosses it once.
type mentions struct {
	list  []mention
	steps [tierCount]*stepList
}

// nameLinks sorts every mention of one name in a family.
type nameLinks struct {
	bound map[Symbol]*mentions
	// undecided holds the calls that have too many possible overloads to be listed for any.
	undecided map[Symbol]*mentions
	// virtual holds the mentions that a subtype of their receiver could take.
	virtual []*virtualMentions
	// The open mentions: on an untyped receiver, on one that is probably something else, and of a name found nowhere.
	untyped, unlikely, unbound mentions
	// foreign are those on an outside receiver, which only a member of a trait could take.
	foreign mentions
	unread  []mention
}

type virtualMentions struct {
	virtualKey
	mentions
}

// virtualKey is a receiver's declared type and the member that it has, if any.
type virtualKey struct {
	typ     *typeInfo
	outside *name
	member  Symbol
	super   bool
	// undecided is set if member is one of too many possible overloads.
	undecided bool
}

// resolved is what one site means.
type resolved struct {
	bound   []boundTo
	virtual []virtualKey
	gaps    gaps
	// undecided says that the arguments leave more than maxGuesses overloads.
	undecided bool
	binding   *binding
}

type boundTo struct {
	symbol Symbol
	use    facts.Use
	weak   bool
}

func (g *Graph) linksOf(n *name) *nameLinks {
	if n.links != nil {
		return n.links
	}
	links := &nameLinks{bound: map[Symbol]*mentions{}}
	var virtual map[virtualKey]*virtualMentions
	var r resolved
	for _, f := range g.loadAll(g.mentioning(n.family, n)) {
		sites := f.sitesOf(n)
		for i := range sites {
			site := &sites[i]
			m := mention{from: f.visible(site.Owner), site: site, use: site.Use}
			if site.Use == facts.UseUnread {
				links.unread = append(links.unread, m)
				continue
			}
			g.resolveSite(&r, f, site)
			if r.gaps&gapUntyped != 0 && len(r.binding.targets) > 0 && f.family.Has(lang.PlainRecords) {
				// One alternative of the receiver has the member, which is better than any guess.
				r.gaps = r.gaps&^gapUntyped | gapUnlikely
			}
			links.addOpen(m, r.gaps)
			for _, to := range r.bound {
				into := links.bound
				if r.undecided && to.weak {
					if links.undecided == nil {
						links.undecided = map[Symbol]*mentions{}
					}
					into = links.undecided
				}
				if into[to.symbol] == nil {
					into[to.symbol] = &mentions{}
				}
				list := &into[to.symbol].list
				*list = append(*list, mention{from: m.from, site: site, use: to.use, weak: to.weak})
				m.use = min(m.use, to.use)
			}
			for _, key := range r.virtual {
				if key.undecided = r.undecided; virtual[key] == nil {
					if virtual == nil {
						virtual = map[virtualKey]*virtualMentions{}
					}
					virtual[key] = &virtualMentions{virtualKey: key}
					links.virtual = append(links.virtual, virtual[key])
				}
				virtual[key].list = append(virtual[key].list, m)
			}
		}
	}
	n.links = links
	return links
}

func (links *nameLinks) addOpen(m mention, open gaps) {
	switch {
	case open&gapUnbound != 0:
		links.unbound.list = append(links.unbound.list, m)
	case open&gapUntyped != 0 && m.use != facts.UseText:
		links.untyped.list = append(links.untyped.list, m)
	case open == gapForeign:
		links.foreign.list = append(links.foreign.list, m)
	case open != 0:
		links.unlikely.list = append(links.unlikely.list, m)
	}
}

// mentioned returns the expression that a site names, and its call if it is one.
func (f *file) mentioned(site *facts.Site) (facts.ExprID, *facts.Expr) {
	if e := &f.Exprs[site.Expr]; e.Op == facts.OpCall && site.Use == facts.UseCall {
		return e.X, e
	}
	return site.Expr, nil
}

// resolveSite reuses r's storage.
func (g *Graph) resolveSite(r *resolved, f *file, site *facts.Site) {
	id, call := f.mentioned(site)
	b := g.bind(f, id)
	*r = resolved{bound: r.bound[:0], virtual: r.virtual[:0], gaps: b.gaps, binding: b}
	if id == 0 && site.Name != 0 {
		r.gaps = gapUnlikely
	}
	var args arguments
	targets, ambiguous := b.targets, false
	if call != nil {
		args = g.argumentsOf(f, call)
		if f.family.Has(lang.Preprocessed) && f.Exprs[id].Op == facts.OpName {
			targets = g.withArgumentSpaces(r, targets, f.name(f.Exprs[id].Name), args)
		}
		targets = g.chooseOverloads(targets, args)
		ambiguous = f.family.Has(lang.Overloads) && slices.ContainsFunc(targets[min(1, len(targets)):], func(t target) bool {
			ours := !g.file(t.symbol.File).isPrelude() && !g.file(targets[0].symbol.File).isPrelude() && isMethod(g.Decl(t.symbol))
			return ours && (t.rank != targets[0].rank || t.receiver == targets[0].receiver && !g.sameParameters(t.symbol, targets[0].symbol))
		})
	}
	for _, t := range targets {
		if !g.file(t.symbol.File).isPrelude() && (call == nil || !g.leavesToLibrary(t, args)) {
			t.weak = t.weak || ambiguous
			g.resolveTarget(r, t, f, site, args)
		}
	}
	r.undecided = r.undecided || ambiguous && g.tooMany(targets, args)
	if site.Use == facts.UseCall && b.rest != nil && f.family.Has(lang.ValueCalls) {
		g.resolveValueCall(r, b.rest, len(b.targets) == 0, args)
	}
	for _, receiver := range b.lacking {
		key := virtualKey{typ: receiver.typ, outside: receiver.name, super: receiver.super}
		if (key.typ != nil || key.outside != nil) && f.family.Has(lang.Virtual) && (!key.super || f.family.Has(lang.Untyped)) {
			r.virtual = append(r.virtual, key)
		}
	}
}

// maxGuesses is how many overloads one call is listed for. Past it, most would be wrong.
const maxGuesses = 2

// tooMany is false if the call fits none of the overloads: then it is listed, as it may be broken.
func (g *Graph) tooMany(overloads []target, args arguments) bool {
	if len(overloads) <= maxGuesses || args.file == nil || args.file.family.Accepts == nil {
		return false
	}
	_, fits := g.applicable(overloads[0], args)
	return fits
}

func (r *resolved) add(s Symbol, use facts.Use, weak bool) {
	if !slices.ContainsFunc(r.bound, func(to boundTo) bool { return to.symbol == s }) {
		r.bound = append(r.bound, boundTo{s, use, weak})
	}
}

func (g *Graph) resolveTarget(r *resolved, t target, from *file, site *facts.Site, args arguments) {
	d, fam, use := g.Decl(t.symbol), g.file(t.symbol.File).family, site.Use
	effective, applies := effectiveUse(d, use)
	if t.crossed {
		effective, applies = from.crossedUse(site, d)
	}
	if !applies {
		return
	}
	r.add(t.symbol, effective, t.weak)
	if fam.Has(lang.Preprocessed) && (d.Kind.IsFunction() || d.Kind.HoldsValue()) {
		for _, twin := range g.twinsOf(t.symbol) {
			r.add(twin, effective, t.weak)
		}
	}
	if f := g.file(t.symbol.File); f.inImplementation(t.symbol.Decl) {
		// The call is one of the trait's method, too.
		for _, base := range g.evalAll(f, f.Decls[d.Parent].Bases) {
			for _, required := range g.requirements(base.typ) {
				if g.nameOf(required) == g.nameOf(t.symbol) {
					r.add(required, effective, t.weak)
				}
			}
		}
	}
	if key, ok := g.dispatchKey(fam, t); ok && !slices.Contains(r.virtual, key) {
		r.virtual = append(r.virtual, key)
	}
	switch {
	case d.Kind.IsType() && (use == facts.UseCall || use == facts.UseValue || use == facts.UseText):
		g.resolveConstruction(r, g.declValue(t.symbol), use, t.weak, args)
	case d.Kind == facts.KindClass && fam.Has(lang.PlainRecords):
		// The class is its constructor, so this mentions that too, without running it.
		if use == facts.UseQualifier {
			use = facts.UseType
		}
		g.resolveConstruction(r, g.declValue(t.symbol), use, t.weak, args)
	case use == facts.UseCall && (d.Kind.HoldsValue() || d.Flags.Has(facts.Getter)) && fam.Has(lang.ValueCalls):
		g.resolveValueCall(r, g.boundValue(&binding{targets: []target{t}}, false), !t.weak && d.Kind != facts.KindField, args)
	}
}

// effectiveUse turns a read or a write of an accessor into a call.
func effectiveUse(d *facts.Decl, use facts.Use) (facts.Use, bool) {
	reads := use == facts.UseValue || use == facts.UseQualifier || use == facts.UseCall
	switch getter, setter := d.Flags.Has(facts.Getter), d.Flags.Has(facts.Setter); {
	case getter && reads, setter && use == facts.UseWrite:
		return facts.UseCall, true
	case setter && reads:
		return use, false
	}
	return use, true
}

func (g *Graph) resolveConstruction(r *resolved, typ *value, use facts.Use, weak bool, args arguments) {
	for _, part := range typ.parts() {
		if t := g.memberHolder(part); t != nil {
			constructors := g.chosenConstructors(t, args)
			differs := func(other target) bool { return !g.sameParameters(other.symbol, constructors[0].symbol) }
			ambiguous := g.familyOfType(t).Has(lang.Overloads) && slices.ContainsFunc(constructors, differs)
			r.undecided = r.undecided || ambiguous && g.tooMany(constructors, args)
			for _, constructor := range constructors {
				r.add(constructor.symbol, use, weak || ambiguous)
			}
		}
	}
}

// resolveValueCall follows a call through a variable to what the variable holds.
func (g *Graph) resolveValueCall(r *resolved, held *value, sure bool, args arguments) {
	weak := !sure || len(held.parts()) > 1
	for _, part := range held.parts() {
		switch {
		case part.kind == kindFunction && !g.file(part.symbol.File).isPrelude():
			r.add(part.symbol, facts.UseCall, weak)
			if self := part.env.receiver(); self != nil {
				if key, ok := g.dispatchKey(g.file(part.symbol.File).family, target{symbol: part.symbol, receiver: self}); ok {
					r.virtual = append(r.virtual, key)
				}
			}
		case part.kind == kindType:
			r.add(part.typ.symbol, facts.UseCall, weak)
			g.resolveConstruction(r, part, facts.UseCall, weak, args)
			if part.self {
				// A method that calls its own class makes whichever subtype it was called on.
				for _, sub := range g.lineOfDescent(part.typ)[1:] {
					g.resolveConstruction(r, sub.instance, facts.UseCall, true, args)
				}
			}
		}
	}
}

func (m mention) link(of answer.Link) answer.Link {
	if m.weak {
		return answer.Inferred
	}
	return of
}

func (m mention) line() int { return int(m.site.Line) }
