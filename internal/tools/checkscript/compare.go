package main

import (
	"fmt"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// item is a call or a declaration that TypeScript sees.
type item struct {
	Kind string `json:"kind"`
	place
}

// allowed is the kind of a call that our facts may have or lack.
const allowed = "allowed"

// place is a name on a line.
type place struct {
	Name string `json:"name"`
	Line uint32 `json:"line"`
}

type comparison struct {
	files        int
	seen, missed map[string]int
	differences  []string
}

func newComparison() *comparison {
	return &comparison{seen: map[string]int{}, missed: map[string]int{}}
}

func (c *comparison) note(path, difference string, at place) {
	c.differences = append(c.differences, fmt.Sprintf("%s:%d\t%s\t%s", path, at.Line, difference, at.Name))
}

// add compares one file. Two calls of a name on one line count as one, as they do in an answer.
func (c *comparison) add(path string, f *facts.File, theirs []item) {
	c.files++
	var calls []place
	called, declared, confirmed := map[place]bool{}, map[place]bool{}, map[place]bool{}
	for _, site := range f.Sites {
		if at := (place{f.Name(site.Name), site.Line}); site.Use == facts.UseCall && site.Name != 0 && !called[at] {
			calls, called[at] = append(calls, at), true
		}
	}
	for _, d := range f.Decls[1:] {
		declared[place{f.Name(d.Name), d.Line}] = true
	}
	for _, it := range theirs {
		if it.Kind == allowed {
			confirmed[it.place] = true
			continue
		}
		ours := declared
		if strings.HasSuffix(it.Kind, "call") {
			ours, confirmed[it.place] = called, true
		}
		if c.seen[it.Kind]++; !ours[it.place] {
			c.missed[it.Kind]++
			c.note(path, "missed "+it.Kind, it.place)
		}
	}
	for _, at := range calls {
		if !confirmed[at] {
			c.note(path, "extra call", at)
		}
	}
	for _, region := range f.Errors {
		c.note(path, "unread", place{fmt.Sprintf("to line %d", region.EndLine), region.Line})
	}
}
