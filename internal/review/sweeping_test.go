package review_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/review"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/testkit/gittest"
)

func TestASweepingChangeReportsASkippedTestAndNotADeletedOne(t *testing.T) {
	const start = "import pytest\nfrom kiln import fire, cool\n\n"
	const fires, cools = "def test_fire():\n    assert fire() == 1\n", "def test_cool():\n    assert cool() == 2\n"
	others := func(count, value int) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, "def glaze%d(): return %d\n", i, value)
		}
		return text.String()
	}
	for count, want := range map[int][]string{100: {"test_cool.py", "test_fire.py"}, 101: {"test_fire.py"}} {
		r := edited(t, gittest.Files{
			"kiln.py": "def fire(): return 1\ndef cool(): return 2\n", "glazes.py": others(count, 1),
			"test_fire.py": start + fires, "test_cool.py": start + cools,
		}, gittest.Files{
			"glazes.py": others(count, 2), "test_fire.py": start + "@pytest.mark.skip\n" + fires, "test_cool.py": start,
		}, review.Options{})
		var got []string
		for _, f := range r.Findings {
			if f.Rule == result.TestWeakened {
				got = append(got, f.Path)
			}
		}
		equal(t, fmt.Sprint("findings among ", count, " symbols"), got, want)
	}
}
