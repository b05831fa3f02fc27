package template

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/words"
)

// Role says how a template uses a name.
type Role uint8

const (
	// Free names stand alone: variables, helpers, functions, classes and keywords.
	Free Role = iota
	// Member names are selected from a value: order.total, $order->total, .Total.
	Member
	// Filter names follow a bar: total|money.
	Filter
	// Tag names start a statement: {% include %}, @include, {{> }}.
	Tag
	// Library names are modules of tags and filters that a template loads: {% load humanize %}.
	Library
)

func (r Role) String() string {
	return [...]string{"function", "member", "filter", "tag", "library"}[r]
}

// Name is one word of a template's code. The keys of arguments are not among them.
type Name struct {
	Text string
	Role Role
	Line int
	// Receiver is the word that says what a Member is selected from, without its sigil, or "". For Go's dot it is the last word of the
	// range or the with around it, and for the model of a Razor view or a Thymeleaf form it is the word that declares that.
	Receiver string
	// IsCalled says that a parenthesis follows it.
	IsCalled bool

	dialect Dialect
	// after holds the rest of its island.
	after []token
}

// IsSelectedFrom reports whether the word before a member is that of a type: pot, big_pots or po for Pot and for PotModel.
func (n *Name) IsSelectedFrom(typeName string) bool {
	receiver, named := "_"+words.Snake(n.Receiver), "_"+words.Snake(typeName)
	for _, suffix := range []string{"_view_model", "_model", "_entity", "_dto", "_decorator", "_presenter", "_conf", "_config"} {
		if stem := strings.TrimSuffix(named, suffix); stem != "" && named != receiver {
			named = stem
		}
	}
	const longestAbbreviation = 4
	isShort := len(n.Receiver) > 1 && len(n.Receiver) <= longestAbbreviation
	if isShort && strings.HasPrefix(named, receiver) && !strings.Contains(named[1:], "_") {
		return true
	}
	forms := []string{named, named + "s", named + "es", strings.TrimSuffix(named, "y") + "ies"}
	return slices.ContainsFunc(forms, func(form string) bool { return strings.HasSuffix(receiver, form) })
}

// namer gives each word its role.
type namer struct {
	*Template
	// dots holds what Go's dot means in each open block, and model what a field with no receiver belongs to.
	dots  []string
	model string
	// sources holds, for the variable of a loop, the last word of what it runs over.
	sources map[string]string
}

var selectors = []string{".", "->", "?->", "::", "&.", "?."}

func (n *namer) read(code island, tokens []token) {
	// The marks that trim white space or print say nothing.
	for len(tokens) > 0 && tokens[0].kind == mark && strings.Contains("-+~=#", tokens[0].text) {
		tokens = tokens[1:]
	}
	for i, t := range tokens {
		if t.kind != word || n.isKey(tokens, i) {
			continue
		}
		name := Name{Text: t.text, Line: n.LineAt(t.at), dialect: n.Dialect, after: tokens[i+1:]}
		name.IsCalled = tokenAt(tokens, i+1).is("(")
		switch before := tokenAt(tokens, i-1); {
		case i == 0 && (code.opening == "{%" || code.opening == "@" && n.Dialect == Blade):
			name.Role = Tag
		case i == 0 && code.opening == "*{":
			name.Role, name.Receiver = Member, n.model
		case n.selects(before):
			name.Role, name.Receiver = Member, n.receiver(tokens, i-1)
		case n.Dialect.HasFilters() && (before.is("|") || i == 1 && code.opening == "{%" && (before.is("filter") || before.is("apply"))):
			name.Role = Filter
		case code.opening == "{%" && tokens[0].is("load") && (i == len(tokens)-1 || !slices.ContainsFunc(tokens, isFrom)):
			name.Role = Library
			n.loads = append(n.loads, name)
		}
		n.Names = append(n.Names, name)
	}
	n.noteScopes(code, tokens)
}

func isFrom(t token) bool { return t.is("from") }

func tokenAt(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{}
	}
	return tokens[i]
}

// selects reports whether a mark selects a member. In PHP a dot joins strings.
func (n *namer) selects(t token) bool {
	return t.kind == mark && slices.Contains(selectors, t.text) && (t.text != "." || n.Dialect != Blade)
}

func (n *namer) isKey(tokens []token, i int) bool {
	next := tokenAt(tokens, i+1)
	return n.Dialect.IsRuby() && next.is(":") && !next.isSpaced && !n.selects(tokenAt(tokens, i-1))
}

// receiver returns the word before the selector at a position.
func (n *namer) receiver(tokens []token, selector int) string {
	before := tokenAt(tokens, selector-1)
	switch {
	case n.Dialect == Go && (tokens[selector].isSpaced || before.kind != word && !before.is(")") && !before.is("$")):
		return n.dot()
	case n.Dialect == Razor && before.is("Model"):
		return n.model
	case before.is(")") && tokenAt(tokens, selector-2).is("("):
		before = tokenAt(tokens, selector-3)
	}
	if before.kind != word {
		return ""
	}
	name := strings.TrimLeft(before.text, "@$")
	return cmp.Or(n.sources[name], name)
}

func (n *namer) dot() string {
	if len(n.dots) == 0 {
		return ""
	}
	return n.dots[len(n.dots)-1]
}

func lastWord(tokens []token) string {
	for _, t := range slices.Backward(tokens) {
		if t.kind == word {
			return strings.TrimLeft(t.text, "@$")
		}
	}
	return ""
}

// noteScopes records what an island means for the names after it.
func (n *namer) noteScopes(code island, tokens []token) {
	first := tokenAt(tokens, 0)
	switch {
	case n.Dialect == Go:
		n.noteBlock(first, tokens)
	case n.Dialect == Razor && first.is("model"), n.Dialect == Thymeleaf && strings.HasSuffix(n.Markup[:code.start], `object="`+Hole+Hole):
		n.model = lastWord(tokens)
	case code.opening == "{%" && slices.ContainsFunc([]string{"macro", "from", "import", "set"}, first.is):
		for _, t := range tokens {
			if t.is("=") {
				break
			}
			n.locals[t.text] = true
		}
	}
	n.noteLoop(tokens)
	isParameter := false
	for i, t := range tokens {
		before := tokenAt(tokens, i-1)
		if t.is("|") {
			isParameter = before.is("do") || before.is("{")
		}
		isAssigned := tokenAt(tokens, i+1).is("=") || tokenAt(tokens, i+1).is("||") && tokenAt(tokens, i+2).is("=")
		if t.kind == word && !n.selects(before) && (isParameter || isAssigned || slices.ContainsFunc([]string{"for", "as", "def"}, before.is)) {
			n.locals[t.text] = true
		}
	}
}

// noteLoop lets a variable that is too short to tell anything stand for what it runs over: for p in pots, @pots.each do |p|.
func (n *namer) noteLoop(tokens []token) {
	for i, t := range tokens {
		var variable, source string
		switch {
		case t.is("in") && i > 1:
			variable, source = tokens[i-1].text, lastWord(tokens[i+1:min(i+4, len(tokens))])
		case t.is("as") && n.Dialect == Blade:
			variable, source = tokenAt(tokens, i+1).text, lastWord(tokens[:i])
		case t.is("each") && tokenAt(tokens, i+2).is("|"):
			variable, source = tokenAt(tokens, i+3).text, lastWord(tokens[:i])
		}
		if variable = strings.TrimLeft(variable, "$"); variable == "item" || variable == "row" || len(variable) == 1 || len(variable) == 2 {
			n.sources[variable] = source
		}
	}
}

func (n *namer) noteBlock(first token, tokens []token) {
	switch {
	case first.is("range") || first.is("with"):
		n.dots = append(n.dots, lastWord(tokens[1:]))
	case first.is("if"):
		n.dots = append(n.dots, n.dot())
	case first.is("define") || first.is("block"):
		n.dots = append(n.dots, "")
	case first.is("end") && len(n.dots) > 0:
		n.dots = n.dots[:len(n.dots)-1]
	}
}
