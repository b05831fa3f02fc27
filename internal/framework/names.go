package framework

import (
	"iter"
	"strings"
)

// verbs holds each HTTP method in the three spellings of Names.
var verbs = [...][3]string{
	{"GET", "get", "Get"}, {"POST", "post", "Post"}, {"PUT", "put", "Put"}, {"PATCH", "patch", "Patch"},
	{"DELETE", "delete", "Delete"}, {"HEAD", "head", "Head"}, {"OPTIONS", "options", "Options"},
}

var placeholders = [...]string{"{GET}", "{get}", "{Get}"}

// All yields each name, with the HTTP method that it stands for, or "".
func (n Names) All() iter.Seq2[string, string] {
	return func(yield func(name, method string) bool) {
		for name := range strings.FieldsSeq(string(n)) {
			if !strings.Contains(name, "{") && !yield(name, "") {
				return
			}
			for spelling, placeholder := range placeholders {
				before, after, found := strings.Cut(name, placeholder)
				for i := 0; found && i < len(verbs); i++ {
					if !yield(before+verbs[i][spelling]+after, verbs[i][0]) {
						return
					}
				}
			}
		}
	}
}

// Has reports whether a name is among them.
func (n Names) Has(name string) bool {
	if !strings.Contains(string(n), "{") && (name == "" || !strings.Contains(string(n), name)) {
		return false
	}
	for own := range n.All() {
		if own == name {
			return true
		}
	}
	return false
}

// Verb returns, in upper case, the HTTP method that a word names in any spelling, or "".
func Verb(word string) string {
	for _, verb := range verbs {
		if strings.EqualFold(word, verb[0]) {
			return verb[0]
		}
	}
	return ""
}
