package build_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
)

func TestUnclaimedWords(t *testing.T) {
	use := func(b *build.Builder, name string, line int, use facts.Use) { b.Use(b.Name(name), line, use) }
	function := func(b *build.Builder, name string, start, end int) {
		b.Enter(b.Declare(build.Decl{Name: name, Kind: facts.KindFunction, Whole: build.Range{Start: start, End: end}}))
	}
	for _, c := range []struct {
		name, source, want string
		extract            func(b *build.Builder)
	}{
		{"nothing is read", "a 1b _\nc", "a:1 c:2", func(*build.Builder) {}},
		{"a no-break space ends a word", "a\u00a0\u00a0à", "a:1 à:1", func(*build.Builder) {}},
		{"a site claims one word", "a a\na", "a:1 a:2", func(b *build.Builder) { use(b, "a", 1, facts.UseValue) }},
		{"a spare site claims nothing on another line", "\na", "a:2", func(b *build.Builder) { use(b, "a", 1, facts.UseValue) }},
		{"a string claims nothing", "a", "a:1", func(b *build.Builder) { use(b, "a", 1, facts.UseText) }},
		{"a name claims the words in it", "ok? $b", "", func(b *build.Builder) {
			use(b, "ok?", 1, facts.UseValue)
			b.Local("$b", 0)
		}},
		{"a word keeps its sigils", "ok?", "ok:1 ok?:1", func(*build.Builder) {}},
		{"a local claims no member", "  .a", "a:1", func(b *build.Builder) { b.Local("a", 0) }},
		{"a local claims nothing in another function", "f\ng a", "a:2@g", func(b *build.Builder) {
			function(b, "f", 0, 1)
			b.Local("a", 0)
			b.Leave()
			function(b, "g", 2, 5)
		}},
		{"a long range is dismissed exactly", "a " + strings.Repeat("b ", 100) + "c", "a:1 c:1", func(b *build.Builder) {
			b.Dismiss(build.Range{Start: 2, End: 202})
		}},
		{"one occurrence is dismissed", "a a", "a:1", func(b *build.Builder) { b.DismissWord("a", 1) }},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := build.New([]byte(c.source), 0)
			c.extract(b)
			file := b.Finish()
			var open []string
			for _, site := range file.Sites {
				if site.Use == facts.UseUnclaimed {
					place := fmt.Sprintf("%s:%d@%s", file.Name(site.Name), site.Line, file.Name(file.Decls[site.Owner].Name))
					open = append(open, strings.TrimSuffix(place, "@"))
				}
			}
			if got := strings.Join(open, " "); got != c.want {
				t.Errorf("open words are %q, want %q", got, c.want)
			}
		})
	}
}
