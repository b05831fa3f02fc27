package schema

import (
	"strings"
	"unicode"

	"github.com/zeroproof/zeroproof/internal/lexer"
)

// code is a run of tokens in a known language.
type code struct {
	lexer.Tokens
	dialect *lexer.Dialect
}

func scan(file, text string) code {
	dialect := lexer.ForFile(file)
	return code{dialect.ReadValues(text, 1), dialect}
}

func (c code) with(tokens lexer.Tokens) code { return code{tokens, c.dialect} }

// end returns the position after the statement, definition or argument that starts at a token.
func (c code) end(start int) int {
	own := c.At(start)
	for i := c.Next(start); i < len(c.Tokens); i = c.Next(i) {
		t := c.Tokens[i]
		switch {
		case c.Is(i, ")", "]", "}"):
			return i
		case c.Is(i, ",") && own.Bracket != 0, c.Is(i, ";") && !c.dialect.Indented:
			return i + 1
		case own.InList(), c.Is(i, "{", ".", "rescue", "ensure", "else", "catch"):
		case t.StartsLine && t.Indent == own.Indent && c.Is(i, "end"):
			return i + 1
		case t.StartsLine && t.Indent <= own.Indent:
			return i
		case !c.dialect.Indented && c.Is(i-1, "}") && t.Kind == lexer.Word && t.Text != "from":
			return i
		}
	}
	return len(c.Tokens)
}

// start goes back from a name over its modifiers and qualifiers: `public function down`, `exports.down`.
func (c code) start(i int) int {
	for i > 0 && !c.Tokens[i].StartsLine && (c.Tokens[i-1].Kind == lexer.Word || c.Is(i-1, ".")) {
		i--
	}
	return i
}

var notFunctionNames = []string{"if", "for", "foreach", "while", "switch", "catch", "using", "function", "func", "fn", "use", "async"}

// definesFunction reports whether a word is the name of a function that is written here.
func (c code) definesFunction(i int) bool {
	if c.At(i).Kind != lexer.Word || c.Is(i, notFunctionNames...) {
		return false
	}
	if c.Is(i-1, "def", "function", "func", "fun") || c.Is(i-1, ".") && c.Is(i-3, "def") {
		return true
	}
	return !c.dialect.Indented && !c.Is(i-1, ".", "?") && c.Is(i+1, "(") && c.Is(c.Next(i+1), "{", ":", "throws")
}

// assigns reports whether a word is a variable that a statement gives a value.
func (c code) assigns(i int) bool {
	t := c.At(i)
	return t.Kind == lexer.Word && !t.InList() && (c.Is(i+1, "=") && !c.Is(i-1, ".") || c.Is(i-1, "const", "let", "var", "val"))
}

// isKey reports whether a token names an argument or an entry: `name="x"`, `name: "x"`, `'name' => 'x'`.
func isKey(ts lexer.Tokens, i int) bool {
	return ts.At(i).Kind != lexer.Sign && ts.Is(i+1, "=", ":", "=>")
}

// callTokens returns the arguments of a call by the word at i, as they are written.
func (c code) callTokens(i int) lexer.Tokens {
	open := i + 1
	if c.Is(open, "<") { // AddColumn<string>(...)
		const longestType = 8
		open += c.Tokens[open:min(open+longestType, len(c.Tokens))].Find(">") + 1
	}
	if c.Is(open, "(") {
		return c.Inside(open)
	}
	if c.dialect != lexer.Ruby || c.At(open).Kind == lexer.Sign && !c.Is(open, "[") {
		return nil
	}
	// Each word of a line may start a call, so a bound keeps a long line from costing its square.
	const longestCall = 100
	end := min(open, len(c.Tokens))
	endsCall := func(at int) bool {
		return c.Is(at, "do", "if", "unless", ";", "{", "}", ")") || c.Tokens[at].StartsLine && !c.Is(at-1, ",")
	}
	for end < min(open+longestCall, len(c.Tokens)) && !endsCall(end) {
		end = c.Next(end)
	}
	return c.Tokens[min(open, end):end]
}

type arguments struct {
	positional []lexer.Tokens
	named      map[string]lexer.Tokens
}

func argumentsOf(ts lexer.Tokens) arguments {
	args := arguments{named: map[string]lexer.Tokens{}}
	for _, item := range ts.Split(",") {
		switch {
		case isKey(item, 0):
			args.named[item[0].Text] = item[2:]
		case item.Is(0, "{"):
			for _, entry := range item.Inside(0).Split(",") {
				if isKey(entry, 0) {
					args.named[entry[0].Text] = entry[2:]
				}
			}
			fallthrough
		default:
			args.positional = append(args.positional, item)
		}
	}
	return args
}

// text returns the string that is given under a key or, failing that, as the first argument.
func (a arguments) text(key string) string {
	if value, isNamed := a.named[key]; isNamed {
		return literal(value)
	}
	if len(a.positional) > 0 {
		return literal(a.positional[0])
	}
	return ""
}

func literal(ts lexer.Tokens) string {
	if ts.At(0).Kind != lexer.String {
		return ""
	}
	return strings.Trim(ts[0].Text, "`\"")
}

// fold makes the spellings of one name equal: created_at, createdAt, CreatedAt.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '$' || r == '@' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// stem also makes a name equal to its plural, so that a model meets its table: Category, categories.
func stem(name string) string {
	root := strings.TrimRight(fold(name), "es")
	if before, endsInY := strings.CutSuffix(root, "y"); endsInY {
		return before + "i"
	}
	return root
}

// NamesTable reports whether a class or a variable is named after a table.
func NamesTable(name, table string) bool { return name != "" && stem(name) == stem(table) }
