package preprocess

import "slices"

// declaration is a range of code that can be parsed on its own, inside its frame.
type declaration struct {
	span
	frame frame
	// parts are the ranges that it can do without: parameters, values and bodies.
	parts []span
}

type frame struct{ before, after string }

var (
	inClass  = frame{"struct S { ", " };"}
	inEnum   = frame{"enum E { ", " };"}
	typeHead = frame{after: " {};"}
	typeTail = frame{before: "struct S {} "}
)

func frameOf(class string) frame {
	if class == "" {
		return frame{}
	}
	return inClass
}

// note records a declaration with the parts met since the last one, and returns its end.
func (s *Source) note(r span, f frame) int {
	if r.end = min(r.end, len(s.code)); r.start < r.end {
		s.declarations = append(s.declarations, declaration{r, f, s.parts})
	}
	s.parts = nil
	return r.end
}

// Fault is a range of offsets that the grammar rejected.
type Fault struct{ Start, End int }

// Repair parses each declaration near a fault on its own, and masks as little of it as makes it parse, so that a
// fault costs nothing else. Code that a macro can explain is set aside; the rest is broken.
func (s *Source) Repair(faults []Fault, parse func([]byte) []Fault) {
	if !s.balanced {
		return
	}
	next := 0
	for _, fault := range faults {
		last := s.indexAt(fault.End)
		next = max(next, s.declarationFrom(s.indexAt(fault.Start)-1))
		for ; next < len(s.declarations) && s.declarations[next].start <= last; next++ {
			s.repair(s.declarations[next], parse)
		}
	}
}

func (s *Source) repair(d declaration, parse func([]byte) []Fault) {
	start, end := s.at(d.start).Start, s.at(d.end-1).End()
	probe := func() []Fault {
		return parse(slices.Concat([]byte(d.frame.before), s.masked[start:end], []byte(d.frame.after)))
	}
	const closeAttempts = 3
	for range closeAttempts {
		faults := probe()
		if len(faults) == 0 {
			return
		}
		shift, done := start-len(d.frame.before), 0
		for _, fault := range faults {
			if r := s.tokensOf(Fault{fault.Start + shift, fault.End + shift}); r.start >= done {
				done = s.maskNear(r, d.parts)
			}
		}
	}
	// One part is usually to blame, and bodies come last.
	const blamedOneByOne = 8
	for i, part := range slices.Backward(d.parts) {
		if len(d.parts)-i <= blamedOneByOne && len(probe()) == 0 {
			return
		}
		s.setAside(part)
	}
	if len(probe()) == 0 {
		return
	}
	if d.frame == typeHead {
		d.start = s.find(d.span, ":") // The name has to stay, for the members' sake.
	}
	if d.frame == typeTail {
		d.end--
	}
	for _, token := range s.code[d.start:d.end] {
		token.state = broken
	}
	s.mask(d.span, broken)
}

// tokensOf returns the code in a fault. Where something is missing, that is the token before the gap.
func (s *Source) tokensOf(fault Fault) span {
	if fault.Start == fault.End {
		fault.Start--
	}
	first := s.indexAt(fault.Start)
	return span{first, max(first, s.indexAt(fault.End-1)) + 1}
}

// maskNear masks the arguments of the outermost call around a fault, or else its statement, and returns their end.
func (s *Source) maskNear(fault span, parts []span) int {
	at, _ := slices.BinarySearchFunc(parts, fault.start, func(part span, token int) int { return part.end - token - 1 })
	if at == len(parts) || parts[at].start > fault.start || parts[at].end < fault.end {
		return 0
	}
	part, arguments, start := parts[at], span{}, fault.start
	for ; start > part.start && !s.is(start-1, ";", "{"); start-- {
		before := start - 1
		if s.is(before, "}") && s.at(start).Kind != Punctuation {
			break
		}
		if s.is(before, "(") && s.at(before-1).Kind == Word && s.partner[before] >= fault.end {
			arguments = span{start, s.partner[before]}
		}
		if arguments.end > 0 && arguments.start-start > longestArguments {
			break
		}
		start = min(before, s.partner[before]) + 1
	}
	if arguments.start < arguments.end {
		s.setAside(arguments)
		return arguments.end
	}
	end := start
	for end < part.end && !s.is(end, "}", ")") && (end < fault.end || !s.endsStatement(end)) {
		end = s.after(end)
	}
	s.setAside(span{start, end})
	return end
}

func (s *Source) endsStatement(end int) bool {
	return s.is(end-1, ";", "}") && !s.is(end, "else", ";", ",")
}

// setAside masks a list, a value or statements, and leaves an empty one in their place.
func (s *Source) setAside(r span) {
	if r.start >= r.end {
		return
	}
	if !s.mayBeValid(r) {
		s.mask(r, broken)
	}
	s.mask(r, aside)
	switch {
	case s.is(r.start-1, "="):
		s.replace(r, "T")
	case s.is(r.end-1, ";"):
		s.replace(r, ";")
	}
}

// mayBeValid reports whether code that the grammar rejects can be put down to a macro, a directive or a template.
func (s *Source) mayBeValid(r span) bool {
	if s.is(r.start-1, "(") && s.at(r.start-2).Kind == Word {
		return true
	}
	for i := r.start; i < r.end; i++ {
		token, next := s.at(i), s.at(i+1)
		qualifies := (next.Kind == Word || next.Kind == Keyword) && !next.StartsLine
		if token.Kind == Word && (qualifies || IsMacroName(token.Text) || s.is(i+1, "(", "<", "::") || token.Text == "operator") {
			return true
		}
	}
	between := s.Between(s.at(r.start).Start, s.at(r.end-1).Start)
	return slices.ContainsFunc(between, func(t Token) bool { return t.state == directive })
}
