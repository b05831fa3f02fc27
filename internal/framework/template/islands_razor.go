package template

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

var (
	razorLineDirective = lazy.Compile(`^@(?:(?:model|inject|inherits|namespace|addTagHelper|page)\b|using +\w)`)
	razorWord          = lazy.Compile(`^@(?:await +\w+|(?:if|foreach|for|while|switch|using) *|\w*)`)
	// razorStatement is a line of a code block. Such lines stand among markup with no mark of their own.
	razorStatement = lazy.Compile(`^\n[ \t]*(?:\}? *(?:else +)?(?:if|foreach|for|switch) *\(.*|[A-Za-z][^<\n]*[=(].*;)`)
)

func (s *splitter) razor(at int) int {
	rest := s.text[at:]
	switch {
	case strings.HasPrefix(rest, `asp-for="`) && !strings.HasPrefix(rest, `asp-for="@`):
		start := at + len(`asp-for="`)
		end, _ := s.find(start, `"`)
		s.islands = append(s.islands, island{start, end, "*{"})
		return end
	case rest[0] == '\n':
		if line := razorStatement.FindString(rest); line != "" && at >= s.scriptEnd {
			return s.add(at, "\n", at+len(line), at+len(line))
		}
		return 0
	case strings.HasPrefix(rest, "<script") || strings.HasPrefix(rest, "<style"):
		s.scriptEnd, _ = s.find(at, "</s")
		return 0
	case rest[0] != '@' || s.followsWord(at):
		return 0
	case strings.HasPrefix(rest, "@*"):
		return s.enclosed(at, []marks{{"@*", "*@", true}})
	case strings.HasPrefix(rest, "@{") || razorLineDirective.MatchString(rest):
		end, _ := s.find(at, "\n")
		return s.add(at, "@", end, end)
	}
	end := s.chainEnd(at + len(razorWord.FindString(rest)))
	return s.add(at, "@", end, end)
}

// chainEnd reads on through members, calls and indexes: .Items[0]?.Total().
func (s *splitter) chainEnd(at int) int {
	for at < len(s.text) {
		selected, isSelection := strings.CutPrefix(strings.TrimLeft(s.text[at:], "?!"), ".")
		switch {
		case s.text[at] == '(' || s.text[at] == '[':
			at = s.closing(at)
		case isSelection && wordEnd(selected, 0) > 0:
			at = wordEnd(s.text, len(s.text)-len(selected))
		default:
			return at
		}
	}
	return at
}
