package rust

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

const fence = "```"

// example is a code block in a doc comment that `cargo test` runs.
type example struct {
	whole build.Range
	// subject names the item that it documents.
	subject string
}

// docTests declares each example as a test. They are parsed from a copy of the file in which only they are left, each as a block.
func (x *extractor) docTests(source []byte, root syntax.Node) []example {
	if !bytes.Contains(source, []byte(fence)) {
		return nil
	}
	code, examples := extractExamples(source, root)
	if len(examples) == 0 {
		return nil
	}
	tree, err := grammar.Parse(code)
	if err != nil {
		return nil
	}
	defer tree.Release()
	blocks := map[int]syntax.Node{}
	for n := range tree.Root().Descendants() {
		if n.Kind() == "block" {
			blocks[n.Start()] = n
		}
	}
	imports, entries, flags := len(x.File.Imports), len(x.File.Entries), x.File.Flags
	x.inExample = true
	defer x.Excuse(facts.Probing)()
	for _, e := range examples {
		x.Enter(x.declareExample("example of "+e.subject, e.whole))
		x.expr(blocks[e.whole.Start])
		x.Leave()
	}
	// An example is a crate of its own, so the file imports and serves nothing more for it.
	x.File.Imports, x.File.Entries, x.File.Flags = x.File.Imports[:imports], x.File.Entries[:entries], flags
	return examples
}

func (x *extractor) declareExample(title string, whole build.Range) facts.DeclID {
	return x.Declare(build.Decl{Name: title, Kind: facts.KindTest, Flags: facts.Test | facts.TestCode, Whole: whole})
}

func extractExamples(source []byte, root syntax.Node) (code []byte, examples []example) {
	code = bytes.Clone(source)
	build.Blank(code, build.Range{End: len(code)})
	// opening is the fence of the block that the comments are in, if any.
	var opening syntax.Node
	runs := false
	for comment := range root.Descendants() {
		doc := comment.Field("doc")
		if comment.Kind() != "line_comment" || !doc.Exists() {
			continue
		}
		if !opening.Exists() && followsFence(comment) {
			opening, runs = comment, true
		}
		line := strings.TrimSpace(doc.Text())
		switch isFence := strings.HasPrefix(line, fence); {
		case isFence && !opening.Exists():
			opening, runs = comment, isRun(line)
		case !opening.Exists():
		case !runs:
			if isFence {
				opening = syntax.Node{}
			}
		case isFence:
			code[opening.Start()], code[comment.Start()] = '{', '}'
			examples = append(examples, example{build.Range{Start: opening.Start(), End: comment.Start() + 1}, subjectOf(comment)})
			opening = syntax.Node{}
		default:
			copy(code[doc.Start():], doc.Text())
			if line == "#" || strings.HasPrefix(line, "# ") {
				code[doc.Start()+strings.IndexByte(doc.Text(), '#')] = ' '
			}
		}
		if opening.Exists() && !comment.Next().IsExtra() {
			build.Blank(code, build.Range{Start: opening.Start(), End: comment.End()})
			opening = syntax.Node{}
		}
	}
	return code, examples
}

// followsFence reports whether an attribute opens a block right before a comment, as #[cfg_attr(..., doc = ...)] can.
func followsFence(comment syntax.Node) bool {
	for n := comment.Prev(); n.Kind() == "attribute_item"; n = n.Prev() {
		if isRun(n.Text()) {
			return true
		}
	}
	return false
}

// isRun reports whether the words after an opening fence leave its block one that is run.
func isRun(line string) bool {
	_, words, ok := strings.Cut(line, fence)
	words, _, _ = strings.Cut(words, `"`)
	for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return r == ',' || r == '`' || r <= ' ' }) {
		isKnown := slices.Contains([]string{"rust", "should_panic", "standalone_crate", "test_harness"}, word)
		if !isKnown && !strings.HasPrefix(word, "edition") && !strings.HasPrefix(word, "ignore-") {
			return false
		}
	}
	return ok
}

func subjectOf(comment syntax.Node) string {
	const longestPreface = 2000
	item := comment
	for i := 0; i < longestPreface && !comment.Field("inner").Exists() && (item.IsExtra() || item.Kind() == "attribute_item"); i++ {
		item = item.Next()
	}
	if item.Kind() == "fn" || item.Kind() == "pub" {
		// Among a macro's tokens.
		for item.Exists() && item.Kind() != "identifier" {
			item = item.Next()
		}
		return item.Text()
	}
	return cmp.Or(nameOf(item.Field("name")), "the module")
}
