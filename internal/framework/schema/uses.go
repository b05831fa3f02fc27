package schema

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/lexer"
)

// Way is how code uses a table or a column.
type Way uint8

// The ways.
const (
	// InModel is a model that still stores it.
	InModel Way = iota
	// InSQL spells the name that the database has.
	InSQL
	// ThroughModel is a keyword or an attribute, which the model may still serve in another way.
	ThroughModel
	// Served is no use, but a model that keeps the name and stores it elsewhere.
	Served
)

// Use is a line that names what a migration takes away.
type Use struct {
	Line int
	Way  Way
}

// MayQuery reports whether a file is code that can hold a use, and no record of the schema or of its past.
func MayQuery(file string) bool {
	return (lexer.ForFile(file) != nil || path.Ext(file) == ".erb") && !migrationFolder.MatchString(file) && !listFile.MatchString(file) &&
		!schemaDump.MatchString(file) && !IsMigrationPath(file)
}

var (
	schemaDump = lazy.Compile(`(?i)(schema|structure)\.(rb|sql)$`)
	// namedQuery marks the files of sqlc and its like. Other files of SQL are mostly scripts that ran once.
	namedQuery   = lazy.Compile(`(?m)^--\s*name:`)
	embeddedRuby = lazy.Compile(`(?s)(^|%>).*?(<%=?|$)`)
)

// Search looks for the uses of one loss.
type Search struct {
	Loss
	// needles are the spellings of which a file needs one.
	needles [][]byte
	// tables are the names that SQL has for the table, in lower case.
	tables []string
}

// NewSearch prepares the search for a loss.
func NewSearch(loss Loss) *Search {
	s := &Search{Loss: loss, tables: []string{strings.ToLower(loss.Table)}}
	if loss.App != "" {
		s.tables = append(s.tables, strings.ToLower(loss.App+"_"+loss.Table))
	}
	name := loss.Column
	if name == "" {
		name = strings.TrimRight(loss.Table, "iesy")
	}
	s.needles = [][]byte{[]byte(strings.ToLower(name)), []byte(fold(name))}
	return s
}

// In lists the uses in a file, whose text is also given in lower case.
func (s *Search) In(file string, content, lowered []byte) (uses []Use) {
	if !slices.ContainsFunc(s.needles, func(needle []byte) bool { return bytes.Contains(lowered, needle) }) {
		return nil
	}
	text := string(content)
	switch {
	case path.Ext(file) == ".erb":
		blank := func(markup string) string { return ";" + strings.Repeat("\n", strings.Count(markup, "\n")) }
		file, text = file+".rb", embeddedRuby().ReplaceAllStringFunc(text, blank)
	case lexer.ForFile(file) == lexer.SQL && namedQuery.Match(content):
		return s.inSQL(sqlTokens(text, 1))
	case lexer.ForFile(file) == lexer.SQL:
		return nil
	}
	if changesTables.Match(content) {
		return nil
	}
	c := scan(file, text)
	// Another application may have a model of the same name.
	if isInOtherApp := s.App != "" && !strings.Contains("/"+file, "/"+s.App+"/"); !isInOtherApp {
		uses = s.inModels(Models(file, content))
	}
	uses = append(uses, s.inOwnRecord(c)...)
	aliases := sync.OnceValue(func() map[string]bool { return s.aliasesIn(lowered) })
	for i, t := range c.Tokens {
		switch sql := sqlIn(t); {
		case sql != nil:
			uses = append(uses, s.inSQL(sql)...)
		case t.Kind == lexer.Sign:
		case s.Column == "":
			if s.namesTable(c, i) {
				uses = append(uses, Use{t.Line, InSQL})
			}
		default:
			uses = append(uses, s.ofColumn(c, i)...)
			if t.Kind == lexer.String && strings.Contains(t.Text, "."+s.Column) {
				uses = append(uses, s.inFragment(t, aliases())...)
			}
		}
	}
	return uses
}

// changesTables marks code that does a migration's work under another name, and so speaks of the schema as it once was.
var changesTables = lazy.Compile(`\b(ALTER|DROP) TABLE\b`)

func (s *Search) isTable(name string) bool { return slices.Contains(s.tables, strings.ToLower(name)) }

// keepsStem reports whether a table's new name fits its model as well as the old one: pot, pots.
func (s *Search) keepsStem() bool { return s.Column == "" && NamesTable(s.To, s.Table) }

func (s *Search) inModels(models []Model) (uses []Use) {
	for _, m := range models {
		isOwn := s.isTable(m.Table) || (m.Table == "" || s.App != "") && NamesTable(m.Name, s.Table) && !s.keepsStem()
		if !isOwn || m.IsAbstract || m.ORM.Snapshot != "" && m.Table == "" {
			continue
		}
		if s.Column == "" {
			uses = append(uses, Use{m.Line, InModel})
		}
		for _, f := range m.Fields {
			if f.Key() == fold(s.Column) && f.Key() != fold(s.To) {
				uses = append(uses, Use{f.Line, InModel})
			} else if fold(f.Name) == fold(s.Column) {
				uses = append(uses, Use{f.Line, Served})
			}
		}
	}
	return uses
}
