package script

import (
	"bytes"
	"regexp"
	"sync"

	javascript "github.com/tree-sitter/tree-sitter-javascript/bindings/go"
	typescript "github.com/tree-sitter/tree-sitter-typescript/bindings/go"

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

// parse returns the tree of source. If it has errors, valid syntax that the grammar lacks is masked for a second try.
func (d dialect) parse(source []byte) (*syntax.Tree, error) {
	tree, err := d.grammar.Parse(source)
	if err != nil || !tree.Root().HasError() {
		return tree, err
	}
	grammar, masked := d.grammar, mask(source)
	if !d.typed && bytes.Contains(source, []byte("@flow")) {
		grammar = tsx.grammar
	} else if bytes.Equal(masked, source) {
		return tree, nil
	}
	second, err := grammar.Parse(masked)
	if err != nil {
		return tree, nil
	}
	if errorSize(second.Root()) < errorSize(tree.Root()) {
		tree, second = second, tree
	}
	second.Release()
	return tree, nil
}

func errorSize(n syntax.Node) (size int) {
	if n.IsError() || n.IsMissing() {
		return 1 + n.End() - n.Start()
	}
	for child := range n.Children() {
		if child.HasError() {
			size += errorSize(child)
		}
	}
	return size
}

// maskRule overwrites the first group of each match with its filler, padded with spaces.
type maskRule struct {
	pattern *regexp.Regexp
	filler  string
}

var maskRules = sync.OnceValue(func() []maskRule {
	return []maskRule{
		{regexp.MustCompile(`export (type) \*`), ""},
		{regexp.MustCompile(`import (defer|source) [*\w]+ (?:as|from) `), ""},
		{regexp.MustCompile(`(?m)(?:<|, |^\s+)(in out|in|out) [A-Z]\w*(?:[,>]| extends | = |$)`), ""},
		{regexp.MustCompile(`[<,]\s*(typeof import\(["'][^"'\n]*["']\))`), "any"},
		{regexp.MustCompile(`(import\(["'][^"'\n]*["']\))(?:\.\w+)+(?:[<\[>])`), "_"},
		{regexp.MustCompile(`(?m)^\s*(?:export )?(?:import|export|\})[^\n]* from ["'][^"'\n]*["'] ((?:assert|with) \{[^}\n]*\})`), ""},
		// A generic signature on a new line is read as type arguments of the line before.
		{regexp.MustCompile(`(?m)^( )[ \t]*<(?:$|(?:const )?\w+(?: extends |>\(| = |, ))`), ";"},
	}
})

// mask returns a copy of the same length, with the same lines.
func mask(source []byte) []byte {
	masked := bytes.Clone(source)
	for _, rule := range maskRules() {
		for _, match := range rule.pattern.FindAllSubmatchIndex(source, -1) {
			group := masked[match[2]:match[3]]
			for i := range group {
				group[i] = ' '
			}
			copy(group, rule.filler)
		}
	}
	return masked
}
