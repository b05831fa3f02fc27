package build

import (
	"bytes"
	"math/bits"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// outline is one line of the source as its indentation places it.
type outline struct {
	// above is the line that opens the block around it, or 0.
	above  uint32
	indent int32
	// exits and skips count the lines before it that leave a function, or skip a test.
	exits, skips uint32
	// opens is what the line means to the block below it, once isRead.
	opens  facts.Guard
	isRead bool
}

// maxBlocks is how many blocks around a site are looked at.
const maxBlocks = 12

// guardSites reads each site's Guard from the indentation, which serves every language alike.
func (b *Builder) guardSites() {
	lines := b.outlines()
	for i := range b.sites {
		site := &b.sites[i]
		owner := b.decls[site.Owner]
		for owner.Flags.Has(facts.Hidden) && owner != b.decls[0] {
			owner = b.decls[owner.Parent]
		}
		if site.Line >= owner.Line && int(site.Line) < len(lines) && site.Use <= facts.UseValue {
			site.Guard = b.guardAt(lines, site.Line, owner)
		}
	}
}

func (b *Builder) guardAt(lines []outline, line uint32, owner *declaration) facts.Guard {
	first := owner.Line
	if owner.Kind.IsFunction() || owner.Kind == facts.KindTest {
		first++ // Its own header opens no callback.
	}
	guard, branches := b.opens(lines, line)&facts.OnEvent, 0
	for at, blocks := lines[line].above, 0; at >= first && blocks < maxBlocks; at, blocks = lines[at].above, blocks+1 {
		opens := b.opens(lines, at)
		if isCondition := opens.Branches() > 0 || opens.Has(facts.InCase); isCondition && guard.LinesBelowCondition() == 0 {
			guard = guard.BelowCondition(line - at)
		}
		guard, branches = guard|opens, branches+opens.Branches()
	}
	if lines[line].skips > lines[owner.Line].skips {
		guard |= facts.AfterSkip
	}
	return guard.Counting(branches, bits.Len32(lines[line].exits-lines[owner.Line].exits))
}

// outlines is indexed by line, from 1.
func (b *Builder) outlines() []outline {
	lines := make([]outline, len(b.lineStarts)+1)
	var last, exits, skips uint32
	for n := uint32(1); int(n) < len(lines); n++ {
		text, indent := b.trimmedLine(n)
		above := last
		for above > 0 && len(text) > 0 && lines[above].indent >= indent {
			above = lines[above].above
		}
		lines[n] = outline{above: above, indent: indent, exits: exits, skips: skips}
		// What closes a long condition, `) {`, belongs to the line that began it.
		if len(text) == 0 || text[0] == ')' || text[0] == '{' || text[0] == '#' {
			continue
		}
		last = n
		switch string(firstWord(text)) {
		case "return", "raise", "throw", "continue":
			exits++
		default:
			if skipsTest(text) {
				skips++
			}
		}
	}
	return lines
}

// maxHeader keeps a minified line from being searched at length.
const maxHeader = 200

func (b *Builder) trimmedLine(n uint32) (text []byte, indent int32) {
	start, end := b.lineStarts[n-1], len(b.source)
	if int(n) < len(b.lineStarts) {
		end = b.lineStarts[n]
	}
	at := start
	for at < end && (b.source[at] == ' ' || b.source[at] == '\t') {
		at++
	}
	return bytes.TrimSpace(b.source[at:min(end, at+maxHeader)]), int32(min(at-start, maxHeader))
}

func firstWord(text []byte) []byte {
	end := 0
	for end < len(text) && isInWord(text[end]) {
		end++
	}
	return text[:end]
}

// skipsTest matches a statement such as t.Skipf(...), self.skipTest(...) or $this->markTestSkipped(...).
func skipsTest(text []byte) bool {
	switch string(lastWord(text[:max(bytes.IndexByte(text, '('), 0)])) {
	case "Skip", "Skipf", "SkipNow", "skip", "skipTest", "importorskip", "markTestSkipped", "assumeTrue", "assumeFalse":
		return true
	}
	return false
}

func (b *Builder) opens(lines []outline, n uint32) facts.Guard {
	if !lines[n].isRead {
		text, _ := b.trimmedLine(n)
		lines[n].opens, lines[n].isRead = guardOpenedBy(bytes.TrimLeft(text, "}) ")), true
	}
	return lines[n].opens
}

func guardOpenedBy(text []byte) facts.Guard {
	branch := facts.Guard(0).Counting(1, 0)
	switch string(firstWord(text)) {
	case "if", "elif", "elsif", "elseif", "else", "unless":
		if bytes.Contains(text, []byte("rr != nil")) {
			return facts.OnFailure
		}
		return branch
	case "case", "when", "default", "match":
		return facts.InCase
	case "for", "foreach", "while":
		return facts.InLoop
	case "catch", "except", "rescue":
		return facts.OnFailure
	}
	if bytes.HasPrefix(text, []byte(": ")) || bytes.HasPrefix(text, []byte("? ")) {
		return branch
	}
	var guard facts.Guard
	for i, c := range text {
		switch c {
		case '(':
			guard |= guardOpenedByParenthesis(text[:i])
		case '=', ':':
			if namesEventHandler(text[:i]) {
				guard |= facts.OnEvent
			}
		case '>', '|':
			if endsWithAny(text[:i], "=", " -", " do ") {
				guard |= facts.InCallback
			}
		}
	}
	if guard.Has(facts.OnEvent) {
		return facts.OnEvent
	}
	return guard
}

func guardOpenedByParenthesis(before []byte) facts.Guard {
	switch string(lastWord(before)) {
	case "addEventListener", "setTimeout", "setInterval", "on", "catch":
		return facts.OnEvent
	case "func", "function":
		return facts.InCallback
	case "":
		if endsWithAny(before, "&& ", "? ") {
			return facts.Guard(0).Counting(1, 0)
		}
	}
	return 0
}

// namesEventHandler matches what stands before the sign in onClick={...} or onError: ....
func namesEventHandler(before []byte) bool {
	word := lastWord(before)
	return len(word) > 2 && string(word[:2]) == "on" && word[2] <= 'Z'
}

func lastWord(text []byte) []byte {
	start := len(text)
	for start > 0 && isInWord(text[start-1]) {
		start--
	}
	return text[start:]
}

func isInWord(c byte) bool { return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c == '_' }

func endsWithAny(text []byte, ends ...string) bool {
	for _, end := range ends {
		if len(text) >= len(end) && string(text[len(text)-len(end):]) == end {
			return true
		}
	}
	return false
}
