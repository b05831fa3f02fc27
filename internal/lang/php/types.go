package php

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

var (
	scalars    = lang.WordSet("int integer float double string bool boolean true false resource callable numeric scalar")
	containers = lang.WordSet("array list iterable")
)

// declared returns a value of a written type, or of the docblock's where that says more.
func (x *extractor) declared(n syntax.Node, documented string) facts.ExprID {
	written := x.instance(n)
	if bare := strings.TrimPrefix(n.Text(), "?"); documented != "" && (bare == "" || containers()[bare] || bare == "mixed" || bare == "object") {
		return x.documented(documented, 0)
	}
	return written
}

func (x *extractor) instance(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "":
		return 0
	case "primitive_type", "bottom_type":
		return x.documented(n.Text(), 0)
	case "named_type":
		return x.Of(facts.OpInstance, x.classOf(n.NamedChild(0), facts.UseType))
	}
	var alternatives []facts.ExprID
	for part := range n.Named() {
		alternatives = append(alternatives, x.instance(part))
	}
	return x.Union(alternatives...)
}

const maxTypeNesting = 8

// documented reads a type as docblocks write it. A comment mentions nothing, so no site is recorded.
func (x *extractor) documented(text string, depth int) facts.ExprID {
	if parts := splitOutsideBrackets(text, "|&"); len(parts) > 1 {
		values := make([]facts.ExprID, len(parts))
		for i, part := range parts {
			values[i] = x.documented(part, depth+1)
		}
		return x.Union(values...)
	}
	text = strings.TrimPrefix(strings.TrimSpace(text), "?")
	name, arguments, generic := strings.Cut(strings.TrimSuffix(text, ">"), "<")
	name = strings.TrimPrefix(name, "non-empty-")
	var element facts.ExprID
	switch parts := splitOutsideBrackets(arguments, ","); {
	case depth > maxTypeNesting:
		return 0
	case strings.HasSuffix(text, "[]"):
		return x.Builtin("array", x.documented(text[:len(text)-2], depth+1))
	case generic:
		element = x.documented(parts[len(parts)-1], depth+1)
	}
	switch {
	case name == "null" || name == "void" || name == "never":
		return x.Nothing()
	case scalars()[name]:
		return x.Builtin(name)
	case containers()[name]:
		return x.Builtin("array", element)
	case name == "$this" || name == "static" || name == "self":
	case !lang.IsWord(strings.ReplaceAll(name, `\`, "")) || name == strings.ToLower(name) || isTemplateName(name):
		return 0
	}
	return x.Of(facts.OpInstance, x.classNamed(name))
}

// isTemplateName knows T and TKey, which stand for any type.
func isTemplateName(name string) bool {
	return len(name) == 1 || name[0] == 'T' && name[1] >= 'A' && name[1] <= 'Z'
}

// splitOutsideBrackets splits at separators that no bracket encloses.
func splitOutsideBrackets(text, separators string) []string {
	var parts []string
	depth, start := 0, 0
	for i, r := range text {
		switch {
		case strings.ContainsRune("<({", r):
			depth++
		case strings.ContainsRune(">)}", r):
			depth--
		case depth == 0 && strings.ContainsRune(separators, r):
			parts, start = append(parts, text[start:i]), i+1
		}
	}
	return append(parts, text[start:])
}

// docblock is the comment above a declaration or a statement.
type docblock string

func docblockOf(n syntax.Node) docblock {
	if comment := n.Prev(); comment.IsExtra() && strings.HasPrefix(comment.Text(), "/**") {
		return docblock(comment.Text())
	}
	return ""
}

// typeOf returns the type after a tag, for the given variable if it names one.
func (d docblock) typeOf(tag, variable string) string {
	for line := range strings.Lines(string(d)) {
		if _, rest, found := strings.Cut(line, tag+" "); found {
			words := splitOutsideBrackets(strings.Join(strings.Fields(rest), " "), " ")
			if variable == "" || len(words) > 1 && strings.TrimLeft(words[1], ".&") == variable {
				return words[0]
			}
		}
	}
	return ""
}

// annotations lists the tags that a framework reads: those in capitals, such as @Route.
func (d docblock) annotations() []string {
	var names []string
	for at, word := range lang.Words(string(d)) {
		if at > 1 && d[at-1] == '@' && (d[at-2] == ' ' || d[at-2] == '*') && (word[0] <= 'Z' && word != "TODO" || word == "required") {
			names = append(names, word)
		}
	}
	return names
}
