package syntax

import (
	"iter"
	"slices"
)

// A Node is a place in a Tree, and is comparable. The zero Node is "no node": every method accepts it and
// returns a zero result, so lookups chain without checks.
type Node struct {
	tree  *Tree
	index uint32
}

var noNode flatNode

func (n Node) flat() *flatNode {
	if n.tree == nil {
		return &noNode
	}
	return &n.tree.nodes[n.index]
}

// Exists reports whether n is a node at all.
func (n Node) Exists() bool { return n.tree != nil }

// Kind is the grammar's name for the node: a rule such as "call", a token such as "(", or "ERROR".
func (n Node) Kind() string {
	if n.tree == nil {
		return ""
	}
	kinds, symbol := n.tree.grammar.kinds, int(n.tree.nodes[n.index].symbol)
	if symbol >= len(kinds) {
		return "ERROR"
	}
	return kinds[symbol]
}

// IsNamed reports whether the node comes from a rule, as opposed to a keyword or punctuation.
func (n Node) IsNamed() bool { return n.flat().flags&flagNamed != 0 }

// IsError reports whether the node is text that the parser could not place.
func (n Node) IsError() bool { return n.flat().flags&flagError != 0 }

// IsMissing reports whether the parser made the node up to recover from an error.
func (n Node) IsMissing() bool { return n.flat().flags&flagMissing != 0 }

// IsExtra reports whether the node may stand anywhere, as a comment does. An error is never extra.
func (n Node) IsExtra() bool { return n.flat().flags&flagExtra != 0 }

// HasError reports whether the node is or holds an error or a missing node.
func (n Node) HasError() bool { return n.flat().flags&flagHasError != 0 }

// IsLeaf reports whether the node exists and has no children.
func (n Node) IsLeaf() bool { return n.flat().after == n.index+1 }

// Text is the node's source. It shares memory with the whole file's.
func (n Node) Text() string {
	if n.tree == nil {
		return ""
	}
	flat := &n.tree.nodes[n.index]
	return n.tree.source[flat.start:flat.end]
}

// Start is the offset of the node's first byte.
func (n Node) Start() int { return int(n.flat().start) }

// End is the offset after the node's last byte.
func (n Node) End() int { return int(n.flat().end) }

// Line is the line of the node's first byte, counted from 1.
func (n Node) Line() int { return int(n.flat().line) }

// EndLine is the line of the node's last byte, counted from 1.
func (n Node) EndLine() int { return int(n.flat().endLine) }

// FieldName is the role that the node has in its parent, if any.
func (n Node) FieldName() string {
	if n.tree == nil {
		return ""
	}
	return n.tree.grammar.fields[n.tree.nodes[n.index].field]
}

// Parent returns the node that holds n.
func (n Node) Parent() Node {
	if n.index == 0 {
		return Node{}
	}
	return Node{n.tree, n.flat().parent}
}

// FirstChild returns the first child, named or not.
func (n Node) FirstChild() Node {
	if n.flat().after <= n.index+1 {
		return Node{}
	}
	return Node{n.tree, n.index + 1}
}

// Next returns the sibling after n, named or not.
func (n Node) Next() Node {
	if n.index == 0 {
		return Node{}
	}
	flat := &n.tree.nodes[n.index]
	if flat.after == n.tree.nodes[flat.parent].after {
		return Node{}
	}
	return Node{n.tree, flat.after}
}

// Prev returns the sibling before n, named or not.
func (n Node) Prev() Node {
	if previous := n.flat().previous; previous != 0 {
		return Node{n.tree, previous}
	}
	return Node{}
}

// Children yields every child, including punctuation and comments.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i, end := n.index+1, n.flat().after; i < end; i = n.tree.nodes[i].after {
			if !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// Named yields the named children, without extras.
func (n Node) Named() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i, end := n.index+1, n.flat().after; i < end; i = n.tree.nodes[i].after {
			if n.tree.nodes[i].flags&(flagNamed|flagExtra) == flagNamed && !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// Fields yields the children that have the given role.
func (n Node) Fields(name string) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i, end := n.index+1, n.flat().after; i < end; i = n.tree.nodes[i].after {
			if n.tree.grammar.fields[n.tree.nodes[i].field] == name && !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// Descendants yields every node below n, parents before their children.
func (n Node) Descendants() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i, end := n.index+1, n.flat().after; i < end; i++ {
			if !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// Field returns the first child that has the given role.
func (n Node) Field(name string) Node {
	for child := range n.Fields(name) {
		return child
	}
	return Node{}
}

// NamedChild returns the i-th node that Named yields, counted from 0. It takes time in proportion to i.
func (n Node) NamedChild(i int) Node {
	for child := range n.Named() {
		if i == 0 {
			return child
		}
		i--
	}
	return Node{}
}

// NamedCount is the number of nodes that Named yields.
func (n Node) NamedCount() int {
	count := 0
	for range n.Named() {
		count++
	}
	return count
}

// ChildOfKind returns the first child, named or not, that is of one of the kinds.
func (n Node) ChildOfKind(kinds ...string) Node {
	for child := range n.Children() {
		if slices.Contains(kinds, child.Kind()) {
			return child
		}
	}
	return Node{}
}

// Has reports whether a child, named or not, is of the kind.
func (n Node) Has(kind string) bool { return n.ChildOfKind(kind).Exists() }
