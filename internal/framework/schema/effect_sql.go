package schema

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lexer"
)

// addSQL sorts statements by how an edit to them counts.
func (p *part) addSQL(sql lexer.Tokens) {
	for len(sql) > 0 {
		end := min(sql.Find(";")+1, len(sql))
		switch statement := (sqlReader{Tokens: sql[:end]}); {
		case statement.onlyPrepares():
		case statement.movesData():
			p.values = append(p.values, effectOfSQL(statement.Tokens)...)
		default:
			p.effect = append(p.effect, effectOfSQL(statement.Tokens)...)
		}
		sql = sql[end:]
	}
}

// onlyPrepares recognises what is added to let a migration run on one more server, or in one transaction.
// A database that has run it had no need.
func (r sqlReader) onlyPrepares() bool {
	return r.says(0, "set pragma begin commit") || r.says(0, "create") && r.says(1, "extension")
}

func (r sqlReader) movesData() bool {
	selects := slices.ContainsFunc(r.Tokens, func(t lexer.Token) bool { return t.Kind == lexer.Word && strings.EqualFold(t.Text, "select") })
	return r.says(0, "update") || r.says(0, "delete") || r.says(0, "select") || r.says(0, "insert") && selects
}

// tables lists the words that follow TABLE, ON or INTO.
func (p part) tables() (tables []string) {
	for i, t := range p.effect {
		if p.effect.Is(i-1, "table", "on", "into") && !p.effect.Is(i, "delete", "update", "conflict") {
			tables = append(tables, t.Text)
		}
	}
	return tables
}

func sharesTable(a, b []string) bool {
	return slices.ContainsFunc(a, func(table string) bool { return table != "" && slices.Contains(b, table) })
}

func (m *Migration) tables() (tables []string) {
	for _, step := range m.Steps {
		tables = append(tables, step.Table)
	}
	for _, p := range m.parts {
		tables = append(tables, p.tables()...)
	}
	return tables
}

// FollowsUp reports whether a new migration works on a table of an edited one, and so probably brings old databases into line.
func (m *Migration) FollowsUp(edited *Migration) bool {
	return !m.grows && !edited.grows && sharesTable(m.tables(), edited.tables())
}
