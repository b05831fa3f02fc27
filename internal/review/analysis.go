package review

import (
	"context"
	"fmt"
	"path"
	"slices"
	"sync"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/config"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/query"
	"github.com/zeroproof/zeroproof/internal/review/broken"
	"github.com/zeroproof/zeroproof/internal/review/coverage"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/review/risk"
	"github.com/zeroproof/zeroproof/internal/source/tree"
	"github.com/zeroproof/zeroproof/internal/words"
)

// analysis is one review in the making. The base graph is asked only about what the head has lost.
type analysis struct {
	base, head *graph.Graph
	ask        *query.Engine
	settings   *config.Settings
	coverage   *coverage.Report
	limit      int
	scope      scope

	diff *diff.Diff
	// files and changes are those in scope.
	files   []*diff.File
	changes []*change
	// readable is the part of those that could be read.
	readable broken.Scope

	out     result.Review
	checked *broken.Checker
	reach   *query.Reach
	flows   query.Results

	// The rest is worked out when it is first needed.
	manifestEdits func() []manifestEdit
	vouched       map[*diff.Side]bool
	baseOutputs   func() map[output]bool
	testFiles     func() []testFile
	mayMoveRoutes func() bool
}

func newAnalysis(ctx context.Context, base, head *tree.Tree, settings *config.Settings, options Options) (*analysis, error) {
	scope, err := newScope(options.Paths, base, head)
	if err != nil {
		return nil, err
	}
	a := &analysis{base: graph.New(base), head: graph.New(head), settings: settings, limit: options.Limit, scope: scope}
	a.ask = query.New(a.head)
	a.manifestEdits, a.testFiles = sync.OnceValue(a.readManifests), sync.OnceValue(a.listTestFiles)
	a.vouched, a.baseOutputs = map[*diff.Side]bool{}, sync.OnceValue(a.readBaseOutputs)
	a.mayMoveRoutes = sync.OnceValue(a.findRouteMoves)
	if a.diff, err = diff.Compare(ctx, a.base, a.head); err != nil {
		return nil, err
	}
	for _, f := range a.diff.Files {
		if slices.ContainsFunc(f.Sides(), scope.holds) {
			a.files = append(a.files, f)
		}
	}
	for _, c := range a.diff.Changes {
		if c.Head != nil && scope.holds(c.Head.Side) || c.Base != nil && scope.holds(c.Base.Side) {
			a.changes = append(a.changes, a.newChange(c))
		}
	}
	a.out = result.Review{Schema: result.Schema, Base: base.Commit, Head: head.Commit}
	return a, nil
}

// examine works out all that the score depends on.
func (a *analysis) examine() {
	a.addConfiguredEntries()
	a.sortFiles()
	a.listRoutesAtOnce()
	a.hideInternals()
	a.findBreaks()
	awaitBase := a.studyBase()
	for _, c := range a.scored() {
		if c.Head != nil {
			c.out.TestStatus = result.TestStatus(a.reachOf(c).Status())
		}
	}
	a.findFlows()
	awaitBase()
	a.measure()
}

// maxPerChange caps the lists inside each change, which would make a report grow with the square of its limit.
const maxPerChange = 50

// report lists callers and tests only for the changes that the limit will keep.
func (a *analysis) report() *result.Review {
	defer a.readTextsAhead()()
	a.examine()
	a.applyRules()
	a.rank(risk.Fitted())
	a.preferTouchedTests()
	for i, c := range a.scored() {
		if a.limit == 0 || i < a.limit {
			a.findCallers(c)
			a.findTests(c, min(a.limit, maxPerChange))
			c.out.Callers = c.out.Callers.Limit(min(a.limit, maxPerChange))
		}
	}
	a.applyCoverage()
	a.forecastTests()
	a.out.Changes = answer.Of(a.listChanges(), a.whyNoChanges)
	a.out.BrokenReferences = a.listBreaks()
	a.out.Flows = a.listFlows()
	a.out.PublicAPI = answer.Listed(a.publicAPI())
	a.out.LostTests = answer.Listed(a.lostTests())
	a.out.Dependencies = answer.Listed(a.dependencies())
	a.out.Routes = a.routes()
	a.listGaps()
	a.listAffectedTests()
	return &a.out
}

// unlessUnread explains an empty list of the review, which unread changes could have filled.
func (a *analysis) unlessUnread(why answer.Why) answer.Why {
	if len(a.out.Unanalyzed) == 0 {
		return why
	}
	var evidence []answer.Evidence
	for _, file := range a.out.Unanalyzed {
		evidence = append(evidence, answer.Evidence{Path: file.Path, Line: file.Line, Note: file.Why})
	}
	return answer.Because(answer.UnreadCode, words.Count(len(evidence), "changed file")+" could not be read and may hold one", evidence...)
}

// scope selects the files whose changes are listed. An empty one selects all.
type scope config.Globs

// newScope refuses a pattern that matches nothing, which would pass every gate for ever.
func newScope(patterns []string, base, head *tree.Tree) (scope, error) {
	var s scope
	for _, pattern := range patterns {
		anchored := path.Join("/", pattern)
		if anchored == "/" {
			return nil, nil
		}
		glob, err := config.NewGlob(anchored)
		if err != nil {
			return nil, fmt.Errorf("the path %q %w", pattern, err)
		}
		matches := func(f tree.File) bool { return glob.Match(f.Path) }
		if !slices.ContainsFunc(head.Files, matches) && !slices.ContainsFunc(base.Files, matches) {
			return nil, fmt.Errorf("the path %q matches no file; check its spelling, and write it from the repository's root", pattern)
		}
		s = append(s, glob)
	}
	return s, nil
}

func (s scope) holds(side *diff.Side) bool { return s.holdsPath(side.File.Path) }

func (s scope) holdsPath(path string) bool { return len(s) == 0 || config.Globs(s).Match(path) }
