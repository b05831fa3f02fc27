package outline_test

import (
	"slices"
	"testing"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/all"
	"github.com/zeroproof/zeroproof/internal/lang/outline"
	"github.com/zeroproof/zeroproof/internal/testkit/langtest"
)

func fixturesOf(name string) string { return "testdata/" + name + "-*.txtar" }

// TestFixtures runs with every language, since an outline and the other languages search each other's files.
func TestFixtures(t *testing.T) {
	for _, language := range outline.Languages {
		t.Run(language.Name, func(t *testing.T) {
			langtest.Run(t, fixturesOf(language.Name), append([]*lang.Language{language}, all.Languages()...)...)
		})
	}
}

func fuzz(f *testing.F, name string) {
	f.Helper()
	at := slices.IndexFunc(outline.Languages, func(language *lang.Language) bool { return language.Name == name })
	langtest.Fuzz(f, fixturesOf(name), outline.Languages[at])
}

func FuzzSwift(f *testing.F)  { fuzz(f, "swift") }
func FuzzScala(f *testing.F)  { fuzz(f, "scala") }
func FuzzElixir(f *testing.F) { fuzz(f, "elixir") }
func FuzzLua(f *testing.F)    { fuzz(f, "lua") }
func FuzzGroovy(f *testing.F) { fuzz(f, "groovy") }
func FuzzShell(f *testing.F)  { fuzz(f, "shell") }
