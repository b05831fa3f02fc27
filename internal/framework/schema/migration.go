// Package schema reads what a project says about its database: the steps of its migrations, the stored fields of its models,
// and the queries that name a table or a column. The libraries are the tables in tools.go and orms.go.
package schema

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/lexer"
)

// Action is what a step does.
type Action uint8

// The actions. Drop and Rename concern a column if the step has one, and otherwise its table.
const (
	CreateTable Action = iota + 1
	AddColumn
	Drop
	Rename
	// Fill copies rows into a table.
	Fill
	// open only names the table for the steps that follow.
	open
)

// Step is one thing that a migration does on its way up.
type Step struct {
	Action Action
	// To is the new name. A name that is computed stands as it is written.
	Table, Column, To string
	// App is set where Table is the name of one of that application's models.
	App        string
	IsComputed bool
	Line       int
	// definition is that of a new table.
	definition lexer.Tokens
}

// Migration is the way up of one file.
type Migration struct {
	Path  string
	Steps []Step
	// Restates says that it only tells again what earlier migrations did: it squashes them, or is kept in an archive.
	Restates bool
	// A file that grows holds a part for each of many migrations. Any other has one part.
	grows bool
	parts []part
	text  string
}

var (
	migrationFolder = lazy.Compile(`(?i)(^|/)([\w.-]*migrations?|(post_)?migrate|alembic|drizzle|flyway|` +
		`evolutions|liquibase|change(log|set)s?)/`)
	numbered = lazy.Compile(`\d{3}|^[vV]?\d|^[0-9a-f]{12}_`)
	// revision matches Alembic's files, in whichever folder its versions are.
	revision = lazy.Compile(`(^|/)versions/([0-9a-f]{12}|\d{3}[^/]*)_[^/]*\.py$`)
	namedSQL = lazy.Compile(`^V\d[\d._]*__.*\.sql$|\d.*\.up\.sql$`)
	// notWayUp matches the files that undo a migration, that run again after every edit, or that describe the result.
	notWayUp = lazy.Compile(`(?i)(^|[/._-])(down|undo|rollback)\.\w+$|/(down|undo|revert|rollbacks?)/|\.undo\.|/(U\d[\d._]*|R)__[^/]*$|` +
		`\.Designer\.cs$|ModelSnapshot\.cs$|\.d\.ts$|/meta/`)
	archive  = lazy.Compile(`(?i)(^|/)(old|archived?)[_-]?(migrations)?/`)
	listFile = lazy.Compile(`(?i)(^|/)migrat(e|ions?)\.(go|rs|kt|java|py|ts|js)$`)
)

// IsMigrationPath reports whether a file is placed and named as one migration is.
func IsMigrationPath(file string) bool {
	name, extension := path.Base(file), strings.ToLower(path.Ext(file))
	switch {
	case lexer.ForFile(file) == nil && !changelogs.Has(extension):
		return false
	case extension == ".sql" && namedSQL.MatchString(name):
		return !notWayUp.MatchString(file)
	case extension == ".xml" && strings.Contains(strings.ToLower(name), "changelog"),
		extension == ".py" && path.Base(path.Dir(file)) == "versions" && revision.MatchString(file):
		return true
	}
	hasSerial := numbered.MatchString(name) || numbered.MatchString(path.Base(path.Dir(file))) ||
		changelogs.Has(extension) && strings.Contains(strings.ToLower(name), "changelog")
	return hasSerial && migrationFolder.MatchString(file) && !notWayUp.MatchString(file)
}

// Label is what a migration is known by, wherever its folder is.
func Label(file string) string {
	if name := path.Base(file); numbered.MatchString(name) {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return path.Join(path.Base(path.Dir(file)), path.Base(file))
}

var squashes = lazy.Compile(`(?m)^\s+replaces\s*=`)

// Read returns the migration that a file holds, or nil.
func Read(file string, content []byte) *Migration {
	extension := strings.ToLower(path.Ext(file))
	isPlaced := IsMigrationPath(file) || extension == ".py" && bytes.Contains(content, []byte("\ndown_revision"))
	m := &Migration{Path: file}
	switch {
	case changelogs.Has(extension):
		m.readChangelog(extension, content)
	case extension == ".sql" && !notWayUp.MatchString(file):
		m.readSQL(string(content), isPlaced)
	case isPlaced:
		m.readCode(extension, content)
	case listFile.MatchString(file) && lexer.ForFile(file) != nil:
		m.readList(scan(file, string(content)))
	}
	if len(m.parts) == 0 {
		return nil
	}
	m.text, m.Restates = string(content), m.Restates || archive.MatchString(file)
	return m
}

func (m *Migration) readCode(extension string, content []byte) {
	at := slices.IndexFunc(tools, func(t tool) bool { return t.extensions.Has(extension) && t.sign.Match(content) })
	if at < 0 {
		return
	}
	t := &tools[at]
	up := wayUp(scan(m.Path, string(content)), t)
	m.Steps, m.parts = t.steps(up), []part{partOfCode(up, false)}
	if t.namesModels {
		m.Restates = squashes.Match(content)
		for i := range m.Steps {
			m.Steps[i].App = path.Base(path.Dir(path.Dir(m.Path)))
		}
	}
}

// readList reads a file that keeps all of a program's migrations as strings of SQL.
func (m *Migration) readList(c code) {
	for _, t := range wayUp(c, &tool{}).Tokens {
		if sql := sqlIn(t); sql != nil {
			var p part
			p.addSQL(sql)
			m.Steps, m.parts = append(m.Steps, sqlSteps(sql)...), append(m.parts, p)
		}
	}
	// A runner has such a name too, and SQL for its own table.
	const leastSteps = 3
	if m.grows = true; len(m.Steps) < leastSteps {
		m.parts = nil
	}
}

// StepsSince returns the steps that an earlier version of the file did not have.
func (m *Migration) StepsSince(old *Migration) []Step {
	had := map[stepKey]int{}
	for _, s := range old.Steps {
		had[s.key()]++
	}
	return slices.DeleteFunc(slices.Clone(m.Steps), func(s Step) bool {
		had[s.key()]--
		return had[s.key()] >= 0
	})
}

// Grows reports whether new migrations are added to this file.
func (m *Migration) Grows() bool { return m.grows }

type stepKey struct {
	action            Action
	table, column, to string
}

func (s Step) key() stepKey {
	return stepKey{s.Action, strings.ToLower(s.Table), strings.ToLower(s.Column), strings.ToLower(s.To)}
}
