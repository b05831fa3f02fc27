package forecast

import (
	"slices"
	"strings"
	"unicode"

	"github.com/zeroproof/zeroproof/internal/facts"
)

type fileName struct {
	file int32
	name facts.NameID
}

// isStrange reports whether no test mentions a name. Tests seldom wander into what they never speak of.
func (f *Forecaster) isStrange(file int32, name facts.NameID) bool {
	strange, known := f.strangeNames[fileName{file, name}]
	if !known {
		strange = name != 0 && !f.g.IsNamedByTests(file, name)
		f.strangeNames[fileName{file, name}] = strange
	}
	return strange
}

// hasStrangeCondition reports whether a step depends on something that no test sets or reads:
//
//	if settings.PagerEnabled { page() }
func (f *Forecaster) hasStrangeCondition(m move) bool {
	below := m.Guard.LinesBelowCondition()
	if below == 0 {
		return false
	}
	lines, known := f.namesByLine[m.From.File]
	if !known {
		lines = map[uint32][]facts.NameID{}
		for _, site := range f.g.Facts(int(m.From.File)).Sites {
			lines[site.Line] = append(lines[site.Line], site.Name)
		}
		f.namesByLine[m.From.File] = lines
	}
	names := lines[m.Line-below]
	if len(names) == 0 && below > 1 {
		names = lines[m.Line-below+1] // A long condition starts below its `if (`.
	}
	return slices.ContainsFunc(names, func(name facts.NameID) bool { return f.isStrange(m.From.File, name) })
}

// isNamedLikeHandler matches onClose, handleClick and dropHandler, which wait for an event.
func isNamedLikeHandler(name string) bool {
	for _, prefix := range [...]string{"on", "handle"} {
		if rest, found := strings.CutPrefix(name, prefix); found && rest != "" && unicode.IsUpper(rune(rest[0])) {
			return true
		}
	}
	return strings.HasSuffix(name, "Handler")
}
