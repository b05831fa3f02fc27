package unused

import (
	"fmt"
	"iter"
	"path"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// claim keeps a symbol alive as long as other code is.
type claim struct {
	from graph.Symbol
	upTo life
	// doubt is nil for a use that is bound to the symbol, which is at line.
	doubt *graph.Doubt
	line  int
}

// claims yields them, the cheapest first. Its methods return false once the reader has enough.
type claims struct {
	*Finder
	s     graph.Symbol
	yield func(claim) bool
}

func (f *Finder) claimsOn(s graph.Symbol) iter.Seq[claim] {
	return func(yield func(claim) bool) {
		c := claims{f, s, yield}
		switch {
		case f.isPublicAPI(s):
			c.by(c.anyway())
		case !f.standsAlone(s) || f.mayBeHandedOut(s):
			// Its own uses still count where its holder is dead by name alone, as an interface that is met unnamed is.
			_ = c.by(f.holder(s)) && c.uses(s, c.use) && c.doubts()
		default:
			_ = c.firstUses() && c.uses(s, c.use) && c.contract() && c.doubts() && c.imports() && c.members() && c.setting() && c.effects()
		}
	}
}

func (c claims) anyway() graph.Symbol { return graph.Symbol{File: c.s.File} }

func (c claims) by(user graph.Symbol) bool { return c.yield(claim{from: c.runner(user), upTo: sure}) }

func (c claims) use(use graph.Use) bool {
	if use.Link == answer.Inferred || use.Use == facts.UseText {
		return c.doubt(c.doubtAt(use, graph.Pointed, "may use it"), use.From)
	}
	return c.yield(claim{from: c.runner(use.From), upTo: sure, line: use.Line})
}

func (c claims) doubt(d graph.Doubt, needs graph.Symbol) bool {
	upTo := possible
	switch {
	case d.Weight == graph.Remote:
		upTo = remote
	case d.IsEntry && d.Weight == graph.Expected:
		upTo, needs = sure, c.anyway()
	}
	if around := c.functionAround(c.s); around.Decl != 0 && !c.isInside(needs, around) {
		needs = around
	}
	return c.yield(claim{from: c.runner(needs), upTo: upTo, doubt: &d})
}

func (c claims) doubtAt(use graph.Use, weight lang.Weight, does string) graph.Doubt {
	file := c.g.Path(use.From)
	return graph.Doubt{
		Reason: answer.PossibleUse, Text: fmt.Sprintf("%s:%d %s", path.Base(file), use.Line, does), Weight: weight,
		Evidence: answer.Evidence{Path: file, Line: use.Line, Note: does},
	}
}

func (c claims) firstUses() bool {
	for use := range c.g.FirstUses(c.s) {
		if !c.use(use) {
			return false
		}
	}
	return true
}

// uses passes over imports, which run nothing.
func (c claims) uses(of graph.Symbol, take func(graph.Use) bool) bool {
	for use := range c.g.EachUse(of) {
		if use.Use != facts.UseImport && !take(use) {
			return false
		}
	}
	return true
}

func (c claims) contract() bool { return !c.mayMeetContract(c.s) || c.by(c.holder(c.s)) }

func (c claims) doubts() bool {
	for d, needs := range c.g.EachDoubt(c.s) {
		if d.Weight == graph.Remote && d.Reason == answer.LanguageGap && d.Rule != "" && c.looksLikeHook(c.s) {
			d.Weight = graph.Pointed
		}
		if !c.isOfItsMaking(d) && !c.doubt(d, needs) {
			return false
		}
	}
	return true
}

// isOfItsMaking recognises the doubt that a value is made when its file is loaded. That reads it no more, and effects weighs it.
func (c claims) isOfItsMaking(d graph.Doubt) bool {
	isHere := d.Evidence.Path == c.g.Path(c.s) && d.Evidence.Line == int(c.g.Decl(c.s).Line)
	return isHere && d.Rule == "" && d.Weight == graph.Expected && !d.IsEntry && c.standsAlone(c.s) && c.isMadeByCall(c.s)
}

// members covers a type that is in use though nothing names it: for its extension methods, say, or for a main.
// A mention of unknown type does not count, since it could reach a member only on an instance that something has made.
func (c claims) members() bool {
	d := c.g.Decl(c.s)
	if !d.Kind.HasMembers() {
		return true
	}
	isOwn := func(user graph.Symbol) bool { return c.isInside(user, c.s) }
	direct := func(use graph.Use) bool { return use.Link != answer.Direct || isOwn(use.From) || c.use(use) }
	for _, member := range c.contents(c.s) {
		isExtension := c.holder(member) != c.s || c.g.Decl(member).Flags.Has(facts.Extension)
		needsNoInstance := d.Flags.Has(facts.Partial) || c.g.Decl(member).Kind.HasMembers() || isExtension
		if (needsNoInstance || c.runsAnyway(member)) && !c.yield(claim{from: member, upTo: sure}) {
			return false
		}
		if !c.uses(member, direct) || !c.memberDoubts(member, isOwn) {
			return false
		}
	}
	return true
}

func (c claims) memberDoubts(member graph.Symbol, isOwn func(graph.Symbol) bool) bool {
	if !c.g.Decl(member).Kind.IsFunction() {
		return true
	}
	for d, needs := range c.g.EachDoubt(member) {
		if d.Reason == answer.LanguageGap && d.Weight != graph.Remote && !isOwn(needs) && !c.doubt(d, needs) {
			return false
		}
	}
	return true
}

// setting covers a value in a file that a framework loads by its name, and may read.
func (c claims) setting() bool {
	entry, d := &c.g.Tree().Files[c.s.File], c.g.Decl(c.s)
	loadedByName := entry.Language.Family.LoadedByName
	if loadedByName == nil || !d.Kind.HoldsValue() || d.Flags.Has(facts.FileLocal) || loadedByName(entry.Path) == "" {
		return true
	}
	return c.doubt(graph.Doubt{Reason: answer.LanguageGap, Text: loadedByName(entry.Path)}, c.anyway())
}

// effects covers a value that may be declared for what its making does: action = register(...).
func (c claims) effects() bool {
	if !c.isMadeByCall(c.s) {
		return true
	}
	line := int(c.g.Decl(c.s).Line)
	d := graph.Doubt{
		Reason: answer.LanguageGap, Text: "the call that makes its value may have an effect", Weight: graph.Remote,
		Evidence: answer.Evidence{Path: c.g.Path(c.s), Line: line, Note: "made by a call"},
	}
	callees := slices.Concat(c.g.Outgoing(c.s).Callees, c.g.Outgoing(c.g.Parent(c.s)).Callees)
	if slices.ContainsFunc(callees, func(callee graph.Callee) bool { return callee.Line == line }) {
		d.Weight = graph.Pointed // A library mostly builds a value, and the product's own function may do anything.
	}
	return c.doubt(d, c.anyway())
}
