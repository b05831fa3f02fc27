package broken

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// supplier finds something other than a declaration that may serve a reference whose target the change took away.
func (c *Checker) supplier(ref *graph.Reference, lost loss) (doubt graph.Doubt, found bool) {
	if lost.file < 0 {
		return doubt, false
	}
	name, declared := ref.Key, ref.Key
	if lost.Cause == answer.FileGone {
		name, declared = lastPart(ref.Key), ""
	}
	if doubt, found = c.madeAtRunTime(ref.Makers, name, lost); !found {
		doubt, found = c.madeByPlatform(lost.file, declared)
	}
	if !found {
		doubt, found = c.importedByAlias(ref.From.File, lost)
	}
	if !found && ref.MayBeStandard && mayBePolyfill(lost.Change) {
		return c.doubtAt(placeOf(ref), answer.PossibleUse, name+" is still used, and only the standard library may define it"), true
	}
	if !found && lost.Cause == answer.SymbolRemoved {
		doubt, found = c.newlyIncluded(ref.From.File, name)
	}
	for _, other := range []func(*graph.Reference, loss) (graph.Doubt, bool){c.declaredByString, c.assignedToGlobal, c.mixedInByRunner} {
		if !found && lost.Cause != answer.FileGone {
			doubt, found = other(ref, lost)
		}
	}
	return doubt, found
}

func lastPart(spec string) string { return spec[strings.LastIndexByte(spec, '.')+1:] }

// mayBePolyfill reports whether the old symbol was of a sort that the standard library can take over from.
func mayBePolyfill(change *diff.Change) bool {
	if change == nil || change.Base == nil || change.Base.IsFile() {
		return false
	}
	return !change.Base.Parent.Decl.Kind.IsType() || !change.Base.Decl.Kind.IsFunction() && change.Base.Side.File.Has(lang.Untyped) ||
		change.Base.Side.File.Language.Family.Has(lang.GlobalsAreMethods)
}

// madeAtRunTime finds a maker that may have taken over from a declaration. One that stood beside the declaration at base
// explains no rename, and an incidental one no removal either, unless the name is now among the strings that it could be given.
func (c *Checker) madeAtRunTime(makers []graph.Maker, name string, lost loss) (graph.Doubt, bool) {
	for _, m := range makers {
		at := diff.Place{File: m.File, Line: m.Line}
		wasProduct := lost.file < 0 || !c.base.IsTestCode(graph.Symbol{File: int32(lost.file)})
		servesOnlyTests := c.head.IsTestCode(graph.Symbol{File: m.File}) && wasProduct
		if !servesOnlyTests && (c.diff.IsNew(at) || !m.Incidental && lost.Cause != answer.SymbolRenamed || c.isQuoted(name, m.File)) {
			return c.doubtAt(at, answer.LanguageGap, fmt.Sprintf("%s is still used, and only %s may define it", name, m.What)), true
		}
	}
	return graph.Doubt{}, false
}

// isQuoted reports whether a name is a string or a symbol in a file of the head, or in one that the change edits.
func (c *Checker) isQuoted(name string, file int32) bool {
	key := quotation{name, file}
	if quoted, known := c.quoted[key]; known {
		return quoted
	}
	// "get", :get, %w[get put]
	pattern := regexp.MustCompile(`(["']|[^:\w]:|%[wi][\[(][\w\s]*)\b` + regexp.QuoteMeta(name) + `(\W|$)`)
	c.quoted[key] = pattern.MatchString(c.textAtHead(int(file))) ||
		slices.ContainsFunc(c.diff.Files, func(f *diff.File) bool { return f.Head != nil && pattern.Match(f.Head.Text) })
	return c.quoted[key]
}

type quotation struct {
	name string
	file int32
}

// madeByPlatform finds a file that a bundler takes in place of one of the base: share.ios.ts or share/index.ios.ts for share.ts.
// With a name, the file must declare it.
func (c *Checker) madeByPlatform(baseFile int, name string) (graph.Doubt, bool) {
	base, head := &c.base.Tree().Files[baseFile], c.head.Tree()
	if base.Language == nil || base.Language.Family.PlatformFiles == nil {
		return graph.Doubt{}, false
	}
	for _, variant := range base.Language.Family.PlatformFiles(base.Path) {
		at, exists := head.Index(variant)
		if exists && (name == "" || mayDeclare(&head.Files[at], name)) {
			note := fmt.Sprintf("a bundler may take %s for %s, but not on every platform", path.Base(variant), path.Base(base.Path))
			return c.doubtAt(diff.Place{File: int32(at), Line: 1}, answer.LanguageGap, note), true
		}
	}
	return graph.Doubt{}, false
}

func mayDeclare(file *tree.File, name string) bool {
	return file.Summary == nil || file.Summary.MayDeclare(facts.Key(name))
}

// newlyIncluded finds a library's header that the change pastes into a file, and that may declare anything.
func (c *Checker) newlyIncluded(file int32, name string) (graph.Doubt, bool) {
	family := c.head.Tree().Files[file].Language.Family
	if changed := c.diff.AtHead(int(file)); !family.Has(lang.TextInclusion) || changed == nil || changed.Base == nil {
		return graph.Doubt{}, false
	}
	for _, imported := range c.head.Imports(int(file)) {
		at := diff.Place{File: file, Line: int(imported.Line)}
		if len(imported.Files) == 0 && strings.HasPrefix(imported.Spec, "<") && c.diff.IsNew(at) {
			return c.doubtAt(at, answer.PossibleUse, fmt.Sprintf("%s is still used, and only %s may declare it", name, imported.Spec)), true
		}
	}
	return graph.Doubt{}, false
}

// importedByAlias finds code that may keep alive a user's import of a file that is gone: sys.modules["shop.old"] = new.
func (c *Checker) importedByAlias(user int32, lost loss) (graph.Doubt, bool) {
	if f := c.diff.AtBase(lost.file); f == nil || !f.Gone() || lost.Cause == answer.FileGone {
		return graph.Doubt{}, false
	}
	for _, imported := range c.head.ImportsIn(user, check.AllLines) {
		if doubt, served := c.madeAtRunTime(imported.Makers, lastPart(imported.Key), lost); served {
			return doubt, true
		}
	}
	return graph.Doubt{}, false
}

// mixedInByRunner covers a helper of tests that is now a module's method, since settings can mix a module into any test.
func (c *Checker) mixedInByRunner(ref *graph.Reference, _ loss) (graph.Doubt, bool) {
	isMixable := func(s graph.Symbol) bool {
		file := &c.head.Tree().Files[s.File]
		return file.Has(lang.Untyped) && file.Has(lang.ImplicitSelf) && c.head.IsMember(s) && c.head.IsTestCode(s)
	}
	if !c.head.IsTestCode(ref.From) || !slices.ContainsFunc(c.head.Named(ref.Key), isMixable) {
		return graph.Doubt{}, false
	}
	return c.doubtAt(placeOf(ref), answer.PossibleUse, ref.Key+" is still used, and the test runner may mix in the module that has it"), true
}

// declaredByString covers a member whose own file now writes its name as a string, which may declare it: inject: ["dateFormats"].
func (c *Checker) declaredByString(ref *graph.Reference, lost loss) (graph.Doubt, bool) {
	f := c.diff.AtBase(lost.file)
	if f == nil || f.Head == nil || !f.Head.File.Has(lang.Untyped) || lost.Change == nil || lost.Change.Base == nil ||
		!c.base.IsMember(lost.Change.Base.Ref) {
		return graph.Doubt{}, false
	}
	for _, other := range c.head.NamesOfIn(int32(f.Head.Index), ref.Key) {
		if at := placeOf(&other); other.Use == facts.UseText && at != placeOf(ref) && c.diff.IsNew(at) {
			return c.doubtAt(at, answer.PossibleUse, ref.Key+" is still used, and only this string may declare it"), true
		}
	}
	return graph.Doubt{}, false
}

// assignedToGlobal covers a page's global that has moved into a module, where some code still sets its name: window.Story = Story.
func (c *Checker) assignedToGlobal(ref *graph.Reference, lost loss) (graph.Doubt, bool) {
	home := &c.base.Tree().Files[lost.file]
	if home.Summary == nil || home.Summary.Flags&facts.Script == 0 || home.Language.Family.MainExport == "" {
		return graph.Doubt{}, false
	}
	setters := []string{"window." + ref.Key + " =", "globalThis." + ref.Key + " =", "global." + ref.Key + " ="}
	searched := map[int32]bool{}
	for _, other := range c.head.NamesOf(ref.Key) {
		if searched[other.From.File] {
			continue
		}
		searched[other.From.File] = true
		text := c.textAtHead(int(other.From.File))
		if slices.ContainsFunc(setters, func(setter string) bool { return strings.Contains(text, setter) }) {
			return c.doubtAt(placeOf(&other), answer.PossibleUse, ref.Key+" is still used, and only this file makes it a global"), true
		}
	}
	return graph.Doubt{}, false
}
