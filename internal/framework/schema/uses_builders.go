package schema

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/lexer"
)

// tableCalls take a table's name first.
const tableCalls names = "table Table from From knex db trx into join leftJoin innerJoin selectFrom " +
	"insertInto updateTable deleteFrom table_name $table"

// namesTable reports whether a token is the table's name, given to a query builder.
func (s *Search) namesTable(c code, i int) bool {
	name, _, _ := strings.Cut(c.Tokens[i].Text, " ")
	return c.Tokens[i].Kind == lexer.String && s.isTable(name) && tableCalls.Has(c.At(i-2).Text) &&
		(c.Is(i-1, "(") || c.Is(i-1, "=") && c.Is(i-2, "table_name", "$table"))
}

// inOwnRecord searches the model of the table in Active Record or Eloquent, whose attributes come from the database.
func (s *Search) inOwnRecord(c code) []Use {
	for i, t := range c.Tokens {
		if !c.Is(i, "class") || !NamesTable(c.At(i+1).Text, s.Table) {
			continue
		}
		isRecord := c.Is(i+2, "<") && c.Is(i+3, "ApplicationRecord", "ActiveRecord") ||
			c.dialect == lexer.PHP && c.Is(i+2, "extends") && c.Is(i+3, "Model", "Authenticatable")
		if !isRecord {
			continue
		}
		statesTable := c.Has("table_name", "$table")
		spellsTable := func(t lexer.Token) bool { return t.Kind == lexer.String && s.isTable(t.Text) }
		switch {
		case s.Column != "" && (!statesTable || slices.ContainsFunc(c.Tokens, spellsTable)):
			return s.inRecord(c.with(c.Tokens[i:c.end(i)]))
		case statesTable || s.keepsStem():
			return nil
		default:
			return []Use{{t.Line, InModel}}
		}
	}
	return nil
}

// queryCall matches the methods that take names of columns.
var queryCall = lazy.Compile(`^(?i:(or|and|add)?_?(where|filter|order|select|group|having)\w*|(find|` +
	`first|create|update|insert|upsert)\w*!?|` +
	`get_or_create|get|exclude|values\w*|only|defer|pluck|pick|not|sum|count|m(in|ax)(imum)?|average|aggregate|exists\??|increment!?|` +
	`decrement!?|delete\w*|new|build|set|columns?|returning)$`)

func (s *Search) ofColumn(c code, i int) (uses []Use) {
	t := c.Tokens[i]
	isRecordLanguage := c.dialect == lexer.Ruby || c.dialect == lexer.PHP
	switch {
	case s.namesTable(c, i) && c.Is(i+1, ")"):
		return s.inChain(c, i+2, InSQL)
	case t.Kind == lexer.String:
		isQueried := c.Is(i-1, "(") && queryCall.MatchString(c.At(i-2).Text) && !c.Is(i-2, "get", "set")
		if strings.EqualFold(t.Text, s.Table+"."+s.Column) && isQueried {
			return []Use{{t.Line, InSQL}}
		}
	case !NamesTable(t.Text, s.Table):
	case isRecordLanguage && c.Is(i+1, ".") && c.Is(i+2, s.Column, s.Column+"?") && !c.Is(i+3, "("):
		return []Use{{c.Tokens[i+2].Line, ThroughModel}}
	case c.Is(i+1, ")") && c.Is(i-2, "query", "select"): // session.query(Pot).filter_by(...)
		return s.inChain(c, i+2, ThroughModel)
	default:
		return s.inChain(c, i+1, ThroughModel)
	}
	return nil
}

// chainLinks may stand without brackets between a model and its query.
const chainLinks names = "objects query all unscoped"

// inChain follows the calls that start at a dot: .where(...).order(...).
func (s *Search) inChain(c code, i int, way Way) (uses []Use) {
	for c.Is(i, ".") && c.At(i+1).Kind == lexer.Word {
		method := c.Tokens[i+1].Text
		if queryCall.MatchString(method) && (method != "get" || c.Is(i-1, "objects")) {
			args := c.callTokens(i + 1)
			if strings.Contains(strings.ToLower(method), "where") && args.At(0).Kind == lexer.String && args.Is(1, ",") {
				args = args[:1] // The rest are values: where('kind', 'size').
			}
			uses = append(uses, s.inArguments(args, way)...)
		}
		if i += 2; c.Is(i, "(") {
			i = c.Next(i)
		} else if !chainLinks.Has(method) && (c.dialect != lexer.Ruby || !queryCall.MatchString(method)) {
			break
		}
	}
	return uses
}

// clauses are the keys whose entries are still columns of the same table.
const clauses names = "where data select orderBy order create update defaults attributes AND OR NOT by distinct"

func (s *Search) inArguments(args lexer.Tokens, way Way) (uses []Use) {
	for _, item := range args.Split(",") {
		first := item[0]
		switch {
		case isKey(item, 0) && clauses.Has(first.Text):
			uses = append(uses, s.inArguments(item[2:], way)...)
		case item.Is(0, "{", "["):
			uses = append(uses, s.inArguments(item.Inside(0), way)...)
		case item.Is(0, "Q", "F"):
			uses = append(uses, s.inArguments(item.Inside(1), way)...)
		case (isKey(item, 0) || first.Kind == lexer.String || len(item) == 1 && first.Bracket == '{') && s.spellsColumn(first.Text):
			uses = append(uses, Use{first.Line, way})
		}
	}
	return uses
}

// spellsColumn accepts a keyword with its lookup, a sort key, and a fragment of SQL: size__gt, -size, "pots.size > ?".
func (s *Search) spellsColumn(text string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(text, "-"), "__")
	if fold(name) == fold(s.Column) {
		return name == s.Column || fold(s.To) != fold(s.Column)
	}
	if !strings.Contains(text, s.Column) || !fragment.MatchString(text) {
		return false
	}
	sql := lexer.SQL.ReadValues(text, 1)
	for i := range sql {
		if sql.Is(i, s.Column) && !sql.Is(i-1, ":") && (!sql.Is(i-1, ".") || s.isTable(sql.At(i-2).Text)) {
			return true
		}
	}
	return false
}

var fragment = lazy.Compile(`(?i)[.=<>?(]|\b(null|asc|desc)\b`)

// recordMacros name attributes in the body of a model.
const recordMacros names = "validates validates_presence_of validates_uniqueness_of validates_length_of enum serialize encrypts normalizes"

// memberMacros give a model a member that is no column.
const memberMacros names = "attr_accessor attr_reader attribute alias_attribute store_accessor delegate " +
	"has_one has_many has_one_attached has_rich_text"

// inRecord finds what a model says of its own column.
func (s *Search) inRecord(c code) (uses []Use) {
	for i, t := range c.Tokens {
		switch {
		case t.Kind != lexer.Word:
		case memberMacros.Has(t.Text):
			if slices.ContainsFunc(c.callTokens(i), func(given lexer.Token) bool { return given.Text == s.Column }) {
				uses = append(uses, Use{t.Line, Served})
			}
		case c.Is(i, "function") && fold(c.At(i+1).Text) == fold("get"+s.Column+"Attribute"):
			uses = append(uses, Use{t.Line, Served})
		case c.Is(i, "self", "$this") && c.Is(i+1, ".") && c.Is(i+2, s.Column) && !c.Is(i+3, "("):
			uses = append(uses, Use{t.Line, ThroughModel})
		case c.Is(i, "$query"):
			uses = append(uses, s.inChain(c, i+1, ThroughModel)...)
		case c.dialect == lexer.Ruby && !c.Is(i-1, ".") && (recordMacros.Has(t.Text) || queryCall.MatchString(t.Text)):
			uses = append(uses, s.inArguments(c.callTokens(i), ThroughModel)...)
			uses = append(uses, s.inChain(c, c.Next(i+1), ThroughModel)...)
		}
	}
	return uses
}
