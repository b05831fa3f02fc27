package doubt

import (
	"fmt"
	"iter"
	"path"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/postings"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/source/tree"
	"github.com/zeroproof/zeroproof/internal/words"
)

// text is a file that is searched for names, and read only when an absence is about to be claimed.
type text struct {
	index   int32
	content string
	// readable is false if there is nothing to search, so that it may hold anything.
	readable bool
	// words holds the offsets of its words, once it has been searched often.
	words    postings.Index
	searches int
	// hits holds the lines of each name that was searched for, and starts the offsets of all lines.
	hits   map[string][]int
	starts []int32
	// isTemplate says, once known, whether it holds the marks of a template language.
	isTemplate *bool
	// isSaved says, once known, whether it is a saved web page.
	isSaved *bool
	// weight is, once known, what a name in it tells.
	weight *Weight
}

// corpus is a set of texts that are searched together.
type corpus struct {
	texts, unreadable []*text
	// scanned holds the texts that contain each of the first names to be asked for.
	scanned map[string][]*text
	// words is keyed by position in texts.
	words postings.Index
}

func (g *Graph) newCorpus(matches func(*tree.File) bool) *corpus {
	g.reading.Lock()
	defer g.reading.Unlock()
	c := &corpus{scanned: map[string][]*text{}}
	var fresh []*text
	var entries []*tree.File
	for i := range g.Tree().Files {
		entry := &g.Tree().Files[i]
		if !matches(entry) {
			continue
		}
		t := g.texts[i]
		if t == nil {
			t = &text{index: int32(i), hits: map[string][]int{}}
			g.texts[t.index] = t
			fresh, entries = append(fresh, t), append(entries, entry)
		}
		c.texts = append(c.texts, t)
	}
	for i, content := range g.ReadTexts(entries) {
		fresh[i].content, fresh[i].readable = string(content), content != nil
	}
	c.unreadable = slices.DeleteFunc(slices.Clone(c.texts), func(t *text) bool { return t.readable })
	return c
}

// searchesBeforeIndexing is where indexing a corpus's words becomes cheaper than scanning it again.
// It costs more to index the places of the words in one text.
const searchesBeforeIndexing, searchesBeforeIndexingText = 4, 12

// mayHold lists the texts that are worth searching for a name.
func (c *corpus) mayHold(name string) []*text {
	if texts, known := c.scanned[name]; known || len(c.texts) == 0 {
		return texts
	}
	if len(c.scanned) < searchesBeforeIndexing && !c.words.Built() {
		c.scanned[name] = slices.DeleteFunc(slices.Clone(c.texts), func(t *text) bool { return !strings.Contains(t.content, name) })
		return c.scanned[name]
	}
	if !c.words.Built() {
		c.indexWords()
	}
	_, word := firstWord(name)
	if word == "" {
		return c.texts
	}
	var texts []*text
	for _, i := range slices.Compact(c.words.Find(wordKey(word))) {
		texts = append(texts, c.texts[i])
	}
	return texts
}

// firstWord is what an index knows of a name such as valid?, $route or bump-version, which stands only where that word does.
func firstWord(name string) (offset int, word string) {
	for offset, word := range asciiWords(name) {
		return offset, word
	}
	return 0, ""
}

func (c *corpus) indexWords() {
	positions, keys := make([]int32, len(c.texts)), make([][]uint32, len(c.texts))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, t := range c.texts {
		group.Go(func() error {
			positions[i], keys[i] = int32(i), wordKeys(t.content)
			return nil
		})
	}
	_ = group.Wait() // Nothing in it can fail.
	c.words.Build(positions, func(i int32) []uint32 { return keys[i] })
}

// wordKey is the one key that wordKeys gives a word.
func wordKey(word string) uint32 { return wordKeys(word)[0] }

// wordKeys hashes the words of a text in one pass, and leaves out most repeats.
func wordKeys(content string) (keys []uint32) {
	const multiplier, recentBits = 0x9e3779b1, 11
	var recent [1 << recentBits]uint32
	var key uint32
	for at := 0; at <= len(content); at++ {
		if at < len(content) && wordBytes[content[at]] {
			key = (key+uint32(content[at]))*multiplier | 1
		} else if key != 0 {
			if slot := &recent[key>>(32-recentBits)]; *slot != key {
				*slot, keys = key, append(keys, key)
			}
			key = 0
		}
	}
	return keys
}

var wordBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = isASCIIWordByte(byte(c))
	}
	return table
}()

func (t *text) indexWords() {
	const bytesPerWord = 6
	keys, offsets := make([]uint32, 0, len(t.content)/bytesPerWord), make([]int32, 0, len(t.content)/bytesPerWord)
	for at, word := range asciiWords(t.content) {
		keys, offsets = append(keys, facts.Key(word)), append(offsets, int32(at))
	}
	t.words.BuildPlaces(keys, offsets)
}

// isASCIIWordByte lets any other character stand beside a word, as the middle dot in assembly does.
func isASCIIWordByte(c byte) bool { return c < utf8.RuneSelf && lang.IsWordByte(c) }

func asciiWords(content string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(content); at++ {
			start := at
			for at < len(content) && isASCIIWordByte(content[at]) {
				at++
			}
			if at > start && !yield(start, content[start:at]) {
				return
			}
		}
	}
}

// wholeWords yields the offsets at which a name stands in a text, and is not part of a longer one.
func wholeWords(content, name string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; name != ""; {
			at := strings.Index(content[from:], name)
			if at < 0 {
				return
			}
			at, from = from+at, from+at+len(name)
			if !isJoined(content, at, from) && !yield(at) {
				return
			}
		}
	}
}

func isJoined(content string, start, end int) bool {
	next, _ := utf8.DecodeRuneInString(content[end:])
	return start > 0 && isASCIIWordByte(content[start-1]) || words.IsWordRune(next)
}

// offsetsOf is wholeWords. If the text has an index, it looks only where the name's first word stands.
func (t *text) offsetsOf(name string) iter.Seq[int] {
	if t.searches++; t.searches == searchesBeforeIndexingText {
		t.indexWords()
	}
	lead, word := firstWord(name)
	if word == "" || !t.words.Built() {
		return wholeWords(t.content, name)
	}
	return func(yield func(int) bool) {
		for _, offset := range t.words.Find(facts.Key(word)) {
			at := int(offset) - lead
			isWhole := at >= 0 && strings.HasPrefix(t.content[at:], name) && !isJoined(t.content, at, at+len(name))
			if isWhole && !yield(at) {
				return
			}
		}
	}
}

// find returns the first line that holds a name whole and is accepted, or 0.
func (t *text) find(name string, accept func(line string) bool) int {
	for _, number := range t.linesHolding(name) {
		if accept == nil || accept(t.line(number)) {
			return number
		}
	}
	return 0
}

func (t *text) linesHolding(name string) []int {
	numbers, known := t.hits[name]
	if known {
		return numbers
	}
	nextLine := 0
	for at := range t.offsetsOf(name) {
		if at >= nextLine {
			number, _ := slices.BinarySearch(t.lineStarts(), int32(at+1))
			if nextLine = int(t.starts[number]); !t.isByChance(t.line(number), name) {
				numbers = append(numbers, number)
			}
		}
	}
	t.hits[name] = numbers
	return numbers
}

// lineStarts ends with one entry more than there are lines, as if the last had a line break too.
func (t *text) lineStarts() []int32 {
	if t.starts == nil {
		t.starts = append(make([]int32, 0, strings.Count(t.content, "\n")+2), 0)
		for line := range strings.SplitSeq(t.content, "\n") {
			t.starts = append(t.starts, t.starts[len(t.starts)-1]+int32(len(line))+1)
		}
	}
	return t.starts
}

func (t *text) line(number int) string { return t.content[t.starts[number-1] : t.starts[number]-1] }

// isByChance reports whether a line only happens to spell a short name: in packed data, or as the r of \r.
func (t *text) isByChance(line, name string) bool {
	const longest = 4
	if len(name) == 1 && strings.Contains("bfnrtv", name) {
		for range wholeWords(strings.ReplaceAll(line, `\`+name, " "), name) {
			return false
		}
		return true
	}
	return len(name) <= longest && !utf8.ValidString(line) && strings.Contains(t.content, "\x00")
}

func (g *Graph) textDoubt(t *text, line int, reason answer.Reason, rule, what, verb string) Doubt {
	file := g.Tree().Files[t.index].Path
	at := path.Base(file)
	if line > 0 {
		at = g.place(t.index, line)
	}
	place := answer.Evidence{Path: file, Line: line, Note: what}
	doubt := Doubt{Reason: reason, Rule: rule, Text: fmt.Sprintf("%s (%s) %s", at, what, verb), Evidence: place}
	if t.weight == nil {
		t.weight = new(weighText(&g.Tree().Files[t.index]))
	}
	if doubt.Weight = *t.weight; line == 0 {
		doubt.Weight = Remote // It could not be searched, so nothing in it is known to name the symbol.
	}
	return doubt
}
