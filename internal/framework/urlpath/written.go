package urlpath

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

// Written is a URL that a line of source spells out, in any language or template.
type Written struct {
	// URL has a Hole for each part that is filled in.
	URL string
	// Before is the text of the line that leads up to it.
	Before string
}

// operand is a variable, a member or a call between the pieces of a string.
const operand = `[\w$@](?:[\w$.?]|->|::|\([^()]*\)|\[[^\]]*\])*`

var (
	// interpolations matches ${id}, #{id}, {{ id }}, <%= id %>, {id}, $id and %s.
	interpolations = lazy.Compile(`\{\{[^{}]*\}\}|<%=.*?%>|<\?.*?\?>|` +
		`__\$\{[^{}]*\}__|[$#]?\{[\w$@][^{}]*\}|\$\w+(?:->\w+)*|%(?:\(\w+\))?[sdv]`)
	// joints matches "/pots/" + id + "/seeds" between its strings, lastJoint the end of "/pots/" + id,
	// and firstJoint the start of base + "/pots".
	joints     = lazy.Compile(`["'` + "`" + `]\s*[+.~]\s*` + operand + `\s*[+.~]\s*["'` + "`]")
	lastJoint  = lazy.Compile(`(["'` + "`" + `])(?:\s*[+~]\s*[\w$@]|\s+\.\s*[\w$]|\.\$)`)
	firstJoint = lazy.Compile(`[\w)\]]\s*(?:\+|\s\.)\s*(["'` + "`])/")
	quotedURL  = lazy.Compile(`(["'` + "`" + `]\|?|@\{)((?:https?://)?[\w/~\x00][\w/~.:@%\x00-]*)(?:[?#(|}"'` + "`])")
	holdsURL   = lazy.Compile(`["'` + "`" + `][^"'` + "`" + `]*/`)
)

// maxWrittenLine leaves out packed code and data.
const maxWrittenLine = 1000

// WrittenOn lists the strings of a line that look like a path. One with no slash at its start is taken to follow a base.
func WrittenOn(line string) (found []Written) {
	if len(line) > maxWrittenLine {
		return nil
	}
	line = joints.ReplaceAllString(strings.ReplaceAll(line, Hole, ""), Hole)
	line = withHoles(firstJoint.ReplaceAllString(lastJoint.ReplaceAllString(line, Hole+"$1"), "$1"+Hole+"/"))
	for _, match := range quotedURL().FindAllStringSubmatchIndex(line, -1) {
		url := line[match[4]:match[5]]
		if !strings.Contains(url, "/") {
			continue
		}
		if url = strings.TrimPrefix(url, "~"); url[0] != '/' && url[0] != Hole[0] && !strings.Contains(url, "://") {
			url = Hole + "/" + url
		}
		found = append(found, Written{URL: url, Before: line[:match[0]]})
	}
	return found
}

// withHoles leaves alone the code that itself holds a URL: {{ url('/pots') }}, and Thymeleaf's @{pots/new}.
func withHoles(line string) string {
	return interpolations().ReplaceAllStringFunc(line, func(code string) string {
		if !holdsURL.MatchString(code) && !strings.Contains(line, "@"+code) {
			return Hole
		}
		return code[:1] + withHoles(code[1:])
	})
}

// Words lists the segments of a route's path that are plain text.
func (p Pattern) Words() (words []string) {
	for _, s := range p.segments {
		if s.kind == literal {
			words = append(words, s.text)
		}
	}
	return words
}

// Literals counts the segments in which a request spells what the route does.
func (f Fit) Literals() int { return f.literals }

// Spelt counts the segments of a request that are known whole.
func (a Address) Spelt() (n int) {
	for _, s := range a.segments {
		if !strings.Contains(s, Hole) {
			n++
		}
	}
	return n
}

// Spells reports whether a word is one of a request's segments. A query may follow it.
func (a Address) Spells(word string) bool {
	return slices.ContainsFunc(a.segments, func(s string) bool { return strings.TrimRight(s, Hole) == word })
}

// MatchFromStart fits a request to a route with no prefix supposed on either side.
func (p Pattern) MatchFromStart(a Address) (Fit, bool) {
	a.open = false
	return p.Match(a, false)
}

// MatchBelowBase fits a request to a route, though a client's base may supply the start of the path.
func (p Pattern) MatchBelowBase(a Address) (Fit, bool) {
	a.open = true
	return p.Match(a, false)
}

// Continues reports whether a route lies below a path, which may then be a prefix and no request.
func (p Pattern) Continues(a Address) bool {
	for len(p.segments) > 1 {
		p.segments = p.segments[:len(p.segments)-1]
		if fit, fits := p.MatchBelowBase(a); fits && fit.literals >= max(1, a.Spelt()) {
			return true
		}
	}
	return false
}
