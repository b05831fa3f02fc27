package template

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

var (
	hamlComment = lazy.Compile(`^(?:-#|/)`)
	// hamlElement is what may stand before code on a line: %li.item, or li.item in Slim.
	hamlElement   = lazy.Compile(`^[%.#]?[\w.#:-]*`)
	hamlOutput    = lazy.Compile(`^[<>]* ?[!&]?[=~]+[<>']?`)
	slimAttribute = lazy.Compile(`^ +[\w-]+=`)
)

// haml reads line by line. A comment takes the lines that are indented below it, and code goes on after a comma.
func (s *splitter) haml() {
	commentIndent := -1
	for at := 0; at < len(s.text); {
		end, after := s.find(at, "\n")
		line := strings.TrimLeft(s.text[at:end], " \t")
		indent := end - at - len(line)
		switch {
		case commentIndent >= 0 && (indent > commentIndent || strings.TrimSpace(line) == ""):
			s.fill(at, end, ' ')
		case hamlComment.MatchString(line):
			commentIndent = indent
			s.fill(at, end, ' ')
		default:
			commentIndent = -1
			after = max(after, s.hamlLine(at+indent, end))
		}
		at = after
	}
}

func (s *splitter) hamlLine(at, end int) int {
	if !strings.HasPrefix(s.text[at:end], "-") {
		at += len(hamlElement.FindString(s.text[at:end]))
		if at > 0 && strings.HasPrefix(s.text[at-1:], "#{") {
			at--
		} else if at < end && (s.text[at] == '{' || s.text[at] == '(') {
			after := s.closing(at)
			at = s.add(at, "", after, after)
			end, _ = s.find(at, "\n")
		}
		if !hamlOutput.MatchString(s.text[at:end]) && !slimAttribute.MatchString(s.text[at:end]) {
			return s.interpolations(at, end)
		}
	}
	for end < len(s.text) && strings.HasSuffix(strings.TrimRight(s.text[at:end], " \r"), ",") {
		end, _ = s.find(end+1, "\n")
	}
	return s.add(at, "", end, end)
}

func (s *splitter) interpolations(at, end int) int {
	for at < end {
		next := strings.Index(s.text[at:end], "#{")
		if next < 0 {
			break
		}
		after := s.closing(at + next + 1)
		at = s.add(at+next, "#{", after, after)
	}
	return at
}
