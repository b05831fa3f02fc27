package diff

import (
	"bytes"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// code returns, from index 1, each line without its indentation, or "" for a comment or a lone
// bracket. It goes by the look of a line, so it serves to measure changes, never to detect them.
func (s *Side) code() []string {
	if s.lines != nil {
		return s.lines
	}
	text := slices.Clone(s.Text)
	for _, symbol := range s.symbols {
		for at := symbol.Decl.Doc.Start; at < min(symbol.Decl.Doc.End, uint32(len(text))); at++ {
			if text[at] != '\n' {
				text[at] = ' '
			}
		}
	}
	s.lines = []string{""}
	for line := range strings.SplitSeq(string(text), "\n") {
		s.lines = append(s.lines, codeOf(line))
	}
	owners := make([]*Symbol, len(s.lines))
	for _, symbol := range s.symbols {
		for line := symbol.Decl.Span.Line; line <= min(symbol.Decl.Span.EndLine, uint32(len(owners)-1)); line++ {
			owners[line] = symbol
		}
	}
	for line, owner := range owners {
		if owner != nil {
			owner.lines = append(owner.lines, line)
		}
	}
	return s.lines
}

func codeOf(line string) string {
	line = strings.TrimSpace(line)
	for _, comment := range []string{"//", "/*", "* ", "# "} {
		if strings.HasPrefix(line, comment) {
			return ""
		}
	}
	for range lang.Words(line) {
		return line
	}
	if strings.ContainsAny(line, "0123456789") {
		return line
	}
	return ""
}

// IsCode reports whether a line holds more than a comment or brackets.
func (s *Side) IsCode(line int) bool {
	code := s.code()
	return line < len(code) && code[line] != ""
}

// CodeLines returns the symbol's own lines of code, or its first line if others share them all.
func (s *Symbol) CodeLines() []int {
	s.Side.code()
	lines := slices.DeleteFunc(slices.Clone(s.lines), func(line int) bool { return !s.Side.IsCode(line) })
	if len(lines) == 0 && !s.IsFile() && s.Side.IsCode(int(s.Decl.Line)) {
		return []int{int(s.Decl.Line)}
	}
	return lines
}

// wordCounts covers the symbol and all inside it, with "" for its own name.
func (s *Symbol) wordCounts() map[string]int {
	if s.words != nil {
		return s.words
	}
	s.words = map[string]int{}
	code := s.Side.code()
	for _, line := range code[min(int(s.Decl.Span.Line), len(code)):min(int(s.Decl.Span.EndLine)+1, len(code))] {
		for _, word := range lang.Words(line) {
			if word == s.Name {
				word = ""
			}
			s.words[word]++
		}
	}
	return s.words
}

// similarity is the share of their words that two symbols have in common.
func similarity(a, b *Symbol) float64 {
	shared, total := 0, 1
	for word, n := range a.wordCounts() {
		shared += min(n, b.wordCounts()[word])
		total += n
	}
	for _, n := range b.wordCounts() {
		total += n
	}
	return float64(2*shared+1) / float64(total)
}

// sameButForName also holds for a function that calls itself, whose tokens change with its name.
func sameButForName(base, head *Symbol) bool {
	if base.tokens() == head.tokens() {
		return true
	}
	return base.Decl.Tokens == head.Decl.Tokens && base.textWithoutName() == head.textWithoutName()
}

// sameButForReceiver reports whether a method's header changed only in the name of its type.
func sameButForReceiver(base, head *Symbol) bool {
	from, to := base.qualifier(), head.qualifier()
	return from != to && from != "" && strings.ReplaceAll(base.Header(), from, to) == head.Header()
}

func (s *Symbol) qualifier() string { return s.Side.Graph.Facts(s.Side.Index).Name(s.Decl.Qualifier) }

func (s *Symbol) textWithoutName() string {
	var text strings.Builder
	for _, number := range s.CodeLines() {
		line, done := s.Side.code()[number], 0
		for at, word := range lang.Words(line) {
			if word == s.Name {
				text.WriteString(line[done:at] + "\x00")
				done = at + len(word)
			}
		}
		text.WriteString(line[done:] + "\n")
	}
	return text.String()
}

// Header returns the symbol's signature on one line.
func (s *Symbol) Header() string {
	if s.signature() == nil {
		return s.Name
	}
	var header []string
	for line := range strings.Lines(string(s.signature())) {
		line, _, _ = strings.Cut(" "+line, " // ")
		line, _, _ = strings.Cut(line, "  # ")
		header = append(header, strings.Fields(line)...)
	}
	return strings.NewReplacer("( ", "(", ", )", ")", " )", ")").Replace(strings.Join(header, " "))
}

// HeaderEnd returns the last line of the symbol's signature.
func (s *Symbol) HeaderEnd() int {
	return int(s.Decl.Line) + bytes.Count(bytes.TrimSpace(s.signature()), []byte{'\n'})
}

func (s *Symbol) signature() []byte {
	if at := s.Decl.Signature; at.Start < at.End && int(at.End) <= len(s.Side.Text) {
		return s.Side.Text[at.Start:at.End]
	}
	return nil
}

// Size counts the lines of code that a symbol gained and lost, wherever in the repository it went.
// A file's imports are left out, and so are the lines that only follow a rename or a move.
func (d *Diff) Size(c *Change) (added, deleted int) {
	if c.Latest().IsFile() && !c.TouchesStatements() {
		return 0, 0
	}
	balance := map[string]int{}
	for step, s := range map[int]*Symbol{-1: c.Base, 1: c.Head} {
		if s == nil {
			continue
		}
		for _, line := range s.CodeLines() {
			if !s.IsFile() || !s.Side.importsAt(line) {
				balance[d.spellings.respell(s.Side.code()[line])] += step
			}
		}
	}
	for _, n := range balance {
		added, deleted = added+max(n, 0), deleted+max(-n, 0)
	}
	return added, deleted
}

func (s *Side) importsAt(line int) bool {
	if s.imports == nil {
		s.imports = map[int]bool{}
		file := s.Graph.Facts(s.Index)
		for _, imported := range file.Imports {
			s.imports[int(imported.Line)] = true
		}
		for _, site := range file.Sites {
			if site.Use == facts.UseImport {
				s.imports[int(site.Line)] = true
			}
		}
	}
	return s.imports[line]
}

// TouchesStatements reports whether the diff touches a line on which the symbol uses a name, other than to import it.
func (c *Change) TouchesStatements() bool {
	return slices.ContainsFunc([]*Symbol{c.Head, c.Base}, func(s *Symbol) bool {
		return s != nil && slices.ContainsFunc(s.Side.Graph.Facts(s.Side.Index).Sites, func(site facts.Site) bool {
			if s.Side.Holder(site.Owner) != s || s.Side.importsAt(int(site.Line)) {
				return false
			}
			_, touched := s.Side.hunkAt(int(site.Line))
			return touched
		})
	})
}

// TouchedLines returns the symbol's own lines of code that the diff adds or replaces.
func (s *Symbol) TouchedLines() []int {
	return slices.DeleteFunc(s.CodeLines(), func(line int) bool {
		_, touched := s.Side.hunkAt(line)
		return !touched
	})
}

// ChangedLines returns where to point a reader: the touched lines, else the place of the
// first hunk inside the symbol, else its name.
func (s *Symbol) ChangedLines() []result.Lines {
	var ranges []result.Lines
	previous := -1
	for _, line := range s.TouchedLines() {
		hunk, _ := s.Side.hunkAt(line)
		if hunk == previous && s.ownsAllBetween(ranges[len(ranges)-1].End, line) {
			ranges[len(ranges)-1].End = line
		} else {
			ranges = append(ranges, result.Lines{Start: line, End: line})
		}
		previous = hunk
	}
	if len(ranges) > 0 {
		return ranges
	}
	line, span := int(s.Decl.Line), s.Decl.Span
	// A body with no closing bracket can lose its last lines, which leaves the gap just after it.
	if s.Side.touches(facts.Span{Line: span.Line, EndLine: span.EndLine + 1}) {
		start, _ := s.Side.run(s.Side.changed.Hunks[s.Side.hunksFrom(int(span.Line))])
		line = min(max(start, int(span.Line)), int(span.EndLine))
	}
	return []result.Lines{{Start: line, End: line}}
}

func (s *Symbol) ownsAllBetween(first, last int) bool {
	i, _ := slices.BinarySearch(s.lines, first)
	return i+last-first < len(s.lines) && s.lines[i+last-first] == last
}
