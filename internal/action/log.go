package action

import (
	"encoding/base64"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/sethvargo/go-githubactions"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

// maxAnnotations is how many of one level GitHub shows for a step.
const maxAnnotations = 10

// logger writes to the job's log, which the runner reads for commands. Nothing
// that passes through it can start one, or show the token.
type logger struct {
	out     io.Writer
	hide    *strings.Replacer
	written map[string]int // annotations by level
}

func newLogger(out io.Writer, token string) *logger {
	// The old form of a command counts anywhere in a line.
	pairs := []string{"##[", "## ["}
	if token != "" {
		pairs = append(pairs, token, "***", basicCredentials(token), "***")
	}
	return &logger{out: out, hide: strings.NewReplacer(pairs...), written: map[string]int{}}
}

func basicCredentials(token string) string {
	return base64.StdEncoding.EncodeToString([]byte("x-access-token:" + token))
}

// clean makes one harmless line of any text.
func (l *logger) clean(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) {
			return ' '
		}
		if unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, l.hide.Replace(text))
}

// goDiagnostic is what the problem matcher of actions/setup-go shows as an error, such as "a_test.go: added".
var goDiagnostic = lazy.Compile(`(\.go(?::\d+:\d+)?): `)

func (l *logger) print(prefix, text string) {
	fmt.Fprintln(l.out, prefix, goDiagnostic.ReplaceAllString(l.clean(text), "$1 : "))
}

func (l *logger) infof(format string, args ...any) {
	l.print("zeroproof:", fmt.Sprintf(format, args...))
}

// quote prints a block of text, each line behind a bar.
func (l *logger) quote(text string) {
	for line := range strings.Lines(text) {
		l.print("|", strings.TrimSuffix(line, "\n"))
	}
}

func (l *logger) warnf(format string, args ...any) {
	l.annotate("warning", fmt.Sprintf(format, args...), githubactions.CommandProperties{"title": "zeroproof"})
}

func (l *logger) errorf(format string, args ...any) {
	l.annotate("error", fmt.Sprintf(format, args...), githubactions.CommandProperties{"title": "zeroproof"})
}

func (l *logger) hasRoom(level string) bool { return l.written[level] < maxAnnotations }

func (l *logger) annotate(level, message string, properties githubactions.CommandProperties) {
	l.written[level]++
	for name, value := range properties {
		properties[name] = l.clean(value)
	}
	command := githubactions.Command{Name: level, Message: l.clean(message), Properties: properties}
	fmt.Fprintln(l.out, command.String())
}
