package walk

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/doubt"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// isWorthTaking says which of the steps to a symbol a selection takes.
func (g *Graph) isWorthTaking(step Step, tier Tier, to subject) bool {
	switch {
	case tier < TierReference:
		return true
	case to.isHooked && step.Way == ByMention && g.Decl(to.Symbol).Kind.IsFunction() && g.isRegistration(step):
		return false
	case to.isHandler && g.runsOnLoading(step.From) && !g.IsTestCode(step.From):
		return false
	case g.isOnlyDeclaration(step, to):
		return false
	case step.Way == ByDoubt && g.FamilyOf[step.From.File] == nil:
		isTelling := tier < TierDoubt || !to.isExplained || g.IsMember(to.Symbol) && lang.IsCompound(g.Name(to.Symbol))
		return step.Weight != doubt.Remote && isTelling
	case step.Way == ByDoubt && step.Weight == doubt.Remote:
		return tier < TierDoubt && !to.isExplained
	case step.Way == ByDoubt && step.Weight == doubt.Pointed && to.Decl != 0:
		return !to.isExplained || tier == TierDoubt && lang.IsCompound(g.Name(to.Symbol)) || tier < TierDoubt && !g.runsOnLoading(step.From)
	case step.Way == ByMention && tier == TierDoubt:
		return g.mayBeMeant(step, to)
	}
	return true
}

// mayBeMeant reports whether an open mention is worth following. A plain word counts only near a symbol, or if nothing else uses it.
func (g *Graph) mayBeMeant(step Step, to subject) bool {
	isNear := step.From.File == to.File && step.Use != facts.UseText && step.Use != facts.UseWrite
	switch owner := g.OwnerType(to.Symbol); {
	case step.Use == facts.UseType:
		return false
	case isNear || lang.IsCompound(g.Name(to.Symbol)):
		return true
	case owner != nil && g.Decl(to.Symbol).Kind == facts.KindConstructor:
		return !to.isExplained && !g.isExplained(owner.Symbol)
	}
	return !to.isExplained
}

// isRegistration reports whether a mention of a hook stands at the top of a product file or in the body of a class.
func (g *Graph) isRegistration(step Step) bool {
	isSetUp := step.From.Decl == 0 || g.Decl(step.From).Kind.HasMembers()
	return isSetUp && !g.IsTestCode(step.From) && !g.IsRenderable(step.From.File)
}

// isOnlyDeclaration reports whether a step leads to the code that declares a function whose users are known.
// To load a fixture or a template's filter is not to run it.
func (g *Graph) isOnlyDeclaration(step Step, to subject) bool {
	if to.Decl == 0 || step.From.File != to.File || !g.Decl(to.Symbol).Kind.IsFunction() {
		return false
	}
	d := g.Decl(to.Symbol)
	switch isAround := step.From == g.RunsAround(to.Symbol); {
	case isAround && to.isHooked:
		return step.From.Decl == 0 || step.Way == ByMention && step.Use == facts.UseValue
	case step.Way != ByDoubt:
		return false
	case isAround && step.From.Decl == 0:
		isFixture := d.Flags.Has(facts.Injectable) && !d.Testing.Has(facts.Hook)
		return isFixture || to.isExplained && d.Marks.Len > 0 && !d.Flags.Has(facts.Initializer)
	}
	return step.From == g.Parent(to.Symbol) && step.Weight != doubt.Expected && g.IsNamedInTemplate(to.Symbol)
}

func (g *Graph) servesRoute(s Symbol) bool { return g.isEntry(s, facts.EntryRoute) }

// isStartedByName reports whether s is a command or a job, or the class of one, that runs for the code that names it.
func (g *Graph) isStartedByName(s Symbol) bool {
	switch {
	case s.Decl == 0:
		return false
	case g.Decl(s).Kind.IsType():
		isItsEntry := func(member Symbol) bool { return g.Decl(member).Kind.IsFunction() && g.isStartedByName(member) }
		return slices.ContainsFunc(g.Members(s), isItsEntry)
	case g.isEntry(s, facts.EntryTask):
		owner := g.OwnerType(s)
		return g.isExplained(s) || owner != nil && g.isExplained(owner.Symbol)
	}
	return g.isEntry(s, facts.EntryCommand) && len(g.HooksOf(s)) > 0
}

func (g *Graph) isHooked(s Symbol) bool {
	return s.Decl != 0 && slices.ContainsFunc(g.HooksOf(s), func(hook link.Hooked) bool { return len(hook.For) > 0 })
}

func (g *Graph) isProgramEntry(s Symbol) bool { return g.isEntry(s, facts.EntryMain) }

func (g *Graph) isEntry(s Symbol, kind facts.EntryKind) bool {
	return slices.ContainsFunc(g.EntriesOf(s), func(entry link.Entry) bool { return entry.Kind == kind })
}

// runsOnLoading reports whether s is a file's top level, or the initialiser of one of its variables.
func (g *Graph) runsOnLoading(s Symbol) bool {
	return s.Decl == 0 || g.Decl(s).Kind.HoldsValue() && g.RunsAround(s).Decl == 0
}

func (g *Graph) isExplained(s Symbol) bool {
	isUse := func(m link.Mention) bool {
		return m.From != s && m.Use != facts.UseImport && m.Use != facts.UseText && g.IsTestCode(m.From) == g.IsTestCode(s)
	}
	in := g.AllIncoming(s)
	return slices.ContainsFunc(slices.Concat(in.Bound, in.Dispatched), func(group *link.Mentions) bool {
		return slices.ContainsFunc(group.List, isUse)
	})
}
