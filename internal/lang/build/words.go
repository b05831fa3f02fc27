package build

import (
	"iter"
	"math/bits"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/words"
)

// ledger accounts for the words of the source. Each is dismissed, or claimed by a site, a declaration or a local.
// Finish makes an open site of any other, so what an extractor overlooks is a doubt and never an absence.
// The words are those of the file as it is written, so no mask can hide one.
type ledger struct {
	// dismissed has a bit for each byte of the source.
	dismissed []uint64
	claims    []lineClaim
	// bindings counts the variables that were declared. They have no line, so each claims a word of its symbol.
	bindings map[binding]int
}

type lineClaim struct {
	name facts.NameID
	line uint32
}

type binding struct {
	name  facts.NameID
	owner facts.DeclID
}

// word is an identifier in the source. Its name is 0 if the extractor never met one of that spelling.
type word struct {
	Range
	name facts.NameID
	line uint32
}

// Dismiss says that the words in a range name no symbol: a comment, a keyword, a label, the text of a string.
func (b *Builder) Dismiss(r Range) {
	const all = ^uint64(0)
	for at, end := max(r.Start, 0), min(r.End, len(b.source)); at < end; at += 64 - at%64 {
		b.dismissed[at/64] |= all >> (64 - min(end-at, 64)) << (at % 64)
	}
}

// DismissAllBut is for an extractor with a lexer of its own, which yields the identifiers in order.
func (b *Builder) DismissAllBut(identifiers iter.Seq[Range]) {
	at := 0
	for r := range identifiers {
		b.Dismiss(Range{at, r.Start})
		at = r.End
	}
	b.Dismiss(Range{at, len(b.source)})
}

// DismissSyntax dismisses a tree's comments and keywords, and each named node that namesNothing picks, with all that is in it.
func (b *Builder) DismissSyntax(root syntax.Node, namesNothing func(syntax.Node) bool) {
	for n := range Inert(root, namesNothing) {
		b.Dismiss(At(n))
	}
}

// Inert yields the outermost nodes that DismissSyntax dismisses.
func Inert(root syntax.Node, namesNothing func(syntax.Node) bool) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		end := 0
		for n := range root.Descendants() {
			if n.Start() < end {
				continue
			}
			inert := n.IsLeaf() && n.End()-n.Start() > 1
			if n.IsNamed() {
				inert = isComment(n) || namesNothing(n)
			}
			if inert {
				if end = n.End(); !yield(n) {
					return
				}
			}
		}
	}
}

// DismissWord dismisses one occurrence of a name on a line, for an extractor that does not know its offset.
func (b *Builder) DismissWord(name string, line int) {
	b.claims = append(b.claims, lineClaim{b.Intern(name), uint32(line)})
}

func (b *Builder) claimBinding(name facts.NameID) {
	owner, text := b.functionAround(b.Current()), b.File.Names[name]
	for _, part := range lang.Words(text) {
		if len(part) < len(text) {
			name = b.Intern(part)
		}
		b.bindings[binding{name, owner}]++
	}
}

// openUnclaimed records a site for each word that nothing accounts for.
func (b *Builder) openUnclaimed() {
	// A function may have been hidden since its variables were bound, as a redundant prototype is.
	for key, count := range b.bindings {
		if owner := b.functionAround(key.owner); owner != key.owner {
			b.bindings[binding{key.name, owner}] += count
		}
	}
	owners := newOwnerSweep(b.decls)
	for _, w := range b.withoutLineClaims() {
		owner := owners.at(w.Start).id
		if key := (binding{w.name, b.functionAround(owner)}); b.bindings[key] > 0 && !b.isSelected(w) {
			b.bindings[key]--
			continue
		}
		for _, r := range slices.Compact([]Range{w.Range, b.withSigils(w.Range)}) {
			name := b.Intern(string(b.source[r.Start:r.End]))
			b.sites = append(b.sites, facts.Site{Name: name, Owner: owner, Line: w.line, Use: facts.UseUnclaimed})
		}
	}
}

// functionAround returns the innermost symbol, from id outwards, that is not a mere holder of a value.
func (b *Builder) functionAround(id facts.DeclID) facts.DeclID {
	for id != 0 && (b.decls[id].Flags.Has(facts.Hidden) || b.decls[id].Kind.HoldsValue()) {
		id = b.decls[id].Parent
	}
	return id
}

// spellings lists the words in each name. Most names are one word, but `valid?` spells valid, and `A::b` both A and b.
type spellings struct {
	ends  []uint32
	words []facts.NameID
}

func (s spellings) of(name facts.NameID) []facts.NameID { return s.words[s.ends[name]:s.ends[name+1]] }

func (b *Builder) spelledWords() spellings {
	names := b.File.Names
	s := spellings{ends: make([]uint32, 1, len(names)+1), words: make([]facts.NameID, 0, len(names))}
	for id, name := range names {
		for _, part := range lang.Words(name) {
			if len(part) == len(name) {
				s.words = append(s.words, facts.NameID(id))
			} else {
				s.words = append(s.words, b.Intern(part))
			}
		}
		s.ends = append(s.ends, uint32(len(s.words)))
	}
	return s
}

// lineClaims lists what sites and declarations claim, in the order of the lines.
func (b *Builder) lineClaims() []lineClaim {
	claims := slices.Grow(b.claims, len(b.sites)+len(b.decls))
	b.claims = claims
	for _, site := range b.sites {
		// A name that was found in a string is no word of the code.
		if site.Use != facts.UseText && site.Use != facts.UseUnread {
			claims = append(claims, lineClaim{site.Name, site.Line})
		}
	}
	for _, d := range b.decls {
		if d.Kind != facts.KindTest {
			claims = append(claims, lineClaim{d.Name, d.Line})
		}
	}
	sorted, _ := sortByKey(claims, len(b.lineStarts)+1, func(c *lineClaim) int { return min(int(c.line), len(b.lineStarts)) })
	return sorted
}

// withoutLineClaims returns the words that are left when each claim has taken one word of its name on its line.
func (b *Builder) withoutLineClaims() (left []word) {
	spelled := b.spelledWords()
	claims, unspent := b.lineClaims(), make([]int32, len(b.File.Names))
	for words := range b.wordsByLine() {
		for len(claims) > 0 && claims[0].line < words[0].line {
			claims = claims[1:]
		}
		count := 0
		for ; count < len(claims) && claims[count].line == words[0].line; count++ {
			for _, name := range spelled.of(claims[count].name) {
				unspent[name]++
			}
		}
		// Members go first: in `x := a.x` only the other x can be left to a binding.
		for _, selected := range [...]bool{true, false} {
			for i := range words {
				if w := &words[i]; unspent[w.name] > 0 && b.isSelected(*w) == selected {
					unspent[w.name]--
					*w = word{line: w.line}
				}
			}
		}
		left = append(left, slices.DeleteFunc(words, func(w word) bool { return w.End == 0 })...)
		for _, claim := range claims[:count] {
			for _, name := range spelled.of(claim.name) {
				unspent[name] = 0
			}
		}
	}
	return left
}

// wordsByLine yields the words that are not dismissed, a line at a time. It reuses the slice.
func (b *Builder) wordsByLine() iter.Seq[[]word] {
	return func(yield func([]word) bool) {
		var words []word
		for i, start := range b.lineStarts {
			end := len(b.source)
			if i+1 < len(b.lineStarts) {
				end = b.lineStarts[i+1]
			}
			if words = b.appendWords(words[:0], Range{start, end}, uint32(i+1)); len(words) > 0 && !yield(words) {
				return
			}
		}
	}
}

func (b *Builder) appendWords(words []word, r Range, line uint32) []word {
	text := b.source[:r.End]
	for at := r.Start; at < len(text); {
		if !lang.IsWordByte(text[at]) {
			at++
		} else if dismissed := bits.TrailingZeros64(^(b.dismissed[uint(at)/64] >> (uint(at) % 64))); dismissed > 0 {
			at += dismissed
		} else if end := lang.WordEnd(text, at); end == at {
			_, size := utf8.DecodeRune(text[at:])
			at += size
		} else {
			start := at
			at = end
			if isNumber, isBlank := text[start] <= '9', at == start+1 && text[start] == '_'; !isNumber && !isBlank {
				words = append(words, word{Range{start, at}, b.nameIDs[string(text[start:at])], line})
			}
		}
	}
	return words
}

// isSelected reports whether a word follows `.`, `->` or `::`, where no variable is declared.
func (b *Builder) isSelected(w word) bool {
	if w.Start < 2 {
		return false
	}
	switch before := b.source[w.Start-2]; b.source[w.Start-1] {
	case '.':
		return before != '.'
	case '>':
		return before == '-'
	case ':':
		return before == ':'
	}
	return false
}

// withSigils widens a word to what some language would take for its name: $total, #secret, @count, valid?.
func (b *Builder) withSigils(r Range) Range {
	inName := func(c byte) bool { return c == '$' || lang.IsWordByte(c) }
	// The bound keeps a long run of a$b$c linear.
	const longestName = 200
	for limit := max(r.Start-longestName, 0); r.Start > limit && inName(b.source[r.Start-1]) && !endsInSpace(b.source[:r.Start]); {
		r.Start--
	}
	for limit := min(r.End+longestName, len(b.source)); r.End < limit && inName(b.source[r.End]) && words.SpaceSize(b.source, r.End) == 0; {
		r.End++
	}
	if r.Start > 0 && (b.source[r.Start-1] == '#' || b.source[r.Start-1] == '@') {
		r.Start--
	}
	if r.End < len(b.source) && (b.source[r.End] == '?' || b.source[r.End] == '!') {
		r.End++
	}
	return r
}

func endsInSpace(text []byte) bool {
	last, _ := utf8.DecodeLastRune(text)
	return unicode.IsSpace(last)
}
