package build

import (
	"strconv"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

// DoubleQuoted spells 'a' as "a", unless it holds something that the two quotes may read differently.
func DoubleQuoted(literal string) string {
	if len(literal) < 2 || literal[0] != '\'' || strings.ContainsAny(literal[1:len(literal)-1], `'"\`) {
		return literal
	}
	return `"` + literal[1:len(literal)-1] + `"`
}

// WithBareQuotes drops the backslash before each quote in a string's text, since the choice of outer quotes decides on those.
func WithBareQuotes(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return escapedQuotes.Replace(text)
}

var escapedQuotes = strings.NewReplacer(`\\`, `\\`, `\'`, `'`, `\"`, `"`)

// Number gives 0XFF and 0xff one spelling, and so too 1.50, 1.5 and 15E-1. An integer stays unlike a fraction.
func Number(literal string) string {
	literal = strings.ToLower(literal)
	if strings.ContainsAny(literal, ".e") && !strings.HasPrefix(literal, "0x") {
		if value, err := strconv.ParseFloat(literal, 64); err == nil {
			return strconv.FormatFloat(value, 'e', -1, 64)
		}
	}
	return literal
}

var codingLine = lazy.Compile(`coding\s*[:=]\s*([-\w.]+)`)

// DeclaredEncoding returns the encoding that a comment gives its file, or "" if it names none or UTF-8, the default.
func DeclaredEncoding(comment string) string {
	found := codingLine.FindStringSubmatch(strings.ToLower(comment))
	if found == nil || found[1] == "utf-8" || found[1] == "utf8" {
		return ""
	}
	return found[1]
}
