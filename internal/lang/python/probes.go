package python

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

var (
	lookupErrors = regexp.MustCompile(`\b(Name|Attribute|Type|Import|ModuleNotFound|UnboundLocal)Error\b`)
	anyError     = regexp.MustCompile(`\b(Base)?Exception\b`)
	expecters    = regexp.MustCompile(`(?i)raises|suppress\(|expect_`)
	// abilityTests are the conditions under which code may use what is not always there.
	abilityTests = regexp.MustCompile(`\b(hasattr|globals|locals|vars|dir)\(|\b(version_info|PY2|PY3)\b|^(False|0)$`)
	silencers    = regexp.MustCompile(`(noqa\s*($|[^:\s])|noqa:.*F82|(type|pyright|ty): *ignore|pylint: *disable)`)
)

// probeIf excuses the sites that are recorded until end is called, if the code is ready for them to fail.
func (w *walker) probeIf(isReady bool) (end func()) {
	if !isReady {
		return func() {}
	}
	return w.Excuse(facts.Probing)
}

// maxProbeStatements is the length up to which a try that catches everything is taken to be trying out a name.
const maxProbeStatements = 2

// triesOutNames reports whether a try statement expects a name or a call in its body to fail.
func triesOutNames(try syntax.Node) bool {
	for clause := range try.Children() {
		if clause.Kind() != "except_clause" {
			continue
		}
		caught := clause.NamedChild(0)
		catchesAll := caught.Kind() == "block" || anyError.MatchString(caught.Text())
		catchesLookup := caught.Kind() != "block" && lookupErrors.MatchString(caught.Text())
		if catchesLookup || catchesAll && try.Field("body").NamedCount() <= maxProbeStatements {
			return true
		}
	}
	return false
}

// expectsFailure recognises pytest.raises(TypeError), suppress(AttributeError) and their kin.
func expectsFailure(code string) bool {
	return strings.Contains(code, "E") && expecters.MatchString(code) && (lookupErrors.MatchString(code) || anyError.MatchString(code))
}

func testsAbility(condition syntax.Node) bool {
	text := condition.Text()
	mayBeOne := len(text) <= len("False") || strings.ContainsAny(text, "(P") || strings.Contains(text, "version_info")
	return mayBeOne && abilityTests.MatchString(text)
}

// excuseSilencedLines covers the lines with a comment that tells a checker to let them be.
func (w *walker) excuseSilencedLines(source []byte) {
	silenced, number := map[int]bool{}, 0
	for line := range bytes.Lines(source) {
		number++
		_, comment, _ := bytes.Cut(line, []byte("#"))
		if (bytes.Contains(comment, []byte(":")) || bytes.Contains(comment, []byte("noqa"))) && silencers.Match(comment) {
			silenced[number] = true
		}
	}
	w.ExcuseLines(silenced, facts.Probing)
}
