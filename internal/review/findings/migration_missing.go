package findings

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework/schema"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// modelEdit is a model of the head with the stored fields that it gained and lost.
type modelEdit struct {
	schema.Model
	path         string
	isNew        bool
	gained, lost []schema.Field
}

// missingMigrations finds the models whose stored fields changed with no migration.
func missingMigrations(r *Review) (findings []result.Finding) {
	mayHoldModels := func(f *diff.File) bool {
		return f.Head != nil && schema.MayHoldModels(f.Path(), f.Head.Text) && isOwnProduct(f.Head.File)
	}
	if !slices.ContainsFunc(r.Files, mayHoldModels) || len(r.migrations().earlierFiles()) == 0 {
		return nil
	}
	for _, edit := range r.modelEdits() {
		serves := func(file *tree.File) bool { return edit.IsServedBy(file.Path, edit.path) }
		if edit.isNew && r.tableIsMigrated(edit) {
			continue
		}
		edit.gained = slices.DeleteFunc(edit.gained, func(f schema.Field) bool { return !edit.isNew && r.comesWithMigration(edit, f) })
		edit.lost = slices.DeleteFunc(edit.lost, func(f schema.Field) bool { return r.comesWithMigration(edit, f) })
		if len(edit.gained)+len(edit.lost) == 0 || !slices.ContainsFunc(r.migrations().earlierFiles(), serves) || !r.isInSnapshot(edit) {
			continue
		}
		edit.gained = slices.DeleteFunc(edit.gained, func(f schema.Field) bool {
			return !edit.isNew && r.standingOf(edit, f.Column) == schema.Present
		})
		edit.lost = slices.DeleteFunc(edit.lost, func(f schema.Field) bool { return r.standingOf(edit, f.Column) == schema.Gone })
		if len(edit.gained)+len(edit.lost) > 0 && (!edit.isNew || r.standingOf(edit, "") != schema.Present) {
			findings = append(findings, edit.finding())
		}
	}
	return findings
}

func (e modelEdit) finding() result.Finding {
	finding := result.Finding{Path: e.path, Line: e.Line, Subject: e.Name}
	var clauses []string
	describe := func(verb string, fields []schema.Field) {
		var quoted []string
		for _, f := range fields {
			quoted = append(quoted, "`"+f.Column+"`")
		}
		if len(fields) > 0 {
			clauses = append(clauses, verb+" "+someOf(quoted))
		}
	}
	describe("now stores", e.gained)
	describe("no longer stores", e.lost)
	if e.isNew {
		clauses = []string{"is a new table"}
	} else if len(e.gained) > 0 {
		finding.Line = e.gained[0].Line
	}
	finding.Message = fmt.Sprintf("`%s` %s, and no migration comes with that", e.Name, strings.Join(clauses, " and "))
	if e.ORM.Command != "" {
		finding.Advice = fmt.Sprintf("Add one with `%s`.", e.ORM.Command)
	}
	return finding
}

func modelsAt(side *diff.Side) []schema.Model {
	if side == nil || !isOwnProduct(side.File) {
		return nil
	}
	models := schema.Models(side.File.Path, side.Text)
	if len(models) == 0 || !schema.MayQuery(side.File.Path) && !models[0].ORM.IsDump {
		return nil
	}
	return models
}

// modelEdits leaves out the fields that only move, as they do into a base class or with a class that is renamed.
func (r *Review) modelEdits() (edits []modelEdit) {
	var all []modelEdit
	before, nowNamed := map[string][]schema.Model{}, map[string]bool{}
	beforeIn := map[*diff.File][]schema.Model{}
	for _, f := range r.Files {
		beforeIn[f] = modelsAt(f.Base)
		for _, m := range beforeIn[f] {
			before[m.Name] = append(before[m.Name], m)
		}
	}
	// A field can move only to or from a class that is abstract, new or gone.
	left, came, leftLender, cameToLender := map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	note := func(fields []schema.Field, anywhere, atLender map[string]bool, lends bool) {
		for _, f := range fields {
			anywhere[f.Key()], atLender[f.Key()] = true, atLender[f.Key()] || lends
		}
	}
	for _, f := range r.Files {
		for _, m := range modelsAt(f.Head) {
			candidates := slices.Concat(beforeIn[f], before[m.Name])
			at := slices.IndexFunc(candidates, func(old schema.Model) bool { return old.Name == m.Name || m.Table != "" && old.Table == m.Table })
			edit, old := modelEdit{Model: m, path: f.Path(), isNew: at < 0}, schema.Model{Bases: m.Bases}
			if at >= 0 {
				old = candidates[at]
			}
			nowNamed[old.Name] = true
			edit.gained, edit.lost = fieldsNotIn(m.Fields, old.Fields), fieldsNotIn(old.Fields, m.Fields)
			note(edit.gained, came, cameToLender, m.IsAbstract || edit.isNew)
			note(edit.lost, left, leftLender, m.IsAbstract)
			// A new dump of a schema is another database's, which is loaded from it.
			if isOtherDatabase := m.ORM.IsDump && f.Base == nil; !isOtherDatabase && old.Bases == m.Bases && (!edit.isNew || !m.IsAbstract) {
				all = append(all, edit)
			}
		}
	}
	for name, models := range before {
		for _, m := range models {
			if !nowNamed[name] {
				note(m.Fields, left, leftLender, true)
			}
		}
	}
	for _, edit := range all {
		lends := edit.IsAbstract || edit.isNew
		edit.gained = slices.DeleteFunc(edit.gained, func(f schema.Field) bool { return leftLender[f.Key()] || lends && left[f.Key()] })
		edit.lost = slices.DeleteFunc(edit.lost, func(f schema.Field) bool { return cameToLender[f.Key()] || lends && came[f.Key()] })
		if len(edit.gained)+len(edit.lost) > 0 {
			edits = append(edits, edit)
		}
	}
	return edits
}

func fieldsNotIn(fields, others []schema.Field) []schema.Field {
	known := map[string]bool{}
	for _, f := range others {
		known[f.Key()] = true
		if f.IsLink { // Its key has a column whether or not a field shows it.
			known[schema.Field{Column: f.Name + "Id"}.Key()] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(fields), func(f schema.Field) bool { return known[f.Key()] })
}

// tableIsMigrated lets any migration explain a new model, since the name of its table may be made in many ways.
func (r *Review) tableIsMigrated(edit modelEdit) bool {
	return slices.ContainsFunc(r.migrations().touched, func(m *schema.Migration) bool { return edit.IsServedBy(m.Path, edit.path) })
}

// comesWithMigration wants a migration to name the field, unless it names things in ways that cannot be followed.
func (r *Review) comesWithMigration(edit modelEdit, field schema.Field) bool {
	return slices.ContainsFunc(r.migrations().touched, func(m *schema.Migration) bool {
		isOpaque := len(m.Steps) == 0 || slices.ContainsFunc(m.Steps, func(s schema.Step) bool {
			return s.IsComputed || s.Column == "" && s.Action != schema.Fill && schema.NamesTable(s.Table, cmp.Or(edit.Table, edit.Name))
		})
		mayConcernIt := (isOpaque || field.IsLink || edit.ORM.IsDump) && edit.IsServedBy(m.Path, edit.path)
		return mayConcernIt || m.Mentions(field.Column) || m.Mentions(field.Name)
	})
}

// standingOf says what the earlier migrations have done, since a model may only be catching up with them.
func (r *Review) standingOf(edit modelEdit, column string) schema.Standing {
	table := cmp.Or(edit.Table, edit.Name)
	isOthers := func(m *schema.Migration) bool { return !edit.IsServedBy(m.Path, edit.path) }
	earlier := slices.DeleteFunc(r.earlierMigrations(cmp.Or(column, table)), isOthers)
	if edit.IsAbstract {
		table = ""
	}
	return cmp.Or(schema.StandingOf(earlier, table, column), schema.StandingOf(earlier, edit.Name, column),
		schema.StandingOf(earlier, table, column+"_id"))
}

// isInSnapshot asks the ORM's own list whether a class is a model. The change may also tell the ORM to ignore a field.
func (r *Review) isInSnapshot(edit modelEdit) bool {
	if edit.ORM.Snapshot == "" {
		return true
	}
	ignores := func(f *diff.File) bool {
		return len(edit.gained) > 0 && f.Head != nil &&
			bytes.Contains(f.Head.Text, []byte("Ignore(")) && bytes.Contains(f.Head.Text, []byte("."+edit.gained[0].Name+")"))
	}
	base := r.Base.Tree()
	texts := base.Texts(filesOf(base, func(file string) bool { return strings.HasSuffix(file, edit.ORM.Snapshot) }))
	listed := []byte(`Entity("` + strings.TrimPrefix(edit.Space+"."+edit.Name, ".") + `"`)
	return slices.ContainsFunc(texts, func(text []byte) bool { return bytes.Contains(text, listed) }) && !slices.ContainsFunc(r.Files, ignores)
}
