package lexer

import "github.com/zeroproof/zeroproof/internal/source/tree"

// Files keeps the tokens of the files that have been read.
type Files map[*tree.File]Tokens

// OfText returns the tokens of a file whose text is at hand. A file in no known language has none.
func (fs Files) OfText(file *tree.File, text []byte) Tokens {
	tokens, known := fs[file]
	if !known && file.Language != nil {
		tokens = Read(file.Language.Family, text)
		fs[file] = tokens
	}
	return tokens
}

// Of returns the tokens of a file of a tree. One that cannot be read has none.
func (fs Files) Of(t *tree.Tree, index int) Tokens {
	file := &t.Files[index]
	if tokens, known := fs[file]; known {
		return tokens
	}
	texts, err := t.Loader.Text([]*tree.File{file})
	if err != nil {
		return nil
	}
	return fs.OfText(file, texts[0])
}
