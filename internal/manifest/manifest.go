// Package manifest reads which libraries a package manifest asks for, and tells which imports use them.
package manifest

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// Format is one kind of manifest.
type Format struct {
	// Extensions are those of the source files that can import its libraries.
	Extensions []string
	// Exact says that a library can only be used through the imports that Imports knows.
	Exact bool

	// Provides says whether a specifier falls under a library's name. It is nil where names do not tell.
	Provides func(library, spec string) bool
	read     func(text []byte, into Versions) error
}

// Versions maps each library to the version, range or source that is asked for.
type Versions map[string]string

// anyVersion stands for a requirement that names no version.
const anyVersion = "*"

// add records a requirement. A library that is asked for in several ways keeps them all, sorted.
func (v Versions) add(library, version string) {
	const separator = " | "
	if version = strings.TrimSpace(version); version == "" {
		version = anyVersion
	}
	all := []string{version}
	if known, ok := v[library]; ok {
		all = append(all, strings.Split(known, separator)...)
	}
	slices.Sort(all)
	v[library] = strings.Join(slices.Compact(all), separator)
}

// FormatOf returns the format of the manifest at a path, or nil if it is none.
func FormatOf(file string) *Format {
	name := strings.ToLower(path.Base(file))
	switch {
	case name == "go.mod":
		return goFormat()
	case name == "package.json":
		return npmFormat()
	case name == "composer.json":
		return &Format{read: readComposer}
	case name == "pyproject.toml":
		return pythonFormat(readPyproject)
	case name == "pipfile":
		return pythonFormat(readPipfile)
	case path.Ext(name) == ".txt" && (strings.Contains(name, "requirements") || path.Base(path.Dir(file)) == "requirements"):
		return pythonFormat(readRequirements)
	case name == "cargo.toml":
		return cargoFormat()
	case name == "gemfile":
		return gemFormat()
	case name == "pom.xml":
		return jvmFormat(readPOM)
	case name == "build.gradle" || name == "build.gradle.kts":
		return jvmFormat(readGradle)
	case path.Ext(name) == ".csproj" || name == "directory.packages.props":
		return nugetFormat()
	}
	return nil
}

// Read returns the libraries that a manifest's text asks for. No text asks for none.
func (f *Format) Read(text []byte) (Versions, error) {
	versions := Versions{}
	if len(text) == 0 {
		return versions, nil
	}
	if err := f.read(text, versions); err != nil {
		return nil, fmt.Errorf("cannot read the manifest: %w", err)
	}
	return versions, nil
}

// Imports says whether an import specifier means the library, and not one of the others whose name extends its.
func (f *Format) Imports(spec, library string, others Versions) bool {
	if f.Provides == nil || !f.Provides(library, spec) {
		return false
	}
	for other := range others {
		if other != library && strings.HasPrefix(other, library) && within(spec, other, "/") {
			return false
		}
	}
	return true
}

// Root returns the folder that the manifest at a path serves, with a final slash, or "" for the whole repository.
func Root(file string) string {
	folder, _ := path.Split(file)
	return strings.TrimSuffix(folder, "requirements/")
}

// Change is a library whose requirement differs. A side that lacks it is empty.
type Change struct{ Library, Before, After string }

// Compare lists the differences between two manifests, by name.
func Compare(before, after Versions) []Change {
	all := Versions{}
	maps.Copy(all, before)
	maps.Copy(all, after)
	var changes []Change
	for _, library := range slices.Sorted(maps.Keys(all)) {
		if before[library] != after[library] {
			changes = append(changes, Change{library, before[library], after[library]})
		}
	}
	return joinSuccessors(changes)
}

// within reports whether spec is name, or something below it.
func within(spec, name, separator string) bool {
	rest, ok := strings.CutPrefix(spec, name)
	return ok && (rest == "" || strings.HasPrefix(rest, separator))
}
