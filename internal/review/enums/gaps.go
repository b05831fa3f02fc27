package enums

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lexer"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/sources"
)

// Gap is a listing that names every old member of an enumeration, and not its new ones.
type Gap struct {
	Form string
	// In is the code that holds the listing, which starts on Line.
	In   graph.Symbol
	Line int
	// Enum is the name of the enumeration, and Path that of its file.
	Enum, Path string
	Missing    lexer.Tokens
}

// growth is an enumeration of the head that has members which it lacked at base.
type growth struct {
	Enum
	side       *diff.Side
	old, added lexer.Tokens
}

// The fewest old members that make a choice complete, and a mere list: two values side by side are often just a pair.
const minChoices, minListed = 2, 3

type search struct {
	head     *graph.Graph
	diff     *diff.Diff
	files    sources.Files
	listings map[int][]Listing
}

// Gaps finds the listings that the changes to these files leave incomplete, in a group for each enumeration and file.
func Gaps(head *graph.Graph, d *diff.Diff, files []*diff.File) (groups [][]Gap) {
	s := &search{head: head, diff: d, files: sources.Files{}, listings: map[int][]Listing{}}
	for _, f := range files {
		for _, grown := range s.growthsIn(f) {
			for _, file := range s.filesThatMayList(grown) {
				if gaps := s.gapsIn(file, grown); len(gaps) > 0 {
					groups = append(groups, gaps)
				}
			}
		}
	}
	return groups
}

func (s *search) growthsIn(f *diff.File) (growths []growth) {
	if len(f.Base.Symbols()) == 0 || len(f.Head.Symbols()) == 0 || f.Head.File.Test || !slices.ContainsFunc(f.Sides(), mayBeEdited) {
		return nil
	}
	declared := func(side *diff.Side) []Enum {
		return declaredIn(side.File.Language.Family, s.files.OfText(side.File, side.Text).All())
	}
	before := map[string]Enum{}
	for _, e := range declared(f.Base) {
		before[e.Name] = e
	}
	if len(before) == 0 {
		return nil
	}
	for _, e := range declared(f.Head) {
		grown, was := growth{Enum: e, side: f.Head}, before[e.Name]
		if len(e.Members) > maxMembers {
			continue
		}
		last := e.Members[len(e.Members)-1]
		hasBound := isBound(last) && was.has(last.Text)
		for i, member := range e.Members {
			switch {
			case hasBound && i == len(e.Members)-1:
			case was.has(member.Text):
				grown.old = append(grown.old, member)
			default:
				grown.added = append(grown.added, member)
			}
		}
		// A member that goes as another comes was probably renamed, and a listing may have left it out all along.
		losesOne := slices.ContainsFunc(was.Members, func(member lexer.Token) bool { return !e.has(member.Text) })
		if len(grown.added) > 0 && len(grown.old) >= minChoices && !losesOne {
			growths = append(growths, grown)
		}
	}
	return growths
}

// filesThatMayList narrows the search by the index, which knows the names that a file mentions but not its strings.
func (s *search) filesThatMayList(grown growth) (found []int) {
	near := map[int]bool{grown.side.Index: true}
	wanted := grown.old
	if grown.isLiteral() {
		wanted = lexer.Tokens{{Text: grown.Name}}
		for _, importer := range s.head.Importers(grown.side.Index) {
			near[importer.File] = true
		}
	}
	keys := make([]uint32, len(wanted))
	for i, name := range wanted {
		keys[i] = facts.Key(name.Text)
	}
	files := s.head.Tree().Files
	for i := range files {
		file := &files[i]
		if file.Summary == nil || file.Test || file.Generated || file.Language.Family != grown.side.File.Language.Family {
			continue
		}
		if near[i] || !slices.ContainsFunc(keys, func(key uint32) bool { return !file.Summary.MayMention(key) }) {
			found = append(found, i)
		}
	}
	return found
}

func (s *search) gapsIn(file int, grown growth) (gaps []Gap) {
	tokens := s.files.Of(s.head.Tree(), file).All()
	if _, known := s.listings[file]; !known {
		s.listings[file] = listingsIn(tokens)
	}
	for _, l := range s.listings[file] {
		if !grown.isListedBy(l) || s.isTouched(file, l) || l.isImport(tokens) || l.hasFallback(tokens) {
			continue
		}
		holder := s.holderOf(file, l.tokens.Span())
		around := l.surroundings(tokens, s.head.Decl(holder))
		missing := slices.DeleteFunc(slices.Clone(grown.added), func(member lexer.Token) bool {
			return names(around, member) || slices.ContainsFunc(l.labels, func(label lexer.Tokens) bool { return names(label, member) })
		})
		if len(missing) > 0 && !s.head.IsTestCode(holder) && s.isAbout(grown, l, holder, tokens) {
			gaps = append(gaps, Gap{l.Form, holder, l.tokens[0].Line, grown.Name, grown.side.File.Path, missing})
		}
	}
	return gaps
}

// isTouched reports whether the change wrote one of a listing's labels, in which case its author has seen it.
func (s *search) isTouched(file int, l Listing) bool {
	return slices.ContainsFunc(l.labels, func(label lexer.Tokens) bool {
		return slices.ContainsFunc(label, func(t lexer.Token) bool { return s.diff.IsNew(diff.Place{File: int32(file), Line: t.Line}) })
	})
}

// holderOf returns the innermost symbol around some lines, or the file.
func (s *search) holderOf(file int, span facts.Span) graph.Symbol {
	holder := graph.Symbol{File: int32(file)}
	for _, symbol := range s.head.Symbols(file) {
		if around := s.head.Decl(symbol).Span; around.Line <= span.Line && around.EndLine >= span.EndLine {
			holder = symbol
		}
	}
	return holder
}
