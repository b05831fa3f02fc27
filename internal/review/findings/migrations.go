package findings

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/zeroproof/zeroproof/internal/framework/schema"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// migrations is what a change does to the migrations. The rules about the database share it.
type migrations struct {
	// touched are all that the change adds, edits or deletes, an edited one in both versions. Those in added hold only the new steps.
	touched, added []*schema.Migration
	edited         []editedMigration
	losses         []schema.Loss
	// earlierFiles are the migrations of the base, and earlier their texts.
	earlierFiles func() []*tree.File
	earlier      func() []earlierMigration
}

type editedMigration struct {
	file *diff.File
	schema.Edit
}

func (r *Review) migrations() *migrations {
	if r.knownMigrations != nil {
		return r.knownMigrations
	}
	m := &migrations{earlierFiles: sync.OnceValue(func() []*tree.File { return filesOf(r.Base.Tree(), schema.IsMigrationPath) })}
	m.earlier = sync.OnceValue(func() []earlierMigration { return loadMigrations(r.Base.Tree(), m.earlierFiles()) })
	r.knownMigrations = m
	for _, f := range r.Diff.Files {
		if now := migrationAt(f.Head); now != nil {
			m.touched = append(m.touched, now)
			if slices.Contains(r.Files, f) {
				m.classify(f, now, r)
			}
		} else if withdrawn := migrationAt(f.Base); withdrawn != nil {
			m.touched = append(m.touched, withdrawn)
		}
	}
	slices.SortStableFunc(m.added, inRunningOrder)
	m.losses = slices.DeleteFunc(schema.Losses(m.added), func(loss schema.Loss) bool {
		// DROP TABLE IF EXISTS often opens the migration that first makes a table.
		return loss.Returns && loss.Column == "" &&
			schema.StandingOf(r.earlierMigrations(loss.Table), loss.Table, "") != schema.Present
	})
	return m
}

func (m *migrations) classify(f *diff.File, now *schema.Migration, r *Review) {
	before := migrationAt(f.Base)
	if before == nil {
		if !now.Restates && !r.isCopiedMigration(f.Head.File) {
			m.added = append(m.added, now)
		}
		return
	}
	// Under another name it is another migration to the runner.
	isSame := schema.Label(before.Path) == schema.Label(now.Path)
	if edit, isEdited := now.EditSince(before); isEdited && isSame {
		m.edited, m.touched = append(m.edited, editedMigration{f, edit}), append(m.touched, before)
	}
	if now.Grows() || !isSame && !now.Restates {
		grown := *now
		grown.Steps = now.StepsSince(before)
		m.added = append(m.added, &grown)
	}
}

func migrationAt(side *diff.Side) *schema.Migration {
	if side == nil || !isOwnProduct(side.File) {
		return nil
	}
	return schema.Read(side.File.Path, side.Text)
}

var testData = lazy.Compile(`(?i)(^|/)(tests?|__tests__|spec|testdata|fixtures)/`)

func isOwnProduct(file *tree.File) bool {
	return !file.Test && file.Skip == nil && !testData.MatchString(file.Path)
}

// isCopiedMigration reports whether the base has the same migration in another folder.
func (r *Review) isCopiedMigration(file *tree.File) bool {
	return slices.ContainsFunc(r.Base.Tree().Files, func(old tree.File) bool {
		return old.Blob == file.Blob && schema.Label(old.Path) == schema.Label(file.Path)
	})
}

var digits = lazy.Compile(`\d+`)

// inRunningOrder compares the numbers in two paths by their value, so that V9 runs before V10.
func inRunningOrder(a, b *schema.Migration) int {
	padded := func(file string) string {
		const width = 20
		return digits().ReplaceAllStringFunc(file, func(n string) string { return strings.Repeat("0", max(0, width-len(n))) + n })
	}
	return cmp.Compare(padded(a.Path), padded(b.Path))
}

func filesOf(t *tree.Tree, keep func(path string) bool) (files []*tree.File) {
	for i := range t.Files {
		if file := &t.Files[i]; keep(file.Path) && isOwnProduct(file) {
			files = append(files, file)
		}
	}
	return files
}

// earlierMigration is one of the base, which is parsed only if it holds a name that is asked for.
type earlierMigration struct {
	squeezed []byte
	read     func() *schema.Migration
}

func squeeze(text []byte) []byte { return bytes.ReplaceAll(bytes.ToLower(text), []byte("_"), nil) }

func loadMigrations(t *tree.Tree, files []*tree.File) (loaded []earlierMigration) {
	for i, text := range t.Texts(files) {
		read := sync.OnceValue(func() *schema.Migration { return schema.Read(files[i].Path, text) })
		loaded = append(loaded, earlierMigration{squeeze(text), read})
	}
	return loaded
}

// earlierMigrations returns, in order, those of the base that may concern a table or a column.
func (r *Review) earlierMigrations(name string) (found []*schema.Migration) {
	root := bytes.TrimRight(squeeze([]byte(strings.TrimSuffix(name, "_id"))), "iesy")
	for _, m := range r.migrations().earlier() {
		if bytes.Contains(m.squeezed, root) && m.read() != nil {
			found = append(found, m.read())
		}
	}
	slices.SortStableFunc(found, inRunningOrder)
	return found
}

// someOf words a list of which only the start is worth reading: "a, b and 3 more".
func someOf(items []string) string {
	const shown = 3
	if len(items) > shown {
		items = append(items[:shown-1:shown-1], strconv.Itoa(len(items)-shown+1)+" more")
	}
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}
