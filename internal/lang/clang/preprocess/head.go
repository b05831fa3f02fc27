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

// tidy leaves a head one type and one name.
func (s *Source) tidy(h head, class string) {
	name := s.declaredName(h)
	typeAt := -1
	if !h.isFunction || !s.needsNoType(h.units[name].span, class) {
		typeAt = s.chooseType(h.units[:name])
	}
	for i, u := range h.units {
		switch {
		case i == typeAt && u.kind == callUnit:
			s.replace(u.span, UnknownType)
		case i == typeAt && len(h.units) == 1 && s.is(h.end, "(") && len(s.at(u.start).Text) > 2:
			s.replace(u.span, "int") // T (*f)(x) would be read as a call.
		case i != typeAt && i != name && u.kind >= nameUnit:
			s.mask(u.span, aside)
		case s.is(u.start, "typename") || typeAt < 0 && s.is(u.start, "inline", "constexpr") || u.kind == specifierUnit && s.is(u.end, "friend"):
			s.mask(u.span, dropped)
		case u.kind == specifierUnit && u.end > u.start+1:
			s.mask(span{u.start + 1, u.end}, aside)
		case i != name || !h.isFunction:
			s.simplify(u.span)
		}
	}
}

// simplify masks the expressions in a type. They say nothing of its members, and the grammar stumbles on many.
func (s *Source) simplify(r span) {
	for i := r.start; i < r.end; i++ {
		switch {
		case roleOf(s.at(i).Text) == computed:
			s.replace(span{i, s.afterCall(i)}, UnknownType)
			i = s.afterCall(i) - 1
		case s.is(i, "<"):
			end := s.afterAngles(i) - 1
			if s.findOutsideAngles(span{i + 1, end}, "(") < end || s.find(span{i + 1, end}, "!", "==", "!=", "||", "&&", "typename") < end {
				s.replace(span{i + 1, end}, "0")
				i = end
			}
		}
	}
}

// UnknownType stands where a macro spells a type.
const UnknownType = "_T_"

// declaredName returns the unit that a head declares, or the number of units if that comes later or not at all.
func (s *Source) declaredName(h head) int {
	if h.isFunction {
		return len(h.units) - 1
	}
	if s.is(h.end, "(") {
		return len(h.units)
	}
	name := len(h.units)
	for i, u := range slices.Backward(h.units) {
		if u.kind < nameUnit {
			break
		}
		if u.kind == annotationUnit || s.chooseType(h.units[:i]) < 0 {
			continue
		}
		if u.kind == nameUnit {
			return s.unlessOnlyType(h, i, name)
		}
		if u.kind == macroUnit {
			name = i
		}
	}
	return name
}

// unlessOnlyType prefers a later name in capitals where only decorations stand before a plain one: API Status OK.
func (s *Source) unlessOnlyType(h head, plain, later int) int {
	if before := h.units[s.chooseType(h.units[:plain])]; later < len(h.units) && before.kind >= macroUnit &&
		isDecoration(s.at(before.start).Text) && h.units[later].kind == macroUnit {
		return later
	}
	return plain
}

// chooseType returns the unit most likely to be the type, or -1.
func (s *Source) chooseType(units []unit) int {
	best, bestRank := -1, 0
	for i, u := range units {
		rank := 0
		switch {
		case u.kind == pointerUnit && best >= 0:
			return best
		case u.kind == typeUnit, u.kind >= nameUnit && u.kind <= macroUnit && i > 0 && units[i-1].kind == tagUnit && !isDecoration(s.at(u.start).Text):
			rank = 5
		case u.kind == nameUnit:
			rank = 4
		case u.kind == macroUnit && !isDecoration(s.at(u.start).Text):
			rank = 3
		case u.kind == callUnit:
			rank = 2
		case u.kind == macroUnit:
			rank = 1
		}
		if rank > 0 && rank >= bestRank {
			best, bestRank = i, rank
		}
	}
	return best
}

// needsNoType reports whether a function's name is that of a constructor, a destructor or a conversion.
func (s *Source) needsNoType(name span, class string) bool {
	previous, last := class, ""
	for i := name.start; i < name.end; i++ {
		switch token := s.at(i); {
		case token.Text == "~":
			return true
		case token.Text == "operator":
			return s.at(i+1).Kind != Punctuation && s.at(i+1).Kind != String && !s.is(i+1, "new", "delete", "co_await")
		case token.Text == "<":
			i = max(i, s.afterAngles(i)-1)
		case token.Kind == Word && last != "":
			previous, last = last, token.Text
		case token.Kind == Word:
			last = token.Text
		}
	}
	return last == previous
}

// tidyTypeHead masks the macros around a class's name, and returns the name.
func (s *Source) tidyTypeHead(h head) string {
	name, afterTag := -1, false
	for i, u := range h.units {
		afterTag = afterTag || u.kind == tagUnit
		isMacroName := u.kind == macroUnit && (name < 0 || h.units[name].kind == macroUnit) && !strings.HasPrefix(s.at(u.start).Text, "__packed")
		if afterTag && (u.kind == nameUnit && !s.is(u.start, "final") || isMacroName) {
			name = i
		}
	}
	for i, u := range h.units {
		if i != name && u.kind >= nameUnit && !s.is(u.start, "final") {
			s.mask(u.span, aside)
		}
	}
	if name < 0 {
		return "?"
	}
	s.simplify(h.units[name].span)
	last := h.units[name].start
	for i := last; i < h.units[name].end; i++ {
		if s.is(i, "<") {
			i = max(i, s.afterAngles(i)-1)
		} else if s.at(i).Kind == Word {
			last = i
		}
	}
	return s.at(last).Text
}
