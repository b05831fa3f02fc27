package build_test

import (
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
)

func TestGuardsAreReadFromTheLayout(t *testing.T) {
	const source = `function f() {
  plain()
  if (
    ready
  ) {
    once()
    if (more) {
      twice()
      return
    }
  }
  try {
    late()
  } catch (e) {
    failed()
  }
  items.map((item) => {
    mapped()
  })
  render(<a onClick={clicked} />)
  t.Skip("later")
  skipped()
}
`
	none := facts.Guard(0)
	want := map[string]facts.Guard{
		"plain": none, "once": none.Counting(1, 0).BelowCondition(3), "twice": none.Counting(2, 0).BelowCondition(1),
		"late":   none.Counting(0, 1),
		"failed": facts.OnFailure.Counting(0, 1), "mapped": facts.InCallback.Counting(0, 1),
		"clicked": facts.OnEvent.Counting(0, 1), "skipped": facts.AfterSkip.Counting(0, 1),
	}
	for _, text := range []string{source, strings.NewReplacer("  ", "\t", "\n", "\r\n").Replace(source)} {
		b := build.New([]byte(text), 0)
		for name := range want {
			b.Use(b.Name(name), b.LineAt(strings.Index(text, name)), facts.UseValue)
		}
		f, checked := b.Finish(), 0
		for _, site := range f.Sites {
			if guard, wanted := want[f.Names[site.Name]]; wanted && site.Use == facts.UseValue {
				if checked++; site.Guard != guard {
					t.Errorf("%s has guard %b, want %b", f.Names[site.Name], site.Guard, guard)
				}
			}
		}
		if checked != len(want) {
			t.Errorf("found %d of %d sites", checked, len(want))
		}
	}
}
