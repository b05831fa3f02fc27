// Package enums finds the enumerations that a change extends, and the code that lists their members.
package enums

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/lexer"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/words"
)

// Enum is a closed set of values, as one file declares it.
type Enum struct {
	Name string
	// Members are words, or strings if the code spells their values: 'asc' | 'desc'.
	Members lexer.Tokens
}

// maxMembers is the size past which an enumeration is a catalogue, which no code lists by hand.
const maxMembers = 500

func (e Enum) isLiteral() bool { return e.Members.At(0).Kind == lexer.String }

func (e Enum) has(member string) bool {
	return slices.ContainsFunc(e.Members, func(m lexer.Token) bool { return m.Text == member })
}

// reader returns the enumerations whose declaration starts at a position, if any does.
type reader func(tokens lexer.Tokens, i int) []Enum

// syntax is how a family declares an enumeration.
type syntax struct {
	// Whatever declares one, or is part of one, has one of the kinds or a line that matches the sign.
	sign    lazy.Regexp
	kinds   []facts.Kind
	readers []reader
}

var (
	enumKeyword = lazy.Compile(`enum\b`)
	braced      = syntax{enumKeyword, []facts.Kind{facts.KindEnum, facts.KindConstant}, []reader{bracedEnum}}
)

var syntaxes = map[string]syntax{
	"Go":     {lazy.Compile(`const\b`), []facts.Kind{facts.KindConstant}, []reader{typedConstants}},
	"Python": {lazy.Compile(`^class .*(Enum|Flag|Choices)|Literal\[`), []facts.Kind{facts.KindEnum}, []reader{enumClass, literalType}},
	"script": {
		lazy.Compile(`enum\b|\btype \w+ *=|as const`), []facts.Kind{facts.KindEnum, facts.KindType, facts.KindInterface},
		[]reader{bracedEnum, unionType, constantLiteral},
	},
	"Ruby":            {enumKeyword, nil, []reader{enumMacro}},
	"Java and Kotlin": braced,
	"C#":              braced,
	"PHP":             braced,
	"Rust":            braced,
	"C and C++":       braced,
}

// mayBeEdited saves most changed files from being read: those in which no changed symbol can be part of an enumeration.
func mayBeEdited(side *diff.Side) bool {
	form, isKnown := syntaxes[side.File.Language.Family.Name]
	verdicts := map[*diff.Symbol]bool{}
	mayDeclare := func(s *diff.Symbol) bool {
		if _, known := verdicts[s]; !known {
			verdicts[s] = slices.Contains(form.kinds, s.Decl.Kind) || slices.ContainsFunc(slices.Collect(s.OwnCode()), form.sign.MatchString)
		}
		return verdicts[s]
	}
	return isKnown && slices.ContainsFunc(side.Symbols(), func(s *diff.Symbol) bool {
		isMember := s.Parent != nil && !s.Parent.IsFile()
		return !s.Unchanged() && (mayDeclare(s) || isMember && mayDeclare(s.Parent))
	})
}

// declaredIn lists a file's enumerations. Declarations of one name are one enumeration.
func declaredIn(family *lang.Family, tokens lexer.Tokens) (enums []Enum) {
	byName := map[string]int{}
	for i := range tokens {
		for _, read := range syntaxes[family.Name].readers {
			for _, e := range read(tokens, i) {
				if at, known := byName[e.Name]; known {
					enums[at].Members = append(enums[at].Members, e.Members...)
				} else if len(e.Members) > 0 {
					byName[e.Name], enums = len(enums), append(enums, e)
				}
			}
		}
	}
	return enums
}

var boundWords = lang.WordSet("count max last end num size total sentinel")

// isBound reports whether a last member only counts the others: COLOR_COUNT, kMaxValue, numKinds.
func isBound(last lexer.Token) bool {
	counts := slices.ContainsFunc(words.Of(last.Text), func(part string) bool { return boundWords()[part] })
	return last.Kind == lexer.Word && (counts || strings.HasPrefix(last.Text, "_"))
}
