package buildfiles

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

var (
	makeAssignment = lazy.Compile(`^\s*(?:export\s+)?([\w.]+)\s*[:+?]*=(.*)`)
	makeReference  = lazy.Compile(`\$\([^$()]*\)|\$\{[^${}]*\}`)
)

// makefile is the variables and rules of a file of Make or Automake. Every branch of a condition counts.
type makefile struct {
	*project
	folder    string
	variables map[string]string
	rules     []rule
	// expanded counts the bytes that variables have yielded.
	expanded int
}

type rule struct {
	targets, prerequisites string
	recipe                 []string
}

func parseMakefile(p *project, s script) *makefile {
	m := &makefile{project: p, folder: s.folder, variables: map[string]string{"srcdir": ".", "top_srcdir": "/.", "EXEEXT": ""}}
	for line := range strings.Lines(strings.ReplaceAll(s.text, "\\\n", " ")) {
		line, _, _ = strings.Cut(strings.TrimRight(line, "\n"), "#")
		if strings.HasPrefix(line, "\t") && len(m.rules) > 0 {
			last := &m.rules[len(m.rules)-1]
			last.recipe = append(last.recipe, strings.TrimLeft(line, "\t @-+"))
		} else if parts := makeAssignment.FindStringSubmatch(line); parts != nil {
			m.variables[parts[1]] = strings.TrimSpace(m.variables[parts[1]] + " " + parts[2])
		} else if targets, rest, isRule := strings.Cut(line, ":"); isRule {
			prerequisites, recipe, _ := strings.Cut(rest, ";")
			m.rules = append(m.rules, rule{targets, strings.TrimPrefix(prerequisites, ":"), []string{recipe}})
		}
	}
	return m
}

// words expands a text and splits it. A function that reshapes a list, such as patsubst, yields the list as it was.
func (m *makefile) words(text string) []string {
	for range maxNesting {
		if !strings.Contains(text, "$") {
			break
		}
		text = makeReference().ReplaceAllStringFunc(text, func(reference string) string {
			value := m.resolve(reference[2 : len(reference)-1])
			if m.expanded += len(value); m.expanded > maxValue*maxNesting {
				m.unsure = []string{"."}
				return unknown
			}
			return value
		})
	}
	return strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' && r != 0 || strings.ContainsRune(`;&|"'`, r) })
}

func (m *makefile) resolve(reference string) string {
	function, arguments, isCall := strings.Cut(reference, " ")
	name, _, _ := strings.Cut(reference, ":")
	switch value, known := m.variables[name]; {
	case known:
		return value
	case function == "wildcard":
		var files []string
		for pattern := range strings.FieldsSeq(arguments) {
			files = append(files, m.glob(m.folder, pattern)...)
		}
		return strings.Join(files, " ")
	case isCall && function != "shell":
		return arguments[strings.LastIndexByte(arguments, ',')+1:]
	}
	return unknown
}

// sourcesOf returns the files from which Make's own rules would build a program or an object.
func (m *makefile) sourcesOf(words ...string) (sources []string) {
	for _, word := range words {
		for _, extension := range []string{".c", ".cc", ".cpp", ".cxx"} {
			if source := stem(word) + extension; m.tree.Has(locate(m.folder, source)) {
				sources = append(sources, source)
			}
		}
	}
	return sources
}
