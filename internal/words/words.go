// Package words splits identifiers into the words that they are made of, and counts nouns.
package words

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxLength bounds an indexed word, in bytes. Longer ones are data, and are cut.
const MaxLength = 128

// IsWordRune reports whether r can be part of an identifier.
func IsWordRune(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r)
}

// SpaceSize returns the size of the space at an offset if it is not ASCII, such as a no-break space, or else 0.
func SpaceSize[T string | []byte](text T, at int) int {
	if at < len(text) && text[at] >= utf8.RuneSelf {
		if r, size := utf8.DecodeRuneInString(string(text[at:min(at+utf8.UTFMax, len(text))])); unicode.IsSpace(r) {
			return size
		}
	}
	return 0
}

// HasOddSpace reports whether a text holds a space that is not ASCII.
func HasOddSpace[T string | []byte](text T) bool {
	for at := range len(text) {
		if text[at] >= utf8.RuneSelf && SpaceSize(text, at) > 0 {
			return true
		}
	}
	return false
}

// Identifiers yields the identifiers of a text, whole.
func Identifiers(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return !IsWordRune(r) })
}

// parts splits an identifier at underscores and camelCase humps: parseHTTPHeader gives parse, HTTP and Header.
func parts(identifier string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for piece := range strings.SplitSeq(identifier, "_") {
			start, previous := 0, rune(0)
			for at, r := range piece {
				if at > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(previous) || startsWord(piece[at+utf8.RuneLen(r):])) {
					if !yield(piece[start:at]) {
						return
					}
					start = at
				}
				previous = r
			}
			if piece != "" && !yield(piece[start:]) {
				return
			}
		}
	}
}

// startsWord reports whether what follows a capital makes it a word's first letter. The s of IDs does not.
func startsWord(rest string) bool {
	next, size := utf8.DecodeRuneInString(rest)
	after, _ := utf8.DecodeRuneInString(rest[size:])
	return unicode.IsLower(next) && (next != 's' || unicode.IsLower(after))
}

// Normal returns a word in lower case, cut to MaxLength.
func Normal(word string) string {
	if len(word) > MaxLength {
		word = strings.ToValidUTF8(word[:MaxLength], "")
	}
	return strings.ToLower(word)
}

// Of lists the parts of every identifier in text, in lower case and in order.
func Of(text string) []string {
	var all []string
	for identifier := range Identifiers(text) {
		for part := range parts(identifier) {
			all = append(all, Normal(part))
		}
	}
	return all
}

// Compounds lists the identifiers of text that are more than one part, whole and in lower case.
func Compounds(text string) []string {
	var all []string
	for identifier := range Identifiers(text) {
		identifier = strings.Trim(identifier, "_")
		for part := range parts(identifier) {
			if len(part) < len(identifier) {
				all = append(all, Normal(identifier))
			}
			break
		}
	}
	return all
}

// First returns the first of a text's parts, in lower case: "assert" for assertEqual, _assert_ok and ASSERT_EQ.
func First(text string) string {
	for identifier := range Identifiers(text) {
		for part := range parts(identifier) {
			return Normal(part)
		}
	}
	return ""
}

// Spaced spells a name as words: "csrf view middleware".
func Spaced(name string) string { return strings.Join(Of(name), " ") }

// Snake turns ActiveRecord into active_record. Every capital starts a word, even in an acronym.
func Snake(name string) string {
	var snake strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(r))
	}
	return snake.String()
}

// IsCapitalised reports whether a name starts with a capital letter.
func IsCapitalised(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}

// HasPrefix reports whether a text starts with any of the prefixes.
func HasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// HasSuffix reports whether a text ends with any of the suffixes.
func HasSuffix(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}
