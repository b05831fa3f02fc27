package preprocess

// body masks the macros that stand in a function's body, or in a value, as if they were syntax.
func (s *Source) body(r span) {
	if r.start >= r.end {
		return
	}
	s.parts = append(s.parts, r)
	startsStatement := s.is(r.start-1, "{")
	for i := r.start; i < r.end; i++ {
		end := i
		switch token := s.at(i); {
		case token.Kind == Keyword && roleOf(token.Text) == annotation:
			end = s.afterCall(i)
		case token.Text == "*" && s.is(i+1, "[") && s.at(i+2).Text != "]":
			end = i + 1 // new T*[n]
		case token.Text == "unsigned" && s.is(i+1, "("):
			s.replace(span{i, i + 1}, "int")
		case token.Kind != Word:
		case s.at(i+1).Kind == String && !s.is(i, "throw", "operator", "and", "or", "not"), s.at(i-1).Kind == String && s.at(i-1).End() < token.Start && !s.is(i, "and", "or"):
			end = s.afterCall(i)
		case startsStatement:
			end = s.afterStatementMacro(i)
		}
		if end > i {
			s.mask(span{i, end}, aside)
			i = end - 1
			continue
		}
		startsStatement = s.is(i, ";", "{", "}", "else", "do") ||
			s.is(i, ")") && s.is(s.partner[i]-1, "if", "for", "while") || s.is(i, ":") && s.at(i+1).StartsLine
	}
}

// maskMemberPointers turns pointers to members into plain ones, which the grammar can read.
func (s *Source) maskMemberPointers() {
	for i, token := range s.code {
		switch {
		case (token.Text == "->*" || token.Text == ".*") && !s.is(i-1, "operator"):
			s.replace(span{i, i + 1}, "+")
		case token.Text == "*" && s.is(i-1, "::"):
			start := i
			for s.is(start-1, "::") && s.at(start-2).Kind == Word {
				start -= 2
			}
			s.mask(span{start, i}, aside)
		}
	}
}

// afterStatementMacro returns the end of a macro that heads a block or needs no semicolon, or i if there is none.
func (s *Source) afterStatementMacro(i int) int {
	end, name := s.afterCall(i), s.at(i).Text
	next := s.at(end)
	switch {
	case s.is(i, "catch", "try", "requires", "asm", "__asm__", "__asm", "throw", "new", "delete", "__try", "__except", "__finally"):
		return i
	case name == "emit" && next.Kind == Word, name == "Q_EMIT":
		return i + 1
	case end > i+1:
		if next.Text == "{" || next.Kind != Punctuation && next.StartsLine && !s.is(end, "and", "or") {
			return end
		}
	case !IsMacroName(name):
	case next.Text == "{" && s.at(end+1).StartsLine, next.Kind == Keyword && !s.is(end, "const", "volatile"), next.Kind == Word && next.StartsLine:
		return end
	}
	return i
}
