package review

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/config"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/query"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// productSeeds are the changed symbols that the shipped program can run.
func (a *analysis) productSeeds() []graph.Symbol {
	var seeds []graph.Symbol
	for _, c := range a.changes {
		if c.Head != nil && c.out.Role != result.TestCode {
			seeds = append(seeds, c.Head.Ref)
		}
	}
	return seeds
}

func (a *analysis) addConfiguredEntries() {
	for i, file := range a.head.Tree().Files {
		if !slices.ContainsFunc(a.settings.EntryPoints, func(s config.Selector) bool { return s.Files.Match(file.Path) }) {
			continue
		}
		for _, s := range a.head.Symbols(i) {
			name, decl := a.head.QualifiedName(s), a.head.Decl(s)
			if decl.Kind.IsFunction() && !decl.Flags.Has(facts.Local) && a.settings.EntryPoints.Match(file.Path, name) {
				a.head.AddEntry(s, name)
			}
		}
	}
}

func (a *analysis) findFlows() {
	if seeds := a.productSeeds(); len(seeds) > 0 {
		a.reach = a.ask.ReachExactly(seeds)
		a.flows = a.reach.Flows(0)
	}
}

// endOf returns the id of the changed symbol that a path leads to.
func endOf(r answer.Result) string {
	if len(r.Via) == 0 {
		return r.ID
	}
	return r.Via[len(r.Via)-1]
}

// listFlows needs the changes to be ranked.
func (a *analysis) listFlows() answer.Answer[answer.Result] {
	rank := make(map[string]int, len(a.changes))
	for i, c := range slices.Backward(a.changes) {
		rank[c.out.ID] = i
	}
	flows := slices.Clone(a.flows.Results())
	slices.SortStableFunc(flows, func(x, y answer.Result) int { return rank[endOf(x)] - rank[endOf(y)] })
	return answer.Of(flows, func() answer.Why {
		why, _ := a.flows.Why()
		if a.reach == nil {
			why = a.ask.Absent("head has no changed product code for an entry point to reach")
		}
		return a.unlessUnread(answer.First(why, a.whyUnbroken(a.removals())))
	})
}

func (a *analysis) removals() []*change {
	return slices.DeleteFunc(a.scored(), func(c *change) bool { return c.Head != nil })
}

// testSeeds are what else makes a test worth running: changed test code, code that is broken, the tests of a route that went,
// the members of a changed type, a type that lost a member and so may inherit another,
// and the importers of a library whose version changed.
func (a *analysis) testSeeds() []graph.Symbol {
	seeds := a.formerRequesters()
	for _, c := range a.changes {
		switch {
		case c.Head != nil && c.Head.Decl.Kind.HasMembers():
			seeds = append(append(seeds, c.Head.Ref), a.head.Members(c.Head.Ref)...)
		case c.Head != nil && c.out.Role == result.TestCode:
			seeds = append(seeds, c.Head.Ref)
		case c.Head == nil && !c.Base.IsFile() && c.Base.Parent.Partner != nil && c.Base.Parent.Decl.Kind.HasMembers():
			seeds = append(seeds, c.Base.Parent.Partner.Ref)
		}
	}
	seeds = append(seeds, a.templateSeeds()...)
	for _, b := range slices.Concat(a.checked.Breaks, a.checked.Suspects) {
		seeds = append(seeds, b.User)
	}
	for _, dependency := range a.out.Dependencies.Results() {
		for _, importer := range dependency.Importers.Results() {
			file, _ := a.head.Tree().Index(importer.Path)
			seeds = append(append(seeds, graph.Symbol{File: int32(file)}), a.head.Symbols(file)...)
		}
	}
	return seeds
}

// formerlyServed finds the tests that relied at base on what the change took away. Nothing at head need lead to them.
// The reach is the walk that found them in the base, or nil.
func (a *analysis) formerlyServed() (tests []graph.Symbol, reach *query.Reach) {
	lost := a.stoppedServing()
	if len(lost) == 0 {
		return nil, nil
	}
	reach = query.New(a.base).ReachExactly(lost)
	for _, before := range reach.Served() {
		if now, exists := a.diff.SymbolAtHead(before); exists {
			tests = append(tests, now)
		}
	}
	return tests, reach
}

func (a *analysis) stoppedServing() (lost []graph.Symbol) {
	for _, c := range a.changes {
		if c.Base != nil && a.mayStopServing(c) {
			lost = append(lost, c.Base.Ref)
		}
	}
	return lost
}

// whyOthersRelied says why tests beyond those of formerlyServed may have relied on what is gone.
func (a *analysis) whyOthersRelied(reachAtBase *query.Reach) answer.Why {
	if reachAtBase != nil {
		if _, why := reachAtBase.Selection(); why.Reason() != answer.Absent {
			return why
		}
	}
	return a.ask.Absent("no test relied on what the change took away")
}

// mayStopServing reports whether a change can keep code from running for tests that never named it.
func (a *analysis) mayStopServing(c *change) bool {
	before, isGone := c.Base.Ref, c.Head == nil || c.Relocated() || c.Kind == result.Renamed
	switch {
	case c.Base.Decl.Flags.Has(facts.Initializer):
		return isGone
	case !a.base.IsTestCode(before):
		return isGone && len(a.base.Preloads(before.File)) > 0
	case a.base.IsDeclaredTest(before):
		return false
	}
	// An edit can be enough: autouse=True is dropped, a base is replaced, or a plug-in is no longer loaded.
	return isGone || !c.Base.Decl.Kind.IsFunction() || c.Base.Decl.Flags.Has(facts.Test|facts.Injectable)
}

func (a *analysis) listAffectedTests() {
	reach, files := a.reach, &a.out.AffectedTestFiles
	served, reachAtBase := a.formerlyServed()
	if extra := append(a.testSeeds(), served...); len(extra) > 0 {
		reach = a.ask.ReachExactly(append(a.productSeeds(), extra...))
	}
	tests := answer.Empty[answer.Result](a.ask.Absent("head has no changed code for a test to reach"))
	var selected []string
	var atBase, atHead answer.Why
	awaitBase := meanwhile(func() { atBase = a.whyOthersRelied(reachAtBase) })
	if reach != nil {
		tests = reach.Tests(a.limit)
		selected, atHead = reach.Selection()
	}
	awaitBase()
	files.Paths = append([]string{}, selected...)
	doubt := answer.First(a.whyUnbroken(a.removals()), atBase, a.doubtFromOtherFiles())
	if reach != nil {
		doubt = answer.First(atHead, doubt)
	}
	if doubt = a.unlessUnread(doubt); doubt.Reason() != answer.Absent {
		files.Incomplete, files.LikelyComplete = doubt.Confidence(), doubt.SaysNone()
	}
	if why, empty := tests.Why(); empty {
		why = a.unlessUnread(answer.First(why, doubt))
		if files.LikelyComplete && len(files.Paths) == 0 {
			why = why.Leaning(answer.LikelyNone)
		}
		tests = answer.Empty[answer.Result](why)
	}
	a.out.AffectedTests = tests
}

// doubtFromOtherFiles stands for changes that the graph has no edges from.
func (a *analysis) doubtFromOtherFiles() answer.Why {
	n := len(a.out.OtherFiles) + a.out.Counts.ExcludedFiles
	var evidence []answer.Evidence
	for _, file := range a.out.OtherFiles {
		evidence = append(evidence, answer.Evidence{Path: file, Note: "changed, and not code"})
	}
	for _, f := range a.files {
		if f.Latest().File.Class == tree.Passive && !isProse(f.Path()) {
			n, evidence = n+1, append(evidence, answer.Evidence{Path: f.Path(), Note: "changed, and not code"})
		}
	}
	if n == 0 {
		return a.ask.Absent("only code and documentation changed")
	}
	text := "any test may depend on the " + result.Count(n, "changed file") + " outside the code graph"
	mayBeRead := func(file answer.Evidence) bool { return !isSeldomReadByTests(file.Path) && !a.isRendered(file.Path) }
	if first := slices.IndexFunc(evidence, mayBeRead); first >= 0 || a.out.Counts.ExcludedFiles > 0 {
		return answer.Because(answer.Unverified, text, evidence[max(first, 0):]...)
	}
	return answer.Because(answer.Unverified, text, evidence...).Leaning(answer.LikelyNone)
}

// aroundTheCode are the files that ship, check or describe a program, and are no part of a test run.
var aroundTheCode = lang.Paths{
	Roots: []string{".github/", ".circleci/", ".vscode/", ".idea/", ".devcontainer/", "doc/", "docs/", ".gitlab-ci.yml"},
	Names: []string{
		"Dockerfile*", "docker-compose*", ".*ignore", ".editorconfig", ".gitkeep", ".env.example*", ".eslintrc*", ".prettierrc*",
		".golangci.*", ".rubocop*", ".pre-commit-config.yaml", "*.css", "*.scss", "*.sass", "*.less", "*.1",
	},
}

func isSeldomReadByTests(file string) bool {
	return !mentionsTests(file) && (aroundTheCode.Match(file) || tree.IsMedia(strings.ToLower(path.Base(file))))
}

func mentionsTests(file string) bool {
	return strings.Contains(file, "test") || strings.Contains(file, "fixture")
}

// isProse tells documentation from the data, fixtures and lock files that a test run can read.
func isProse(file string) bool {
	if mentionsTests(file) {
		return false
	}
	switch strings.ToLower(path.Ext(file)) {
	case ".md", ".mdx", ".rst", ".adoc", "":
		return true
	}
	return strings.HasPrefix(file, "doc/") || strings.HasPrefix(file, "docs/")
}
