package syntax_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	sitter "github.com/smacker/go-tree-sitter"
	rust "github.com/tree-sitter/tree-sitter-rust/bindings/go"

	"github.com/zeroproof/zeroproof/internal/syntax"
)

const sample = "// é\nimpl A {\n    fn f(&self, x: u8) {  // why\n        g(x, 'ü') }}\n\n"

var grammar = syntax.NewGrammar(rust.Language)

func parse(t *testing.T, source string) syntax.Node {
	t.Helper()
	tree, err := grammar.Parse([]byte(source))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tree.Release)
	return tree.Root()
}

func TestTreeMatchesTheLibrarysOwn(t *testing.T) {
	var compare func(got syntax.Node, want *sitter.Node)
	compare = func(got syntax.Node, want *sitter.Node) {
		if got.Kind() != want.Type() || got.Start() != int(want.StartByte()) || got.End() != int(want.EndByte()) ||
			got.Line() != int(want.StartPoint().Row)+1 || got.IsNamed() != want.IsNamed() || got.IsMissing() != want.IsMissing() {
			t.Fatalf("got %s %q, want %s", got.Kind(), got.Text(), want)
		}
		children := slices.Collect(got.Children())
		if len(children) != int(want.ChildCount()) || got.IsLeaf() != (len(children) == 0) {
			t.Fatalf("%s has %d children, want %d", got.Kind(), len(children), want.ChildCount())
		}
		var before syntax.Node
		for i, child := range children {
			if child.Parent() != got || child.Prev() != before || (i > 0 && before.Next() != child) {
				t.Fatalf("child %d of %s is badly linked", i, got.Kind())
			}
			compare(child, want.Child(i))
			before = child
		}
		if before.Next().Exists() {
			t.Fatalf("the last child of %s has a sibling after it", got.Kind())
		}
	}
	// The long string makes the grammar switch to its dense tables, so the others are parsed with both forms.
	sources := []string{"", strings.Repeat(sample, 200), "fn f(:\n  x = ` (1,\nimpl"}
	for _, source := range slices.Concat(sources, []string{`const S: &str = "` + strings.Repeat("€", 200_000) + `";`}, sources) {
		root := parse(t, source)
		want, err := sitter.ParseCtx(context.Background(), []byte(source), sitter.NewLanguage(rust.Language()))
		if err != nil {
			t.Fatal(err)
		}
		compare(root, want)
		if root.HasError() != want.HasError() {
			t.Errorf("HasError = %v for %q", root.HasError(), source)
		}
	}
}

func TestLookups(t *testing.T) {
	root := parse(t, sample)
	method := root.NamedChild(0).Field("body").ChildOfKind("function_item")
	if name := method.Field("name"); name.Text() != "f" || name.FieldName() != "name" {
		t.Errorf("name = %q in field %q", name.Text(), name.FieldName())
	}
	if method.Line() != 3 || method.EndLine() != 4 || root.EndLine() != 5 {
		t.Errorf("lines %d-%d of %d, want 3-4 of 5", method.Line(), method.EndLine(), root.EndLine())
	}
	if !method.Has("fn") || method.Has("where") || root.NamedCount() != 1 || !root.FirstChild().IsExtra() {
		t.Error("keywords or comments are misreported")
	}
	none := method.Field("nothing").Field("name").Parent().Next().Prev().FirstChild().NamedChild(0)
	if none.Exists() || none.Text()+none.Kind()+none.FieldName() != "" || none.IsLeaf() || len(slices.Collect(none.Descendants())) > 0 {
		t.Error("a failed lookup gave a node")
	}
}

func TestLimits(t *testing.T) {
	parse(t, "x = 1"+strings.Repeat(" + 1", 5000)+";")
	deep := strings.Repeat("(", syntax.MaxDepth) + "1" + strings.Repeat(")", syntax.MaxDepth) + ";"
	if _, err := grammar.Parse([]byte(deep)); !errors.Is(err, syntax.ErrTooDeep) {
		t.Errorf("deep nesting: %v", err)
	}
	// The scanner reads to the end of the file from each raw string that is never closed.
	rescanned := strings.Repeat("let a = r#\"b;\n", 60000)
	if _, err := grammar.Parse([]byte(rescanned)); !errors.Is(err, syntax.ErrTooComplex) {
		t.Errorf("quadratic scanning: %v", err)
	}
}

func BenchmarkParse(b *testing.B) {
	source := []byte(strings.Repeat(sample, 500))
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		tree, err := grammar.Parse(source)
		if err != nil {
			b.Fatal(err)
		}
		tree.Release()
	}
}
