package doubt

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// runnerDoubts covers a test, and what looks like one to a runner that we do not know.
func (g *Graph) runnerDoubts(s Symbol) []Doubt {
	isMarked := s.Decl != 0 && g.Decl(s).Flags.Has(facts.Test)
	switch {
	case isMarked && g.IsTestCode(s):
		return []Doubt{g.implicitDoubt(s, "", "the test runner calls it", lang.WithAnything).weighing(Expected)}
	case isMarked && !g.isMain(s) && !g.isImported(s.File) && len(g.IncomingOf(s).Bound) == 0:
		return []Doubt{g.implicitDoubt(s, "", "it is written like a test, and a runner may be told of its file", lang.WithAnything)}
	case s.Decl == 0 && !g.Tree().Files[s.File].Test && g.holdsTests(s.File):
		place := answer.Evidence{Path: g.Path(s), Note: "holds tests"}
		text := "a runner loads " + path.Base(g.Path(s)) + " for its tests"
		return []Doubt{{Reason: answer.Unverified, Text: text, Evidence: place, IsEntry: true}}
	case g.Tree().Files[s.File].StartedByTests && g.mayBeStarted(s):
		place := answer.Evidence{Path: g.Path(s), Note: "run by the build's tests"}
		return []Doubt{{Reason: answer.Unverified, Text: "the build runs " + path.Base(g.Path(s)) + " in a test", Evidence: place, IsEntry: true}}
	case !g.Tree().Files[s.File].Test && g.mayBeStarted(s) && looksLikeTest(g.Path(s)):
		text := path.Base(g.Path(s)) + " is named like a test, and may be run as one"
		place := answer.Evidence{Path: g.Path(s), Note: "named like a test"}
		return []Doubt{{Reason: answer.Unverified, Text: text, Evidence: place, IsEntry: true, Weight: weighTestLikeName(g.Path(s))}}
	}
	return nil
}

// holdsTests reports whether a file that is not named like a test has one, in a language where loading a file runs it.
func (g *Graph) holdsTests(file int32) bool {
	if !g.FamilyOf[file].Has(lang.ImportsRun) || g.Summary(file).Has&facts.HasTests == 0 {
		return false
	}
	return slices.ContainsFunc(g.Symbols(int(file)), func(s Symbol) bool { return s.Decl != 0 && g.IsTest(s) })
}

// mayBeStarted reports whether s is a main, or the top level of a file that nothing imports.
func (g *Graph) mayBeStarted(s Symbol) bool {
	return g.isMain(s) || s.Decl == 0 && g.FamilyOf[s.File].Has(lang.Untyped) && !g.isImported(s.File)
}

// testLike is wider than any runner's convention, since it only raises a doubt.
var testLike = lang.Paths{
	AnyCaseFolders: []string{"t", "test*", "*tests", "*[-_.]test", "selftest", "spec", "specs", "e2e", "integration", "regress*", "qa"},
	EdgeWords:      []string{"spec", "smoke", "regress", "regression"},
}

func looksLikeTest(file string) bool {
	name := strings.ToLower(path.Base(file))
	if strings.Contains(name, ".config.") {
		return false // It sets a runner up: vitest.config.ts.
	}
	for _, word := range [...]string{"latest", "contest", "protest", "attest", "greatest", "shortest", "fastest", "testimon"} {
		name = strings.ReplaceAll(name, word, "")
	}
	return strings.Contains(name, "test") || testLike.Match(file)
}

// weighTestLikeName is Remote for a tool that only names a runner: make_pytest_data.py.
func weighTestLikeName(file string) Weight {
	if looksLikeTest(runnerNames.Replace(file)) {
		return Pointed
	}
	return Remote
}

var runnerNames = strings.NewReplacer("pytest", "", "vitest", "", "minitest", "")

// TestsSpawn reports whether a test may start a process, which may be this program.
func (g *Graph) TestsSpawn() bool {
	if g.testsSpawn == nil {
		g.testsSpawn = new(g.findSpawner())
	}
	return *g.testsSpawn
}

func (g *Graph) findSpawner() bool {
	var anyKnown, anyUnread bool
	for i := range g.Tree().Files {
		f := &g.Tree().Files[i]
		if f.IsReadInFull() {
			if f.Summary.Flags&facts.Spawns != 0 && (f.Test || g.holdsTests(int32(i))) {
				return true
			}
			anyKnown = anyKnown || f.Test || f.Summary.Has&(facts.HasTests|facts.HasEntries) == facts.HasTests // A main is marked too.
		} else if mayHoldCode(f) && !f.IsInert() && f.Path[0] != '.' {
			if isDriver(f) && testLike.Match(f.Path) {
				return true
			}
			anyUnread = anyUnread || !anyKnown && looksLikeTest(f.Path)
		}
	}
	// With no test that we can read, whatever looks like one is run by something else.
	return anyUnread && !anyKnown
}

// isDriver reports whether a file that is unread, or read in outline, is of a kind that tests a program from outside.
func isDriver(f *tree.File) bool {
	isForeignSource := f.Skip != nil && f.Skip.Cause == tree.Unsupported || f.Class == tree.Source && f.Has(lang.Outline)
	return isForeignSource || lang.HasExtension(f.Path, ".sh", ".bash", ".bats", ".ps1", ".exp", ".t", ".at", ".robot", ".hurl")
}
