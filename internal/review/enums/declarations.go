package enums

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lexer"
)

// maxHeader is how many tokens may stand between a keyword and the body that it opens.
const maxHeader = 60

// bodyAfter returns the position of the brace that a keyword opens, or -1.
func bodyAfter(tokens lexer.Tokens, keyword int) int {
	for i, steps := keyword+1, 0; i < len(tokens) && steps < maxHeader && !tokens[i].Is("}", ")", "]"); i, steps = tokens.Next(i), steps+1 {
		if tokens[i].Is("{") {
			return i
		}
		// Only Go's header holds a statement: switch k := kindOf(x); k {
		if tokens[i].Is(";") && !tokens[keyword].Is("switch") {
			break
		}
	}
	return -1
}

// bracedEnum reads enum Color { Red, Green }, with PHP's cases and C's typedef.
func bracedEnum(tokens lexer.Tokens, i int) []Enum {
	if !tokens[i].Is("enum") || tokens.At(i-1).Is(".", "$", "->") {
		return nil
	}
	open, name := bodyAfter(tokens, i), tokens.At(i+1)
	if open < 0 || tokens[i:open].Has("=") {
		return nil
	}
	switch {
	case name.Is("class", "struct"):
		name = tokens.At(i + 2)
	case name.Is("{") && tokens.At(i-1).Is("typedef"):
		name = tokens.At(tokens.Next(open))
	case name.Is("{"):
		name = tokens.At(open + 1) // A nameless one goes by its first member.
	case tokens.At(i+2).Kind == lexer.Word && !tokens.At(i+2).Is("implements", "where") || tokens.At(i+2).Is("*"):
		return nil // enum color pick(void) { ... }
	}
	if name.Kind != lexer.Word {
		return nil
	}
	body, e := tokens.Inside(open), Enum{Name: name.Text}
	var entries []lexer.Tokens
	for at, t := range body.Outer() {
		if t.Is("case") {
			entries = append(entries, body.Line(at)[1:])
		}
	}
	if entries == nil {
		constants, _, _ := body.Cut(";")
		entries = constants.Split(",")
	}
	for _, entry := range entries {
		e.add(withoutMarks(entry))
	}
	return []Enum{e}
}

// add takes the member that an entry starts with, unless that is only another name for an earlier one.
func (e *Enum) add(entry lexer.Tokens) {
	if len(e.Members) > maxMembers {
		return
	}
	_, value, _ := entry.Cut("=")
	isAlias := slices.ContainsFunc(value, func(t lexer.Token) bool { return t.Kind == lexer.Word && e.has(t.Text) })
	if name := entry.At(0); name.Kind == lexer.Word && name.Text != "_" && !isAlias {
		e.Members = append(e.Members, name)
	}
}

// withoutMarks skips @Deprecated("why"), [Obsolete] and #[default].
func withoutMarks(entry lexer.Tokens) lexer.Tokens {
	for entry.At(0).Is("@", "#", "[") {
		end := entry.Next(0)
		if entry[0].Is("@") {
			for end = entry.Next(end); entry.At(end).Is(".", ":"); {
				end = entry.Next(end + 1)
			}
			if entry.At(end).Is("(") {
				end = entry.Next(end)
			}
		}
		entry = entry[end:]
	}
	return entry
}

var basicTypes = []string{
	"int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16", "uint32", "uint64",
	"byte", "rune", "string", "float64", "bool",
}

// typedConstants reads Go's constants by their type. A block that counts with iota and has no type goes by its first name.
func typedConstants(tokens lexer.Tokens, i int) (enums []Enum) {
	if !tokens[i].Is("const") {
		return nil
	}
	specs := tokens.Line(i)[1:]
	if specs.At(0).Is("(") {
		specs = specs.Inside(0)
	}
	typeName := ""
	for spec := range specs.Lines() {
		names, value, hasValue := spec.Cut("=")
		switch {
		case !hasValue:
		case len(names) == 2 && !names[1].Is(basicTypes...):
			typeName = names[1].Text
		case len(value) > 2 && value[1].Is("(") && value[0].Kind == lexer.Word && !value[0].Is(basicTypes...) && !value[0].Is("len"):
			typeName = value[0].Text
		case value.Has("iota"):
			typeName = spec[0].Text
		default:
			typeName = ""
		}
		if typeName == "" {
			continue
		}
		if len(enums) == 0 || enums[len(enums)-1].Name != typeName {
			enums = append(enums, Enum{Name: typeName})
		}
		enums[len(enums)-1].add(spec)
	}
	return enums
}

// enumClass reads a Python class whose base is named like Enum, Flag or Choices.
func enumClass(tokens lexer.Tokens, i int) []Enum {
	isEnumBase := func(base lexer.Token) bool {
		return strings.HasSuffix(base.Text, "Enum") || strings.HasSuffix(base.Text, "Choices") || base.Is("Flag", "IntFlag")
	}
	if !tokens[i].Is("class") || !slices.ContainsFunc(tokens.Inside(i+2), isEnumBase) {
		return nil
	}
	e, first := Enum{Name: tokens[i+1].Text}, i+len(tokens.Line(i))
	for at := first; at < len(tokens) && tokens[at].Indent > tokens[i].Indent; at += len(tokens.Line(at)) {
		if tokens[at].Indent == tokens[first].Indent && tokens.At(at+1).Is("=") && !strings.HasPrefix(tokens[at].Text, "_") {
			e.add(tokens.Line(at))
		}
	}
	return []Enum{e}
}

// literalType reads Order = Literal["asc", "desc"].
func literalType(tokens lexer.Tokens, i int) []Enum {
	if !tokens[i].StartsLine {
		return nil
	}
	if tokens[i].Is("type") {
		i++
	}
	if !tokens.At(i+1).Is("=") && !tokens.Spells(i+1, ":", "TypeAlias") {
		return nil
	}
	_, value, _ := tokens.Line(i).Cut("=")
	if _, list, found := value.Cut("Literal"); found && len(value)-len(list) <= len("t.L") {
		return []Enum{{tokens[i].Text, loneStrings(list.Inside(0).Split(","))}}
	}
	return nil
}

// loneStrings returns the string that each part is, or nothing if any part is something else.
func loneStrings(parts []lexer.Tokens) (members lexer.Tokens) {
	for _, part := range parts {
		switch {
		case len(part) == 1 && part[0].Kind == lexer.String:
			members = append(members, part[0])
		case !isNull(part):
			return nil
		}
	}
	return members
}

func isNull(code lexer.Tokens) bool {
	return len(code) == 1 && code[0].Is("null", "undefined", "None", "nil")
}

// unionType reads type Order = 'asc' | 'desc', and the tags of type Shape = { kind: 'dot' } | Box, where Box is in the same file.
func unionType(tokens lexer.Tokens, i int) []Enum {
	if !tokens[i].Is("type") || !tokens.At(i+2).Is("=") {
		return nil
	}
	var alternatives []lexer.Tokens
	for at := i + 2; tokens.At(at).Is("=", "|") && at+1 < len(tokens); {
		if tokens[at+1].Is("|") {
			at++
			continue
		}
		end := tokens.Next(at + 1)
		alternatives, at = append(alternatives, tokens[at+1:end]), end
	}
	members := loneStrings(alternatives)
	if members == nil && len(alternatives) > 1 {
		members = tagsOf(tokens, alternatives)
	}
	return []Enum{{tokens[i+1].Text, members}}
}

// tagsOf returns the first field that is one string in each alternative.
func tagsOf(file lexer.Tokens, alternatives []lexer.Tokens) (tags lexer.Tokens) {
	key := ""
	for _, alternative := range alternatives {
		fields, found := alternative.Inside(0), len(tags)
		if alternative[0].Kind == lexer.Word {
			fields = fieldsOf(file, alternative[0].Text)
		}
		for at, name := range fields.Outer() {
			isTag := fields.At(at+1).Is(":") && fields.At(at+2).Kind == lexer.String && !fields.At(at+3).Is("|")
			if isTag && (key == "" || key == name.Text) {
				key, tags = name.Text, append(tags, fields[at+2])
				break
			}
		}
		if len(tags) == found {
			return nil
		}
	}
	return tags
}

func fieldsOf(file lexer.Tokens, typeName string) lexer.Tokens {
	for i, t := range file.Outer() {
		if t.Is("type", "interface") && file.At(i+1).Is(typeName) {
			return file.Inside(bodyAfter(file, i))
		}
	}
	return nil
}

// constantLiteral reads const ORDERS = ['asc', 'desc'] as const, the same for an object, and z.enum(['asc', 'desc']).
func constantLiteral(tokens lexer.Tokens, i int) []Enum {
	if !tokens[i].Is("const") || !tokens.At(i+2).Is("=") {
		return nil
	}
	e, open := Enum{Name: tokens[i+1].Text}, i+3
	isConstant := tokens.Spells(tokens.Next(open), "as", "const")
	switch {
	case tokens.Spells(open+1, ".", "enum", "(", "["):
		e.Members = loneStrings(tokens.Inside(open + 4).Split(","))
	case isConstant && tokens[open].Is("["):
		e.Members = loneStrings(tokens.Inside(open).Split(","))
	case isConstant:
		for _, entry := range tokens.Inside(open).Split(",") {
			if len(entry) != len("k:v") {
				return nil
			}
			e.add(entry)
		}
	}
	return []Enum{e}
}

// enumMacro reads Rails' enum :status, [:draft, :live] and enum status: { draft: 0, live: 1 }.
func enumMacro(tokens lexer.Tokens, i int) []Enum {
	if !tokens[i].Is("enum") || !tokens[i].StartsLine {
		return nil
	}
	arguments := tokens.Line(i)[1:]
	if arguments.At(0).Is("(") {
		arguments = arguments.Inside(0)
	}
	e := Enum{Name: firstName(arguments).Text}
	for at, t := range arguments.Outer() {
		if !t.Opens() {
			continue
		}
		entries := arguments.Inside(at).Split(",")
		if arguments.At(at - 2).Is("%") {
			entries = slices.Collect(slices.Chunk(arguments.Inside(at), 1))
		}
		for _, entry := range entries {
			member := firstName(entry)
			member.Kind = lexer.String
			e.Members = append(e.Members, member)
		}
		break
	}
	return []Enum{e}
}

func firstName(code lexer.Tokens) lexer.Token {
	return code.At(slices.IndexFunc(code, func(t lexer.Token) bool { return t.Kind != lexer.Sign }))
}
