package clang

import (
	"path"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
)

// standardSpec is the module that stands for namespace std.
const standardSpec = "<std>"

// includes finds included files without the build's search path: beside the includer, or by the end of their path.
type includes struct {
	tree   lang.Tree
	byBase map[string][]string
}

func newIncludes(tree lang.Tree) lang.Modules {
	m := &includes{tree: tree, byBase: map[string][]string{}}
	for _, file := range tree.Paths() {
		m.byBase[path.Base(file)] = append(m.byBase[path.Base(file)], file)
	}
	return m
}

// Space joins every file to one root namespace, as the linker does.
func (m *includes) Space(_, declared string) (string, bool) { return declared, true }

func (m *includes) Child(lang.Module, string) (lang.Module, bool) { return lang.Module{}, false }

func (m *includes) Resolve(file, spec string) lang.Module {
	name, isSystem := strings.CutPrefix(strings.ReplaceAll(spec, `\`, "/"), "<")
	name = path.Clean(strings.TrimSuffix(name, ">"))
	beside := path.Join(path.Dir(file), name)
	if !isSystem && m.tree.Has(beside) {
		return lang.Module{Status: lang.Found, Key: beside, Files: []string{beside}}
	}
	tail := name
	for strings.HasPrefix(tail, "../") {
		tail = tail[len("../"):]
	}
	var found []string
	for _, candidate := range m.byBase[path.Base(tail)] {
		// <string.h> is not src/util/string.h, and <vector> is no script of that name.
		isOnPath := !isSystem || strings.Contains(tail, "/") || path.Ext(tail) != "" && !isStandardHeader(tail)
		if isOnPath && candidate != file && (candidate == tail || strings.HasSuffix(candidate, "/"+tail)) {
			found = append(found, candidate)
		}
	}
	if len(found) == 0 {
		return lang.Module{Status: lang.Outside, Key: spec}
	}
	return lang.Module{Status: lang.Found, Key: strings.Join(found, " "), Files: found}
}

// isStandard reports whether an include names a header of the language or of the system.
func isStandard(spec string) bool {
	name, isSystem := strings.CutPrefix(strings.TrimSuffix(spec, ">"), "<")
	return isSystem && (path.Ext(name) == "" || strings.HasPrefix(name, "sys/") || isStandardHeader(name))
}

func isStandardHeader(name string) bool {
	switch strings.TrimSuffix(name, ".h") {
	case "assert", "ctype", "errno", "fcntl", "float", "limits", "locale", "math", "memory", "poll", "pthread", "signal",
		"stdarg", "stddef", "stdint", "stdio", "stdlib", "string", "time", "unistd", "windows":
		return true
	}
	return false
}
