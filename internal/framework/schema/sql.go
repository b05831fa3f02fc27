package schema

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/lexer"
)

var (
	// direction matches the comment that opens a way in goose, dbmate, sql-migrate, tern, MyBatis, Play and the like.
	direction = lazy.Compile(`(?i)^\s*(?:--+|#[\s-]*)\s*(?:(?:\+goose\s+|\+migrate\s+|migrate:|!)(up|down)s?\b|(up|down)(?: migration)?\s*$|` +
		`//\s*@(undo)|create above / drop (below))`)
	toolHeader = lazy.Compile(`(?im)^\s*--\s*(\+goose\s+up|\+migrate\s+up|migrate:up|liquibase formatted sql)`)
	changeset  = lazy.Compile(`(?i)^\s*--\s*changeset\s+(\S+)`)
	runsAgain  = lazy.Compile(`(?i)run(OnChange|Always):\s*true`)
	// On SQLite, Prisma drops a column by rebuilding its table, and says so only in this warning.
	announcedDrop = lazy.Compile("You are about to drop the column `(\\w+)` on the `(\\w+)` table")
)

func (m *Migration) readSQL(text string, isPlaced bool) {
	if !isPlaced && !toolHeader.MatchString(text) {
		return
	}
	var up strings.Builder
	current, start, number, isDown := part{}, 1, 0, false
	finish := func() {
		sql := sqlTokens(up.String(), start)
		current.addSQL(sql)
		m.Steps, m.parts = append(m.Steps, sqlSteps(sql)...), append(m.parts, current)
		up.Reset()
	}
	var announced []Step
	for line := range strings.Lines(text) {
		number++
		if strings.ContainsAny(line, "-#") {
			if way := direction.FindStringSubmatch(line); way != nil {
				isDown, line = !strings.EqualFold(strings.Join(way[1:], ""), "up"), "\n"
			} else if header := changeset.FindStringSubmatch(line); header != nil {
				finish()
				current, start, m.grows = part{id: header[1], runsAgain: runsAgain.MatchString(line)}, number, true
			} else if drop := announcedDrop.FindStringSubmatch(line); drop != nil {
				announced = append(announced, Step{Action: Drop, Table: drop[2], Column: drop[1], Line: number})
			}
		}
		if isDown {
			line = "\n"
		}
		up.WriteString(line)
	}
	finish()
	for _, drop := range announced {
		rebuilds := func(s Step) bool {
			return s.Action == CreateTable && s.Table == "new_"+drop.Table && !s.defines(drop.Column)
		}
		if slices.ContainsFunc(m.Steps, rebuilds) {
			m.Steps = append(m.Steps, drop)
		}
	}
}

var statementStart = lazy.Compile(`(?i)^[\s(]*(?:(?:--.*\n|/\*[^*]*\*/)\s*)*(?:(?:alter|create|drop|` +
	`rename|insert|update|delete|select|with|` +
	`truncate|replace|merge|set|pragma|exec|execute|declare|if|lock)\s|begin\b|do\s+\$)`)

// sqlIn returns the tokens of a string that starts as a statement of SQL does, or nil.
func sqlIn(t lexer.Token) lexer.Tokens {
	if t.Kind != lexer.String || !statementStart.MatchString(t.Text) {
		return nil
	}
	return sqlTokens(t.Text, t.Line)
}

// sqlTokens opens the blocks that run at once: DO $$ ... $$. The body of a function stays a string.
func sqlTokens(text string, line int) (tokens lexer.Tokens) {
	scanned := sqlReader{Tokens: lexer.SQL.ReadValues(text, line)}
	for i, t := range scanned.Tokens {
		if t.Kind == lexer.String && scanned.says(i-1, "do") {
			tokens = append(tokens, lexer.SQL.ReadValues(t.Text, t.Line)...)
		} else {
			tokens = append(tokens, t)
		}
	}
	return tokens.Linked()
}

// sqlReader moves through SQL, whose keywords have any case.
type sqlReader struct {
	lexer.Tokens
	at int
}

func (r *sqlReader) says(i int, words names) bool {
	return r.At(i).Kind == lexer.Word && words.Has(strings.ToLower(r.Tokens[i].Text))
}

func (r *sqlReader) take(words names) bool {
	found := r.says(r.at, words)
	if found {
		r.at++
	}
	return found
}

func (r *sqlReader) takeComma() bool {
	found := r.Is(r.at, ",")
	if found {
		r.at++
	}
	return found
}

// name takes a name, and returns it without its schema.
func (r *sqlReader) name() string {
	for r.take("if not exists only") {
	}
	for r.At(r.at).Kind == lexer.Word && r.Is(r.at+1, ".") {
		r.at += 2
	}
	if r.At(r.at).Kind != lexer.Word {
		return ""
	}
	r.at++
	return r.Tokens[r.at-1].Text
}

func sqlSteps(sql lexer.Tokens) (steps []Step) {
	r := &sqlReader{Tokens: sql}
	for r.at < len(sql) {
		line := sql[r.at].Line
		for _, step := range r.statement() {
			if step.Line == 0 {
				step.Line = line
			}
			if step.IsComputed = strings.ContainsAny(step.Table+step.Column, lexer.Holes); step.Table != "" {
				steps = append(steps, step)
			}
		}
	}
	return steps
}

// statement reads the steps of the statement that starts here, if one does. It always moves on.
func (r *sqlReader) statement() (steps []Step) {
	switch {
	case r.take("create"):
		for r.take("or replace global local temp temporary unlogged virtual materialized") {
		}
		if isView := r.says(r.at, "view"); r.take("table view") {
			table := r.name()
			steps = []Step{{Action: CreateTable, Table: table, definition: r.Inside(r.at)}}
			if isView || r.says(r.at, "as select") {
				steps = append(steps, Step{Action: Fill, Table: table})
			}
		}
	case r.take("drop"):
		for more := r.take("table"); more; more = r.takeComma() {
			steps = append(steps, Step{Action: Drop, Table: r.name()})
		}
		if next := r.At(r.at); next.Kind == lexer.Word && !next.StartsLine && !r.says(r.at, "cascade restrict purge on sync end") {
			return nil // A sentence: "drop table users if it is empty".
		}
	case r.take("rename"):
		for more := r.take("table"); more; more = r.takeComma() {
			if from := r.name(); r.take("to") {
				steps = append(steps, Step{Action: Rename, Table: from, To: r.name()})
			}
		}
	case r.take("alter"):
		if r.take("table") {
			return r.alterations(r.name())
		}
	case r.take("insert"):
		if r.take("into") {
			table := r.name()
			if r.Is(r.at, "(") {
				r.at = r.Next(r.at)
			}
			if r.take("select") {
				return []Step{{Action: Fill, Table: table}}
			}
		}
	case r.take("sp_rename"):
		return r.renameByProcedure()
	default:
		r.at++
	}
	return steps
}

// notColumns are the other things that a table can gain or lose.
const notColumns names = "constraint index key primary foreign unique check partition default projection fulltext spatial " +
	"trigger period system ttl statistics"

func (r *sqlReader) alterations(table string) (steps []Step) {
	if r.take("on") && r.take("cluster") {
		r.at++
	}
	for more := true; more; more = r.takeComma() {
		step := Step{Table: table, Line: r.At(r.at).Line}
		column := func(action Action) {
			if r.take("column") || !r.says(r.at, notColumns) {
				if step.Column = r.name(); step.Column != "" {
					step.Action = action
				}
			}
		}
		switch {
		case r.take("add"):
			column(AddColumn)
		case r.take("drop"):
			column(Drop)
		case r.take("change"):
			column(Rename)
			step.To = r.name()
		case r.take("rename"):
			if step.Action = Rename; !r.take("to as") {
				step.Action = 0
				if column(Rename); !r.take("to") { // MySQL needs no TO before a table's new name.
					step.To, step.Column = step.Column, ""
					break
				}
			}
			step.To = r.name()
		}
		if step.Action != 0 {
			steps = append(steps, step)
		}
		for r.at < len(r.Tokens) && !r.Is(r.at, ",", ";") && !r.says(r.at+1, "table") {
			r.at = r.Next(r.at)
		}
	}
	return steps
}

// renameByProcedure reads SQL Server's sp_rename 'table.column', 'new', 'COLUMN'.
func (r *sqlReader) renameByProcedure() []Step {
	var texts []string
	for ; r.At(r.at).Kind == lexer.String || r.Is(r.at, ",", "N"); r.at++ {
		if t := r.Tokens[r.at]; t.Kind == lexer.String {
			texts = append(texts, strings.NewReplacer("[", "", "]", "").Replace(t.Text))
		}
	}
	if len(texts) < 2 {
		return nil
	}
	switch parts := strings.Split(texts[0], "."); {
	case len(texts) == 2:
		return []Step{{Action: Rename, Table: parts[len(parts)-1], To: texts[1]}}
	case len(parts) > 1 && strings.EqualFold(texts[2], "column"):
		return []Step{{Action: Rename, Table: parts[len(parts)-2], Column: parts[len(parts)-1], To: texts[1]}}
	}
	return nil
}
