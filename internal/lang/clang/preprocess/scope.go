package preprocess

import "slices"

// scope masks the declarations of a file, a namespace or the body of the named class.
func (s *Source) scope(r span, class string) {
	if s.nesting++; s.nesting < deepestNesting {
		for i := r.start; i < r.end; {
			i = max(i+1, s.member(span{i, r.end}, class))
		}
	}
	s.nesting--
}

// member masks what starts a range and returns where the next thing starts.
func (s *Source) member(r span, class string) int {
	i := r.start
	switch text := s.at(i).Text; {
	case text == ";":
		s.mask(span{i, i + 1}, dropped)
		return i + 1
	case class != "" && s.isAccessLabel(i):
		end := i + 1
		for !s.is(end, ":") {
			end++
		}
		if s.is(i, "public", "private", "protected") {
			s.mask(span{i + 1, end}, dropped)
		} else {
			s.mask(span{i, end + 1}, dropped)
		}
		return end + 1
	case text == "namespace" && (s.at(i+1).Kind == Word || s.is(i+1, "{", "[")), text == "inline" && s.is(i+1, "namespace"):
		return s.namespace(r)
	case text == "extern" && s.at(i+1).Kind == String:
		if s.is(i+2, "{") {
			return s.openBlock(i, i+2)
		}
		s.mask(span{i, i + 2}, dropped)
		return i + 2
	case text == "export" && s.is(i+1, "{"):
		return s.openBlock(i, i+1)
	case text == "export" && s.at(i+1).Kind != Punctuation:
		s.mask(span{i, i + 1}, dropped)
		return i + 1
	case (text == "module" || text == "import") && class == "" && s.isModuleLine(i),
		text == "extern" && s.is(i+1, "template"), text == "template" && !s.is(i+1, "<"),
		text == "static_assert", text == "_Static_assert", text == "asm", text == "__asm__":
		end := s.find(r, ";") + 1
		s.mask(span{i, end}, aside)
		return end
	}
	if last := s.afterCall(i) - 1; s.wrapsFunction(i, last) {
		s.mask(span{i, i + 2}, aside)
		s.mask(span{last, last + 1}, dropped)
		return s.declaration(span{i + 2, r.end}, class)
	}
	return s.declaration(r, class)
}

// wrapsFunction reports whether a macro's one argument is the head of a function: EXPORT(void run(int)).
func (s *Source) wrapsFunction(macro, last int) bool {
	if !IsMacroName(s.at(macro).Text) || last <= macro+2 || !s.is(last-1, ")") || !s.is(last+1, "{", ";") {
		return false
	}
	h := s.readHead(span{macro + 2, last}, "")
	return h.isFunction && len(h.units) > 1 && s.after(h.end) == last
}

func (s *Source) isAccessLabel(i int) bool {
	if s.is(i, "public", "private", "protected") && s.is(i+1, "slots", "Q_SLOTS") {
		return s.is(i+2, ":")
	}
	return s.is(i+1, ":") && (s.is(i, "public", "private", "protected", "signals") || IsMacroName(s.at(i).Text) && s.at(i+2).Kind != Number)
}

func (s *Source) isModuleLine(i int) bool {
	return s.is(i+1, ";", ":", "<") || s.at(i+1).Kind == String || s.at(i+1).Kind == Word && s.is(i+2, ";", ".", ":")
}

// openBlock removes the braces of extern "C" or export, which group declarations and make no scope.
func (s *Source) openBlock(start, brace int) int {
	s.mask(span{start, brace + 1}, dropped)
	s.mask(span{s.partner[brace], s.partner[brace] + 1}, dropped)
	s.scope(span{brace + 1, s.partner[brace]}, "")
	return s.after(brace)
}

func (s *Source) namespace(r span) int {
	end := s.find(r, "{", ";")
	if !s.is(end, "{") {
		return end + 1
	}
	for i := r.start + 2; i < end; i++ {
		if s.at(i).Kind != Punctuation && !s.is(i, "namespace") && !s.is(i-1, "namespace", "::", "inline") && !s.is(i, "inline") {
			s.mask(span{i, s.afterCall(i)}, aside)
		}
	}
	s.scope(span{end + 1, s.partner[end]}, "")
	return s.after(end)
}

// find returns the first of the texts in a range that stands outside any brackets, or the range's end.
func (s *Source) find(r span, texts ...string) int {
	i := r.start
	for i < r.end && !s.is(i, texts...) {
		i = s.after(i)
	}
	return min(i, r.end)
}

// findOutsideAngles is find, but passes over template arguments too.
func (s *Source) findOutsideAngles(r span, text string) int {
	i := r.start
	for i < r.end && !s.is(i, text) {
		if s.is(i, "<") {
			i = max(i+1, s.afterAngles(i))
		} else {
			i = s.after(i)
		}
	}
	return min(i, r.end)
}

// declaration masks one declaration and returns its end.
func (s *Source) declaration(r span, class string) int {
	i := s.templateHeads(r)
	if s.is(i, "using", "concept") && s.at(i+1).Kind != Punctuation || s.is(i, "using") && s.is(i+1, "::") {
		end := s.find(span{i, r.end}, ";")
		if s.is(i+1, "typename") {
			s.mask(span{i + 1, i + 2}, dropped)
		}
		if value := s.find(span{i, end}, "=") + 1; value < end {
			s.parts = append(s.parts, span{value, end})
		}
		return s.note(span{r.start, end + 1}, frameOf(class))
	}
	h := s.readHead(span{i, r.end}, class)
	if end, ok := s.leadingMacros(h, class, r.end); ok {
		return end
	}
	if h.definesType {
		return s.typeDefinition(r, h)
	}
	if end := h.end + 2; s.is(h.end, ":") && s.is(end, ";") && !h.isFunction && s.declaredName(h) == len(h.units) {
		s.mask(span{r.start, end + 1}, aside) // Padding in a bit field.
		return end + 1
	}
	s.tidy(h, class)
	if !h.isFunction {
		return s.note(span{r.start, s.rest(span{h.end, r.end})}, frameOf(class))
	}
	s.parameters(h.end)
	s.parts = append(s.parts, span{h.end + 1, s.partner[h.end]})
	return s.note(span{r.start, s.functionTail(span{s.after(h.end), r.end})}, frameOf(class))
}

// templateHeads skips `template <...>`, and masks its defaults, its constraint and the macros that stand for a parameter.
func (s *Source) templateHeads(r span) int {
	i := r.start
	for s.is(i, "template") && s.is(i+1, "<") {
		end := s.afterAngles(i + 1)
		for j := i + 2; j < end-1; j++ {
			param := span{j, s.findOutsideAngles(span{j, end - 1}, ",")}
			if s.is(j, "typename", "class") && !s.is(j+2, "::", "<") || s.is(j, "template") || param.end-j == 2 || s.is(j+2, "=") {
				s.mask(span{s.findOutsideAngles(param, "="), param.end}, aside)
			} else {
				s.replace(param, "T")
			}
			j = param.end
		}
		i = s.constraint(max(end, i+2))
	}
	return i
}

// constraint masks a requires clause and returns its end.
func (s *Source) constraint(start int) int {
	i := start
	for joiner := s.is(i, "requires"); joiner; joiner = s.is(i, "&&", "||", "and", "or") {
		switch i++; {
		case s.is(i, "requires"):
			i = s.after(s.afterCall(i))
		case s.is(i, "("):
			i = s.after(i)
		default:
			i = s.afterName(i)
		}
	}
	s.mask(span{start, i}, aside)
	return i
}

// rest masks what follows the first name of a declaration that is no function, and returns its end.
func (s *Source) rest(r span) int {
	i := r.start
	for ; i < r.end && !s.is(i, ";"); i = s.after(i) {
		switch token := s.at(i); {
		case token.Text == "=":
			end := s.find(span{i, r.end}, ";")
			s.body(span{i + 1, end})
			return end + 1
		case token.Text == "{":
			s.body(span{i + 1, s.partner[i]})
			if !s.is(s.after(i), ";", ",") {
				return s.after(i)
			}
		case token.Text == "(":
			s.pointerDeclarator(i)
			s.parts = append(s.parts, span{i + 1, s.partner[i]})
		case token.Text == "," && s.is(i+1, ":"):
			s.mask(span{i, i + 3}, aside) // Padding in a bit field.
		case token.Text == "[":
			s.body(span{i + 1, s.partner[i]})
		case roleOf(token.Text) == annotation || token.Kind == Word && (s.is(i-1, ")", "]") || s.at(i-1).IsMasked()):
			s.mask(span{i, s.afterCall(i)}, aside)
			i = s.afterCall(i) - 1
		}
	}
	return min(i, r.end-1) + 1
}

// pointerDeclarator masks the calling convention in (WINAPI *name), and the macros among the parameters after it.
func (s *Source) pointerDeclarator(open int) {
	if s.is(open-1, ")") {
		s.parameters(open)
	} else if s.at(open+1).Kind == Word && (s.is(open+2, "*") || s.at(open+2).Kind == Word) && s.is(s.after(open), "(") {
		s.mask(span{open + 1, open + 2}, aside)
	}
}

// functionTail masks what follows a function's parameters, and returns its end.
func (s *Source) functionTail(r span) int {
	i := s.afterOldStyleParameters(r)
	for i < r.end && !s.is(i, "{", ";", "=", ":", ",", "try") {
		switch token := s.at(i); {
		case token.Text == "->":
			for i++; roleOf(s.at(i).Text) == specifier; {
				i++
			}
			name := span{i, s.afterCall(s.afterName(i) - 1)}
			s.simplify(name)
			i = name.end
		case token.Text == "requires":
			i = s.constraint(i)
		case s.is(i, "override", "final"):
			i++
		case token.Kind == Word || roleOf(token.Text) == annotation || token.Text == "noexcept":
			s.mask(span{i, s.afterCall(i)}, aside)
			i = s.afterCall(i)
		default:
			i = s.after(i)
		}
	}
	if s.is(i, "=") && s.is(i+1, "delete") {
		s.mask(span{i, s.afterCall(i + 1)}, dropped)
	}
	if s.is(i, ";", "=", ",") {
		return s.find(span{i, r.end}, ";") + 1
	}
	// In a constructor's initializers, braces that follow a name hold a value.
	hasInitializers := s.is(i, ":") || s.is(i+1, ":")
	for i < r.end && !s.is(i, ";") && (!s.is(i, "{") || hasInitializers && !s.is(i-1, ")", "}", "...")) {
		if s.is(i, "(", "{") {
			s.body(span{i + 1, s.partner[i]})
		} else if IsMacroName(s.at(i).Text) && s.is(i-1, ",", ":") && s.at(s.afterCall(i)).Kind == Word {
			s.mask(span{i, s.afterCall(i)}, aside)
		}
		i = s.after(i)
	}
	for s.is(i, "{") && i < r.end {
		s.body(span{i + 1, s.partner[i]})
		if i = s.after(i); !s.is(i, "catch") {
			break
		}
		i = s.afterCall(i)
	}
	return i
}

// afterOldStyleParameters skips the declarations between `f(a, b)` and its body, if there are any.
func (s *Source) afterOldStyleParameters(r span) int {
	const longest = 200
	if s.at(r.start).Kind == Punctuation || s.at(r.start-2).Kind != Word || !s.is(r.start-3, "(", ",") {
		return r.start
	}
	if end := s.find(span{r.start, min(r.end, r.start+longest)}, "{", "="); s.is(end, "{") && s.is(end-1, ";") {
		return end
	}
	return r.start
}

func (s *Source) parameters(open int) {
	for i, end := open+1, s.partner[open]; i < end; i++ {
		if s.is(i, "this") && s.at(i+1).Kind != Punctuation {
			s.mask(span{i, i + 1}, dropped)
			i++
		}
		h := s.readHead(span{i, end}, "")
		if len(h.units) > 1 || len(h.units) == 1 && h.units[0].kind <= nameUnit {
			s.tidy(h, "")
		}
		i = s.findOutsideAngles(span{h.end, end}, ",")
		if value := s.find(span{h.end, i}, "=") + 1; value < i {
			s.replace(span{value, i}, "0")
		}
	}
}

// typeDefinition masks a class or enum with its body, and the declarators after it.
func (s *Source) typeDefinition(r span, h head) int {
	name := s.tidyTypeHead(h)
	brace := s.find(span{h.end, r.end}, "{")
	if brace == r.end {
		return brace
	}
	for i := h.end + 1; i < brace && !h.isEnum; i++ {
		base := span{i, s.findOutsideAngles(span{i, brace}, ",")}
		s.simplify(base)
		i = base.end
	}
	if h.isEnum {
		s.mask(span{h.end, brace}, aside)
	}
	s.note(span{r.start, brace}, typeHead)
	if inside := (span{brace + 1, s.partner[brace]}); h.isEnum {
		s.enumerators(inside)
	} else {
		s.scope(inside, name)
	}
	tail := s.readHead(span{s.after(brace), r.end}, "")
	kept := tail.lastPlainName()
	isTypedef := slices.ContainsFunc(h.units, func(u unit) bool { return s.is(u.start, "typedef") })
	for i, u := range tail.units {
		isOnlyName := kept < 0 && u.kind == macroUnit && i == len(tail.units)-1 && (isTypedef || !isDecoration(s.at(u.start).Text))
		if i != kept && !isOnlyName && (u.kind >= macroUnit || u.kind == specifierUnit) {
			s.mask(u.span, aside)
		}
	}
	end := s.rest(span{tail.end, r.end})
	if end > s.after(brace)+1 {
		s.note(span{s.after(brace), end}, typeTail)
	}
	return end
}

// enumerators masks the macros that stand for enumerators, or annotate one.
func (s *Source) enumerators(r span) {
	for i := r.start; i < r.end; {
		end, name := s.find(span{i, r.end}, ","), -1
		value := s.find(span{i, end}, "=")
		for j := i; j < value; j = s.after(j) {
			if s.at(j).Kind == Word && !s.is(j+1, "(") && (name < 0 || s.at(j).StartsLine) {
				name = j
			}
		}
		if name < 0 {
			s.mask(span{i, min(end+1, r.end)}, aside)
		} else {
			s.mask(span{i, name}, aside)
			s.mask(span{name + 1, value}, aside)
			s.body(span{value + 1, end})
			s.note(span{i, min(end+1, r.end)}, inEnum)
		}
		i = end + 1
	}
}
