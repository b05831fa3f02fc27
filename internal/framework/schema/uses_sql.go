package schema

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/lexer"
)

const notAliases names = "where set on left right inner outer join full cross using order group limit values select returning union having"

func (s *Search) inSQL(sql lexer.Tokens) (uses []Use) {
	for len(sql) > 0 {
		end := sql.Find(";")
		uses, sql = append(uses, s.inStatement(&sqlReader{Tokens: sql[:end]})...), sql[min(end+1, len(sql)):]
	}
	return uses
}

func (s *Search) inStatement(r *sqlReader) (uses []Use) {
	// A sentence may start as a query does: "Select one from users".
	isQuery := r.says(0, "select with insert update delete replace merge truncate") &&
		(r.Tokens[0].Text == strings.ToUpper(r.Tokens[0].Text) || r.Tokens[0].Text == strings.ToLower(r.Tokens[0].Text))
	aliases, hasOthers, isDefined := map[string]bool{}, false, false
	for isQuery && r.at < len(r.Tokens) {
		isDefined = isDefined || s.isDefinedAt(r)
		if r.says(r.at, "update") && r.says(r.at+1, "set") || !r.take("from join into update truncate") {
			r.at++
			continue
		}
		name := r.name()
		if !s.isTable(name) {
			hasOthers = true
			continue
		}
		aliases[strings.ToLower(name)], uses = true, append(uses, Use{r.At(r.at - 1).Line, InSQL})
		if r.take("as"); r.At(r.at).Kind == lexer.Word && !r.says(r.at, notAliases) {
			aliases[strings.ToLower(r.Tokens[r.at].Text)] = true
		}
	}
	if s.Column == "" && !isDefined {
		return uses
	}
	uses = nil
	for i, t := range r.Tokens {
		isOtherThing := r.says(i-1, "as") || r.Is(i+1, "(", ".") || r.Is(i-1, ":")
		if len(aliases) == 0 || t.Kind != lexer.Word || !strings.EqualFold(t.Text, s.Column) || isOtherThing {
			continue
		}
		isQualified := r.Is(i-1, ".")
		if isQualified && aliases[strings.ToLower(r.At(i-2).Text)] || !isQualified && !isDefined && (!hasOthers || !s.isMoved) {
			uses = append(uses, Use{t.Line, InSQL})
		}
	}
	return uses
}

// isDefinedAt reports whether the statement makes the name itself at this point: total AS size, or WITH pots AS (...).
func (s *Search) isDefinedAt(r *sqlReader) bool {
	word := r.Tokens[r.at].Text
	namesColumn := r.says(r.at-1, "as") && strings.EqualFold(word, s.Column) && !r.says(r.at-2, names(strings.ToLower(s.Column)))
	namesTable := s.Column == "" && s.isTable(word) && r.says(r.at+1, "as") && r.Is(r.at+2, "(")
	return namesColumn || namesTable
}

var aliasing = lazy.Compile(`\b(?:from|join)\s+"?(\w+)"?\s+(?:as\s+)?(\w+)`)

// aliasesIn says of each alias in a file whether it always stands for the table.
func (s *Search) aliasesIn(lowered []byte) map[string]bool {
	aliases := map[string]bool{}
	for _, match := range aliasing().FindAllSubmatch(lowered, -1) {
		wasOwn, isKnown := aliases[string(match[2])]
		aliases[string(match[2])] = s.isTable(string(match[1])) && (wasOwn || !isKnown)
	}
	return aliases
}

var comparison = lazy.Compile(`(?i)[=<>]|\s(is|in|like|asc|desc)\b`)

// inFragment finds the column in a piece of a query that is put together elsewhere: "p.glaze IS NULL".
func (s *Search) inFragment(t lexer.Token, aliases map[string]bool) (uses []Use) {
	sql := lexer.SQL.ReadValues(t.Text, t.Line)
	for i := range sql {
		if !sql.Is(i, s.Column) || !sql.Is(i-1, ".") || sql.Is(i-3, ".") {
			continue
		}
		owner := sql.At(i - 2).Text
		isComparedByTable := s.App == "" && s.isTable(owner) && comparison.MatchString(t.Text) && !strings.Contains(t.Text, "{")
		if aliases[owner] || isComparedByTable {
			uses = append(uses, Use{sql[i].Line, InSQL})
		}
	}
	return uses
}
