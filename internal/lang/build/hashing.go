package build

import (
	"bytes"
	"strings"

	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/words"
)

// Hashing says what counts in the syntax tree of a language.
type Hashing struct {
	RoleOf func(syntax.Node) Role
	// Spell gives a Spelled node one text for all the ways to write it, and a Remark the part of it that is code.
	// A node whose text is empty does not count.
	Spell func(syntax.Node) string
	// Outside does the same for text between the root's children, if that is another language: markup around a script.
	Outside func(string) string
}

// Role says how a node counts toward its symbol's hash.
type Role uint8

const (
	// Plain nodes count by their tokens and their shape; comments do not count.
	Plain Role = iota
	// Ignored nodes do not count: docstrings, optional semicolons.
	Ignored
	// Atom nodes count by their whole text, even if they are comments: directives, raw strings.
	Atom
	// Spelled nodes are atoms with the text that Spell gives them: 'a' and "a".
	Spelled
	// Remark comments count toward the code that follows them: a docblock's annotations.
	Remark
	// Grouping nodes add no shape: the parentheses and wrappers that a formatter may add or drop.
	Grouping
	// Tuple nodes have one shape, however they are written: a, b and (a, b).
	Tuple
	// Mark tokens count even where others like them do not: the comma in table[key,].
	Mark
	// Branch nodes are decision points.
	Branch
)

// Tokens hashes a whole syntax tree and records its error regions. Call it after the last Declare.
// It takes text from the source, so what was masked from the parser counts too, in its place.
func (b *Builder) Tokens(root syntax.Node, h Hashing) {
	b.hasOddSpace = words.HasOddSpace(b.source)
	b.noteError(root)
	at := 0
	between := func(end int) {
		if h.Outside == nil {
			b.gap(at, end)
		} else if at < end {
			b.spelled(at, h.Outside(string(b.source[at:end])))
		}
	}
	for child := range root.Children() {
		between(child.Start())
		b.node(child, &h)
		at = child.End()
	}
	between(len(b.source))
}

func (b *Builder) noteError(n syntax.Node) {
	if (n.IsError() || n.IsMissing() || lacksHiddenToken(n) || b.hasOddSpace && joinsWords(n)) && n.Start() >= b.unreadUpTo {
		b.Unread(At(n))
		b.unreadUpTo = n.End()
	}
}

// joinsWords recognises a name in which the grammar took a no-break space for a letter.
func joinsWords(n syntax.Node) bool {
	return n.IsLeaf() && strings.HasSuffix(n.Kind(), "identifier") && words.HasOddSpace(n.Text())
}

// lacksHiddenToken recognises an error that no node shows, such as a missing line break between two statements.
func lacksHiddenToken(n syntax.Node) bool {
	if !n.HasError() {
		return false
	}
	for child := range n.Children() {
		if child.HasError() || child.IsError() || child.IsMissing() {
			return false
		}
	}
	return true
}

func (b *Builder) node(n syntax.Node, h *Hashing) {
	b.noteError(n)
	kind, hasShape := n.Kind(), true
	switch h.RoleOf(n) {
	case Ignored:
		return
	case Atom:
		b.Token(n.Start(), b.Written(n))
		return
	case Spelled:
		b.spelled(n.Start(), h.Spell(n))
		return
	case Remark:
		b.Remark(h.Spell(n))
		return
	case Mark:
		b.Mark(n.Start(), n.Text())
		return
	case Grouping:
		hasShape = false
	case Tuple:
		kind = "tuple"
	case Branch:
		b.Branch(n.Start())
	case Plain:
		if isComment(n) {
			return
		}
	}
	if n.IsLeaf() {
		b.spelled(n.Start(), b.Written(n))
		return
	}
	if hasShape {
		b.OpenNode(kind, At(n))
		defer b.CloseNode()
	}
	// Some grammars leave text, such as a string's, outside every child.
	at := n.Start()
	for child := range n.Children() {
		b.gap(at, child.Start())
		b.node(child, h)
		at = child.End()
	}
	b.gap(at, n.End())
}

// Written returns a node's text in the source, which differs from its own where the parser was shown something else.
func (b *Builder) Written(n syntax.Node) string {
	written := b.source[n.Start():n.End()]
	if text := n.Text(); text == string(written) {
		return text
	}
	return string(written)
}

func (b *Builder) spelled(offset int, text string) {
	if text != "" {
		b.Token(offset, text)
	}
}

func isComment(n syntax.Node) bool {
	return n.IsExtra() && !n.IsError() && strings.Contains(n.Kind(), "comment")
}

func (b *Builder) gap(start, end int) {
	for at := start; at < end; at++ {
		if c := b.source[at]; c > ' ' && c != '\\' {
			b.Token(at, string(bytes.TrimSpace(b.source[at:end])))
			return
		}
	}
}
