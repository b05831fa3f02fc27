// Package markup takes Vue and Svelte components apart into code that a TypeScript parser can read.
package markup

import (
	"bytes"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
)

// Component is a component's parts.
type Component struct {
	// Script is the source with all but its script blocks blanked, so every offset is kept.
	Script []byte
	// Language is the lang attribute of the script blocks.
	Language string
	// TypeParameters are those of a generic component: <script generics="T extends Row, U">.
	TypeParameters []string
	// Sources are the scripts that are kept in other files.
	Sources []Source
	// Template holds a statement for each use of code in the markup, on the line where it is written.
	Template []byte
	// Markup is the text outside scripts and comments.
	Markup string
	// Bindings are the pieces of markup that may declare names: loop variables, the parameters of slots and snippets.
	Bindings []string
	// JoinsTags says that a line break between two tags is no space.
	JoinsTags bool
	// Inert are the ranges of the markup that name nothing: prose, comments, styles, HTML's own names and plain values.
	Inert []build.Range
}

// Source is the src attribute of a script block.
type Source struct {
	Spec   string
	Offset int
}

// span is a piece of the source.
type span struct {
	text   string
	offset int
}

func (s span) from(i int) span { return span{s.text[i:], s.offset + i} }

type attribute struct{ name, value span }

type tag struct {
	name       span
	attributes []attribute
}

func (t tag) attribute(name string) span {
	for _, a := range t.attributes {
		if a.name.text == name {
			return a.value
		}
	}
	return span{}
}

// syntax is where Vue and Svelte differ.
type syntax struct {
	// open starts code in text. inTags says that braces hold code inside tags too.
	open   string
	inTags bool
	// text reads the code at the scanner's position, and element the attributes of a tag.
	text    func(*scanner)
	element func(*scanner, tag)
}

type scanner struct {
	syntax
	source string
	at     int
	out    Component
	markup strings.Builder
	// markupFrom is where the markup that is not yet copied starts, and written how far Template has got.
	markupFrom, written int
}

func split(source []byte, syntax syntax) Component {
	s := &scanner{syntax: syntax, source: string(source)}
	s.out.Script = bytes.Clone(source)
	build.Blank(s.out.Script, build.Range{End: len(source)})
	for s.at < len(s.source) {
		switch rest := s.source[s.at:]; {
		case strings.HasPrefix(rest, "<!--"):
			start := s.at
			s.until("-->")
			s.omit(start, s.at)
			s.dismiss(start, s.at)
		case len(rest) > 1 && rest[0] == '<' && isLetter(rest[1]):
			s.block(s.tag())
		case strings.HasPrefix(rest, s.open):
			s.text(s)
		default:
			s.dismiss(s.at, s.at+1)
			s.at++
		}
	}
	s.omit(len(source), len(source))
	s.out.Markup = s.markup.String()
	return s.out
}

func (s *scanner) omit(start, end int) {
	s.markup.WriteString(s.source[s.markupFrom:start])
	s.markupFrom = end
}

func (s *scanner) dismiss(start, end int) {
	if last := len(s.out.Inert) - 1; last >= 0 && s.out.Inert[last].End == start {
		s.out.Inert[last].End = end
	} else {
		s.out.Inert = append(s.out.Inert, build.Range{Start: start, End: end})
	}
}

func (s *scanner) dismissSpan(text span) { s.dismiss(text.offset, text.offset+len(text.text)) }

// dismissNames dismisses the names in a tag, but for the attributes of a component that spell one of its props as it is declared.
func (s *scanner) dismissNames(t tag) {
	s.dismissSpan(t.name)
	takesProps := isComponent(t.name.text) || strings.Contains(t.name.text, "-")
	for _, a := range t.attributes {
		if name := strings.TrimPrefix(a.name.text, ":"); !takesProps || !lang.IsWord(name) || name == "class" || name == "style" {
			s.dismissSpan(a.name)
		}
	}
}

// until returns the text before the next end, or all that is left, and moves past it.
func (s *scanner) until(end string) span {
	text, _, _ := strings.Cut(s.source[s.at:], end)
	found := span{text, s.at}
	s.at = min(s.at+len(text)+len(end), len(s.source))
	return found
}

func (s *scanner) block(t tag) {
	selfClosing := strings.HasSuffix(s.source[:s.at], "/>")
	language, start := t.attribute("lang").text, s.at
	s.dismissNames(t)
	switch name := strings.ToLower(t.name.text); {
	case name == "script":
		s.dismiss(t.name.offset, start)
		if src := t.attribute("src"); strings.HasPrefix(src.text, ".") {
			s.out.Sources = append(s.out.Sources, Source{src.text, src.offset})
		}
		if !selfClosing {
			s.script(t, s.until("</"+t.name.text))
			s.dismiss(s.at-len(t.name.text), s.at)
		}
	case selfClosing:
		s.element(s, t)
	case name == "style":
		for body := s.until("</" + t.name.text); ; {
			_, after, found := strings.Cut(body.text, "v-bind(")
			if !found {
				break
			}
			bound, _, _ := strings.Cut(after, ")")
			body = body.from(len(body.text) - len(after))
			s.names(span{bound, body.offset})
			body = body.from(len(bound))
		}
		s.dismiss(t.name.offset, s.at)
	case name == "template" && language != "" && language != "html":
		s.names(s.until("</" + t.name.text))
	default:
		s.element(s, t)
	}
}

// typeParameterNames skips the commas inside brackets: T extends Map<string, Row>, const U.
func typeParameterNames(list string) (names []string) {
	depth, start := 0, 0
	list = strings.ReplaceAll(list, "=>", "  ") + ","
	for i, c := range list {
		switch {
		case strings.ContainsRune("<([{", c):
			depth++
		case strings.ContainsRune(">)]}", c):
			depth--
		case c == ',' && depth == 0:
			for _, name := range lang.Words(strings.TrimPrefix(strings.TrimSpace(list[start:i]), "const ")) {
				names = append(names, name)
				break
			}
			start = i + 1
		}
	}
	return names
}

func (s *scanner) script(t tag, body span) {
	if kind := t.attribute("type").text; strings.Contains(kind, "json") || kind == "importmap" {
		s.dismissSpan(body)
		return
	}
	if language := t.attribute("lang").text; language != "" {
		s.out.Language = language
	}
	s.out.TypeParameters = append(s.out.TypeParameters, typeParameterNames(t.attribute("generics").text+t.attribute("generic").text)...)
	copy(s.out.Script[body.offset:], body.text)
	end := body.offset + len(body.text)
	if end < len(s.source) {
		s.out.Script[end] = ';'
	}
	s.omit(body.offset, end)
}

func (s *scanner) tag() tag {
	s.at++
	t := tag{name: s.word()}
	for s.at < len(s.source) && s.source[s.at] != '>' {
		switch c := s.source[s.at]; {
		case c <= ' ' || c == '/' || c == '=':
			s.at++
		case c == '{' && s.inTags:
			t.attributes = append(t.attributes, attribute{value: s.value()})
		default:
			a := attribute{name: s.word()}
			if s.skipSpace(); strings.HasPrefix(s.source[s.at:], "=") {
				s.at++
				s.skipSpace()
				a.value = s.value()
			}
			t.attributes = append(t.attributes, a)
		}
	}
	s.at = min(s.at+1, len(s.source))
	return t
}

func (s *scanner) skipSpace() {
	for s.at < len(s.source) && s.source[s.at] <= ' ' {
		s.at++
	}
}

func (s *scanner) word() span {
	start := s.at
	for s.at < len(s.source) && s.source[s.at] > ' ' && !strings.ContainsRune("/>=", rune(s.source[s.at])) {
		s.at++
	}
	return span{s.source[start:s.at], start}
}

// value reads an attribute's value, without its quotes.
func (s *scanner) value() span {
	var quote byte
	if s.at < len(s.source) && (s.source[s.at] == '"' || s.source[s.at] == '\'') {
		quote = s.source[s.at]
		s.at++
	}
	start := s.at
	for s.at < len(s.source) {
		switch c := s.source[s.at]; {
		case c == '{' && s.inTags:
			s.at = closingBrace(s.source, s.at)
		case quote != 0 && c == quote:
			s.at++
			return span{s.source[start : s.at-1], start}
		case quote == 0 && (c <= ' ' || c == '>' || strings.HasPrefix(s.source[s.at:], "/>")):
			return span{s.source[start:s.at], start}
		}
		s.at = min(s.at+1, len(s.source))
	}
	return span{s.source[start:], start}
}

// emit writes a statement, made of code from the source between two pieces of text, on that code's line.
func (s *scanner) emit(before string, code span, after string) {
	if strings.TrimSpace(code.text) == "" {
		return
	}
	for ; s.written < code.offset; s.written++ {
		if s.source[s.written] == '\n' {
			s.out.Template = append(s.out.Template, '\n')
		}
	}
	text := code.text
	if last := strings.LastIndexByte(text, '\n') + 1; strings.Contains(text[last:], "// ") {
		// A comment on the last line would swallow what closes the statement.
		text = text[:last+strings.Index(text[last:], "// ")]
	}
	s.out.Template = append(append(append(s.out.Template, before...), text...), after...)
	if strings.Contains(code.text, "\n") {
		s.written = max(s.written, code.offset+len(code.text))
	}
}

func (s *scanner) expression(code span) { s.emit("(", code, ");") }

// pattern emits parameters or loop variables, whose defaults may use names.
func (s *scanner) pattern(code span) {
	s.bind(code.text)
	s.emit("((", code, ")=>0);")
}

func (s *scanner) bind(code string) { s.out.Bindings = append(s.out.Bindings, code) }

// name emits a use of a name that the markup spells in another way.
func (s *scanner) name(name string, offset int, after string) {
	if name != "" && isPath(name) {
		s.emit("", span{name, offset}, after)
	}
}

// names emits every word of a text whose syntax is not read, in each spelling that could be a name.
func (s *scanner) names(text span) {
	s.dismissSpan(text)
	for at := 0; at < len(text.text); at++ {
		start := at
		for at < len(text.text) && (isNameByte(text.text[at]) || text.text[at] == '-') {
			at++
		}
		if word := text.text[start:at]; word != "" && (word[0] < '0' || word[0] > '9') {
			s.emit("({", span{Camel(word, false), text.offset + start}, "});")
			if strings.Contains(word, "-") {
				s.emit("({", span{Camel(word, true), text.offset + start}, "});")
			}
		}
	}
}

// Camel turns lap-card into lapCard or LapCard.
func Camel(name string, capital bool) string {
	var out []byte
	for _, c := range []byte(name) {
		switch {
		case c == '-':
			capital = true
			continue
		case capital && c >= 'a' && c <= 'z':
			c -= 'a' - 'A'
		}
		out, capital = append(out, c), false
	}
	return string(out)
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func isNameByte(c byte) bool { return c == '$' || lang.IsWordByte(c) }

// isPath reports whether code holds nothing but names and dots.
func isPath(code string) bool {
	return !strings.ContainsFunc(code, func(c rune) bool { return c < 0x80 && !isNameByte(byte(c)) && c != '.' })
}

func isComponent(tag string) bool { return tag[0] <= 'Z' || strings.Contains(tag, ".") }
