package script

import (
	"bytes"
	"math"
	"regexp"
	"sort"
	"strings"
	"sync"

	javascript "github.com/tree-sitter/tree-sitter-javascript/bindings/go"
	typescript "github.com/tree-sitter/tree-sitter-typescript/bindings/go"

	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// dialect is a grammar, and whether the code in it has types.
type dialect struct {
	grammar *syntax.Grammar
	typed   bool
}

var (
	javaScript = dialect{grammar: syntax.NewGrammar(javascript.Language)}
	typeScript = dialect{grammar: syntax.NewGrammar(typescript.LanguageTypescript), typed: true}
	tsx        = dialect{grammar: syntax.NewGrammar(typescript.LanguageTSX), typed: true}
)

// parse returns the tree of source. Where it has errors, valid syntax that the grammar lacks is masked for another try.
func (d dialect) parse(source []byte) (*syntax.Tree, error) {
	grammar := d.grammar
	tree, err := grammar.Parse(source)
	if err != nil || !tree.Root().HasError() {
		return tree, err
	}
	if !d.typed && bytes.Contains(source, []byte("@flow")) {
		return tsx.parse(source)
	}
	broken := appendErrors(nil, tree.Root())
	for _, rule := range maskRules() {
		masked := rule.apply(source, broken)
		if masked == nil {
			continue
		}
		repaired, err := grammar.Parse(masked)
		if err != nil {
			break
		}
		left := appendErrors(nil, repaired.Root())
		if totalSize(left) >= totalSize(broken) {
			repaired.Release()
			continue
		}
		tree.Release()
		tree, source, broken = repaired, masked, left
	}
	return tree, nil
}

func appendErrors(ranges []build.Range, n syntax.Node) []build.Range {
	if n.IsError() || n.IsMissing() {
		return append(ranges, build.At(n))
	}
	for child := range n.Children() {
		if child.HasError() {
			ranges = appendErrors(ranges, child)
		}
	}
	return ranges
}

func totalSize(ranges []build.Range) (size int) {
	for _, r := range ranges {
		size += 1 + r.End - r.Start
	}
	return size
}

// maskRule overwrites the first group of each match with its filler, padded with spaces.
type maskRule struct {
	pattern *regexp.Regexp
	filler  string
	// reach is how many bytes from an error a match may be.
	reach int
}

var maskRules = sync.OnceValue(func() []maskRule {
	const near, anywhere = 80, math.MaxInt32
	return []maskRule{
		// A line that starts like an operator is taken to go on from the line before.
		{regexp.MustCompile(`(?m)^([ \t])[ \t]*<(?:$|(?:const )?\w+(?: extends |>\(| = |, ))`), ";", anywhere},
		{regexp.MustCompile(`(?m)[^,({;\s]\n(?:[ \t]*(?:/\*|\*|//).*\n|\n)*([ \t])[ \t]*(?:in|instanceof)(?:[_\d]\w*)?\??[:(]`), ";", anywhere},
		{regexp.MustCompile(`export (type) \*`), "", anywhere},
		{regexp.MustCompile(`import (defer|source) [*\w]+ (?:as|from) `), "", anywhere},
		{regexp.MustCompile(`(?m)(?:<|, |^[ \t]+)(in out|in|out) [A-Z]`), "", anywhere},
		{regexp.MustCompile(`[<,]\s*(typeof import\(["'][^"'\n]*["']\))`), "any", anywhere},
		{regexp.MustCompile(`(import\(["'][^"'\n]*["']\))(?:\.\w+)+[<\[>]`), "_", near},
		{regexp.MustCompile(` from ["'][^"'\n]*["'] ((?:assert|with) \{[^}\n]*\})`), "", near},
		{regexp.MustCompile(`(?m)^[ \t]*export (default function) ?\([^{\n]*$`), "function Default", near},
		// A bare ampersand is allowed in JSX text.
		{regexp.MustCompile(`[^&](&)(?:\s|\w+[^\w;])`), "+", 0},
	}
})

// apply returns a copy of the same length and with the same lines, or nil if the rule has nothing to mask.
func (rule maskRule) apply(source []byte, broken []build.Range) (masked []byte) {
	if len(broken) == 0 {
		return nil
	}
	for _, match := range rule.pattern.FindAllSubmatchIndex(source, -1) {
		start, end := match[2], match[3]
		next := sort.Search(len(broken), func(i int) bool { return start-broken[i].End <= rule.reach })
		if next == len(broken) || broken[next].Start-end > rule.reach {
			continue
		}
		if masked == nil {
			masked = bytes.Clone(source)
		}
		copy(masked[start:end], rule.filler+strings.Repeat(" ", end-start))
	}
	return masked
}
