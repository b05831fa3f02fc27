package preprocess

import (
	"slices"
	"strings"
)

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
		case u.kind == nameUnit && !s.is(u.start, "IN"):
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
