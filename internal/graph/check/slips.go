package check

import (
	"strings"
	"unicode"

	"github.com/zeroproof/zeroproof/internal/lang"
)

// longestTwin is the length up to which words that nearly agree are often both real: min and max.
const longestTwin = 3

var endings = lang.WordSet("s es d ed r er or e n y ly al")

// IsSlip reports whether a name is a misspelling of another, and not a relative of it that someone could have chosen:
// set_limit for get_limit, orders for order, save! for save, sha512 for sha256.
func IsSlip(written, meant string) bool {
	if !lang.IsNearMiss(written, meant) || written == meant {
		return false
	}
	start, end := 0, 0
	for start < min(len(written), len(meant)) && written[start] == meant[start] {
		start++
	}
	for start+end < min(len(written), len(meant)) && written[len(written)-1-end] == meant[len(meant)-1-end] {
		end++
	}
	a, b := written[start:len(written)-end], meant[start:len(meant)-end]
	if strings.ContainsFunc(a+b, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return false
	}
	before, after := lettersAround(meant, start, len(meant)-end)
	isInflected := after == 0 && (a == "" || endings()[strings.ToLower(a)]) && (b == "" || endings()[strings.ToLower(b)])
	startsWord := before == 0 || meant != strings.ToUpper(meant) && a+b != strings.ToLower(a+b)
	return !isInflected && !startsWord && before+max(len(a), len(b))+after > longestTwin
}

// lettersAround counts the letters of the same word that stand before and after a part of a name.
func lettersAround(name string, start, end int) (before, after int) {
	isShouted := name == strings.ToUpper(name)
	continues := func(at int) bool {
		return unicode.IsLower(rune(name[at])) || isShouted && unicode.IsLetter(rune(name[at]))
	}
	for at := start - 1; at >= 0 && unicode.IsLetter(rune(name[at])); at-- {
		if before++; !continues(at) {
			break
		}
	}
	for end+after < len(name) && continues(end+after) {
		after++
	}
	return before, after
}
