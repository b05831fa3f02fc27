package outline

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
)

// files puts all of a language's top-level names in one namespace, and finds the files that imports name.
type files struct {
	lang.Tree
	locate func(files *files, from, spec string) lang.Module
	byName map[string][]string
}

func (*files) Space(_, _ string) (string, bool)              { return "", true }
func (*files) Child(lang.Module, string) (lang.Module, bool) { return lang.Module{}, false }

func (f *files) Resolve(from, spec string) lang.Module {
	if f.locate == nil {
		return lang.Module{Status: lang.Unsure, Key: spec}
	}
	return f.locate(f, from, spec)
}

// ending finds a file by the end of its path, since the folder that a path starts from is set as the program runs.
// The folders around the importer come first. If several files fit elsewhere, any may be meant.
func (f *files) ending(from string, otherwise lang.Module, tails ...string) lang.Module {
	if f.byName == nil {
		f.byName = map[string][]string{}
		for _, file := range f.Paths() {
			f.byName[path.Base(file)] = append(f.byName[path.Base(file)], file)
		}
	}
	var fitting []string
	for _, tail := range slices.DeleteFunc(tails, path.IsAbs) {
		for folder := range lang.Ancestors(from) {
			if file := path.Join(folder, tail); file != from && f.Has(file) {
				return lang.Module{Status: lang.Found, Key: file, Files: []string{file}}
			}
		}
		for _, file := range f.byName[path.Base(tail)] {
			if file != from && strings.HasSuffix("/"+file, path.Clean("/"+tail)) {
				fitting = append(fitting, file)
			}
		}
	}
	if len(fitting) == 0 {
		return otherwise
	}
	return lang.Module{Status: lang.Found, Key: strings.Join(fitting, " "), Files: fitting}
}
