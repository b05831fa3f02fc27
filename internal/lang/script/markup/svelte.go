package markup

import "strings"

// Svelte takes a component apart.
func Svelte(source []byte) Component {
	return split(source, syntax{open: "{", inTags: true, text: svelteText, element: svelteElement})
}

func svelteText(s *scanner) {
	end := closingBrace(s.source, s.at)
	svelteTag(s, span{s.source[s.at+1 : end], s.at + 1})
	s.at = min(end+1, len(s.source))
}

// svelteTag reads what stands between braces.
func svelteTag(s *scanner, code span) {
	code = code.from(len(code.text) - len(strings.TrimLeft(code.text, " \t\n")))
	if code.text == "" || !strings.ContainsRune("#:@/", rune(code.text[0])) || isComment(code.text) {
		s.emit("[", code, "];")
		return
	}
	end := 1
	for end < len(code.text) && isLetter(code.text[end]) {
		end++
	}
	keyword, rest := code.text[:end], code.from(end)
	s.dismissSpan(span{keyword, code.offset})
	switch keyword {
	case ":else":
		if at := strings.Index(rest.text, "if"); at >= 0 {
			s.dismissSpan(span{"if", rest.offset + at})
			s.expression(rest.from(at + len("if")))
		}
	case "#each":
		svelteClause(s, rest, " as ")
	case "#await":
		svelteClause(s, rest, " then", " catch")
	case "#snippet", ":then", ":catch":
		s.bind(rest.text)
		s.names(rest)
	case "@const":
		declared, _, _ := strings.Cut(rest.text, " = ")
		s.bind(declared)
		s.emit("{const ", rest, "};")
	default:
		s.expression(rest)
	}
}

// svelteClause reads an expression that is followed by a keyword and the names that it binds.
func svelteClause(s *scanner, code span, keywords ...string) {
	for _, keyword := range keywords {
		if at := strings.LastIndex(code.text, keyword); at >= 0 {
			s.expression(span{code.text[:at], code.offset})
			s.bind(code.text[at:])
			s.dismissSpan(code.from(at))
			if bound := code.from(at + len(keyword)); strings.ContainsAny(bound.text, "(=") {
				s.names(bound)
			}
			return
		}
	}
	if _, index, counts := strings.Cut(code.text, ","); counts {
		s.bind(index) // {#each rows, i}
	}
	s.expression(code)
}

func svelteElement(s *scanner, t tag) {
	if isComponent(t.name.text) {
		s.name(t.name.text, t.name.offset, "(...[]);")
	}
	for _, a := range t.attributes {
		directive, target, _ := strings.Cut(a.name.text, ":")
		target, _, _ = strings.Cut(target, "|")
		switch directive {
		case "use", "transition", "in", "out", "animate":
			s.name(target, a.name.offset, "(...[]);")
		case "let":
			s.bind(target + " " + a.value.text)
		case "bind", "class", "style":
			if a.value.text == "" {
				s.name(target, a.name.offset, ";")
			}
		}
		value := a.value
		for strings.Contains(value.text, "{") {
			start := strings.IndexByte(value.text, '{')
			end := closingBrace(value.text, start)
			s.dismissSpan(span{value.text[:start], value.offset})
			svelteTag(s, span{value.text[start+1 : end], value.offset + start + 1})
			value = value.from(end)
		}
		s.dismissSpan(value)
	}
}

func isComment(code string) bool {
	return strings.HasPrefix(code, "/*") || strings.HasPrefix(code, "//")
}

// closingBrace returns the offset of the brace that closes the one at start, or the end of the text.
func closingBrace(text string, start int) int {
	// open holds '{' for each brace, and '`' for each template literal, that is open.
	var open []byte
	for at := start; at < len(text); at++ {
		c, inLiteral := text[at], len(open) > 0 && open[len(open)-1] == '`'
		switch {
		case c == '\\':
			at++
		case inLiteral && c == '`' || !inLiteral && c == '}':
			if open = open[:len(open)-1]; len(open) == 0 {
				return at
			}
		case inLiteral:
			if c == '{' && text[at-1] == '$' {
				open = append(open, c)
			}
		case c == '{' || c == '`':
			open = append(open, c)
		case c == '"' || c == '\'':
			at = closingQuote(text, at)
		case isComment(text[at:]) && text[at-1] != ':':
			end := "\n"
			if text[at+1] == '*' {
				end = "*/"
			}
			comment, _, _ := strings.Cut(text[at+2:], end)
			at += len(comment) + len(end) + 1
		}
	}
	return len(text)
}

// closingQuote returns the offset of the quote that ends the string at start. A quote that
// its line does not close, as in a regular expression, opens no string.
func closingQuote(text string, start int) int {
	for at := start + 1; at < len(text) && text[at] != '\n'; at++ {
		switch text[at] {
		case '\\':
			at++
		case text[start]:
			return at
		}
	}
	return start
}
