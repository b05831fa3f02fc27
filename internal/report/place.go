package report

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// Place is a range of lines in a file. Line 0 stands for the whole file.
type Place struct {
	Path          string
	Line, EndLine int
	// AtBase marks a place in the base of a review, where removed code stood.
	AtBase bool
}

// Locator translates a place of the reviewed commit into the one that readers see, and gives its URL, if any.
type Locator func(Place) (shown Place, url string)

func (p Place) String() string {
	if p.Line == 0 {
		return p.Path
	}
	return p.Path + ":" + strconv.Itoa(p.Line)
}

func (l Locator) locate(p Place) (Place, string) {
	if l == nil {
		return p, ""
	}
	return l(p)
}

func (l Locator) place(p Place) phrase {
	shown, url := l.locate(p)
	return phrase{{text: shown.String(), style: codeStyle, url: url}}
}

func (l Locator) line(path string, line int) phrase {
	return l.place(Place{Path: path, Line: line, EndLine: line})
}

// brief is line for where room is scarce.
func (l Locator) brief(path string, line int) phrase { return l.line(path, line).shortened() }

// shortened leaves out the upper folders of a place, where a link makes up for them.
func (p phrase) shortened() phrase {
	const longest = 32
	if folders := strings.Split(p[0].text, "/"); p[0].url != "" && len(p[0].text) > longest && len(folders) > 2 {
		p[0].text = "…/" + strings.Join(folders[len(folders)-2:], "/")
	}
	return p
}

// ownName is name without the owner, if that is long.
func (l Locator) ownName(s answer.Symbol) phrase {
	const longest = 32
	name := l.name(s)
	if isFile(s) {
		return name.shortened()
	}
	// Every component has a default, and a default.setup.
	if name[0].text == "default" {
		name[0].text = path.Base(s.Path)
		return name
	}
	if inDefault, found := strings.CutPrefix(name[0].text, "default."); found {
		name[0].text = strings.TrimSuffix(path.Base(s.Path), path.Ext(s.Path)) + "." + inDefault
	}
	if len(name[0].text) > longest {
		name[0].text = s.Name
	}
	return name
}

func (l Locator) file(path string) phrase { return l.line(path, 0) }

// lines lists line numbers of a file, as ranges.
func (l Locator) lines(path string, lines []int) phrase {
	var runs []Place
	for _, line := range lines {
		if n := len(runs); n > 0 && runs[n-1].EndLine == line-1 {
			runs[n-1].EndLine = line
		} else {
			runs = append(runs, Place{Path: path, Line: line, EndLine: line})
		}
	}
	return some(runs, 5, len(runs), func(run Place) phrase {
		shown, url := l.locate(run)
		text := strconv.Itoa(shown.Line)
		if shown.EndLine > shown.Line {
			text = fmt.Sprintf("%d-%d", shown.Line, shown.EndLine)
		}
		return phrase{{text: text, style: codeStyle, url: url}}
	})
}

// name links a symbol's name to its lines.
func (l Locator) name(s answer.Symbol) phrase { return l.symbol(s, "")[:1] }

// symbol is name with the place beside it.
func (l Locator) symbol(s answer.Symbol, change result.ChangeKind) phrase {
	place := Place{Path: s.Path, Line: s.Line, EndLine: max(s.Line, s.EndLine), AtBase: change == result.Removed}
	if isFile(s) {
		place.Line, place.EndLine = 0, 0
	}
	shown, url := l.locate(place)
	if isFile(s) {
		return phrase{{text: shown.Path, style: codeStyle, url: url}}
	}
	return phrase{{text: shortName(s), style: codeStyle, url: url}, {text: shown.String(), style: asideStyle}}
}

// distinctEnding is the file's name, with as many of its folders as tell it from the other files.
func distinctEnding(file string, others []string) string {
	parts := strings.Split(file, "/")
	for i := len(parts) - 1; i > 0; i-- {
		ending := strings.Join(parts[i:], "/")
		if !slices.ContainsFunc(others, func(other string) bool { return other != file && strings.HasSuffix("/"+other, "/"+ending) }) {
			return ending
		}
	}
	return file
}

func isFile(s answer.Symbol) bool { return s.Kind == "file" }

// shortName is an id without its path.
func shortName(s answer.Symbol) string { return strings.TrimPrefix(s.ID, s.Path+"::") }

// nameIn is shortName for a bare id.
func nameIn(id string) string {
	if _, name, found := strings.Cut(id, "::"); found {
		return name
	}
	return id
}

// longestRoute is the number of steps that a path shows before its middle is left out.
const longestRoute = 6

// shortRoute keeps both ends of a path of ids. An empty id stands for what is left out.
func shortRoute(via []string) []string {
	if len(via) <= longestRoute {
		return via
	}
	return slices.Concat(via[:2], []string{""}, via[len(via)-longestRoute+3:])
}

func route(via []string) phrase {
	return join(" → ", each(via, func(id string) phrase {
		if id == "" {
			return plain("…")
		}
		return code(nameIn(id))
	})...)
}
