package diff

import (
	"cmp"
	"slices"
	"sort"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/source/gitrepo"
	"github.com/zeroproof/zeroproof/internal/source/textfile"
	"github.com/zeroproof/zeroproof/internal/source/tree"
	"github.com/zeroproof/zeroproof/internal/source/workspace"
)

// File is a changed file. An added one has no Base, a deleted one no Head, and a moved one two paths.
type File struct {
	Base, Head *Side
	Hunks      []gitrepo.Hunk
	// ChangesCommands says that a script changed outside its functions. That is no Change, since what it runs is not followed.
	ChangesCommands bool
}

// Side is a changed file as one tree has it.
type Side struct {
	Graph *graph.Graph
	Index int
	File  *tree.File
	// Text is nil for a file that is passive, third-party or unreadable.
	Text []byte

	changed    *File
	isHead     bool
	symbols    []*Symbol
	holders    []*Symbol
	lines      []string
	lineStarts textfile.LineStarts
	imports    map[int]bool
	unread     map[string]bool
}

// Latest returns the file at head, or at base if it was deleted.
func (f *File) Latest() *Side { return cmp.Or(f.Head, f.Base) }

// Path returns the latest path.
func (f *File) Path() string { return f.Latest().File.Path }

// Gone reports whether head has no file at the path that base had.
func (f *File) Gone() bool {
	return f.Base != nil && (f.Head == nil || f.Head.File.Path != f.Base.File.Path)
}

// Sides returns the one or two versions of the file, the latest first.
func (f *File) Sides() []*Side {
	return slices.DeleteFunc([]*Side{f.Head, f.Base}, func(s *Side) bool { return s == nil })
}

// Comparable reports whether the file is source whose symbols were compared.
func (f *File) Comparable() bool {
	return !slices.ContainsFunc(f.Sides(), func(s *Side) bool { return s.File.Skip != nil }) &&
		slices.ContainsFunc(f.Sides(), (*Side).indexed)
}

// Generated wants both trees to call the file generated, or a change could escape its score by adding the header.
func (s *Side) Generated() bool {
	return !slices.ContainsFunc(s.changed.Sides(), func(side *Side) bool { return !side.File.Generated })
}

func (s *Side) indexed() bool { return s != nil && s.File.Summary != nil }

func newFile(change *workspace.Change, base, head *graph.Graph) *File {
	f := &File{Hunks: change.Hunks}
	side := func(g *graph.Graph, file *tree.File, text []byte) *Side {
		if file == nil {
			return nil
		}
		index, _ := g.Tree().Index(file.Path)
		return &Side{Graph: g, Index: index, File: file, Text: text, changed: f, isHead: g == head}
	}
	f.Base, f.Head = side(base, change.Old, change.OldText), side(head, change.New, change.NewText)
	return f
}

// run returns a hunk's lines on this side as a half-open range. An empty one stands before its start.
func (s *Side) run(h gitrepo.Hunk) (start, end int) {
	start, lines := h.OldStart, h.OldLines
	if s.isHead {
		start, lines = h.NewStart, h.NewLines
	}
	if lines == 0 {
		start++
	}
	return start, start + lines
}

// hunksFrom returns the position of the first hunk that ends after a line, or holds it.
func (s *Side) hunksFrom(line int) int {
	hunks := s.changed.Hunks
	return sort.Search(len(hunks), func(i int) bool {
		_, end := s.run(hunks[i])
		return end > line
	})
}

// hunkAt returns the position of the hunk that holds a line.
func (s *Side) hunkAt(line int) (int, bool) {
	i := s.hunksFrom(line)
	if i == len(s.changed.Hunks) {
		return i, false
	}
	start, _ := s.run(s.changed.Hunks[i])
	return i, start <= line
}

// Counterpart returns the line of the other side that is this one, and false if the diff touches it.
func (s *Side) Counterpart(line int) (int, bool) {
	i, touched := s.hunkAt(line)
	if touched || i == 0 {
		return line, !touched
	}
	before := s.changed.Hunks[i-1]
	_, end := s.run(before)
	_, otherEnd := (&Side{isHead: !s.isHead}).run(before)
	return line - end + otherEnd, true
}

// touches reports whether the diff adds, replaces or removes anything inside a span.
func (s *Side) touches(span facts.Span) bool {
	i := s.hunksFrom(int(span.Line))
	if i == len(s.changed.Hunks) {
		return false
	}
	start, _ := s.run(s.changed.Hunks[i])
	return start <= int(span.EndLine)
}

// SyntaxError returns the first line of a region that could not be parsed and that the
// change touches, or brought about from afar, as a lost brace does.
func (f *File) SyntaxError() (side *Side, line int) {
	if !f.Comparable() {
		return nil, 0
	}
	for _, side := range f.Sides() {
		for _, span := range side.errors() {
			if side.touches(span) {
				return side, int(span.Line)
			}
		}
	}
	known := map[int]bool{}
	for _, span := range f.Base.errors() {
		line, _ := f.Base.Counterpart(int(span.Line))
		known[line] = true
	}
	for _, span := range f.Head.errors() {
		if !known[int(span.Line)] {
			return f.Head, int(span.Line)
		}
	}
	return nil, 0
}

func (s *Side) errors() []facts.Span {
	if !s.indexed() {
		return nil
	}
	return s.File.Summary.Errors
}

// hidesName reports whether a name is written in a region that could not be parsed.
func (s *Side) hidesName(name string) bool {
	if len(s.errors()) == 0 {
		return false
	}
	if s.unread == nil {
		s.unread = map[string]bool{}
		file := s.Graph.Facts(s.Index)
		for _, site := range file.Sites {
			if site.Use == facts.UseUnread {
				s.unread[file.Name(site.Name)] = true
			}
		}
	}
	return s.unread[name]
}
