package lang

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// BlindSpot is a way in which a symbol is used with no mention of its name.
// Computed names are not listed here: extractors record them as facts.Dynamic.
type BlindSpot struct {
	// ID is short and stable: "special-method".
	ID string
	// Note says how the symbol is reached, in at most 110 characters. An empty answer gives it as its reason.
	Note string
	// Wakes says what has to run for the symbol to be reached.
	Wakes Trigger
	// Unlikely marks a use that seldom happens: it keeps an answer from being absent, but names no test.
	Unlikely bool
	// Fires tests the evidence on a function or a type.
	Fires func(Subject) bool
	// Weigh says how much it tells about a symbol for which it fires. With none, it is Pointed.
	Weigh func(Subject) Weight
	// Values has it tested on variables, constants and fields too.
	Values bool
}

// Trigger is what makes a blind spot reachable by a test.
type Trigger uint8

const (
	// WithType fires for any code that makes or passes on the symbol's type.
	WithType Trigger = iota
	// WithScope fires when the code around the declaration runs, as a decorator does.
	WithScope
	// WithProcess fires when the program is started, so for tests that spawn a process.
	WithProcess
	// WithAnything cannot be traced: a framework finds the symbol by scanning.
	WithAnything
)

// Subject is the symbol that a blind spot is asked about.
type Subject interface {
	Path() string
	Name() string
	File() *facts.File
	Decl() *facts.Decl
	// Marks are the dotted names of its decorators, annotations or attributes.
	Marks() []string
	// Owner is the type or object that it is a member of, or nil.
	Owner() Subject
	// OutsideBases are the last names of the outside types that a type or its subtypes
	// inherit from, InertBases left out. A base that cannot be resolved is "?".
	// For a member of a block that adds bases to a type, they are all the outside bases of that block.
	OutsideBases() []string
	// HasMember says whether a type or one of its subtypes has, or may inherit, a member.
	HasMember(name string) bool
	// HandedOut says whether a type or an instance of it is given to third-party code.
	HandedOut() bool
	// Used says whether any mention is bound to the symbol.
	Used() bool
	// CallsItsOwnName says whether a method calls an outside one of its own name, as an override does: super().save().
	CallsItsOwnName() bool
	// Namesakes are the fields of other types that have its name.
	Namesakes() []Subject
	// Imported says whether any file imports the symbol's file.
	Imported() bool
	// FamilyImports says whether any file of the family has an import that starts with prefix.
	FamilyImports(prefix string) bool
}

// TextRule gives a kind of file a name, and more reach than the default. Every unread file that is not
// prose is searched without one, and a hit there stands if it is written like code.
type TextRule struct {
	ID string
	// What names such a file for the reader: "a template".
	What string
	// Matches selects files by path.
	Matches func(path string) bool
	// Code marks source in a language that is not read, which makes the reason unread_code.
	Code bool
	// Foreign lets the rule search files that are indexed too, as another language.
	Foreign bool
	// Only limits a Foreign rule to a few symbols, so that its many files are read only when one of those is asked about.
	Only func(symbol Subject) bool
	// HandsClasses says that a framework may make a class that such a file names, and call its public methods.
	HandsClasses bool
	// Spelling gives a further word by which such a file names a symbol, or "": title for getTitle.
	Spelling func(symbol Subject) string
	// Reaches says whether a line that holds the symbol's name as a whole word can mean
	// the symbol. With none, any line can.
	Reaches func(symbol Subject, line string) bool
}

// RegisteredSubclass is the blind spot of a class that no code names, and that a library may find by its base.
// isPlain recognises the outside bases for which nobody searches.
func RegisteredSubclass(isPlain func(base string) bool) BlindSpot {
	return BlindSpot{
		ID: "registered-subclass", Note: "it extends a library's type, and the library may search for such classes", Wakes: WithScope, Unlikely: true,
		Fires: func(s Subject) bool {
			return s.Decl().Kind.IsType() && slices.ContainsFunc(s.OutsideBases(), func(base string) bool { return !isPlain(base) }) && !s.Used()
		},
		Weigh: func(s Subject) Weight {
			if slices.ContainsFunc(s.OutsideBases(), isSearchedForBase) {
				return Expected
			}
			return Remote
		},
	}
}

func isSearchedForBase(name string) bool {
	endings := []string{"Extension", "Plugin", "Migration", "Profile", "Configuration", "Handler", "Validator", "Module"}
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}
