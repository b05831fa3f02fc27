package lang

import "github.com/zeroproof/zeroproof/internal/lazy"

// sentence is the start of a quoted message that is no attribute's value: hint: "Shown on the page to all".
var sentence = lazy.Compile(`([^=]")[A-Z][a-z]*( [a-zA-Z'-]+[,.!?]*){4,}([ "])`)

// WithoutSentences drops the words of quoted messages from a line of a template, since they name no code.
func WithoutSentences(line string) string { return sentence.ReplaceAllString(line, "$1$3") }
