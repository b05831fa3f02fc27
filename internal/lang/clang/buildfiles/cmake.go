package buildfiles

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

var (
	cmakeToken      = lazy.Compile(`(?s)#\[\[.*?\]\]|#[^\n]*|"(?:\\.|[^"\\])*"|[()]|[^\s()#"]+`)
	cmakeVariable   = lazy.Compile(`\$\{[^${}]*\}`)
	cmakeTargetFile = lazy.Compile(`\$<TARGET_FILE:([^>]*)>`)
)

// Bounds on the work that loops, macros and variables can cause. Past one, every program is in doubt.
const (
	maxSteps   = 500_000
	maxNesting = 16
	maxValue   = 1 << 17
)

type command struct {
	name      string
	arguments []string
	// body holds the commands of a loop, a macro or a function.
	body []command
}

// cmake follows as much of the language as naming a test takes. It enters every branch of a condition.
type cmake struct {
	*project
	folder    string
	variables map[string]string
	macros    map[string]command
	steps     int
	// afterwards holds what refers to a target, which may be declared later.
	afterwards []func()
}

func readCMake(p *project, scripts []script) {
	c := &cmake{project: p, variables: map[string]string{}, macros: map[string]command{}}
	files := make([][]command, len(scripts))
	for i, s := range scripts {
		files[i] = c.parse(s.text)
	}
	for i, commands := range files {
		c.folder = scripts[i].folder
		c.variables["CMAKE_CURRENT_SOURCE_DIR"], c.variables["CMAKE_CURRENT_LIST_DIR"] = "/"+c.folder, "/"+c.folder
		c.variables["CMAKE_SOURCE_DIR"] = "/."
		c.execute(commands, 0)
	}
	for _, step := range c.afterwards {
		step()
	}
}

// parse returns a file's commands, and keeps its macros.
func (c *cmake) parse(text string) []command {
	open := []command{{}}
	var current command
	depth := 0
	for _, token := range cmakeToken().FindAllString(text, -1) {
		switch {
		case token[0] == '#':
		case token == "(":
			depth++
		case token == ")":
			if depth = max(0, depth-1); depth == 0 {
				open = c.place(open, current)
			}
		case depth == 0:
			current = command{name: strings.ToLower(token)}
		default:
			current.arguments = append(current.arguments, strings.Trim(token, `"`))
		}
	}
	return open[0].body
}

// place adds a command to the innermost of the open blocks.
func (c *cmake) place(open []command, next command) []command {
	switch last := len(open) - 1; {
	case next.name == "foreach" || next.name == "macro" || next.name == "function":
		return append(open, next)
	case last > 0 && next.name == "end"+open[last].name:
		if next, open = open[last], open[:last]; next.name != "foreach" && len(next.arguments) > 0 {
			c.macros[strings.ToLower(next.arguments[0])] = next
			return open
		}
	}
	open[len(open)-1].body = append(open[len(open)-1].body, next)
	return open
}

func (c *cmake) expand(arguments []string) (words []string) {
	for _, argument := range arguments {
		for range maxNesting {
			if !strings.Contains(argument, "${") {
				break
			}
			argument = cmakeVariable().ReplaceAllStringFunc(argument, func(reference string) string {
				value, known := c.variables[reference[2:len(reference)-1]]
				if c.steps += len(value) / 64; !known || len(value) > maxValue || c.steps > maxSteps {
					return unknown
				}
				return value
			})
		}
		words = slices.AppendSeq(words, strings.FieldsFuncSeq(argument, func(r rune) bool { return r == ';' }))
	}
	return words
}

func (c *cmake) execute(commands []command, depth int) {
	isAlternative := false
	for _, next := range commands {
		if c.steps += 1 + len(next.arguments); c.steps > maxSteps || depth > maxNesting {
			c.unsure = []string{"."}
			return
		}
		if next.name == "else" || next.name == "elseif" || next.name == "endif" {
			isAlternative = next.name != "endif"
		}
		words := c.expand(next.arguments)
		macro, isMacro := c.macros[next.name]
		switch {
		case isMacro:
			c.bindArguments(macro.arguments[1:], words)
			c.execute(macro.body, depth+1)
		case len(words) == 0:
		case next.name == "foreach":
			for _, item := range c.loopItems(words[1:]) {
				c.variables[words[0]] = item
				c.execute(next.body, depth+1)
			}
		case next.name == "set" && isAlternative:
			c.assign("list", append([]string{"APPEND"}, words...))
		default:
			c.assign(next.name, words)
			c.declare(next.name, words[0], words[1:])
		}
	}
}

func (c *cmake) bindArguments(parameters, words []string) {
	for i, word := range words {
		if c.variables["ARGV"+strconv.Itoa(i)] = word; i < len(parameters) {
			c.variables[parameters[i]] = word
		}
	}
	c.variables["ARGV"], c.variables["ARGN"] = strings.Join(words, ";"), strings.Join(words[min(len(parameters), len(words)):], ";")
}

func (c *cmake) loopItems(words []string) (items []string) {
	namesLists := false
	for _, word := range words {
		switch {
		case word == "IN" || word == "ITEMS" || word == "LISTS":
			namesLists = word == "LISTS"
		case namesLists:
			items = append(items, c.expand([]string{"${" + word + "}"})...)
		default:
			items = append(items, word)
		}
	}
	return items
}

// assign follows the commands that set a variable.
func (c *cmake) assign(name string, words []string) {
	switch {
	case name == "set":
		c.variables[words[0]] = strings.Join(words[1:], ";")
	case name == "project":
		c.variables["PROJECT_NAME"], c.variables["PROJECT_SOURCE_DIR"] = words[0], "/"+c.folder
	case len(words) < 3:
	case name == "list" && words[0] == "APPEND" && len(c.variables[words[1]]) <= maxValue:
		c.variables[words[1]] += ";" + strings.Join(words[2:], ";")
	case name == "get_filename_component" && strings.HasPrefix(words[2], "NAME_W"):
		c.variables[words[0]] = stem(path.Base(words[1]))
	case name == "file" && strings.HasPrefix(words[0], "GLOB"):
		var files []string
		for _, pattern := range words[2:] {
			if words[0] == "GLOB_RECURSE" {
				pattern = path.Join(path.Dir(pattern), "**", path.Base(pattern))
			}
			files = append(files, c.glob(c.folder, pattern)...)
			c.steps += len(lang.Below(c.paths, c.folder)) / 64
		}
		c.variables[words[1]] = strings.Join(files, ";")
	}
}

func stem(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// declare follows the commands that make targets and tests.
func (c *cmake) declare(name, first string, rest []string) {
	folder := c.folder
	with := func(name string, change func(*target)) {
		c.afterwards = append(c.afterwards, func() {
			if t := c.named[name]; t != nil {
				change(t)
			}
		})
	}
	switch {
	case name == "add_executable" || name == "add_library":
		t := c.add(folder, first, rest)
		t.isLibrary = name == "add_library"
		t.isProduct = t.isLibrary || first == c.variables["PROJECT_NAME"] && !isTestLike(first)
	case name == "target_sources":
		with(first, func(t *target) { c.addSources(t, folder, rest) })
	case name == "install" && first == "TARGETS":
		for _, installed := range rest {
			with(installed, func(t *target) { t.isProduct = true })
		}
	case strings.HasSuffix(name, "_discover_tests") || name == "gtest_add_tests":
		if first == "TARGET" && len(rest) > 0 {
			first = rest[0]
		}
		with(first, func(t *target) { t.run = declaredAsTest })
	case name == "add_test" || name == "add_custom_target" && isTestLike(first):
		line := commandLine(rest)
		c.afterwards = append(c.afterwards, func() { c.runs(folder, line) })
	}
}

// commandLine picks the program and its arguments out of add_test(NAME n COMMAND program ...) or add_test(n program ...).
func commandLine(words []string) (line []string) {
	for _, word := range words[slices.Index(words, "COMMAND")+1:] {
		if word == "WORKING_DIRECTORY" || word == "CONFIGURATIONS" || word == "DEPENDS" {
			break
		}
		line = append(line, cmakeTargetFile.ReplaceAllString(word, "/$1"))
	}
	return line
}
