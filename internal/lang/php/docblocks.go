package php

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

// runTags are the tags in lower case that test runners and containers act on.
var runTags = []string{
	"test", "testWith", "dataProvider", "depends", "before", "after", "beforeClass", "afterClass", "group", "requires",
	"runInSeparateProcess", "runTestsInSeparateProcesses", "preserveGlobalState", "backupGlobals", "backupStaticAttributes",
	"doesNotPerformAssertions", "expectedException", "expectedExceptionCode", "expectedExceptionMessage", "required",
}

// proseTags only look like the classes that annotations name.
var proseTags = []string{"TODO", "Todo", "FIXME", "SuppressWarnings"}

var docTag = lazy.Compile(`[\s*]@([\w\\]+)`)

// annotationsIn returns what a docblock says to the program, without its prose and layout.
func annotationsIn(comment string) string {
	if !strings.HasPrefix(comment, "/**") {
		return ""
	}
	var code strings.Builder
	for rest := strings.TrimSuffix(comment, "*/"); ; {
		at := docTag().FindStringSubmatchIndex(rest)
		if at == nil {
			return code.String()
		}
		tag := rest[at[2]:at[3]]
		rest = rest[at[1]:]
		switch isClass := tag[0] >= 'A' && tag[0] <= 'Z' || strings.Contains(tag, `\`); {
		case slices.Contains(proseTags, tag):
		case isClass && strings.HasPrefix(strings.TrimLeft(rest, " "), "("):
			arguments, length := argumentsAt(rest)
			code.WriteString("@" + tag + arguments)
			rest = rest[length:]
		case isClass || slices.Contains(runTags, tag):
			code.WriteString("@" + tag + valueAt(rest, tag == "testWith"))
		}
	}
}

// argumentsAt reads up to the closing parenthesis. Outside strings it drops white space and the stars that start lines.
func argumentsAt(text string) (arguments string, length int) {
	var kept []byte
	depth, quoted := 0, false
	for i := range len(text) {
		c := text[i]
		if quoted = quoted != (c == '"'); quoted || c > ' ' && c != '*' {
			kept = append(kept, c)
		}
		if !quoted && c == '(' {
			depth++
		} else if !quoted && c == ')' {
			if depth--; depth == 0 {
				return string(kept), i + 1
			}
		}
	}
	return string(kept), len(text)
}

// valueAt reads the rest of a tag's line, and with hasRows the lines of JSON below it.
func valueAt(text string, hasRows bool) string {
	var value strings.Builder
	for line := range strings.Lines(text) {
		if value.Len() > 0 {
			if line = strings.TrimLeft(line, " \t*"); !hasRows || !strings.HasPrefix(line, "[") {
				break
			}
		}
		value.WriteString(" " + strings.TrimSpace(line))
	}
	return value.String()
}
