package csharp

import (
	"bytes"
	"regexp"
	"sync"

	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// parsed is a tree of a text in which some regions may have been blanked to make it parse.
type parsed struct {
	tree *syntax.Tree
	// masked regions were kept from the parser; dropped ones are code that was not read.
	masked, dropped []build.Range
}

// parse tries the text as it is; then without the syntax that the grammar lacks, and with every
// preprocessor branch at once; then with only the first of each.
func parse(source []byte) (parsed, error) {
	tree, err := parser.Parse(source)
	best := parsed{tree: tree}
	for _, firstBranches := range []bool{false, true} {
		if err != nil || !best.tree.Root().HasError() {
			break
		}
		text, attempt := bytes.Clone(source), parsed{}
		attempt.maskNewSyntax(text)
		attempt.maskDirectives(text, firstBranches)
		if attempt.tree, err = parser.Parse(text); err == nil && errorBytes(attempt.tree.Root()) < errorBytes(best.tree.Root()) {
			best, attempt = attempt, best
		}
		if attempt.tree != nil {
			attempt.tree.Release()
		}
	}
	return best, err
}

func errorBytes(n syntax.Node) (size int) {
	if n.IsError() || n.IsMissing() {
		return n.End() - n.Start() + 1
	}
	for child := range n.Children() {
		if child.HasError() {
			size += errorBytes(child)
		}
	}
	if n.HasError() {
		return max(size, 1) // A token that is missing may have no node, as in `items = []`.
	}
	return size
}

func (p *parsed) maskDirectives(text []byte, firstBranches bool) {
	// skipping is the depth of #if inside the branch being dropped, from 1.
	skipping, start, at := 0, 0, 0
	for line := range bytes.Lines(text) {
		whole := build.Range{Start: at, End: at + len(line)}
		at = whole.End
		directive, isDirective := bytes.CutPrefix(bytes.TrimSpace(line), []byte("#"))
		if !isDirective {
			continue
		}
		switch directive = bytes.TrimSpace(directive); {
		case skipping > 0 && bytes.HasPrefix(directive, []byte("if")):
			skipping++
		case skipping > 0 && bytes.HasPrefix(directive, []byte("endif")):
			if skipping--; skipping == 0 {
				p.dropped = append(p.dropped, build.Blank(text, build.Range{Start: start, End: whole.Start}))
				p.masked = append(p.masked, p.dropped[len(p.dropped)-1])
			}
		case skipping == 0 && firstBranches && bytes.HasPrefix(directive, []byte("el")):
			skipping, start = 1, whole.End
		}
		p.masked = append(p.masked, build.Blank(text, whole))
	}
}

// rewrites give newer syntax an older form of the same length. The first group of each is replaced.
var rewrites = sync.OnceValue(func() []rewrite {
	return []rewrite{
		{regexp.MustCompile(`(?:[=(,:{\[]|=>|\?\s|return|\bin)\s*(\[\s*\])`), "0"},
		{regexp.MustCompile(`[=(,]\s*(\[(?:type|method|field|param|property)\])`), "0"},
		{regexp.MustCompile(`(,)\s*\]`), ""},
		{regexp.MustCompile(`[\[,]\s*(\.\.)\s*[\w(]`), ""},
		{regexp.MustCompile(`(,\s*allows\s+ref\s+struct)\b`), ""},
		{regexp.MustCompile(`\b(where\s+\w+\s*:\s*allows\s+ref\s+struct)\b`), ""},
		{regexp.MustCompile(`[(,]\s*(scoped|ref readonly)\s`), ""},
		{regexp.MustCompile(`[(,\]]\s*(params)\s`), ""},
		{regexp.MustCompile(`(\?)\.\w+\s*[+\-]?=[^=]`), ""},
		{regexp.MustCompile(`\b(ref)\s+partial\s+struct\b`), ""},
		{regexp.MustCompile(`'(\\x[[:xdigit:]]')`), "0'"},
		{regexp.MustCompile(`(?m)^\s*(extension)[(<]`), "class _"},
	}
})

type rewrite struct {
	pattern *regexp.Regexp
	with    string
}

func (p *parsed) maskNewSyntax(text []byte) {
	for _, r := range rewrites() {
		for _, match := range r.pattern.FindAllSubmatchIndex(text, -1) {
			region := build.Blank(text, build.Range{Start: match[2], End: match[3]})
			copy(text[region.Start:region.End], r.with)
			p.masked = append(p.masked, region)
		}
	}
}
