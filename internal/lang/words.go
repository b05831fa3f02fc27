package lang

import (
	"iter"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// IsWordByte reports whether c can be part of an identifier in some language.
func IsWordByte(c byte) bool { return wordBytes[c] }

var wordBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = c == '_' || unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)) || c > unicode.MaxASCII
	}
	return table
}()

// WordEnd returns where the word at an offset ends. Of all that is not ASCII, only a space or punctuation ends one.
func WordEnd[T string | []byte](text T, at int) int {
	for at < len(text) && IsWordByte(text[at]) && (text[at] <= unicode.MaxASCII || breakSize(text, at) == 0) {
		at++
	}
	return at
}

// breakSize returns the size of the character at an offset if it is not ASCII and stands between words, or else 0.
func breakSize[T string | []byte](text T, at int) int {
	if at < len(text) && text[at] > unicode.MaxASCII {
		r, size := utf8.DecodeRuneInString(string(text[at:min(at+utf8.UTFMax, len(text))]))
		if unicode.IsSpace(r) || unicode.IsPunct(r) && !unicode.In(r, unicode.Pc, unicode.Other_ID_Continue) {
			return size
		}
	}
	return 0
}

// Words yields each identifier-like word of text with its offset.
func Words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(text); at += max(1, breakSize(text, at)) {
			start := at
			at = WordEnd(text, at)
			if at > start && (text[start] < '0' || text[start] > '9') && !yield(start, text[start:at]) {
				return
			}
		}
	}
}

// IsWord reports whether text is a single identifier.
func IsWord(text string) bool {
	for _, word := range Words(text) {
		return len(word) == len(text)
	}
	return false
}

// WordSet returns the set of space-separated words, which is built on first use.
func WordSet(list string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(list) {
			set[word] = true
		}
		return set
	})
}

// WithoutSpaces returns text with no white space.
func WithoutSpaces(text string) string {
	if !strings.ContainsFunc(text, unicode.IsSpace) {
		return text
	}
	return strings.Join(strings.Fields(text), "")
}
