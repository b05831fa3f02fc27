package index

import (
	"path"
	"strings"

	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// classByName sorts a file that no supported language claims. Name is its base name in lower case.
// What is not recognised counts as Other, which a review names, rather than Passive, which it only counts.
func classByName(file, name string) tree.Class {
	extension := path.Ext(name)
	switch {
	case isUnsupportedCode(extension):
		return tree.Source
	case tree.IsLockFile(name), tree.IsProse(name), tree.IsMedia(name):
		return tree.Passive
	case extension == ".txt" && isBuildList(file, name):
		return tree.Other
	case isData(extension), extension != "" && inFolder(file, isFixtureFolder):
		return tree.Passive
	}
	return tree.Other
}

// mayBeScript says whether only its first line can tell what a file is.
func mayBeScript(name string) bool {
	switch path.Ext(name) {
	case "", ".cgi", ".fcgi", ".wsgi":
		return true
	}
	return false
}

func isUnsupportedCode(extension string) bool {
	switch extension {
	case ".abap", ".ada", ".adb", ".ads", ".agda", ".apex", ".applescript", ".asm", ".astro", ".bal", ".bas", ".cairo",
		".cbl", ".cfc", ".cfm", ".cjsx", ".cl", ".clj", ".cljc", ".cljs", ".cls", ".cob", ".coffee", ".cr", ".cshtml", ".cu", ".cuh",
		".d", ".dart", ".dpr", ".el", ".elm", ".erl", ".f", ".f03", ".f08", ".f77", ".f90", ".f95", ".fnl", ".for",
		".fs", ".fsi", ".fsx", ".gd", ".gjs", ".gleam", ".glsl", ".gts", ".hack", ".hlsl", ".hrl", ".hs", ".hx", ".idr", ".ino",
		".ipynb", ".jl", ".jsp", ".lean", ".lhs", ".lisp", ".ls", ".luau", ".m", ".marko", ".metal", ".ml", ".mli", ".mm",
		".mojo", ".move", ".nim", ".odin", ".pas", ".pl", ".pm", ".pony", ".purs", ".pxd", ".pxi", ".pyx", ".qml", ".r", ".raku",
		".razor", ".re", ".res", ".rkt", ".s", ".sas", ".scm", ".sml", ".sol", ".sv", ".svh",
		".tcl", ".v", ".vala", ".vb", ".vbs", ".vhd", ".vhdl", ".vim", ".vy", ".wat", ".wgsl", ".y", ".yy", ".zig":
		return true
	}
	return false
}

// isData recognises what a review only counts, though it may hold a name.
func isData(extension string) bool {
	switch extension {
	case ".txt", ".mdx", ".svg", ".css", ".scss", ".sass", ".less", ".styl", ".map",
		".csv", ".tsv", ".jsonl", ".ndjson", ".dat", ".log", ".snap", ".golden":
		return true
	}
	return false
}

func isBuildList(file, name string) bool {
	return name == "cmakelists.txt" || strings.Contains(name, "requirements") || strings.HasPrefix(name, "constraints") ||
		path.Base(path.Dir(file)) == "requirements"
}

func isFixtureFolder(name string) bool {
	return name == "testdata" || name == "__snapshots__" || name == "__fixtures__"
}

func inFolder(file string, matches func(name string) bool) bool {
	folders, _ := path.Split(file)
	for name := range strings.SplitSeq(folders, "/") {
		if matches(name) {
			return true
		}
	}
	return false
}

// thirdPartyFolder returns the outermost folder of a path that holds other people's code, with its slash, or "".
func thirdPartyFolder(file string, exists func(path string) bool) string {
	if file == "_ide_helper.php" || file == ".phpstorm.meta.php" {
		return file // It describes the libraries to an editor, and never runs.
	}
	for start := 0; ; {
		length := strings.IndexByte(file[start:], '/')
		if length < 0 {
			return ""
		}
		end := start + length + 1
		switch file[start : end-1] {
		case "node_modules", "bower_components", "jspm_packages", ".yarn", "site-packages", ".venv", "_vendor", "_vendored":
			return file[:end]
		case "vendor", "vendored", "third_party", "third-party", "thirdparty", "3rdparty":
			if holdsLibraries(file[:start], file[:end], exists) {
				return file[:end]
			}
		}
		start = end
	}
}

// holdsLibraries tells a folder of copied libraries from a product's own code about vendors or third parties.
// Mentions in libraries never count, so the name alone is not enough: it must also stand where libraries are put.
func holdsLibraries(parent, folder string, exists func(path string) bool) bool {
	if exists(folder+"models.py") || exists(folder+"apps.py") {
		return false
	}
	switch path.Base(parent) {
	case ".", "static", "public", "assets", "wwwroot":
		return true
	}
	for _, manifest := range []string{"go.mod", "composer.json", "Gemfile", "Cargo.toml", "package.json", "pyproject.toml", "setup.py"} {
		if exists(parent + manifest) {
			return true
		}
	}
	return false
}
