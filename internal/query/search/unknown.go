package search

import (
	"context"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/words"
)

const (
	// maxUnknown names are reported, of the first maxNames that are looked up.
	maxUnknown = 16
	maxNames   = 128
)

// Unknown lists the code-shaped names of a query that the index has never seen.
// Without them, an answer that matched on the other words would mislead.
type Unknown struct {
	NotInIndex []string `json:"not_in_index,omitempty"`
	// LeftOut places those of them that stand in a file that was not indexed.
	LeftOut []LeftOut `json:"left_out,omitempty"`
}

// LeftOut is a name in a skipped or unsupported file.
type LeftOut struct {
	Name string `json:"name"`
	Path string `json:"path"`
	Line int    `json:"line,omitempty"`
	Why  string `json:"why"`
	// Cure is the line of configuration that would include the file, if there is one.
	Cure string `json:"cure,omitempty"`
}

// CodeNames lists the distinct words of text that are shaped like code: camelCase, snake_case, a.b or a::b.
func CodeNames(text string) []string {
	var names []string
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return !words.IsWordRune(r) && r != '.' && r != ':' }) {
		for _, name := range chains(run) {
			if len(names) < maxNames && isCodeShaped(name) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// chains splits a run of words and punctuation wherever the joint is neither "." nor "::".
func chains(run string) []string {
	var all []string
	start, end := 0, 0
	for word := range words.Identifiers(run) {
		at := end + strings.Index(run[end:], word)
		if joint := run[end:at]; end > 0 && (joint == "." || joint == "::") {
			all[len(all)-1] = run[start : at+len(word)]
		} else {
			all, start = append(all, word), at
		}
		end = at + len(word)
	}
	return all
}

// Member returns the last part of a qualified name.
func Member(name string) string { return name[strings.LastIndexAny(name, ".:")+1:] }

func isCodeShaped(name string) bool {
	member := Member(name)
	if core := []rune(strings.Trim(member, "_")); len(core) == 0 || unicode.IsDigit(core[0]) {
		return false
	}
	if member != name {
		return len(name) > len("e.g")
	}
	return words.Compounds(name) != nil
}

func (c *corpus) unknown(ctx context.Context, g *graph.Graph, text string) (Unknown, error) {
	var unknown Unknown
	names := CodeNames(text)
	if names == nil {
		return unknown, nil
	}
	live := make([]bool, c.end)
	c.each(func(_, file, position int) { live[c.files[file].first+position] = true })
	for _, name := range names {
		word, known := words.Normal(strings.Trim(Member(name), "_")), false
		if err := c.match(ctx, startingWith(word), func(row int) { known = known || live[row] }); err != nil {
			return unknown, err
		}
		if known || c.isInPath(name, word) {
			continue
		}
		shown := answer.Clip(name, words.MaxLength)
		unknown.NotInIndex = append(unknown.NotInIndex, shown)
		if place, found := leftOut(g, name); found {
			place.Name = shown
			unknown.LeftOut = append(unknown.LeftOut, place)
		}
		if len(unknown.NotInIndex) == maxUnknown {
			break
		}
	}
	return unknown, nil
}

// isInPath looks in the paths of indexed files, and knows any other file that is no source by its whole name.
func (c *corpus) isInPath(name, word string) bool {
	startsWith := func(other string) bool { return strings.HasPrefix(other, word) }
	for i := range c.tree.Files {
		switch file := &c.tree.Files[i]; {
		case file.Summary == nil:
			if file.Skip == nil && strings.EqualFold(path.Base(file.Path), name) {
				return true
			}
		case strings.Contains(strings.ToLower(file.Path), word):
			if slices.ContainsFunc(words.Of(file.Path), startsWith) || slices.ContainsFunc(words.Compounds(file.Path), startsWith) {
				return true
			}
		}
	}
	return false
}

// leftOut finds a skipped file that is called name, or else one that holds it.
func leftOut(g *graph.Graph, name string) (LeftOut, bool) {
	for _, file := range g.Tree().Files {
		if base := path.Base(file.Path); file.Skip != nil && (base == name || strings.TrimSuffix(base, path.Ext(base)) == name) {
			return LeftOut{Path: file.Path, Why: file.Skip.Why, Cure: file.Skip.Cure}, true
		}
	}
	if file, line := g.SkippedMention(Member(name)); file != nil {
		return LeftOut{Path: file.Path, Line: line, Why: file.Skip.Why, Cure: file.Skip.Cure}, true
	}
	return LeftOut{}, false
}
