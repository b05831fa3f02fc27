package template

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

// island is a stretch of code among the markup.
type island struct {
	start, end int
	// opening is the mark before it, such as {% or @.
	opening string
}

// splitter tells a template's code from its markup.
type splitter struct {
	text    string
	markup  []byte
	islands []island
	// scriptEnd is where the last script or style that was met ends.
	scriptEnd int
}

// marks enclose code or, if they are silent, text that is not run.
type marks struct {
	open, close string
	isSilent    bool
}

// The marks of each dialect. The first that fits counts.
var (
	jinjaMarks = []marks{{"{#", "#}", true}, {"{{", "}}", false}, {"{%", "%}", false}}
	erbMarks   = []marks{{"<%#", "%>", true}, {"<%%", "%>", true}, {"<%", "%>", false}}
	goMarks    = []marks{{"{{/*", "*/", true}, {"{{- /*", "*/", true}, {"{{", "}}", false}}
	barsMarks  = []marks{{"{{!--", "--}}", true}, {"{{!", "}}", true}, {"{{", "}}", false}}
	bladeMarks = []marks{
		{"{{--", "--}}", true}, {"@{{", "}}", true}, {"@verbatim", "@endverbatim", true},
		{"{{", "}}", false}, {"{!!", "!!}", false}, {"<?php", "?>", false}, {"<?=", "?>", false},
	}
	thymeleafComments = []marks{{"<!--/*/", "", true}, {"<!--", "-->", true}, {"<%--", "--%>", true}, {"<#--", "-->", true}}
)

func (s *splitter) split(dialect Dialect) {
	switch dialect {
	case Jinja, Twig:
		s.each("{", s.jinja)
	case ERB, EJS:
		s.each("<", func(at int) int { return s.enclosed(at, erbMarks) })
	case Go:
		s.each("{", func(at int) int { return s.enclosed(at, goMarks) })
	case Handlebars:
		s.each("{", func(at int) int { return s.enclosed(at, barsMarks) })
	case Blade:
		s.each("{@<:", s.blade)
	case Thymeleaf:
		s.each("<$*", s.thymeleaf)
	case Razor:
		s.each("@\n<a", s.razor)
	case Haml:
		s.haml()
	default:
	}
}

// each calls read wherever one of some bytes stands. That returns the offset up to which it has read, or 0.
func (s *splitter) each(starts string, read func(at int) int) {
	for at := 0; at < len(s.text); {
		next := strings.IndexAny(s.text[at:], starts)
		if next < 0 {
			return
		}
		at = max(at+next+1, read(at+next))
	}
}

func (s *splitter) fill(start, end int, with byte) int {
	for at := start; at < end; at++ {
		if s.markup[at] != '\n' {
			s.markup[at] = with
		}
	}
	return end
}

// add records code that follows an opening at an offset. Its closing mark lies between end and after.
func (s *splitter) add(at int, opening string, end, after int) int {
	s.islands = append(s.islands, island{at + len(opening), end, opening})
	return s.fill(at, after, Hole[0])
}

// find returns the offsets before and after the next closing mark, or the end of the text twice.
func (s *splitter) find(from int, closing string) (end, after int) {
	if length := strings.Index(s.text[from:], closing); length >= 0 {
		return from + length, from + length + len(closing)
	}
	return len(s.text), len(s.text)
}

func (s *splitter) enclosed(at int, all []marks) int {
	for _, m := range all {
		if strings.HasPrefix(s.text[at:], m.open) {
			end, after := s.find(at+len(m.open), m.close)
			if m.isSilent {
				return s.fill(at, after, ' ')
			}
			return s.add(at, m.open, end, after)
		}
	}
	return 0
}

// closing returns the offset after the bracket that closes the one at an offset, or the end of the text.
func (s *splitter) closing(at int) int {
	for depth := 0; at < len(s.text); at++ {
		switch s.text[at] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth == 0 {
				return at + 1
			}
		case '"', '\'':
			if end := quoteEnd(s.text, at); end > 0 && !strings.Contains(s.text[at:end], "\n") {
				at = end - 1
			}
		}
	}
	return len(s.text)
}

var (
	silentBlock = lazy.Compile(`^\{%[-+~]?\s*(comment|verbatim|raw)\b`)
	blockEnds   = map[string]lazy.Regexp{"comment": blockEnd("comment"), "verbatim": blockEnd("verbatim"), "raw": blockEnd("raw")}
)

func blockEnd(tag string) lazy.Regexp {
	return lazy.Compile(`\{%[-+~]?\s*end` + tag + `\b[^}]*\}|\z`)
}

func (s *splitter) jinja(at int) int {
	rest := s.text[at:]
	if tag := silentBlock.FindStringSubmatch(rest); tag != nil {
		return s.fill(at, at+blockEnds[tag[1]]().FindStringIndex(rest)[1], ' ')
	}
	return s.enclosed(at, jinjaMarks)
}

var (
	bladeDirective = lazy.Compile(`^@\w+(?:[ \t]*\()?`)
	// boundAttribute is one whose value a component takes as code: :title="$book->name".
	boundAttribute = lazy.Compile(`^:[\w-]+="\$`)
)

func (s *splitter) blade(at int) int {
	if after := s.enclosed(at, bladeMarks); after > 0 || s.followsWord(at) {
		return after
	}
	if attribute := boundAttribute.FindString(s.text[at:]); attribute != "" {
		start := at + len(attribute) - 1
		end, _ := s.find(start, `"`)
		return s.add(start, "", end, end)
	}
	switch directive := bladeDirective.FindString(s.text[at:]); {
	case directive == "@php":
		return s.enclosed(at, []marks{{"@php", "@endphp", false}})
	case strings.HasSuffix(directive, "("):
		end := s.closing(at + len(directive) - 1)
		return s.add(at, "@", end, end)
	case directive != "":
		return s.add(at, "@", at+len(directive), at+len(directive))
	}
	return 0
}

// followsWord tells the @ of an address, and one that is doubled, from one that starts code.
func (s *splitter) followsWord(at int) bool {
	return at > 0 && (isWordByte(s.text[at-1]) || s.text[at-1] == '@')
}

func (s *splitter) thymeleaf(at int) int {
	rest := s.text[at:]
	if strings.HasPrefix(rest, "${") || strings.HasPrefix(rest, "*{") {
		after := s.closing(at + 1)
		return s.add(at, rest[:2], after, after)
	}
	return s.enclosed(at, thymeleafComments)
}
