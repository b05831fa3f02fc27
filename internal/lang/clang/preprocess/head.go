package preprocess

import (
	"slices"
	"strings"
)

// head is the start of a declaration, up to its parameters, its value or its end.
type head struct {
	units                           []unit
	end                             int
	isFunction, definesType, isEnum bool
}

// unit is one word of a head, with its qualifiers and arguments.
type unit struct {
	span
	kind unitKind
}

type unitKind uint8

const (
	specifierUnit unitKind = iota
	pointerUnit
	tagUnit
	// typeUnit is a type for certain: a primitive or a decltype.
	typeUnit
	nameUnit
	macroUnit
	// callUnit is a macro with arguments.
	callUnit
	annotationUnit
)

func (s *Source) readHead(r span, class string) head {
	h := head{end: r.start}
	for h.end < r.end && !h.isFunction {
		u, ok := s.readUnit(h.end, class)
		if !ok || len(h.units) > 0 && s.startsDeclaration(h.end, h) {
			break
		}
		if s.spellsType(u, h) {
			u = unit{span{u.start, s.after(u.end)}, callUnit}
		}
		h.units, h.end = append(h.units, u), u.end
		h.isFunction = u.kind == nameUnit && s.is(u.end, "(") && !s.isPointerDeclarator(u.end)
	}
	if !h.isFunction {
		s.findCapitalFunction(&h)
	}
	if first := slices.IndexFunc(h.units, func(u unit) bool { return u.kind == tagUnit }); first >= 0 && !h.isFunction {
		names := 0
		for _, u := range h.units[first:] {
			if u.kind == nameUnit && !s.is(u.start, "final") || u.kind == pointerUnit {
				names++
			}
		}
		h.definesType = s.is(h.end, "{") && names < 3 || s.is(h.end, ":") && names < 2 && s.is(s.find(span{h.end, r.end}, "{", ";"), "{")
		h.isEnum = s.is(h.units[first].start, "enum")
	}
	return h
}

// spellsType sees a macro in lower case that stands for a type: list_of(item) name.
func (s *Source) spellsType(u unit, before head) bool {
	if u.kind != nameUnit || u.end != u.start+1 || !s.is(u.end, "(") || s.chooseType(before.units) >= 0 {
		return false
	}
	next := s.after(u.end)
	name := s.at(next)
	return s.is(next, "*") || name.Kind == Word && !name.StartsLine && !IsMacroName(name.Text) && !s.is(next, "override", "final", "try", "requires", "throw")
}

// startsDeclaration reports whether a word cannot go on with the head before it.
func (s *Source) startsDeclaration(i int, h head) bool {
	const longestHead = 24
	return len(h.units) > longestHead || s.isAccessLabel(i) && s.at(i).StartsLine ||
		s.is(i, "namespace", "template", "using", "static_assert") && s.at(i+1).Text != ")" && !s.is(i+1, ";", ",") ||
		s.is(i, "extern") && s.at(i+1).Kind == String || s.is(i, "inline") && s.is(i+1, "namespace")
}

func (s *Source) readUnit(i int, class string) (unit, bool) {
	token := s.at(i)
	one := span{i, i + 1}
	switch role := roleOf(token.Text); {
	case token.IsMasked():
		return unit{one, annotationUnit}, true
	case role == specifier, s.is(i, "virtual", "explicit", "friend") && (s.at(i+1).Kind != Punctuation || s.is(i+1, "~", "(", "::")):
		if token.Text == "explicit" {
			one.end = s.afterCall(i)
		}
		return unit{one, specifierUnit}, true
	case role == tag, token.Text == "class" && (s.at(i+1).Kind != Punctuation || s.is(i+1, "{", "[")):
		return unit{one, tagUnit}, true
	case role == primitive:
		return unit{one, typeUnit}, true
	case role == computed:
		return unit{span{i, s.afterCall(i)}, typeUnit}, true
	case role == annotation:
		return unit{span{i, s.afterCall(i)}, annotationUnit}, true
	case token.Text == "[" && s.is(i+1, "["):
		return unit{span{i, s.after(i)}, annotationUnit}, true
	case s.is(i, "*", "&", "&&", "..."):
		return unit{one, pointerUnit}, true
	case token.Kind != Word && !s.is(i, "::", "~"):
		return unit{}, false
	}
	name := span{i, s.afterName(i)}
	switch {
	case name != one || !IsMacroName(token.Text) || token.Text == class:
		return unit{name, nameUnit}, true
	case s.is(i+1, "(") && !isCapitals(token.Text) && !s.looksLikeAttribute(i):
		return unit{name, nameUnit}, true
	case s.is(i+1, "(") && (!s.isPointerDeclarator(i+1) || s.is(i+3, ")")):
		return unit{span{i, s.after(i + 1)}, callUnit}, true
	}
	return unit{one, macroUnit}, true
}

// looksLikeAttribute tells __printf(1, 2) and _In_reads_(n) from a function with a reserved name.
func (s *Source) looksLikeAttribute(i int) bool {
	first := s.at(i + 2)
	return first.Kind == Number || first.Kind == String || first.Text == "(" || strings.HasSuffix(s.at(i).Text, "_")
}

// isPointerDeclarator reports whether parentheses hold a name, as in (*name)(int), and not parameters.
func (s *Source) isPointerDeclarator(open int) bool {
	inside := open + 1
	if s.at(inside).Kind == Word && (s.is(inside+1, ")") || s.at(inside+1).Kind == Word && s.is(inside+2, ")")) {
		return s.is(s.after(open), "(")
	}
	if s.at(inside).Kind == Word {
		inside = s.afterName(inside)
	}
	if s.is(inside-1, "*") {
		inside--
	}
	return s.is(inside, "*", "&", "^") && s.is(s.after(open), "(", "[")
}

// afterName returns the end of a name with its qualifiers and template arguments.
func (s *Source) afterName(i int) int {
	for start := i; ; i++ {
		if s.is(i, "::") && i == start || s.is(i, "~") || s.is(i, "template") && i > start {
			continue
		}
		if s.is(i, "operator") && !s.is(i+1, ";", ",", ")") {
			return s.find(span{s.after(i + 1), min(len(s.code), i+longestArguments)}, "(", ";")
		}
		if s.at(i).Kind == Punctuation {
			return max(i, start+1)
		}
		if i++; s.is(i, "<") {
			i = s.afterAngles(i)
		}
		if !s.is(i, "::") || s.at(i).StartsLine && IsMacroName(s.at(i-1).Text) {
			return i
		}
	}
}

// longestArguments bounds the search for the end of template arguments.
const longestArguments = 600

// afterAngles returns the end of template arguments, or their start if they do not close.
func (s *Source) afterAngles(open int) int {
	depth := 0
	for i := open; i < open+longestArguments && !s.is(i, ";", ")", "}", ""); i = s.after(i) {
		if s.is(i, "<") {
			depth++
		} else if s.is(i, ">") {
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return open
}

// findCapitalFunction sees a function in `int CRC32(...)`, but not in `int count GUARDED_BY(lock)`.
func (s *Source) findCapitalFunction(h *head) {
	types, names, hasTag := 0, 0, false
	for i, u := range h.units {
		switch {
		case u.kind == tagUnit:
			hasTag = true
		case u.kind == typeUnit:
			types = 1
		case u.kind == nameUnit:
			names++
		case u.kind == macroUnit && i+1 < len(h.units) && !s.at(u.end).StartsLine && !isDecoration(s.at(u.start).Text) && names == 0:
			types = max(types, 1)
		case u.kind == callUnit && (types+names == 1 || types+names > 1 && s.is(u.end, "{") && !hasTag) && h.lastPlainName() < i && (!isDecoration(s.at(u.start).Text) || i == len(h.units)-1):
			name := span{u.start, u.start + 1}
			if s.is(u.end, "(") && u.end == u.start+4 {
				// A macro spells the name: NAME(open)(...).
				s.mask(span{u.start, u.start + 2}, aside)
				s.mask(span{u.end - 1, u.end}, dropped)
				name = span{u.start + 2, u.end}
			}
			h.units, h.end, h.isFunction = append(h.units[:i], unit{name, nameUnit}), name.end, true
			return
		}
	}
}

func (h head) lastPlainName() int {
	for i, u := range slices.Backward(h.units) {
		if u.kind == nameUnit {
			return i
		}
	}
	return -1
}

// leadingMacros masks the macros that stand for whole declarations, or head a function. It returns their end.
func (s *Source) leadingMacros(h head, class string, limit int) (int, bool) {
	first := slices.IndexFunc(h.units, func(u unit) bool { return u.kind != specifierUnit && u.kind != annotationUnit })
	if first < 0 {
		return 0, false
	}
	start, u := h.units[0].start, h.units[first]
	isBareCall := h.isFunction && len(h.units) == first+1 && u.end == u.start+1 && s.at(u.start).Text != class
	if isBareCall {
		u = unit{span{u.start, s.after(u.end)}, callUnit}
	}
	isMacro := u.kind == callUnit || u.kind == macroUnit
	switch next := s.at(u.end); {
	case !isMacro:
		return 0, false
	case u.kind == callUnit && next.Text == "{" && len(s.at(u.start).Text) > 2:
		s.headedByMacro(start, u.span)
		return s.note(span{start, s.functionTail(span{u.end, limit})}, frameOf(class)), true
	case next.Text == ";" || u.kind == callUnit && next.Kind == Punctuation && !s.is(u.end, "*", "&", "(", "}", "", "::", "~", "["):
		end := s.find(span{u.end, limit}, ";") + 1
		s.mask(span{start, min(end, limit)}, aside)
		return end, true
	case u.end >= limit, len(h.units) == first+1 && !isBareCall && next.Kind != Punctuation,
		h.holdsOnlyMacros() && (h.end >= limit || s.at(h.end).Kind != Punctuation),
		next.StartsLine && first == 0 && (isBareCall || s.standsAlone(h)):
		s.mask(span{start, u.end}, aside)
		return u.end, true
	}
	return 0, false
}

func (h head) holdsOnlyMacros() bool {
	return !slices.ContainsFunc(h.units, func(u unit) bool { return u.kind < macroUnit })
}

// standsAlone reports whether the macro on a head's first line is neither the type nor a mark of what follows.
func (s *Source) standsAlone(h head) bool {
	name := s.at(h.units[0].start).Text
	if strings.Contains(name, "BEGIN") || strings.Contains(name, "END") || strings.Contains(name, "DECLARE_") ||
		strings.Contains(name, "DEFINE_") || strings.Contains(name, "IMPLEMENT_") || strings.HasPrefix(name, "Q_") && name != "Q_INVOKABLE" {
		return true
	}
	return len(h.units) > 1 && h.units[1].kind == callUnit || len(h.units) > 2 && h.units[1].kind == macroUnit && s.at(h.units[1].end).StartsLine ||
		strings.Contains(s.text[s.at(h.units[0].end-1).End():s.at(h.units[0].end).Start], "\n\n")
}

// headedByMacro turns `TEST(Suite, Name) {` into a function that any grammar takes.
func (s *Source) headedByMacro(start int, call span) {
	offset := s.at(call.start).Start
	s.invocations[offset] = s.Between(offset, s.at(call.end-1).End())
	s.mask(span{start, call.start + 1}, dropped)
	s.mask(span{call.start + 2, call.end - 1}, dropped)
	copy(s.masked[offset:], "T f")
}
