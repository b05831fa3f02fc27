package broken

import (
	"fmt"
	"maps"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// disturbedTemplates lists the mentions of the templates that the change took away, and all those in a changed file,
// since a name may stand on another line than the call that is given it.
func (c *Checker) disturbedTemplates() (refs []graph.Reference) {
	withdrawn := map[int32][]string{}
	c.lostTemplates = map[string][]lostTemplate{}
	for _, f := range c.scope.Files {
		if f.Base != nil && framework.IsTemplate(f.Base.File.Path) && !c.mayBeBuilt(f.Base) {
			if names := c.undefinedBy(f); f.Gone() || len(names) > 0 {
				withdrawn[int32(f.Base.Index)] = names
				c.addDoubt(nil, unseenRenderer(f))
			}
		}
		if f.Head != nil {
			refs = append(refs, c.head.TemplatesIn(int32(f.Head.Index), check.AllLines)...)
		}
	}
	if len(withdrawn) == 0 {
		return refs
	}
	all := c.base.TemplateMentions()
	for _, file := range slices.Sorted(maps.Keys(all)) {
		for _, m := range all[file] {
			at := slices.IndexFunc(m.Meant, func(meant int32) bool {
				names, isWithdrawn := withdrawn[meant]
				return isWithdrawn && (c.diff.AtBase(int(meant)).Gone() || slices.Contains(names, m.Name))
			})
			if at >= 0 {
				refs = append(refs, c.loseTemplate(lostTemplate{m, c.diff.AtBase(int(m.Meant[at]))})...)
			}
		}
	}
	return refs
}

func unseenRenderer(f *diff.File) graph.Doubt {
	const note = "a library, a setting or a computed name may still ask for it"
	gone := f.Base.File.Path
	text := fmt.Sprintf("a template is gone, and %s (%s)", note, gone)
	return graph.Doubt{Reason: answer.LanguageGap, Weight: graph.Remote, Text: text, Evidence: answer.Evidence{Path: gone, Note: note}}
}

// lostTemplate is a mention at base of a template that the change took away, with the file that was or defined that.
type lostTemplate struct {
	link.TemplateMention
	file *diff.File
}

// undefinedBy lists the templates that a file defined, and no longer does.
func (c *Checker) undefinedBy(f *diff.File) []string {
	if f.Head == nil || c.head.Template(int32(f.Head.Index)) == nil {
		return nil
	}
	kept := framework.Definitions(c.head.Template(int32(f.Head.Index)))
	return slices.DeleteFunc(framework.Definitions(c.base.Template(int32(f.Base.Index))), func(name string) bool {
		return slices.Contains(kept, name)
	})
}

// loseTemplate records a loss, and returns the references at head that it may concern.
func (c *Checker) loseTemplate(lost lostTemplate) []graph.Reference {
	if lost.Naming == framework.ByConvention {
		action, exists := c.diff.SymbolAtHead(lost.From)
		if !exists {
			return nil
		}
		m, needsIt := c.head.ActionMention(action, lost.Name)
		if !needsIt {
			return nil
		}
		lost.Naming = m.Naming
		c.lostTemplates[m.Name] = append(c.lostTemplates[m.Name], lost)
		return []graph.Reference{c.head.CheckTemplate(m)}
	}
	if c.lostTemplates[lost.Name] = append(c.lostTemplates[lost.Name], lost); len(c.lostTemplates[lost.Name]) > 1 {
		return nil
	}
	refs := c.head.TemplatesOf(lost.Name)
	for i := range refs {
		isWritten := func(s graph.Symbol) bool { return c.diff.AtHead(int(s.File)) != nil }
		if ref := &refs[i]; ref.Standing == check.Sound && ref.Bound != nil && !slices.ContainsFunc(ref.Bound, isWritten) {
			ref.Standing, ref.Problem = check.Unchecked, "now means another template"
		}
	}
	return refs
}

func (c *Checker) lossOfTemplate(ref, before *graph.Reference) (loss, bool) {
	candidates := c.lostTemplates[ref.Key]
	at := slices.IndexFunc(candidates, func(lost lostTemplate) bool {
		file, exists := c.diff.FileAtHead(int(lost.From.File))
		return exists && file == int(ref.From.File)
	})
	if at < 0 && len(candidates) > 0 && ref.Standing >= check.Unbound && c.diff.IsNew(placeOf(ref)) {
		at = 0
	}
	if at < 0 && (before != nil || c.diff.IsNew(placeOf(ref)) || ref.Standing < check.Suspect) {
		return loss{}, false
	}
	if at < 0 {
		return c.faultOfNewCode(&kind{of: (*graph.Graph).TemplatesOf}, ref), true
	}
	lost := candidates[at]
	gone := lost.file.Base.File.Path
	change := c.changeOf[graph.Symbol{File: int32(lost.file.Base.Index)}]
	blame := Blame{gone, "renders " + gone + ", which was deleted", answer.FileGone, change}
	if !lost.file.Gone() {
		blame.Detail = fmt.Sprintf("renders %s, which %s no longer defines", ref.Key, gone)
	} else if lost.file.Head != nil {
		blame.Detail = fmt.Sprintf("renders %s, which moved to %s", gone, lost.file.Path())
	}
	return loss{blame, -1, c.standingWithout(lost, ref)}, true
}

// standingWithout says how sure it is that a reference fails without the template that it meant.
func (c *Checker) standingWithout(lost lostTemplate, ref *graph.Reference) check.Standing {
	now := link.TemplateMention{Naming: lost.Naming}
	for _, m := range c.head.TemplateMentions()[ref.From.File] {
		if m.Line == ref.Line && m.Name == ref.Key && m.Naming != framework.ByConvention {
			now = m
		}
	}
	gone := lost.file.Base.File.Path
	isMissing, isMisplaced := ref.Standing >= check.Unbound, lost.IsExact && ref.IsGuess && ref.Bound != nil
	if !isMissing && !isMisplaced || !c.meansTemplate(now.Naming, lost, ref) || c.hasComponentClass(ref.Key) {
		return check.Unchecked
	}
	// It may have stood in for a library's. Templates then go on extending that, but code seldom renders one by its name.
	mayBeLibrarys := lost.IsExact && c.head.MayBeLibraryTemplate(ref.Key, c.head.Path(ref.From))
	if framework.OverridesLibrary(gone) || mayBeLibrarys && framework.IsTemplate(c.head.Path(ref.From)) {
		return check.Unchecked
	}
	// A function of ours may have learnt to do without it.
	isHandled := now.Through != (graph.Symbol{}) && c.diff.AtHead(int(now.Through.File)) != nil
	mayBeSupplied := isHandled || mayBeLibrarys || c.scope.EditsLibraries()
	if isMissing && now.Naming >= framework.Configured && !mayBeSupplied && (lost.IsExact || len(lost.Meant) == 1) {
		return check.Broken
	}
	return check.Suspect
}

// meansTemplate passes over a string that only happened to be spelt like the template: the name of a download, or of a page on the web.
func (c *Checker) meansTemplate(naming framework.Naming, lost lostTemplate, ref *graph.Reference) bool {
	if naming != framework.ByChance {
		return naming != framework.Optional
	}
	return lost.IsExact && framework.IsPathOfTemplate(ref.Key) && !c.head.Tree().Files[ref.From.File].Test
}

func (c *Checker) hasComponentClass(name string) bool {
	class := framework.ComponentClass(name)
	return class != "" && c.head.IsDeclared(class)
}
