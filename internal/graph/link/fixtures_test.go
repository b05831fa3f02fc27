package link_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/zeroproof/zeroproof/internal/lang/all"
	"github.com/zeroproof/zeroproof/internal/query"
	"github.com/zeroproof/zeroproof/internal/testkit/gittest"
	"github.com/zeroproof/zeroproof/internal/testkit/langtest"
)

func TestRoutesTemplatesAndHooksLeadToTheirTests(t *testing.T) {
	fixtures, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(fixtures) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, fixture := range fixtures {
		archive, err := txtar.ParseFile(fixture)
		if err != nil {
			t.Fatal(err)
		}
		expectations, err := langtest.Expectations(archive.Comment)
		if err != nil {
			t.Fatal(err)
		}
		engine := query.New(langtest.Graph(t, gittest.Archive(string(txtar.Format(archive)), ""), all.Languages()...))
		for _, words := range expectations {
			if err := langtest.Check(engine, words); err != nil {
				t.Errorf("%s: %v: %v", fixture, words, err)
			}
		}
	}
}
