// Package sources hands the rules for findings the tokens of a file, or of as little of it as they need.
package sources

import (
	"bytes"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lexer"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// Source is the text of a file, of which only the parts that are asked for are read. A nil Source has no tokens.
type Source struct {
	dialect    *lexer.Dialect
	text       []byte
	lineStarts []int
	all        lexer.Tokens
}

// All returns the tokens of the whole file.
func (s *Source) All() lexer.Tokens {
	if s == nil {
		return nil
	}
	if s.all == nil {
		s.all = s.dialect.Read(string(s.text), 1)
	}
	return s.all
}

// Within reads only some lines, which must not start inside a comment or a string. Those of a symbol do not.
func (s *Source) Within(span facts.Span) lexer.Tokens {
	if s == nil {
		return nil
	}
	return s.dialect.Read(string(s.Text(span)), max(int(span.Line), 1))
}

// Text returns some lines as they are written.
func (s *Source) Text(span facts.Span) []byte {
	if s.lineStarts == nil {
		s.lineStarts = make([]int, 1, bytes.Count(s.text, []byte{'\n'})+2)
		for line := range bytes.Lines(s.text) {
			s.lineStarts = append(s.lineStarts, s.lineStarts[len(s.lineStarts)-1]+len(line))
		}
	}
	last := min(int(span.EndLine), len(s.lineStarts)-1)
	return s.text[s.lineStarts[min(max(int(span.Line)-1, 0), last)]:s.lineStarts[last]]
}

// Files keeps the files that have been read.
type Files map[*tree.File]*Source

// OfText returns a file whose text is at hand, or nil if it is in no known language.
func (fs Files) OfText(file *tree.File, text []byte) *Source {
	if fs[file] == nil && file.Language != nil {
		fs[file] = &Source{dialect: lexer.ForFamily(file.Language.Family.Name), text: text}
	}
	return fs[file]
}

// Of returns a file of a tree, or nil if it cannot be read.
func (fs Files) Of(t *tree.Tree, index int) *Source {
	file := &t.Files[index]
	if source, known := fs[file]; known {
		return source
	}
	texts, err := t.Loader.Text([]*tree.File{file})
	if err != nil {
		return nil
	}
	return fs.OfText(file, texts[0])
}
