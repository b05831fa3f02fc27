package doubt

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Trace says how the search for tests takes a doubt. Each source has exactly one, so no doubt can be passed over.
type Trace uint8

const (
	// Untraced doubts cannot be followed, so any test may reach the symbol.
	Untraced Trace = iota
	// ByProcess doubts are Untraced if a test starts a process, and otherwise concern no test.
	ByProcess
	// AsDoubt leads to some code. A test of that code may reach the symbol, and is not listed for it.
	AsDoubt
	// AsPath leads to some code so often that its tests are listed.
	AsPath
)

// source is one kind of doubt. Exactly one of find, spots and mentions is set.
type source struct {
	trace Trace
	// isWiring marks what a framework is known to run for the code that the doubt leads to.
	isWiring bool
	find     func(*Graph, Symbol) []Doubt
	// spots selects among the family's blind spots. All that it selects wake with the same code.
	spots func(lang.BlindSpot) bool
	// mentions stands for the open mentions of the symbol's names.
	mentions bool
}

// These are the only lists of doubts. Of two with one reason, an answer shows the earlier.
var (
	symbolSources = []source{
		{trace: Untraced, find: (*Graph).unparsedDoubts},
		{trace: AsPath, find: (*Graph).hookRuns, isWiring: true},
		{trace: AsPath, find: (*Graph).templateUses, isWiring: true},
		{trace: AsDoubt, find: (*Graph).templateDoubts},
		{trace: Untraced, find: (*Graph).otherTextDoubts},
		{trace: AsDoubt, find: (*Graph).missingImportDoubts},
		{trace: AsDoubt, find: (*Graph).mappedImportDoubts},
		{trace: AsDoubt, mentions: true},
		{trace: AsPath, find: (*Graph).visitorDispatches},
		{trace: AsDoubt, find: (*Graph).lookupDoubts},
		{trace: Untraced, find: (*Graph).outlineLookupDoubts},
		{trace: Untraced, find: (*Graph).passedModuleDoubts},
		{trace: AsDoubt, find: (*Graph).layoutDoubts},
		{trace: AsDoubt, find: (*Graph).defaultMethodDoubts},
		{trace: Untraced, find: (*Graph).documentDoubts},
		{trace: AsDoubt, find: (*Graph).wholeUseDoubts},
		{trace: AsDoubt, find: (*Graph).foreignCalls},
		{trace: AsDoubt, find: (*Graph).otherCaseCalls},
		{trace: AsDoubt, find: (*Graph).standInDoubts},
		{trace: AsDoubt, find: (*Graph).keywordDoubts},
		{trace: AsDoubt, find: (*Graph).classInStringDoubts},
		{trace: AsDoubt, find: (*Graph).handedExportDoubts},
		{trace: Untraced, find: (*Graph).classInTextDoubts},
		{trace: Untraced, find: (*Graph).exportsInTextDoubts},
		{trace: AsPath, spots: waking(lang.WithScope, false)},
		{trace: AsPath, spots: waking(lang.WithType, false)},
		{trace: AsDoubt, spots: waking(lang.WithScope, true)},
		{trace: AsDoubt, spots: waking(lang.WithType, true)},
		{trace: Untraced, spots: func(spot lang.BlindSpot) bool { return spot.Wakes == lang.WithAnything }},
		{trace: ByProcess, spots: func(spot lang.BlindSpot) bool { return spot.Wakes == lang.WithProcess }},
		{trace: AsPath, find: (*Graph).unaskedRuns},
		{trace: AsPath, find: (*Graph).preloadedExportDoubts},
		{trace: Untraced, find: (*Graph).runnerDoubts},
		{trace: Untraced, find: (*Graph).expansionDoubts},
		{trace: Untraced, find: (*Graph).scannedEntryDoubts},
		{trace: ByProcess, find: (*Graph).startedEntryDoubts},
	}
	fileSources = []source{
		{trace: AsPath, find: (*Graph).renderings, isWiring: true},
		{trace: Untraced, find: (*Graph).unreadFileDoubts},
		{trace: AsDoubt, find: (*Graph).computedImportDoubts},
		{trace: AsDoubt, find: (*Graph).moduleInStringDoubts},
		{trace: Untraced, find: (*Graph).conventionDoubts},
		{trace: Untraced, find: (*Graph).outlineLoadingDoubts},
		{trace: Untraced, find: (*Graph).runnerDoubts},
		{trace: Untraced, find: (*Graph).expansionDoubts},
		{trace: Untraced, find: (*Graph).scannedEntryDoubts},
		{trace: ByProcess, find: (*Graph).startedEntryDoubts},
		{trace: ByProcess, find: (*Graph).scriptDoubts},
	}
	// templateSources are those of a template that is not read as code.
	templateSources = []source{
		{trace: AsPath, find: (*Graph).renderings, isWiring: true},
		{trace: Untraced, find: (*Graph).unknownRendererDoubts},
	}
)

func (g *Graph) sourcesFor(s Symbol) []source {
	switch {
	case g.FamilyOf[s.File] == nil && g.IsRenderable(s.File):
		return templateSources
	case g.FamilyOf[s.File] == nil:
		return nil
	case s.Decl == 0:
		return fileSources
	}
	return symbolSources
}

// Lead is a doubt as a walk meets it.
type Lead struct {
	// From is the code that has to run for the doubt to matter.
	From Symbol
	// Doubt is nil for Open, a group of mentions that other symbols may share.
	// There can be thousands, so MentionDoubt words one only if it is shown.
	Doubt *Doubt
	Open  *link.Mentions
	// IsWiring says that a framework is known to run the symbol for that code.
	IsWiring bool
}

// doubtsFrom runs a source. Blind spots can be costly to test, so unless all is set it stops at the first that is not remote.
func (g *Graph) doubtsFrom(from source, s Symbol, all bool) []Doubt {
	switch {
	case from.mentions:
		return g.mentionDoubts(s)
	case from.spots != nil:
		return g.blindSpotDoubts(s, from.spots, all)
	}
	return from.find(g, s)
}

// Leads yields the doubts about s that have one trace.
func (g *Graph) Leads(s Symbol, trace Trace, yield func(Lead)) {
	for _, from := range g.sourcesFor(s) {
		switch {
		case from.trace != trace:
		case from.mentions:
			for _, group := range g.OpenGroups(s) {
				yield(Lead{Open: group})
			}
		default:
			doubts := g.doubtsFrom(from, s, false)
			for i := range doubts {
				yield(Lead{From: doubts[i].from, Doubt: &doubts[i], IsWiring: from.isWiring})
			}
		}
	}
}

// Doubts lists everything that keeps the Uses of s, or the Importers of a file, from being known as complete.
func (g *Graph) Doubts(s Symbol) (doubts []Doubt) {
	for _, from := range g.sourcesFor(s) {
		doubts = append(doubts, g.doubtsFrom(from, s, true)...)
	}
	// Of the doubts that would hold for any symbol, the nearest is the least strange to read.
	remoteness := func(d Doubt) int {
		if d.Weight != Remote {
			return math.MinInt
		}
		return -sharedStart(d.Evidence.Path, g.Path(s))
	}
	slices.SortStableFunc(doubts, func(a, b Doubt) int { return cmp.Compare(remoteness(a), remoteness(b)) })
	// To start a file is not to import it.
	return slices.DeleteFunc(doubts, func(d Doubt) bool { return s.Decl == 0 && d.IsEntry })
}

func sharedStart(a, b string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

// UntracedDoubts lists the ways in which s may be reached that no walk can follow.
// Those that need a new process are left out unless withProcess is set.
func (g *Graph) UntracedDoubts(s Symbol, withProcess bool) []Doubt {
	known := g.untraced.At(s)
	if withProcess {
		return slices.Concat(g.once(&known.anyway, s, Untraced), g.once(&known.byProcess, s, ByProcess))
	}
	return slices.Clone(g.once(&known.anyway, s, Untraced))
}

// untraced holds a symbol's doubts of two traces, since every walk that passes it asks for them.
type untraced struct{ anyway, byProcess []Doubt }

func (g *Graph) once(doubts *[]Doubt, s Symbol, trace Trace) []Doubt {
	if *doubts == nil {
		*doubts = []Doubt{}
		g.Leads(s, trace, func(lead Lead) { *doubts = append(*doubts, *lead.Doubt) })
	}
	return *doubts
}
