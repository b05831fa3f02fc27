package outline

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

var (
	overrideSpot = lang.BlindSpot{
		ID: "override", Note: "it overrides a member that other code may call", Wakes: lang.WithType, Weigh: lang.Always(lang.Expected),
		Fires: func(s lang.Subject) bool { return s.Decl().Flags.Has(facts.Overrides) },
	}
	// A base is known only by its last name, so one that seems to be ours may be a library's.
	baseSpot = lang.BlindSpot{
		ID: "required-by-base", Note: "a base of its type may ask for it, and a library may then call it", Wakes: lang.WithType, Unlikely: true,
		Fires: func(s lang.Subject) bool {
			return !s.Decl().Flags.Has(facts.Private) && (hasBase(s) || extendsOutsideType(s))
		},
		Weigh: weighBase,
	}
	heirSpot = lang.BlindSpot{
		ID: "found-by-base", Note: "a runner or a framework may find the type by its base or its tests, or start its main", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool {
			isTest := func(d facts.Decl) bool { return d.Flags.Has(facts.Test) && s.Decl().Span.Overlaps(d.Span) }
			return s.Decl().Kind.HasMembers() &&
				(s.Decl().Bases.Len > 0 || s.HasMember("main") || slices.ContainsFunc(s.File().Decls, isTest))
		},
		Weigh: func(s lang.Subject) lang.Weight {
			if s.Used() {
				return lang.Remote
			}
			return lang.Pointed
		},
	}
	hostSpot = lang.BlindSpot{
		ID: "host", Note: "nothing loads its script, and the script starts none of its functions, so another program may call them",
		Fires: func(s lang.Subject) bool {
			return s.Decl().Kind == facts.KindFunction && !s.Imported() && !startsItself(s.File())
		},
		Wakes: lang.WithAnything, Weigh: lang.Always(lang.Remote),
	}
	valueSpot = lang.BlindSpot{
		ID: "stored-value", Note: "generated code or reflection may read or set it", Wakes: lang.WithAnything, Values: true,
		Fires: func(s lang.Subject) bool { return s.Decl().Kind.HoldsValue() }, Weigh: lang.Always(lang.Remote),
	}
)

func startsItself(script *facts.File) bool {
	declared := map[facts.NameID]bool{}
	for _, d := range script.Decls[1:] {
		declared[d.Name] = true
	}
	return slices.ContainsFunc(script.Sites, func(s facts.Site) bool { return s.Owner == 0 && s.Use == facts.UseCall && declared[s.Name] })
}

func hasBase(s lang.Subject) bool {
	owner := s.Owner()
	return owner != nil && (owner.Decl().Bases.Len > 0 || len(s.OutsideBases()) > 0 || len(owner.OutsideBases()) > 0)
}

func extendsOutsideType(s lang.Subject) bool {
	return s.Owner() == nil && s.File().Decls[s.Decl().Parent].Kind.HasMembers() && !s.Decl().Flags.Has(facts.Local)
}

var weighHook = lang.ByHookName("")

func weighBase(s lang.Subject) lang.Weight {
	if len(s.OutsideBases()) == 0 {
		return lang.Remote
	}
	return weighHook(s)
}

// markSpot holds for a symbol that has an annotation, or whose type has one, unless it is among the harmless.
func markSpot(note, harmless string) lang.BlindSpot {
	isHarmless := lang.WordSet(harmless)
	isMarked := func(s lang.Subject) bool {
		return s != nil && slices.ContainsFunc(s.Marks(), func(mark string) bool { return !isHarmless()[mark] })
	}
	return lang.BlindSpot{
		ID: "annotation", Note: note, Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool { return isMarked(s) || isMarked(s.Owner()) },
		Weigh: func(s lang.Subject) lang.Weight {
			if isMarked(s) {
				return lang.Expected
			}
			return weighHook(s)
		},
	}
}

// syntaxSpot holds for the functions that the language calls for a piece of syntax: constructors, and those of certain names.
func syntaxSpot(note, names string, pattern lazy.Regexp) lang.BlindSpot {
	isListed := lang.WordSet(names)
	return lang.BlindSpot{
		ID: "called-by-syntax", Note: note, Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool {
			return s.Decl().Kind == facts.KindConstructor || isListed()[s.Name()] || pattern().MatchString(s.Name())
		},
	}
}
