package query_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/all"
	"github.com/zeroproof/zeroproof/internal/query"
	"github.com/zeroproof/zeroproof/internal/source/workspace"
	"github.com/zeroproof/zeroproof/internal/testkit/gittest"
	"github.com/zeroproof/zeroproof/internal/testkit/langtest"
)

func ask(t *testing.T, e *query.Engine, pattern, target string) query.Reply {
	t.Helper()
	reply, err := e.Ask(pattern, target, 0)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestEveryFamilyHasADialect(t *testing.T) {
	written := map[*lang.Family]bool{}
	for name, d := range dialects() {
		files := langtest.Graph(t, (&program{dialect: d}).files(), all.Languages()...).Tree()
		language := files.Find(entry.fill(d.path)).Language
		if language == nil {
			t.Fatalf("%s is written in no supported language", name)
		}
		written[language.Family] = true
	}
	for _, language := range all.Languages() {
		if !written[language.Family] {
			t.Errorf("no dialect writes programs in %s or another language of its family", language.Name)
		}
	}
}

// In a larger program, the doubt that one way raises can cover for another that raises none.
func TestEachWayAloneIsNeverAbsent(t *testing.T) {
	for name, d := range dialects() {
		t.Run(name, func(t *testing.T) {
			for _, to := range []function{{module: 1, slot: 2}, {module: 1, slot: 2, method: true}} {
				for _, way := range d.waysTo(to) {
					checkProgram(t, &program{d, []edge{{entry, to, way}}}, "only "+way.text)
				}
			}
		})
	}
}

func TestCalledFunctionIsNeverAbsent(t *testing.T) {
	for name, d := range dialects() {
		t.Run(name, func(t *testing.T) {
			absences := 0
			for seed := range uint64(60) {
				p := &program{dialect: d}
				p.grow(rand.New(rand.NewPCG(seed, 1)), 1+int(seed%20))
				absences += checkProgram(t, p, fmt.Sprint("seed ", seed))
			}
			if absences == 0 && !d.hasNoGaps {
				t.Error("no dead function was called absent, so the property holds for nothing")
			}
		})
	}
}

func checkProgram(t *testing.T, p *program, label string) (absences int) {
	t.Helper()
	e, d := query.New(langtest.Graph(t, p.files(), all.Languages()...)), p.dialect
	for _, file := range e.Graph().Tree().Files {
		if file.Summary != nil && len(file.Summary.Errors) > 0 {
			t.Fatalf("%s: %s has syntax errors at %v", label, file.Path, file.Summary.Errors)
		}
	}
	for _, edge := range p.edges {
		callers := ask(t, e, "callers_of", d.id(edge.to))
		listed := slices.ContainsFunc(callers.Results, func(r answer.Result) bool { return r.ID == d.id(edge.from) })
		if callers.Symbol == nil || callers.Reason == answer.Absent || edge.way.written && !listed {
			t.Errorf("%s: %s calls %s by %q; got %+v", label, d.id(edge.from), d.id(edge.to), edge.way.text, callers)
		}
		if callees := ask(t, e, "callees_of", d.id(edge.from)); callees.Reason == answer.Absent {
			t.Errorf("%s: %s calls by %q, and its callees are absent", label, d.id(edge.from), edge.way.text)
		}
	}
	tested := p.tested()
	for _, f := range allFunctions() {
		tests := ask(t, e, "tests_for", d.id(f))
		if tests.Symbol == nil || f == entry && tests.Count == 0 {
			t.Fatalf("%s: tests_for %s: %s", label, d.id(f), tests.Confidence)
		}
		s, _ := e.Find(d.id(f))
		if quick, full := e.Reach([]graph.Symbol{s}).Status(), query.TestStatus(e.Tests(s, 0)); quick != full {
			t.Errorf("%s: the status of %s is %s, and its tests make it %s", label, d.id(f), quick, full)
		}
		if tests.Reason != answer.Absent {
			continue
		}
		if absences++; tested[f] {
			t.Errorf("%s: the test runs %s, which is called a gap", label, d.id(f))
		}
	}
	return absences
}

func TestIncrementalIndexAnswersAsAFreshOne(t *testing.T) {
	for name, d := range dialects() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo, kept := gittest.New(t), t.TempDir()
			random, p := rand.New(rand.NewPCG(7, 2)), &program{dialect: d}
			for round := range 4 {
				p.edges = p.edges[len(p.edges)/3:]
				p.grow(random, 5)
				if round%2 == 0 {
					repo.Commit(p.files())
				} else {
					repo.Write(p.files())
				}
				if diff := cmp.Diff(everyAnswer(t, repo, t.TempDir(), d), everyAnswer(t, repo, kept, d)); diff != "" {
					t.Fatalf("round %d (-fresh +incremental):\n%s", round, diff)
				}
			}
		})
	}
}

func everyAnswer(t *testing.T, repo *gittest.Repo, cache string, d *dialect) []query.Reply {
	t.Helper()
	ws, err := workspace.Open(t.Context(), workspace.Options{Dir: repo.Path(""), CacheDir: cache})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = ws.Close() }()
	tree, err := ws.WorkTree(t.Context(), true)
	if err != nil {
		t.Fatal(err)
	}
	e := query.New(graph.New(tree))
	var replies []query.Reply
	for _, f := range allFunctions() {
		for _, pattern := range query.Patterns() {
			replies = append(replies, ask(t, e, pattern.Name, d.id(f)))
		}
	}
	return replies
}
