package guard

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/words"
)

// source is the lines of a file. Facts hold neither numbers nor conditions, so a refusal is read from its layout.
type source []string

func newSource(text []byte) source { return strings.Split(string(text), "\n") }

var (
	comment     = lazy.Compile(`\s(//|#)\s.*`)
	conditional = lazy.Compile(`\b(if|elif|elsif|elseif|unless|abort_if|abort_unless|throw_if|throw_unless)\b`)
	// reading is code that looks at a refusal, and sends none.
	reading = lazy.Compile(`[=!]=\s*[\w.:]*(40[13]|Unauthori|Forbid|UNAUTH|FORBID)|^\W*(case|when|except|catch|rescue|def|func)\b|\.Is\(|` +
		`instanceof|isinstance|is_a\?`)
	negation   = lazy.Compile(`![^=]|\b(not|unless)\b|_unless|(?i:cannot|denies)|=\s*false`)
	absence    = lazy.Compile(`!|\b(not|unless|nil|None|null)\b`)
	provided   = lazy.Compile(`[( ](\w+) (?:&&|and) (.*)`)
	passingOn  = lazy.Compile(`\b(get_response|call_next|next)\(\W*(req\w*|c|ctx)?\)`)
	leaving    = lazy.Compile(`\b(return|raise|throw|abort|redirect\w*|halt|head)\b`)
	assignment = lazy.Compile(`^\s*(?:const |let |var |val )?\W*(\w+)[^=(]*=[^=]`)
	// aboutError is a condition that only passes on the verdict of other code.
	aboutError = lazy.Compile(`(?i)^\W*(err|error|e|ok)\b`)
)

// Bounds on the lines between a condition and its refusal, between a question and its condition, and on one line.
const (
	maxConditionLines = 12
	maxAnswerLines    = 4
	maxLineLength     = 400
)

// code returns a line without its comment.
func (s source) code(line int) string {
	if line < 1 || line > len(s) || len(s[line-1]) > maxLineLength {
		return ""
	}
	switch text := strings.TrimRight(s[line-1], " \t\r"); {
	case words.HasPrefix(text[indentOf(text):], "//", "#", "/*", "*", `"""`, "'''"):
		return ""
	case strings.Contains(text, "//") || strings.Contains(text, "#"):
		return comment.ReplaceAllString(text, "")
	default:
		return text
	}
}

func indentOf(code string) int { return len(code) - len(strings.TrimLeft(code, " \t")) }

// blockAt returns a line with those after it that are indented further.
func (s source) blockAt(line int) facts.Span {
	end, indent := line, indentOf(s.code(line))
	for end < len(s) && (s.code(end+1) == "" || indentOf(s.code(end+1)) > indent) {
		end++
	}
	return facts.SpanOf(line, end)
}

func (s source) opensBlockAround(line int, word string, inner int) bool {
	return strings.HasPrefix(strings.TrimSpace(s.code(line)), word) && inner <= int(s.blockAt(line).EndLine)
}

// branchAround returns the condition of the branch that holds a statement, if that branch does other work too.
func (s source) branchAround(line, top int) string {
	above, indent := line-1, indentOf(s.code(line))
	for above > top && (s.code(above) == "" || indentOf(s.code(above)) >= indent) {
		above--
	}
	code := strings.TrimSpace(s.code(above))
	if above <= top || !conditional.MatchString(code) || strings.Count(code, "(") > strings.Count(code, ")") {
		return ""
	}
	hasOtherWork := above < line-1
	for next := s.blockAt(line).EndLine + 1; next <= s.blockAt(above).EndLine; next++ {
		rest := strings.Trim(s.code(int(next)), " \t});")
		hasOtherWork = hasOtherWork || rest != "" && rest != "end"
	}
	if !hasOtherWork {
		return ""
	}
	return strings.Trim(code, "{} :")
}

// refusal is a statement that turns a request away, on line, under a condition that stands from first to last.
type refusal struct {
	first, last, line    int
	condition, statement string
}

func (s source) refusalsWithin(span facts.Span) (found []refusal) {
	for line := int(span.Line); line <= min(int(span.EndLine), len(s)); line++ {
		code := s.code(line)
		if !holdsAny(code, "40", "forbid", "auth", "permission", "denied", "redirect") ||
			!framework.Refusal.MatchString(code) || reading.MatchString(code) {
			continue
		}
		r, ok := s.refusalAt(line, int(span.Line))
		if ok && !reading.MatchString(r.condition) && (found == nil || found[len(found)-1].first != r.first) {
			found = append(found, r)
		}
	}
	return found
}

// holdsAny keeps a slow pattern off most lines.
func holdsAny(code string, parts ...string) bool {
	lower := strings.ToLower(code)
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(lower, part) })
}

// refusalAt finds the condition around a line: on the line itself, or on the nearest above it that is indented less.
func (s source) refusalAt(line, top int) (refusal, bool) {
	r := refusal{first: line, last: line, line: line, statement: s.code(line)}
	for indent := indentOf(r.statement); !conditional.MatchString(s.code(r.first)); {
		for r.first--; r.first >= top && (s.code(r.first) == "" || indentOf(s.code(r.first)) >= indent); {
			r.first--
		}
		code := strings.TrimSpace(s.code(r.first))
		if r.first < top || line-r.first > maxConditionLines || reading.MatchString(code) && !conditional.MatchString(code) {
			return r, false
		}
		// The end of a long condition, and an else, stand as deep as their if.
		if indent = indentOf(s.code(r.first)); strings.HasPrefix(code, ")") || strings.HasPrefix(code, "{") || strings.Contains(code, "else") {
			indent++
		}
	}
	code := s.code(r.first)
	r.condition, r.last = code[conditional().FindStringIndex(code)[0]:], r.first
	for r.last+1 < line && strings.Count(r.condition, "(") > strings.Count(r.condition, ")") {
		r.last++
		r.condition += " " + strings.TrimSpace(s.code(r.last))
	}
	r.condition = strings.TrimRight(r.condition, " {:;")
	return r, true
}

func (r refusal) check(file int32) *Check {
	c := &Check{Name: r.condition, IsCondition: true, Kind: framework.Login, File: file, Line: r.first}
	if framework.RefusalOfRights.MatchString(r.statement + r.condition) {
		c.Kind = framework.Permission
	}
	isAboutWho := framework.AboutUser.MatchString(r.condition) || framework.AboutCredentials.MatchString(r.condition)
	// A redirect to the login page also follows a logout, or a new password.
	mayBeCourtesy := strings.Contains(strings.ToLower(r.statement), "redirect") && !absence.MatchString(r.condition)
	c.IsSure = isAboutWho && !mayBeCourtesy && !aboutError.MatchString(conditional.ReplaceAllString(r.condition, ""))
	return c
}

// feeds reports whether a line is part of a refusal's condition, or sets a variable that it tests.
func (s source) feeds(line int, r refusal) bool {
	if line >= r.first {
		return line <= r.last
	}
	set := assignment.FindStringSubmatch(s.code(line))
	return r.first-line <= maxAnswerLines && set != nil && strings.Contains(r.condition, set[1])
}

// weigh settles whether a question, such as can_edit, is a check. It reports whether it is one, may be one or leads to one.
func (s source) weigh(c *Check, refusals []refusal) bool {
	if c.IsSure || !c.says.Asks {
		return true
	}
	if given := provided.FindStringSubmatch(s.code(c.Line)); given != nil && strings.Contains(given[2], c.Name) {
		c.Subject = given[1]
	}
	refusesItself := slices.ContainsFunc(c.Inner, func(inner *Check) bool { return inner.IsSure })
	if c.IsSure = s.decides(c, refusals) || refusesItself && !conditional.MatchString(s.code(c.Line)); c.IsSure {
		return true
	}
	if !framework.AboutUser.MatchString(c.Name + s.code(c.Line)) {
		c.Kind = framework.NoGuard // can_merge(a, b)
	}
	return c.Kind != framework.NoGuard || c.Inner != nil
}

// decides reports whether the answer to a question keeps a request out.
func (s source) decides(c *Check, refusals []refusal) bool {
	if slices.ContainsFunc(refusals, func(r refusal) bool { return s.feeds(c.Line, r) }) {
		return true
	}
	code := s.code(c.Line)
	if !conditional.MatchString(code) || !negation.MatchString(code) || !framework.AboutUser.MatchString(code) {
		return false
	}
	for line := c.Line; line <= min(int(s.blockAt(c.Line).EndLine), c.Line+maxAnswerLines); line++ {
		if leaving.MatchString(s.code(line)) && !passingOn.MatchString(s.code(line)) {
			return true
		}
	}
	return false
}

// optionsWithin lists the options that switch a helper's check off, and those that limit a lookup to what the user owns.
func (s source) optionsWithin(file int32, span facts.Span) (found []*Check) {
	for line := max(int(span.Line), 1); line <= min(int(span.EndLine), len(s)); line++ {
		code := s.code(line)
		if holdsAny(code, "user", "owne", "request", "visible", "accessible", "policy") && framework.OwnLookup.MatchString(code) {
			found = append(found, &Check{Name: words.Spaced(code), Kind: framework.Permission, File: file, Line: line})
		}
		if !holdsAny(code, "true") {
			continue
		}
		if option := framework.WaiverOption.FindStringSubmatch(code); option != nil {
			kind := framework.ReadGuardName(option[1]).Kind
			found = append(found, &Check{Name: option[1], Kind: kind, IsExemption: true, File: file, Line: line})
		}
	}
	return found
}
