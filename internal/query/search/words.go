package search

import (
	"slices"
	"strings"
	"unicode/utf8"
)

func distinct(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}

// relatives lists the other English forms that a word may have: parse, parsed, parser, parsing.
func relatives(word string) []string {
	const shortestStem = 3
	stem := word
	for _, ending := range []string{"ation", "ing", "ies", "ied", "ion", "ers", "es", "ed", "er", "s", "e", "y"} {
		if cut, found := strings.CutSuffix(word, ending); found && len(cut) >= shortestStem {
			stem = cut
			break
		}
	}
	if len(stem) < shortestStem {
		return nil
	}
	stems := []string{stem}
	if n := len(stem); stem != word && stem[n-1] == stem[n-2] && stem[n-1] < utf8.RuneSelf {
		stems = append(stems, stem[:n-1])
	}
	var forms []string
	for _, stem := range stems {
		for _, ending := range []string{"", "e", "s", "es", "ed", "er", "ing", "ion", "ation", "y", "ies"} {
			if stem+ending != word {
				forms = append(forms, stem+ending)
			}
		}
	}
	return forms
}

// isFiller reports whether a word holds a question together without saying what it is about.
func isFiller(word string) bool {
	const fillers = " a an and are as at be by can code do does for from how i if in into is it its me of on or" +
		" that the their then this to was we what when where which who why will with work works "
	return strings.Contains(fillers, " "+word+" ")
}

// FirstSentence returns the start of a doc comment, without the marks that make it a comment.
func FirstSentence(doc string) string {
	var sentence []string
	for line := range strings.Lines(doc) {
		line = strings.TrimSpace(line)
		for _, opener := range [...]string{`r"""`, `r'''`, `u"""`} {
			line = strings.TrimPrefix(line, opener)
		}
		for _, mark := range [...]string{"<summary>", "</summary>", `"""`, "'''", "*/"} {
			line = strings.ReplaceAll(line, mark, "")
		}
		line = strings.TrimSpace(strings.TrimLeft(line, "/*#!"))
		if len(sentence) > 0 && (line == "" || line[0] == '@') {
			break
		}
		if start, _, ends := strings.Cut(line+" ", ". "); ends {
			return strings.Join(append(sentence, start+"."), " ")
		} else if line != "" {
			sentence = append(sentence, line)
		}
	}
	return strings.Join(sentence, " ")
}
