// Package broken finds the references that a change breaks. It has one rule: a reference is broken when it does not bind,
// or does not fit, at head, and the change made it so, whichever side of it changed.
package broken

import (
	"cmp"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// kind is one sort of reference: a name, an import.
type kind struct {
	// in checks the references on some lines of a file, and of those with one key. Both serve either tree.
	in func(g *graph.Graph, file int32, lines check.Lines) []graph.Reference
	of func(g *graph.Graph, key string) []graph.Reference
	// ofIn may do the same for one key in an indexed file, where a minified line would hold thousands of others.
	ofIn func(g *graph.Graph, file int32, key string) []graph.Reference
	// disturbed lists the references at head whose target the change may have taken away or altered.
	disturbed func(*Checker) []graph.Reference
	// lossOf says what the change did to the target of a reference that is not sound. before is the reference at base, if its line was kept.
	lossOf func(c *Checker, ref, before *graph.Reference) (loss, bool)
}

// kinds is in the order of checking. A line is reported once, for the first fault found.
var kinds = []kind{
	{
		in: (*graph.Graph).ImportsIn, of: (*graph.Graph).ImportsOf,
		disturbed: (*Checker).disturbedImports, lossOf: (*Checker).lossOfImport,
	},
	{
		in: (*graph.Graph).HandlersIn, of: (*graph.Graph).HandlersOf,
		disturbed: (*Checker).disturbedHandlers, lossOf: (*Checker).lossOfHandler,
	},
	{
		in: (*graph.Graph).RouteNamesIn, of: (*graph.Graph).RouteNamesOf,
		disturbed: (*Checker).disturbedRouteNames, lossOf: (*Checker).lossOfRouteName,
	},
	{
		in: noRequestsIn, of: noRequestsOf,
		disturbed: (*Checker).disturbedRequests, lossOf: (*Checker).lossOfRequest,
	},
	{
		in: (*graph.Graph).ComponentsIn, of: (*graph.Graph).ComponentUses,
		disturbed: (*Checker).disturbedComponents, lossOf: (*Checker).lossOfComponent,
	},
	{
		in: (*graph.Graph).NamesIn, of: (*graph.Graph).NamesOf, ofIn: (*graph.Graph).NamesOfIn,
		disturbed: (*Checker).disturbedNames, lossOf: (*Checker).lossOfName,
	},
	{
		in: (*graph.Graph).ContractsIn, of: (*graph.Graph).ContractsOf,
		disturbed: (*Checker).disturbedContracts, lossOf: (*Checker).lossOfContract,
	},
	{
		in: (*graph.Graph).ConversionsIn, of: (*graph.Graph).ConversionsOf,
		disturbed: (*Checker).disturbedConversions, lossOf: (*Checker).lossOfContract,
	},
	{
		in: (*graph.Graph).TemplatesIn, of: (*graph.Graph).TemplatesOf,
		disturbed: (*Checker).disturbedTemplates, lossOf: (*Checker).lossOfTemplate,
	},
	{
		in: (*graph.Graph).TemplateNamesIn, of: (*graph.Graph).TemplateNamesOf,
		disturbed: (*Checker).disturbedTemplateNames, lossOf: (*Checker).lossOfTemplateName,
	},
}

// Fault is a reference at head that fails, or probably does.
type Fault struct {
	User graph.Symbol
	Line int
	Blame
}

// Blame is what several faults can share.
type Blame struct {
	// Target is the id, the path or the name that the reference means. Detail says what is wrong in one line.
	Target, Detail string
	Cause          answer.Cause
	// Change is nil if no changed symbol is to blame.
	Change *diff.Change
}

// Scope is the part of a change that is under review.
type Scope struct {
	Diff *diff.Diff
	// Files and Changes leave out what could not be read, which may be garbled.
	Files   []*diff.File
	Changes []*diff.Change
	// EditsLibraries says whether a manifest changed.
	EditsLibraries func() bool
	// MayMoveRoutes is false if both trees are sure to have the same routes.
	MayMoveRoutes func() bool
}

// Checker holds what was found.
type Checker struct {
	// Breaks are certain, and Suspects probable. Both are in the order of their places, with one fault a line.
	Breaks, Suspects []Fault
	// LostRoutes are the routes of the base that the head does not have.
	LostRoutes []*graph.Route

	base, head *graph.Graph
	diff       *diff.Diff
	scope      Scope
	// changeOf finds a change by its symbol at base, and alterations by a symbol at head whose users it puts at risk.
	changeOf, alterations map[graph.Symbol]*diff.Change
	withdrawn             map[string][]withdrawal
	// gone holds the deleted and moved files by their path at base, with and without its extension.
	gone map[string]*diff.File
	// lostTemplates holds the mentions at base of templates that are gone, and unregistered the words that templates have lost.
	lostTemplates map[string][]lostTemplate
	unregistered  map[string]graph.Symbol
	texts         map[int]string
	namespaces    map[*lang.Family][]string
	oldProblems   map[sought]map[string]bool
	// stranded are the files at head with an import that the change broke.
	stranded map[int32]bool
	// doubts holds, by the change that they concern, the references that could not be checked. Those in new code are under nil.
	doubts    map[*diff.Change][]graph.Doubt
	survivors map[*diff.Change][]graph.Doubt

	quoted   map[quotation]bool
	usedAt   map[graph.Symbol]map[diff.Place]bool
	replaced map[int32][]string
}

// Check looks at every reference in the changed code, and at every one to it.
func Check(base, head *graph.Graph, scope Scope) *Checker {
	c := &Checker{
		base: base, head: head, diff: scope.Diff, scope: scope,
		changeOf: map[graph.Symbol]*diff.Change{}, alterations: map[graph.Symbol]*diff.Change{}, withdrawn: map[string][]withdrawal{},
		stranded: map[int32]bool{}, doubts: map[*diff.Change][]graph.Doubt{}, survivors: map[*diff.Change][]graph.Doubt{},
		gone: map[string]*diff.File{}, quoted: map[quotation]bool{}, replaced: map[int32][]string{},
		usedAt: map[graph.Symbol]map[diff.Place]bool{}, texts: map[int]string{}, oldProblems: map[sought]map[string]bool{},
		namespaces: map[*lang.Family][]string{},
	}
	for _, change := range scope.Changes {
		if change.Base != nil {
			c.changeOf[change.Base.Ref] = change
		}
	}
	for i := range kinds {
		c.checkKind(&kinds[i])
	}
	c.doubtImportsOfEmptied()
	c.Breaks = onePerLine(c.Breaks, nil)
	c.Suspects = onePerLine(c.Suspects, c.Breaks)
	return c
}

func (c *Checker) checkKind(k *kind) {
	type identity struct {
		at  diff.Place
		key string
		nth int
	}
	refs := k.disturbed(c)
	for _, f := range c.scope.Files {
		if f.Head != nil {
			file := int32(f.Head.Index)
			refs = append(refs, k.in(c.head, file, func(line int) bool { return c.diff.IsNew(diff.Place{File: file, Line: line}) })...)
		}
	}
	seen := map[identity]bool{}
	for i := range refs {
		ref := &refs[i]
		if id := (identity{placeOf(ref), ref.Key, ref.Nth}); ref.Standing != check.Sound && !seen[id] {
			seen[id] = true
			c.judge(k, ref)
		}
	}
}

func placeOf(ref *graph.Reference) diff.Place { return diff.Place{File: ref.From.File, Line: ref.Line} }

func byPlace(x, y Fault) int { return cmp.Or(cmp.Compare(x.User.File, y.User.File), x.Line-y.Line) }

// onePerLine sorts faults, and drops those on a line that has one already, there or among the sorted others.
func onePerLine(faults, others []Fault) []Fault {
	slices.SortStableFunc(faults, byPlace)
	faults = slices.CompactFunc(faults, func(x, y Fault) bool { return byPlace(x, y) == 0 })
	return slices.DeleteFunc(faults, func(f Fault) bool {
		_, isAmong := slices.BinarySearchFunc(others, f, byPlace)
		return isAmong
	})
}

// Sweep lists the faults that a tree would have if all of its code were new. In code that works, each is a false alarm.
func Sweep(g *graph.Graph, from check.Standing) (faults []graph.Reference) {
	for file := range g.Tree().Files {
		for _, k := range kinds {
			refs := k.in(g, int32(file), check.AllLines)
			faults = append(faults, slices.DeleteFunc(refs, func(ref graph.Reference) bool { return ref.Standing < from || isSample(g, &ref) })...)
		}
	}
	return faults
}
