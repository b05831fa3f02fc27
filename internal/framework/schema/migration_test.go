package schema_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/zeroproof/zeroproof/internal/framework/schema"
)

// example is a file of an archive in testdata. Its header has its path, then what is expected of it: `-- a.sql: pots.size --`.
type example struct{ path, want, text string }

func examples(t testing.TB, archive string) (found []example) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", archive+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range txtar.Parse(data).Files {
		path, want, _ := strings.Cut(file.Name, ":")
		found = append(found, example{path, strings.TrimSpace(want), string(file.Data)})
	}
	return found
}

func (e example) expect(t *testing.T, got []string) {
	t.Helper()
	if joined := strings.Join(got, " "); joined != e.want {
		t.Errorf("%s: got %q, want %q", e.path, joined, e.want)
	}
}

func (e example) migration(t *testing.T) *schema.Migration {
	t.Helper()
	m := schema.Read(e.path, []byte(e.text))
	if m == nil {
		t.Fatalf("%s is not read as a migration", e.path)
	}
	return m
}

func TestLosses(t *testing.T) {
	for _, e := range examples(t, "losses") {
		var got []string
		for _, loss := range schema.Losses([]*schema.Migration{e.migration(t)}) {
			got = append(got, strings.TrimSuffix(loss.Name()+">"+loss.To, ">"))
		}
		e.expect(t, got)
	}
}

func TestOtherFilesAreNoMigrations(t *testing.T) {
	for _, file := range []string{
		"db/schema.sql", "migrations/001_a.down.sql", "migrations/2026_a/down.sql", "db/migration/U1__a.sql", "db/migration/R__view_100.sql",
	} {
		if schema.Read(file, []byte("DROP TABLE pots;")) != nil {
			t.Errorf("%s is read as a migration", file)
		}
	}
}

// Each example is compared with the first one of its path.
func TestEdits(t *testing.T) {
	first := map[string]*schema.Migration{}
	for _, e := range examples(t, "edits") {
		if first[e.path] == nil {
			first[e.path] = e.migration(t)
			continue
		}
		if edit, isEdited := e.migration(t).EditSince(first[e.path]); isEdited != (e.want == "edited") {
			t.Errorf("%s should be %s, and the edit is %+v", e.path, e.want, edit)
		}
	}
}

func TestModels(t *testing.T) {
	for _, e := range examples(t, "models") {
		var got []string
		for _, model := range schema.Models(e.path, []byte(e.text)) {
			for _, field := range model.Fields {
				got = append(got, model.Name+"."+field.Column)
			}
		}
		e.expect(t, got)
	}
}

func usesOf(table, column string, e example) []schema.Use {
	search := schema.NewSearch(schema.Loss{Step: schema.Step{Action: schema.Drop, Table: table, Column: column}})
	return search.In(e.path, []byte(e.text), []byte(strings.ToLower(e.text)))
}

func TestUses(t *testing.T) {
	for _, e := range examples(t, "uses") {
		var got []string
		for _, use := range slices.Concat(usesOf("pots", "glaze", e), usesOf("kilns", "", e)) {
			got = append(got, fmt.Sprint(use.Line))
		}
		e.expect(t, got)
	}
}

func FuzzRead(f *testing.F) {
	for _, archive := range []string{"losses", "edits", "models", "uses"} {
		for _, e := range examples(f, archive) {
			f.Add(e.path, e.text)
		}
	}
	f.Fuzz(func(t *testing.T, path, text string) {
		if m := schema.Read(path, []byte(text)); m != nil {
			schema.Losses([]*schema.Migration{m})
			if _, isEdited := m.EditSince(m); isEdited {
				t.Error("a migration differs from itself")
			}
		}
		schema.Models(path, []byte(text))
		if schema.MayQuery(path) {
			usesOf("pots", "glaze", example{path: path, text: text})
			usesOf("kilns", "", example{path: path, text: text})
		}
	})
}
