package python

import (
	"bytes"
	"regexp"
	"sync"

	"github.com/zeroproof/zeroproof/internal/syntax"
)

// parse reads source, and reads it again with newer syntax masked if the grammar rejects it.
func parse(source []byte) (*syntax.Tree, error) {
	tree, err := parser.Parse(source)
	if err != nil || !tree.Root().HasError() {
		return tree, err
	}
	masked := maskNewSyntax(source)
	if bytes.Equal(masked, source) {
		return tree, nil
	}
	tree.Release()
	return parser.Parse(masked)
}

var (
	templateString = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\s(\[{=,+][rR]?[tT][rR]?["']`) })
	typeParameters = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^\s*(?:async +def|def|class|type) +\w+\[`)
	})
)

// maskNewSyntax respells, at the same length, t-strings as f-strings and type parameter defaults as unions.
func maskNewSyntax(source []byte) []byte {
	masked := bytes.Clone(source)
	for _, at := range templateString().FindAllIndex(source, -1) {
		masked[at[0]+bytes.IndexAny(source[at[0]:at[1]], "tT")] = 'f'
	}
	done := 0
	for _, at := range typeParameters().FindAllIndex(source, -1) {
		depth := 1
		for done = max(done, at[1]); done < len(masked) && depth > 0; done++ {
			switch masked[done] {
			case '[', '(':
				depth++
			case ']', ')':
				depth--
			case '=':
				if depth == 1 {
					masked[done] = '|'
				}
			}
		}
	}
	return masked
}
