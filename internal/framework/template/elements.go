package template

import (
	"iter"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

// Element is an opening tag of the markup.
type Element struct {
	Name       string
	Line       int
	Attributes []Attribute
}

// Attribute is one that has a quoted value. That has one Hole for each stretch of code.
type Attribute struct {
	Name, Value string
	Line        int
}

var (
	openingTag = lazy.Compile(`<([A-Za-z][\w.:\x00-]*)((?:"[^"]*"|'[^']*'|[^<>"'])*)>`)
	attribute  = lazy.Compile(`([\w:@.-]+)\s*=\s*("[^"]*"|'[^']*')`)
	holes      = lazy.Compile(`\x00[\x00\n]*`)
)

// Elements yields the opening tags, in order.
func (t *Template) Elements() iter.Seq[Element] {
	return func(yield func(Element) bool) {
		for _, tag := range openingTag().FindAllStringSubmatchIndex(t.Markup, -1) {
			element, rest := Element{Name: t.Markup[tag[2]:tag[3]], Line: t.LineAt(tag[0])}, t.Markup[tag[4]:tag[5]]
			for _, at := range attribute().FindAllStringSubmatchIndex(rest, -1) {
				value := rest[at[4]+1 : at[5]-1]
				if strings.Contains(value, Hole) {
					value = holes.ReplaceAllString(value, Hole)
				}
				element.Attributes = append(element.Attributes, Attribute{rest[at[2]:at[3]], value, t.LineAt(tag[4] + at[0])})
			}
			if !yield(element) {
				return
			}
		}
	}
}

// Attribute returns the attribute of a name, if the element has it.
func (e Element) Attribute(name string) (Attribute, bool) {
	for _, a := range e.Attributes {
		if strings.EqualFold(a.Name, name) {
			return a, true
		}
	}
	return Attribute{}, false
}
