package schema

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/lexer"
)

// part is what a runner records as done.
type part struct {
	id        string
	runsAgain bool
	// effect is its words and values, without what only says how it is written. Their order does not count.
	effect lexer.Tokens
	// values are those of its ordinary code, which may be rewritten in many ways to do the same.
	values lexer.Tokens
	isCode bool
}

// Edit is a change to the effect of a migration: the words and values that went, and those that came.
type Edit struct{ Gone, New lexer.Tokens }

// EditSince compares a migration with an earlier version of its file.
func (m *Migration) EditSince(old *Migration) (Edit, bool) {
	if !m.grows && !old.grows {
		edit := m.parts[0].editSince(old.parts[0])
		return edit, !edit.isEmpty() || m.takesOtherSteps(old)
	}
	added := partsNotIn(m.parts, old.parts)
	appended := m.parts[min(len(old.parts), len(m.parts)):]
	for _, before := range partsNotIn(old.parts, m.parts) {
		if slices.ContainsFunc(appended, func(p part) bool { return sharesTable(p.tables(), before.tables()) }) {
			continue // The new part probably brings old databases into line.
		}
		if at := slices.IndexFunc(added, func(p part) bool { return p.id == before.id }); at >= 0 && !added[at].runsAgain {
			if edit := added[at].editSince(before); !edit.isEmpty() {
				return edit, true
			}
		}
	}
	return Edit{}, false
}

// takesOtherSteps reports whether a table or a column is made, dropped or renamed that was not before, or the other way round.
func (m *Migration) takesOtherSteps(old *Migration) bool {
	isComputed := func(s Step) bool { return s.IsComputed }
	changesSchema := func(s Step) bool { return s.Action != Fill }
	differing := slices.Concat(m.StepsSince(old), old.StepsSince(m))
	return !slices.ContainsFunc(differing, isComputed) && slices.ContainsFunc(differing, changesSchema)
}

func (e Edit) isEmpty() bool { return len(e.Gone)+len(e.New) == 0 }

// isRewrite reports whether an edit does more than replace words one for one, or add or drop an option. Code can say the same in many ways.
func (e Edit) isRewrite() bool {
	const option = 2 // null: false
	switch fewer, more := min(len(e.Gone), len(e.New)), max(len(e.Gone), len(e.New)); {
	case slices.EqualFunc(e.Gone, e.New, isOfSameKind):
		return false
	case fewer == 0:
		return more > option
	default:
		return fewer > 1 || more > 1+option || !isOfSameKind(e.Gone[0], e.New[0])
	}
}

func isOfSameKind(a, b lexer.Token) bool {
	return a.Kind == b.Kind && (a.Kind == lexer.String || isValue.MatchString(a.Text) == isValue.MatchString(b.Text))
}

func (p part) editSince(old part) Edit {
	switch edit := compare(withoutPlumbing(old.effect), withoutPlumbing(p.effect)); {
	case p.isCode && edit.isRewrite():
		return Edit{}
	case !edit.isEmpty():
		return edit
	}
	const mostReplaced = 2
	if edit := compare(old.values, p.values); slices.EqualFunc(edit.Gone, edit.New, isOfSameKind) && len(edit.New) <= mostReplaced {
		return edit
	}
	return Edit{}
}

// plumbing only leads to a table, or hands over SQL or code.
const plumbing names = "RunPython noop alter table alterTable getTable getTablePrefix batch_alter_table change_table add_column " +
	"execute addSql raw statement query Exec ExecContext"

// withoutPlumbing also counts each table once, since the steps on it may be grouped in any way.
func withoutPlumbing(effect lexer.Tokens) (kept lexer.Tokens) {
	opened := map[string]bool{}
	for i, t := range effect {
		isTable := strings.HasSuffix(strings.ToLower(effect.At(i-1).Text), "table") || effect.Is(i-1, "add_column")
		if isTable && opened[t.Text] || t.Kind == lexer.Word && plumbing.Has(t.Text) {
			continue
		}
		opened[t.Text], kept = opened[t.Text] || isTable, append(kept, t)
	}
	return kept
}

func partsNotIn(parts, others []part) []part {
	known := map[string]bool{}
	for _, p := range others {
		known[p.fingerprint()] = true
	}
	return slices.DeleteFunc(slices.Clone(parts), func(p part) bool { return known[p.fingerprint()] })
}

func (p part) fingerprint() string {
	var words []string
	for _, t := range slices.Concat(p.effect, p.values) {
		words = append(words, t.Text)
	}
	slices.Sort(words)
	return p.id + "\n" + strings.Join(words, "\n")
}

func compare(before, after lexer.Tokens) Edit {
	// Taking off what both start and end with leaves the place of the edit, where a word stands more than once.
	for len(before) > 0 && len(after) > 0 && before[0].Text == after[0].Text {
		before, after = before[1:], after[1:]
	}
	for len(before) > 0 && len(after) > 0 && before[len(before)-1].Text == after[len(after)-1].Text {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	return Edit{Gone: surplus(before, after), New: surplus(after, before)}
}

func surplus(tokens, others lexer.Tokens) lexer.Tokens {
	counts := map[string]int{}
	for _, t := range others {
		counts[t.Text]++
	}
	return slices.DeleteFunc(slices.Clone(tokens), func(t lexer.Token) bool {
		counts[t.Text]--
		return counts[t.Text] >= 0
	})
}

func effectOfSQL(sql lexer.Tokens) (effect lexer.Tokens) {
	r := sqlReader{Tokens: sql}
	for i := 0; i < len(sql); i++ {
		switch t := sql[i]; {
		case r.says(i, "if") && r.says(i+1, "exists"):
			i++
		case r.says(i, "if") && r.says(i+1, "not") && r.says(i+2, "exists"):
			i += 2
		case r.says(i, "engine") && r.Is(i+1, "="):
			i += 2
		case r.says(i, "public dbo") && r.Is(i+1, "."): // The default schema.
			i++
		case r.Is(i, ";", ",", "(", ")"), r.says(i, "column"):
		case t.Kind == lexer.String && r.says(i-1, "as"): // The body of a function.
			effect = append(effect, lexer.SQL.ReadValues(strings.ToLower(t.Text), t.Line)...)
		case t.Kind == lexer.Word:
			t.Text = plainName(t.Text)
			fallthrough
		default:
			effect = append(effect, t)
		}
	}
	return effect
}

// plainName also makes ${prefix} equal to {$prefix}.
func plainName(word string) string { return braces.Replace(strings.ToLower(word)) }

var braces = strings.NewReplacer("{", "", "}", "")

// phrasing lists the words that say how code is written, and not what it does.
const phrasing names = "public private protected internal static final sealed partial override async " +
	"await function fn func fun def lambda " +
	"void return const let var val new do end self this array pass export exports module up change php require " +
	"if unless else try catch as with frozen freeze safety_assured Promise squish strip_heredoc"

var (
	// opensSchemaCall matches the first word of a statement that describes the schema, in which every word counts.
	opensSchemaCall = lazy.Compile(`^(op|migrations|\$?[sS]chema|\$table|queryInterface|queryRunner|pgm|` +
		`migrationBuilder|addSql|knex|Exec\w*|` +
		`(add|create|change|remove|drop|rename|alter|modify)(_\w+|Column|Table|Index))$`)
	holdsSchemaSQL = lazy.Compile(`(?i)^\s*(alter|create|drop|rename)\s+(table|index|unique|type|view|function|trigger)\b`)
	isValue        = lazy.Compile(`^(?i:\d.*|true|false)$`)
)

func partOfCode(up code, isAllSchema bool) (p part) {
	functions, variables := up.ownNames()
	c := withoutHeaders(up)
	schemaEnd := 0
	p.isCode = true
	for i, t := range c.Tokens {
		isCall := opensSchemaCall.MatchString(t.Text) && !c.Is(i+2, "get_bind") || t.Text == "execute" && !c.Is(i-1, ".")
		if i >= schemaEnd && t.Kind == lexer.Word && !functions[t.Text] && isCall && !(sqlReader{Tokens: sqlIn(c.At(i + 2))}).movesData() {
			schemaEnd = c.end(i)
		}
		isSchema, words := isAllSchema || i < schemaEnd, lexer.Tokens{t}
		switch t.Kind {
		case lexer.String:
			if strings.ContainsAny(t.Text, " \n") { // It may be SQL, or a piece of some.
				sql := sqlReader{Tokens: sqlTokens(t.Text, t.Line)}
				isSchema, words = isSchema && !sql.movesData() || holdsSchemaSQL.MatchString(t.Text), effectOfSQL(sql.Tokens)
			}
		case lexer.Sign:
			if !isSchema || !c.Is(i, "-", "<", ">", "*", "/", "==") {
				continue
			}
		case lexer.Word:
			if isValue.MatchString(t.Text) {
				words[0].Text = strings.ReplaceAll(t.Text, "_", "") // 65_535
			}
			isVariable := t.Text[0] == '$' || variables[t.Text] && !c.Is(i-1, ".") && (!t.InList() || !isKey(c.Tokens, i))
			isSyntax := c.Is(i+1, ".") || phrasing.Has(t.Text)
			if isVariable || functions[t.Text] || isSyntax || !isSchema && !isValue.MatchString(t.Text) {
				continue
			}
		}
		if isSchema {
			p.effect = append(p.effect, words...)
		} else {
			p.values = append(p.values, words...)
		}
	}
	return p
}

// ownNames returns the names that the code chooses itself, which it may change with no effect.
func (c code) ownNames() (functions, variables map[string]bool) {
	functions, variables = map[string]bool{}, map[string]bool{}
	for i, t := range c.Tokens {
		switch {
		case c.definesFunction(i):
			functions[t.Text] = true
		case c.assigns(i), c.bindsInPlace(i):
			variables[t.Text] = true
		case c.opensParameters(i):
			for _, parameter := range c.Inside(i).Split(",") {
				variables[parameter.At(parameter.Find(":", "=")-1).Text] = true
			}
		}
	}
	return functions, variables
}

// bindsInPlace recognises the variable of a loop, a block or a lambda: for x, as x, |x|, x => ...
func (c code) bindsInPlace(i int) bool {
	isArrowParameter := c.dialect == lexer.Script && c.Is(i+1, "=>")
	return c.At(i).Kind == lexer.Word && (c.Is(i-1, "for", "as", "|", "lambda") || c.Is(i+1, "|") || isArrowParameter)
}

// hasTypeHint recognises the variable in `size: int = 1`.
func (c code) hasTypeHint(i int) bool {
	t := c.At(i)
	isPythonStatement := c.dialect == lexer.Python && t.StartsLine && t.Bracket == 0 && !c.Is(i, "else", "try")
	return t.Kind == lexer.Word && c.Is(i+1, ":") && !t.InList() && (c.assigns(i) || isPythonStatement)
}

func (c code) opensParameters(i int) bool {
	return c.Is(i, "(") && (c.definesFunction(i-1) || c.Is(i-1, "function", "func", "fn", "use", "async") || c.Is(c.Next(i), "=>"))
}

// probes load a library, or ask whether a step is still needed.
const probes names = "require hasTable hasColumn hasIndex has_table table_exists? column_exists? index_exists?"

func isProbe(t lexer.Token) bool { return t.Kind == lexer.Word && probes.Has(t.Text) }

// withoutHeaders cuts the headers of classes and functions, annotations, type hints and probes.
func withoutHeaders(up code) code {
	c := newCutter(up)
	lineEnd := func(i int, stops ...string) int {
		for i = c.Next(i); i < len(c.Tokens) && !c.Tokens[i].StartsLine && !c.Is(i, stops...) && !c.Is(i, ")", "]", "}"); {
			i = c.Next(i)
		}
		return i
	}
	for i, t := range c.Tokens {
		switch {
		case c.isCut[i]:
		case c.Is(i, "class", "namespace", "package", "interface") && !c.Is(i-1, ".") && !isKey(c.Tokens, i):
			c.cut(i, lineEnd(i, "{", ";"))
		case t.StartsLine && c.Is(i, "@", "#"), c.Is(i, "<") && c.Is(i+1, "?"):
			c.cut(i, lineEnd(i))
		case isProbe(t) && c.Is(i+1, "("):
			c.cut(i, c.Next(i+1))
		case c.Is(i, "if") && c.Is(i+1, "(") && slices.ContainsFunc(c.Inside(i+1), isProbe):
			c.cut(i, c.Next(i+1))
		case c.opensParameters(i):
			end := c.Next(i)
			if c.Is(end, "->", "throws") || c.Is(end, ":") && !c.dialect.Indented {
				end = lineEnd(end, "{", "=>", ":")
			}
			c.cut(i, end)
		case c.hasTypeHint(i):
			c.cut(i, lineEnd(i+1, "="))
		case c.Is(i, "default") && c.Is(i-1, "export"):
			c.cut(i, i+1)
		case c.Is(i, "as") && c.dialect == lexer.Script:
			c.cut(i, lineEnd(i, ",", ";"))
		}
	}
	return c.rest()
}
