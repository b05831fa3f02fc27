package graph

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Inheritor is a type that extends or implements another.
type Inheritor struct {
	Symbol Symbol
	// Declared is false for one that only has the right methods.
	Declared bool
}

// standsForType recognises a constructor that is the only symbol of its type, as a function with a prototype is.
func (f *file) standsForType(d *facts.Decl) bool {
	holder := &f.Decls[d.Parent]
	return d.Kind == facts.KindConstructor && holder.Flags.Has(facts.Hidden) && holder.Name == d.Name && holder.Receiver == 0
}

// Inheritors lists the types that extend or implement s, or the members that override it.
func (g *Graph) Inheritors(s Symbol) []Inheritor {
	if d := g.Decl(s); g.file(s.File).standsForType(d) {
		s.Decl = d.Parent
	}
	if !g.Decl(s).Kind.HasMembers() && g.isMember(s) {
		return g.overriders(s)
	}
	t := g.typeInfo(s)
	var found []Inheritor
	add := func(sub *typeInfo, declared bool) {
		f := g.file(sub.symbol.File)
		symbol := f.visible(sub.symbol.Decl)
		for id, d := range f.children(sub.symbol.Decl) {
			if f.standsForType(d) {
				symbol = f.symbol(id)
			}
		}
		if sub != t && !slices.ContainsFunc(found, func(i Inheritor) bool { return i.Symbol == symbol }) {
			found = append(found, Inheritor{symbol, declared})
		}
	}
	for _, sub := range g.subtypesOf(t) {
		add(sub, true)
	}
	if required := g.requirements(t); len(required) > 0 && g.hasFlag(t, facts.Structural) {
		for _, candidate := range g.declarations(g.familyOfType(t), g.nameOf(required[0])) {
			if owner := g.ownerType(candidate); owner != nil {
				for _, sub := range g.lineOfDescent(owner) {
					if !g.isInterface(sub) && g.satisfies(sub, t) {
						add(sub, false)
					}
				}
			}
		}
	}
	return found
}

func (g *Graph) overriders(s Symbol) []Inheritor {
	owner := g.ownerType(s)
	if owner == nil || !g.familyOfType(owner).Has(lang.Virtual) && !g.isInterface(owner) {
		return nil
	}
	var found []Inheritor
	for _, other := range g.implementations(virtualKey{typ: owner, member: s}, g.nameOf(s)) {
		found = append(found, Inheritor{other, g.inherits(g.ownerType(other), owner)})
	}
	return found
}

// InheritanceDoubts lists what keeps the Inheritors of s from being known as complete.
func (g *Graph) InheritanceDoubts(s Symbol) []Doubt {
	t, fam := g.ownerType(s), g.file(s.File).family
	if g.Decl(s).Kind.HasMembers() || t == nil && fam.Has(lang.Untyped) {
		t = g.typeInfo(s)
	}
	if t == nil {
		return nil
	}
	doubts := slices.DeleteFunc(g.unreadDoubts(t.symbol), func(d Doubt) bool { return d.Reason != answer.UnreadCode })
	g.openMentions(t.symbol, func(m mention) {
		if m.use == facts.UseInherit {
			doubts = append(doubts, g.mentionDoubt(m))
		}
	})
	unnamed := func(text string) {
		doubts = append(doubts, Doubt{Reason: answer.LanguageGap, Text: text})
	}
	switch required := g.requirements(t); {
	case g.hasFlag(t, facts.Structural) && (fam.Has(lang.Untyped) || len(required) == 0):
		unnamed("any value of the right shape satisfies it without naming it")
	case g.hasFlag(t, facts.Structural):
		doubts = append(doubts, g.skippedDoubts(fam, []string{g.Name(required[0])}, seenEverywhere)...)
	case g.isInterface(t) && len(required) == 1 && fam.Has(lang.Overloads):
		unnamed("a lambda can implement it without naming it")
	}
	for _, use := range g.Uses(t.symbol) {
		if use.Use == facts.UseValue && fam.Has(lang.Untyped) {
			text := fmt.Sprintf("it is passed as a value at %s, and may be extended from there", g.place(use.From.File, use.Line))
			doubts = append(doubts, g.siteDoubt(answer.PossibleUse, use.From, use.Line, "used as a value", text))
		}
	}
	return doubts
}
