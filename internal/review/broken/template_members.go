package broken

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/template"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// standingInTemplate says how sure it is that a withdrawal breaks a use of its name. It is Sound if the two are unrelated.
func (c *Checker) standingInTemplate(w withdrawal, use templateUse) check.Standing {
	switch {
	case !framework.Hosts(c.base.Path(w.symbol), use.in.Dialect) || !c.base.IsSeenByTemplates(w.symbol) || !c.mayName(use, w.symbol):
		return check.Sound
	case use.Role == template.Member && c.isMemberLost(w, use), use.Role == template.Free && c.isFreeNameLost(w, use):
		return check.Suspect
	}
	return check.Unchecked
}

// mayName reports whether a symbol of the base is of a sort that a template names in this way.
func (c *Checker) mayName(use templateUse, s graph.Symbol) bool {
	kind, dialect := c.base.Decl(s).Kind, use.in.Dialect
	_, isMember := c.base.TypeOfMember(s)
	switch {
	case use.Role == template.Member:
		return isMember || dialect.IsCode() && !kind.IsFunction()
	case use.Role != template.Free || !dialect.IsCode() || c.base.Name(s) != use.Text:
		return false
	case dialect.IsRuby() && kind.IsFunction():
		// A component's template stands beside its class.
		return c.base.IsHelper(s) || link.BareName(c.base.Path(s)) == link.BareName(c.head.Path(graph.Symbol{File: use.file}))
	}
	return kind.HasMembers() || !isMember && (kind == facts.KindConstant || kind == facts.KindFunction && use.IsCalled)
}

func (c *Checker) isFreeNameLost(w withdrawal, use templateUse) bool {
	isSupplier := func(s graph.Symbol) bool {
		isOutOfSight := c.head.Decl(s).Kind.IsFunction() && lang.InFolder(c.head.Path(s), "controllers", "models", "mailers")
		return !isOutOfSight || c.head.IsHelper(s)
	}
	isRoutes := strings.HasSuffix(use.Text, "_path") || strings.HasSuffix(use.Text, "_url")
	if w.Cause != answer.SymbolRenamed && (isRoutes || c.scope.EditsLibraries() || c.wrapsLibrary(w)) {
		return false
	}
	return !isEveryday(c.familyOf(w), use.Text) && !slices.ContainsFunc(c.head.Suppliers(use.Text, use.in.Dialect), isSupplier) &&
		!c.isWrittenAnew(use, framework.AnyKey(use.Text)) && !c.isDefinedByText(c.homeOf(w), use, false)
}

// isMemberLost weighs a member of a value whose type is not stated. The word before the dot is the best sign of that type.
func (c *Checker) isMemberLost(w withdrawal, use templateUse) bool {
	isItsType := slices.ContainsFunc(c.base.TypesWith(w.symbol), use.IsSelectedFrom)
	isEverydays := isEveryday(c.familyOf(w), use.Text)
	if !isItsType && (isEverydays || !lang.IsCompound(use.Text) || c.isKeptToItself(w)) {
		return false
	}
	isRival := func(s graph.Symbol) bool {
		types := c.head.TypesWith(s)
		isKin := slices.ContainsFunc(types, func(name string) bool { return slices.Contains(c.base.TypesWith(w.symbol), name) })
		return (!isItsType || isKin || slices.ContainsFunc(types, use.IsSelectedFrom) || c.isNewSymbol(s)) && c.head.MayReachTemplate(s)
	}
	if slices.ContainsFunc(c.head.Suppliers(use.Text, use.in.Dialect), isRival) || !isItsType && !c.base.MayReachTemplate(w.symbol) {
		return false
	}
	isRemovedMethod := w.Cause != answer.SymbolRenamed && c.base.Decl(w.symbol).Kind.IsFunction()
	if isRemovedMethod && c.base.MayInherit(w.symbol) && (isEverydays || c.wrapsLibrary(w) || c.hasNewBase(w)) {
		return false
	}
	return !c.isDefinedByText(c.homeOf(w), use, !isItsType)
}

func (c *Checker) isNewSymbol(s graph.Symbol) bool {
	return c.diff.IsNew(diff.Place{File: s.File, Line: int(c.head.Decl(s).Line)})
}

// wrapsLibrary reports whether a method that is gone stood in front of an inherited one.
func (c *Checker) wrapsLibrary(w withdrawal) bool {
	d := c.base.Decl(w.symbol)
	text := c.diff.AtBase(int(w.symbol.File))
	if text == nil || d.Flags.Has(facts.Overrides) {
		return text != nil
	}
	return slices.ContainsFunc(strings.Split(text.Base.TextOf(d.Span), "\n"), framework.CallsSuper.MatchString)
}

// hasNewBase reports whether the change gave the type of a member a base or a mark, either of which may supply that member.
func (c *Checker) hasNewBase(w withdrawal) bool {
	owner, isMember := c.base.TypeOfMember(w.symbol)
	now, exists := c.diff.SymbolAtHead(owner)
	if !isMember || !exists {
		return false
	}
	before, after := c.base.Decl(owner), c.head.Decl(now)
	return after.Bases.Len > before.Bases.Len || after.Marks.Len > before.Marks.Len || after.SignatureHash != before.SignatureHash
}
