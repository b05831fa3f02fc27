package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lexer"
)

// callReader turns the calls of a migration into steps.
type callReader struct {
	code
	constants map[string]string
	// opened is the step that last named a table for those that follow, up to the position openUntil.
	opened    Step
	openUntil int
}

func (t *tool) steps(up code) (steps []Step) {
	r := &callReader{code: up, constants: map[string]string{}}
	for i, token := range up.Tokens {
		if up.assigns(i) && up.Is(i+1, "=") && up.At(i+2).Kind == lexer.String {
			r.constants[token.Text] = up.Tokens[i+2].Text
		}
		if sql := sqlIn(token); sql != nil {
			steps = append(steps, sqlSteps(sql)...)
		}
		if token.Kind != lexer.Word || up.definesFunction(i) {
			continue
		}
		for _, row := range t.calls {
			if r.isCallOf(row, i) {
				if found, fits := r.read(row, i); fits {
					steps = append(steps, found...)
					break
				}
			}
		}
	}
	return steps
}

func (r *callReader) isCallOf(row call, i int) bool {
	name := r.Tokens[i].Text
	// Laravel's builder is also reached as Schema::connection('x') and $this->schema.
	isOfSchema := r.Is(i-1, ".") && (fold(r.At(i-2).Text) == "schema" || r.Is(i-2, ")") && r.Is(i-5, "connection"))
	if isOfSchema && row.names.Has("Schema."+name) {
		return true
	}
	return row.names.Has(name) && (r.Is(i+1, "(", "<") || r.dialect == lexer.Ruby)
}

func (r *callReader) read(row call, i int) (steps []Step, fits bool) {
	written := r.callTokens(i)
	given, fits := bind(row.shape, argumentsOf(written))
	if !fits {
		return nil, false
	}
	step := Step{Action: row.action, Line: r.Tokens[i].Line}
	values := func(role string) (found []string) {
		for _, argument := range given[role] {
			found = append(found, r.namesIn(argument, &step.IsComputed)...)
		}
		return found
	}
	if tables := slices.Concat(values("table"), values("joined")); len(tables) > 0 {
		step.Table = strings.Join(tables, "_")
	} else if i < r.openUntil {
		step.Table, step.IsComputed = r.opened.Table, r.opened.IsComputed
	} else {
		step.IsComputed = true // A helper is handed the table.
	}
	step.To = strings.Join(values("to"), "")
	columns := slices.Concat(values("column"), values("columns"))
	switch {
	case step.Table == "" && !strings.Contains(strings.ToLower(r.Tokens[i].Text), "column"), row.action == AddColumn && r.onlyAlters(i):
		return nil, true
	case row.action == open:
		r.open(step, i)
		return nil, true
	case row.action == CreateTable:
		step.definition = written
		r.open(step, i)
	}
	if len(columns) == 0 {
		if strings.Contains(row.shape, "column") {
			return nil, true
		}
		columns = []string{""}
	}
	for _, column := range columns {
		step.Column = strings.Replace(cmp.Or(row.spelt, "*"), "*", column, 1)
		steps = append(steps, step)
	}
	return steps, true
}

// open holds a table open to the end of its statement or, if it is kept in a variable, until the next one.
func (r *callReader) open(step Step, i int) {
	if r.opened, r.openUntil = step, r.end(i); r.Is(r.start(i)-1, "=") {
		r.openUntil = len(r.Tokens)
	}
}

// onlyAlters recognises a column that is written again to change it: $table->string('name', 50)->change().
func (r *callReader) onlyAlters(i int) bool {
	for i = r.Next(i + 1); r.Is(i, ".") && r.Is(i+2, "("); i = r.Next(i + 2) {
		if r.Is(i+1, "change", "alter") {
			return true
		}
	}
	return false
}

// bind gives each role of a shape its arguments.
func bind(shape string, args arguments) (given map[string][]lexer.Tokens, fits bool) {
	given = map[string][]lexer.Tokens{}
	left := args.positional
	for slot := range strings.FieldsSeq(shape) {
		role, key, _ := strings.Cut(strings.Replace(slot, ":", "=", 1), "=")
		switch value, isNamed := args.named[key]; {
		case isNamed:
			given[role] = []lexer.Tokens{value}
		case len(left) == 0 || strings.Contains(slot, ":"):
			return nil, false
		case role == "columns":
			given[role], left = left, nil
		default:
			given[role], left = left[:1], left[1:]
		}
	}
	return given, true
}

// namesIn returns the names that an argument gives: a string, a list of them, or an object such as Column("name", ...).
func (r *callReader) namesIn(value lexer.Tokens, isComputed *bool) (found []string) {
	opener := value.Find("(", "[", "{")
	switch last := value.At(len(value) - 1); {
	case len(value) == 0:
		return nil
	case value[0].Kind == lexer.String:
		*isComputed = *isComputed || strings.ContainsAny(value[0].Text, lexer.Holes) || value.Is(1, "+", "%")
		return []string{value[0].Text[strings.LastIndexByte(value[0].Text, '.')+1:]}
	case value.Is(0, "[", "array", "columns") && opener <= 1:
		for _, item := range value.Inside(opener).Split(",") {
			found = append(found, r.namesIn(item, isComputed)...)
		}
		return found
	case opener < len(value):
		inside := value.Inside(opener)
		args := argumentsOf(inside)
		if name := cmp.Or(literal(args.named["tableName"]), args.text("name")); name != "" {
			*isComputed = *isComputed || strings.Contains(name, ".") // config("auth.table") looks the name up.
			return []string{name}
		}
	case r.constants[last.Text] != "":
		return []string{r.constants[last.Text]}
	}
	*isComputed = true
	var written strings.Builder
	for _, t := range value[:max(opener, 1)] {
		written.WriteString(t.Text)
	}
	return []string{written.String()}
}
