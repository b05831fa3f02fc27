package main

import (
	"slices"
	"testing"

	"github.com/zeroproof/zeroproof/internal/lang/script"
)

func TestDifferencesGoBothWays(t *testing.T) {
	f, err := script.Languages[0].Extract([]byte("function pour() {}\npour();\nstir();\nrinse.call(cup);\n"))
	if err != nil {
		t.Fatal(err)
	}
	c := newComparison()
	c.add("tea.ts", f, []item{
		{"function", place{"pour", 1}},
		{"function", place{"boil", 1}},
		{"call", place{"pour", 2}},
		{"call", place{"sip", 2}},
		{"method call", place{"call", 4}},
		{allowed, place{"rinse", 4}},
		{allowed, place{"require", 4}},
	})
	want := []string{"tea.ts:1\tmissed function\tboil", "tea.ts:2\tmissed call\tsip", "tea.ts:3\textra call\tstir"}
	if !slices.Equal(c.differences, want) {
		t.Errorf("got %q, want %q", c.differences, want)
	}
}
