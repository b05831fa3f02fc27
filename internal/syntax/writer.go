package syntax

import (
	"slices"
	"strings"
	"sync"
)

// A Writer lets a parser that is written in Go make a Tree. The parser adds leaves from left to right and
// groups the latest of them under parents; it can go back to an earlier Mark to try another reading.
type Writer struct {
	source string
	drafts []draft
	// loose are the nodes that have no parent yet, in order.
	loose    []uint32
	comments []draft
	kinds    nameTable
	fields   nameTable
}

// draft is a node whose place in preorder is not yet known. Index 0 is no node.
type draft struct {
	start, end   uint32
	child, next  uint32
	symbol       uint16
	field, flags uint8
}

// A Mark is a moment in the work of a Writer.
type Mark struct{ drafts, loose, comments int32 }

// nameTable numbers the few names that one parser uses, without the cost of a map.
type nameTable struct {
	names []string
	slots [1024]uint16
}

func (t *nameTable) number(name string) uint16 {
	const mask = len(nameTable{}.slots) - 1
	at := len(name)*131 + int(name[0])*31 + int(name[len(name)/2])*7 + int(name[len(name)-1])
	for ; t.slots[at&mask] != 0; at++ {
		if t.names[t.slots[at&mask]] == name {
			return t.slots[at&mask]
		}
	}
	t.names = append(t.names, name)
	t.slots[at&mask] = uint16(len(t.names) - 1)
	return t.slots[at&mask]
}

var writers = sync.Pool{New: func() any { return new(Writer) }}

// bytesPerNode is about what code with few comments takes, so that most trees fit in the room that is made for them.
const bytesPerNode = 5

// NewWriter starts a tree of source. Its kinds, and its fields, must each come from a fixed set of at most 255 names.
func NewWriter(source string) *Writer {
	w, _ := writers.Get().(*Writer)
	drafts := slices.Grow(w.drafts[:0], len(source)/bytesPerNode)
	*w = Writer{source: source, drafts: append(drafts, draft{}), loose: w.loose[:0], comments: w.comments[:0]}
	w.kinds.names, w.fields.names = make([]string, 1, 128), make([]string, 1, 32)
	return w
}

// Mark returns the present moment, for Group or Reset.
func (w *Writer) Mark() Mark {
	return Mark{int32(len(w.drafts)), int32(len(w.loose)), int32(len(w.comments))}
}

// Reset forgets all that was added since a mark. Nothing older may have been grouped meanwhile.
func (w *Writer) Reset(m Mark) {
	w.drafts, w.loose, w.comments = w.drafts[:m.drafts], w.loose[:m.loose], w.comments[:m.comments]
}

func (w *Writer) add(d draft) {
	w.loose = append(w.loose, uint32(len(w.drafts)))
	w.drafts = append(w.drafts, d)
}

// Token adds a keyword or punctuation, whose kind is its text.
func (w *Writer) Token(start, end int) {
	w.add(draft{start: uint32(start), end: uint32(end), symbol: w.kinds.number(w.source[start:end])})
}

// Leaf adds a named node without children.
func (w *Writer) Leaf(kind string, start, end int) {
	w.add(draft{start: uint32(start), end: uint32(end), symbol: w.kinds.number(kind), flags: flagNamed})
}

// Error adds text that could not be parsed.
func (w *Writer) Error(start, end int) {
	w.Leaf("ERROR", start, end)
	w.drafts[len(w.drafts)-1].flags |= flagError | flagHasError
}

// Comment adds a comment, which goes before the outermost node that follows it.
func (w *Writer) Comment(start, end int) {
	w.comments = append(w.comments, draft{start: uint32(start), end: uint32(end), symbol: w.kinds.number("comment"), flags: flagNamed | flagExtra})
}

// Group makes the nodes added since a mark, if there are any, the children of a new one.
func (w *Writer) Group(from Mark, kind string) {
	children := w.loose[min(int(from.loose), len(w.loose)):]
	if len(children) == 0 {
		return
	}
	parent := draft{start: w.drafts[children[0]].start, child: children[0], symbol: w.kinds.number(kind), flags: flagNamed}
	for i, id := range children {
		child := &w.drafts[id]
		if i+1 < len(children) {
			child.next = children[i+1]
		}
		parent.end, parent.flags = child.end, parent.flags|child.flags&flagHasError
	}
	w.loose = w.loose[:from.loose]
	w.add(parent)
}

// Label gives the latest node its role in its parent.
func (w *Writer) Label(field string) {
	if len(w.loose) > 0 {
		w.drafts[w.loose[len(w.loose)-1]].field = uint8(w.fields.number(field))
	}
}

// LatestKind returns the kind of the latest node.
func (w *Writer) LatestKind() string {
	if len(w.loose) == 0 {
		return ""
	}
	return w.kinds.names[w.drafts[w.loose[len(w.loose)-1]].symbol]
}

// Finish groups all that is loose under a root, and returns the tree. The Writer must not be used again.
func (w *Writer) Finish(rootKind string) (*Tree, error) {
	defer writers.Put(w)
	if len(w.loose) == 0 {
		w.Leaf(rootKind, 0, 0)
	} else {
		w.Group(Mark{}, rootKind)
	}
	root := &w.drafts[w.loose[0]]
	root.start, root.end = 0, uint32(len(w.source))
	array, _ := nodeArrays.Get().(*[]flatNode)
	l := layout{Writer: w, nodes: slices.Grow((*array)[:0], len(w.drafts)+len(w.comments)), left: w.comments, line: 1}
	l.findLineEnd(0)
	if l.place(root, 0, 0, 0); l.tooDeep {
		return nil, ErrTooDeep
	}
	*array = l.nodes
	return &Tree{grammar: &Grammar{kinds: w.kinds.names, fields: w.fields.names}, source: w.source, nodes: l.nodes, pooled: array}, nil
}

// layout puts drafts in preorder. The offsets that it meets only grow, so it counts lines as it goes.
type layout struct {
	*Writer
	nodes         []flatNode
	left          []draft
	line, lineEnd uint32
	tooDeep       bool
}

func (l *layout) findLineEnd(from uint32) {
	l.lineEnd = uint32(len(l.source))
	if at := strings.IndexByte(l.source[from:], '\n'); at >= 0 {
		l.lineEnd = from + uint32(at)
	}
}

func (l *layout) lineOf(offset uint32) uint32 {
	for offset > l.lineEnd {
		l.line++
		l.findLineEnd(l.lineEnd + 1)
	}
	return l.line
}

func (l *layout) place(d *draft, parent, previous uint32, depth int) uint32 {
	at := uint32(len(l.nodes))
	l.nodes = append(l.nodes, flatNode{
		start: d.start, end: d.end, line: l.lineOf(d.start), parent: parent, previous: previous, symbol: d.symbol, field: d.field, flags: d.flags,
	})
	if depth > MaxDepth {
		l.tooDeep = true
		return at
	}
	previous = 0
	for id := d.child; id != 0; id = l.drafts[id].next {
		child := &l.drafts[id]
		if len(l.left) > 0 && l.left[0].start < child.start {
			previous = l.placeComments(child.start, at, previous)
		}
		previous = l.place(child, at, previous, depth+1)
	}
	if at == 0 {
		l.placeComments(d.end, at, previous)
	}
	l.nodes[at].after, l.nodes[at].endLine = uint32(len(l.nodes)), l.lineOf(max(d.end, 1)-1)
	return at
}

func (l *layout) placeComments(before, parent, previous uint32) uint32 {
	for len(l.left) > 0 && l.left[0].start < before {
		comment := &l.left[0]
		l.left = l.left[1:]
		previous = l.place(comment, parent, previous, 1)
	}
	return previous
}
