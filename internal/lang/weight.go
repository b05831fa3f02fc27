package lang

import (
	"slices"
	"strings"
	"unicode"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// Weight says how much a doubt tells about its symbol. It moves a forecast, and never a proof.
type Weight uint8

const (
	// Pointed doubts concern this symbol: its name on a receiver of unknown type.
	Pointed Weight = iota
	// Remote doubts would hold for any symbol of its kind: a computed name, a file that is missing.
	Remote
	// Expected doubts are uses that nearly always happen: the framework that serves a route.
	Expected
)

// Outweighs reports whether w tells more than other.
func (w Weight) Outweighs(other Weight) bool {
	return w != other && (w == Expected || other == Remote)
}

// Always weighs every symbol alike.
func Always(weight Weight) func(Subject) Weight { return func(Subject) Weight { return weight } }

// ByHookName weighs a rule that holds for every member of a class that a library knows. A library calls only the names
// that it has chosen: hooks lists the well-known ones, and one that ends in * stands for all that start so.
func ByHookName(hooks string) func(Subject) Weight {
	isListed := WordSet(hooks)
	var prefixes []string
	for hook := range strings.FieldsSeq(hooks) {
		if prefix, isPattern := strings.CutSuffix(hook, "*"); isPattern {
			prefixes = append(prefixes, prefix)
		}
	}
	return func(s Subject) Weight {
		name, d := s.Name(), s.Decl()
		switch {
		case !d.Kind.IsFunction() || d.Kind == facts.KindConstructor:
			return Pointed
		case isListed()[name] || d.Flags.Has(facts.Overrides) || s.CallsItsOwnName():
			return Expected
		case s.Used():
			return Remote // It was written for the code that uses it.
		}
		for _, prefix := range prefixes {
			if strings.HasPrefix(name, prefix) {
				return Expected
			}
		}
		if hookVerbs()[firstWord(name)] || isShapedLikeHook(s) {
			return Pointed
		}
		return Remote
	}
}

// recordBases are the library classes that applications fill with methods of their own, and whose hooks are listed.
var recordBases = WordSet("Model AbstractUser BaseModel DeclarativeBase Base Authenticatable Component PureComponent")

// isShapedLikeHook reports whether a method that nothing here uses looks written for a library to call:
// it takes arguments that no code here gives, or is one of a series such as item_title and item_link.
func isShapedLikeHook(s Subject) bool {
	d, f := s.Decl(), s.File()
	bases := s.OutsideBases()
	isRecord := len(bases) > 0 && !slices.ContainsFunc(bases, func(base string) bool { return !recordBases()[base] })
	if s.Owner() == nil || isRecord {
		return false
	}
	return d.Params.Len > 0 || IsCompound(s.Name()) && slices.ContainsFunc(f.Decls, func(other facts.Decl) bool {
		return other.Parent == d.Parent && other.Name != d.Name && firstWord(f.Name(other.Name)) == firstWord(s.Name())
	})
}

// hookVerbs are the words with which the hooks of any library tend to start.
var hookVerbs = WordSet(`accept add after apply as authenticate authorize before begin bind build call can cancel check clean clear close
	compare compile configure connect convert create decode default delete describe deserialize destroy did disconnect dispatch dispose do
	emit encode end enter error execute exit filter finalize find finish flush format from generate get handle has init initialize invoke
	is leave list load log make map match next notify on open parse perform post pre prepare process put read receive register remove
	render reset resolve run save send serialize serve set setup should start stop supports teardown to transform update validate visit
	will write`)

// firstWord returns get for get_queryset, getName and GetName.
func firstWord(name string) string {
	name = strings.TrimLeft(name, "_")
	for i, r := range name {
		if i > 0 && !unicode.IsLower(r) {
			return strings.ToLower(name[:i])
		}
	}
	return strings.ToLower(name)
}

// IsCompound reports whether a name has several words, so that it is seldom written by chance.
func IsCompound(name string) bool {
	name = strings.Trim(name, "_$")
	return len(name) > 1 && strings.ContainsFunc(name[1:], func(r rune) bool { return r == '_' || unicode.IsUpper(r) })
}
