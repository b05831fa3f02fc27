package report

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/review/result"
)

// shortSignatures is the most that two headers, or their differing parts, may take in a sentence, in bytes.
const shortSignatures = 72

// hasLongSignature reports whether a change's headers need a list of their own.
func hasLongSignature(c result.Change) bool {
	before, after := differingParts(c.Before, c.After)
	return c.Change == result.Signature && len(before)+len(after) > shortSignatures
}

// differingParts cuts two long headers down to the parameters that differ.
func differingParts(before, after string) (string, string) {
	if len(before)+len(after) <= shortSignatures {
		return before, after
	}
	a, b := pieces(before), pieces(after)
	start, end := 0, 0
	// Each side keeps a piece, so that an added parameter is seen beside a neighbour.
	for start < min(len(a), len(b))-1 && a[start] == b[start] {
		start++
	}
	for start+end < min(len(a), len(b))-1 && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	cut := func(header []string) string {
		kept := slices.Clone(header[start : len(header)-end])
		if start > 0 {
			kept[0] = "…" + strings.TrimLeft(kept[0], ", ")
		}
		if end > 0 {
			kept = append(kept, "…")
		}
		return strings.Join(kept, "")
	}
	return cut(a), cut(b)
}

// pieces splits a header after its outer opening parentheses, and before their commas and closing ones.
// The commas of a destructured parameter count too.
func pieces(header string) []string {
	var all []string
	start, depth, braces := 0, 0, 0
	split := func(at int) {
		if at > start {
			all, start = append(all, header[start:at]), at
		}
	}
	for i, r := range header {
		switch r {
		case '{':
			braces++
		case '}':
			braces--
		case '(', '[':
			if depth++; depth == 1 && braces == 0 && r == '(' {
				split(i + 1)
			}
		case ')', ']':
			if depth--; depth == 0 && braces == 0 && r == ')' {
				split(i)
			}
		case ',':
			if depth == 1 {
				split(i)
			}
		}
	}
	return append(all, header[start:])
}
