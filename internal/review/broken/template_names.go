package broken

import (
	"fmt"
	"maps"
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

// disturbedTemplateNames lists the uses that templates make of what the change withdrew or no longer registers,
// and all the names of a changed template, which may have stopped loading some.
func (c *Checker) disturbedTemplateNames() (refs []graph.Reference) {
	if len(c.head.Templates()) == 0 {
		return nil
	}
	c.unregistered = map[string]graph.Symbol{}
	names := slices.Collect(maps.Keys(c.withdrawn))
	for _, declared := range names {
		names = append(names, template.Spellings(declared)...)
	}
	for _, f := range c.scope.Files {
		if f.Base != nil {
			names = append(names, c.unregister(f)...)
		}
		if f.Base != nil && f.Head != nil {
			refs = append(refs, slices.DeleteFunc(c.head.TemplateNamesIn(int32(f.Head.Index), check.AllLines), func(ref graph.Reference) bool {
				return ref.Standing < check.Unbound
			})...)
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		refs = append(refs, c.head.TemplateNamesOf(name)...)
	}
	return refs
}

// unregister records and returns the words that a file gave to templates, and no longer does.
func (c *Checker) unregister(f *diff.File) (texts []string) {
	before := c.base.TemplateWordsIn(int32(f.Base.Index))
	if len(before) > 0 && f.Head != nil {
		kept := c.head.TemplateWordsIn(int32(f.Head.Index))
		before = slices.DeleteFunc(before, func(word link.TemplateWord) bool {
			return slices.ContainsFunc(kept, func(other link.TemplateWord) bool { return other.Text == word.Text })
		})
	}
	for _, word := range before {
		c.unregistered[word.Text], texts = word.By, append(texts, word.Text)
	}
	return texts
}

// templateUse is a name in a template at head.
type templateUse struct {
	*template.Name
	in   *template.Template
	file int32
}

func (c *Checker) lossOfTemplateName(ref, _ *graph.Reference) (lost loss, isLost bool) {
	t := c.head.Template(ref.From.File)
	first, _ := slices.BinarySearchFunc(t.Names, ref.Line, func(name template.Name, line int) int { return name.Line - line })
	for i := first; i < len(t.Names) && t.Names[i].Line <= ref.Line; i++ {
		use := templateUse{&t.Names[i], t, ref.From.File}
		if use.Text != ref.Key || int(use.Role) != ref.Nth {
			continue
		}
		if blame, isGone := c.lossOfWord(use); isGone {
			return loss{blame, -1, check.Suspect}, true
		}
		for _, declared := range t.Dialect.Declarations(use.Text) {
			for _, w := range c.withdrawn[declared] {
				if standing := c.standingInTemplate(w, use); standing > lost.standing {
					lost = loss{w.Blame, -1, standing}
				}
			}
		}
	}
	switch {
	case lost.standing != check.Sound:
		return lost, true
	case ref.Standing == check.Suspect && c.scope.EditsLibraries():
		return loss{file: -1, standing: check.Unchecked}, true // A new library may define it.
	case ref.Standing < check.Suspect && c.diff.IsNew(placeOf(ref)):
		return c.misspeltMember(ref), true
	}
	return lost, false
}

// misspeltMember suspects an edit that only replaces a member of ours by a near miss, which neither code nor a template has ever had.
func (c *Checker) misspeltMember(ref *graph.Reference) loss {
	unchecked := loss{file: -1, standing: check.Unchecked}
	f := c.diff.AtHead(int(ref.From.File))
	if ref.Nth != int(template.Member) || f.Base == nil || c.base.Template(int32(f.Base.Index)) == nil {
		return unchecked
	}
	before := c.base.Template(int32(f.Base.Index))
	for _, old := range before.Names {
		if _, isKept := f.Base.Counterpart(old.Line); isKept || old.Role != template.Member || !lang.IsNearMiss(old.Text, ref.Key) {
			continue
		}
		was, now := f.Base.TextOf(facts.SpanOf(old.Line, old.Line)), f.Head.TextOf(facts.SpanOf(ref.Line, ref.Line))
		if strings.ReplaceAll(was, old.Text, ref.Key) != strings.ReplaceAll(now, old.Text, ref.Key) {
			continue
		}
		use := templateUse{&template.Name{Text: ref.Key}, before, ref.From.File}
		isKnown := c.head.IsMentioned(ref.Key) || c.base.TemplatesUsing(ref.Key) != nil || len(c.head.Suppliers(ref.Key, before.Dialect)) > 0
		isDerived := strings.TrimRight(ref.Key, "?!") == strings.TrimRight(old.Text, "?!") || ref.Key == old.Text+"_id"
		if !isKnown && !isDerived && len(c.head.Suppliers(old.Text, before.Dialect)) > 0 && !c.isDefinedByText(-1, use, true) {
			detail := fmt.Sprintf("uses %s, which nothing in the repository defines; perhaps it means %s", ref.Key, old.Text)
			return loss{Blame{Target: ref.Key, Detail: detail, Cause: answer.Undefined}, -1, check.Suspect}
		}
	}
	return unchecked
}

// lossOfWord blames a filter, a tag, a macro or a helper that nothing registers any longer.
func (c *Checker) lossOfWord(use templateUse) (Blame, bool) {
	by, wasRegistered := c.unregistered[use.Text]
	if !wasRegistered || c.head.WordsFor(use.Text, use.in.Dialect) != nil || c.base.WordsFor(use.Text, use.in.Dialect) == nil {
		return Blame{}, false
	}
	isMacro := framework.IsTemplate(c.base.Path(by))
	isCall := use.Role == template.Free && (use.IsCalled || use.in.Dialect.IsRuby()) && !use.in.Binds(use.Text)
	if isMacro && !use.IsCalled || !isMacro && !isCall && !use.in.MustRegister(use.Name) {
		return Blame{}, false
	}
	if change := c.changeOf[by]; change != nil && withdrawsName(change) && change.Base.Name == use.Text {
		blame := c.blameWithdrawal(change)
		return blame, blame.Cause == answer.SymbolRenamed || !c.mayBeTakenOver(use)
	}
	detail := fmt.Sprintf("uses %s, which %s no longer gives to templates", use.Text, c.base.Path(by))
	return Blame{c.base.Path(by) + "::" + use.Text, detail, answer.SymbolRemoved, nil}, !c.mayBeTakenOver(use)
}

// mayBeTakenOver reports whether a word that is gone may now come from a library, or from code that the scanner cannot read.
func (c *Checker) mayBeTakenOver(use templateUse) bool {
	loadsAnew := func(library template.Name) bool { return c.diff.IsNew(diff.Place{File: use.file, Line: library.Line}) }
	registersAnew := func(word link.TemplateWord) bool { return c.diff.AtHead(int(word.By.File)) != nil }
	return c.scope.EditsLibraries() || slices.ContainsFunc(use.in.Loads(), loadsAnew) ||
		slices.ContainsFunc(c.head.WordsFor(template.Hole, use.in.Dialect), registersAnew) || c.isWrittenAnew(use, framework.AnyKey(use.Text))
}
