package diff

import "github.com/zeroproof/zeroproof/internal/graph"

// AtBase returns the change to the file at a position of the base tree, or nil if it has none.
func (d *Diff) AtBase(file int) *File { return d.byBase[file] }

// AtHead is AtBase for the head tree.
func (d *Diff) AtHead(file int) *File { return d.byHead[file] }

// FileAtHead returns the position at head of a file of the base, if it is still there.
func (d *Diff) FileAtHead(file int) (int, bool) {
	f := d.byBase[file]
	switch {
	case f == nil:
		return d.head.Index(d.base.Files[file].Path)
	case f.Head == nil:
		return 0, false
	}
	return f.Head.Index, true
}

// Place is a line of the file at a position of the head tree.
type Place struct {
	File int32
	Line int
}

// Follow returns where a line of the base is at head, and false if the change touched it.
func (d *Diff) Follow(file int32, line int) (Place, bool) {
	headFile, kept := d.FileAtHead(int(file))
	if f := d.byBase[int(file)]; f != nil && kept {
		line, kept = f.Base.Counterpart(line)
	}
	return Place{int32(headFile), line}, kept
}

// IsNew reports whether the change wrote a line.
func (d *Diff) IsNew(at Place) bool {
	f := d.byHead[int(at.File)]
	if f == nil {
		return false
	}
	_, kept := f.Head.Counterpart(at.Line)
	return !kept
}

// SymbolAtBase returns what a symbol of the head was at base.
func (d *Diff) SymbolAtBase(s graph.Symbol) (graph.Symbol, bool) {
	if f := d.byHead[int(s.File)]; f != nil {
		return f.Head.partnerOf(s)
	}
	file, ok := d.base.Index(d.head.Files[s.File].Path)
	return graph.Symbol{File: int32(file), Decl: s.Decl}, ok
}

// SymbolAtHead returns what a symbol of the base is at head.
func (d *Diff) SymbolAtHead(s graph.Symbol) (graph.Symbol, bool) {
	if f := d.byBase[int(s.File)]; f != nil {
		return f.Base.partnerOf(s)
	}
	file, ok := d.FileAtHead(int(s.File))
	return graph.Symbol{File: int32(file), Decl: s.Decl}, ok
}

func (s *Side) partnerOf(symbol graph.Symbol) (graph.Symbol, bool) {
	if len(s.holders) == 0 || s.Holder(symbol.Decl).Partner == nil {
		return graph.Symbol{}, false
	}
	return s.Holder(symbol.Decl).Partner.Ref, true
}

// Back returns the file and the line at base of a line that the change kept. The file is -1 if the base has none.
func (d *Diff) Back(at Place) (file, line int) {
	f := d.byHead[int(at.File)]
	if f == nil {
		if file, exists := d.base.Index(d.head.Files[at.File].Path); exists {
			return file, at.Line
		}
	} else if line, kept := f.Head.Counterpart(at.Line); kept && f.Base != nil {
		return f.Base.Index, line
	}
	return -1, 0
}
