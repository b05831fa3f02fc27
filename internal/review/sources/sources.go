// Package sources hands the rules for findings the tokens of a file, or of as little of it as they need.
package sources

import (
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lexer"
	"github.com/zeroproof/zeroproof/internal/source/textfile"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// Source is the text of a file, of which only the parts that are asked for are read. A nil Source has no tokens.
type Source struct {
	dialect    *lexer.Dialect
	text       []byte
	lineStarts textfile.LineStarts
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
	if s.lineStarts == nil {
		s.lineStarts = textfile.StartsOfLines(s.text)
	}
	return s.dialect.Read(string(s.lineStarts.Cut(s.text, span.Line, span.EndLine)), max(int(span.Line), 1))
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

// Of returns a file of a tree. One that cannot be read is empty.
func (fs Files) Of(t *tree.Tree, index int) *Source {
	file := &t.Files[index]
	if source, known := fs[file]; known {
		return source
	}
	return fs.OfText(file, t.Text(file))
}
