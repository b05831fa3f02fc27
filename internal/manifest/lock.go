package manifest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/git-pkgs/manifests"
	"golang.org/x/mod/semver"
)

// locked maps the name of a lock file to the ending of the manifests whose versions it fixes.
var locked = map[string]string{
	"package-lock.json": "package.json", "npm-shrinkwrap.json": "package.json", "yarn.lock": "package.json",
	"pnpm-lock.yaml": "package.json", "bun.lock": "package.json",
	"poetry.lock": "pyproject.toml", "uv.lock": "pyproject.toml", "pdm.lock": "pyproject.toml", "Pipfile.lock": "pipfile",
	"Gemfile.lock": "gemfile", "Cargo.lock": "cargo.toml", "composer.lock": "composer.json", "packages.lock.json": ".csproj",
}

// IsLock reports whether the file is a lock file that ReadLock can read.
func IsLock(file string) bool { return locked[path.Base(file)] != "" }

// Locks reports whether a lock file can fix the versions of a manifest: one beside it, or one of a workspace below it.
func Locks(lock, manifest string) bool {
	return IsLock(lock) && strings.HasPrefix(manifest, Root(lock)) && strings.HasSuffix(strings.ToLower(manifest), locked[path.Base(lock)])
}

// Lock maps each library to the versions of it that are installed.
type Lock map[string][]string

// ReadLock reads the text of the lock file at a path.
func ReadLock(file string, text []byte) (lock Lock, err error) {
	if name := path.Base(file); name == "package-lock.json" || name == "npm-shrinkwrap.json" {
		return readNPMLock(text)
	}
	// The text comes from a pull request, and the library trusts it.
	defer func() {
		if failure := recover(); failure != nil {
			lock, err = nil, fmt.Errorf("cannot read the lock file: %v", failure)
		}
	}()
	parsed, err := manifests.Parse(path.Base(file), asWrittenByTools(text))
	if err != nil {
		return nil, fmt.Errorf("cannot read the lock file: %w", err)
	}
	lock = Lock{}
	for _, library := range parsed.Dependencies {
		lock.add(library.Name, library.Version)
	}
	return lock, nil
}

func (l Lock) add(library, version string) {
	if name := distribution(library); version != "" {
		l[name] = append(l[name], strings.TrimPrefix(version, "v"))
	}
}

// asWrittenByTools restores the usual layout, since the library reads most lock files line by line.
func asWrittenByTools(text []byte) []byte {
	var tidy bytes.Buffer
	// Lines get no indentation, which would make a deeply nested text grow with the square of its size.
	if isMinified := !bytes.Contains(bytes.TrimSpace(text), []byte("\n")); isMinified && json.Indent(&tidy, text, "", "") == nil {
		return tidy.Bytes()
	}
	for line := range bytes.Lines(text) {
		tidy.Write(bytes.TrimRight(line, " \t\r\n"))
		tidy.WriteByte('\n')
	}
	return tidy.Bytes()
}

// Version returns the version that a requirement gets, or "" if that cannot be told.
// Where other libraries bring copies of their own, it is the highest of the major version that is asked for.
func (l Lock) Version(library, asked string) string {
	versions := slices.Compact(slices.Sorted(slices.Values(l[distribution(library)])))
	// The reader of yarn.lock gives only the first copy, so even a single one may be another library's.
	if fixesMajor := majorOf(asked) >= 0 && !strings.ContainsAny(asked, ">|"); fixesMajor || len(versions) > 1 {
		versions = slices.DeleteFunc(versions, func(version string) bool { return majorOf(version) != majorOf(asked) })
	}
	if len(versions) == 0 {
		return ""
	}
	return slices.MaxFunc(versions, func(a, b string) int { return semver.Compare("v"+a, "v"+b) })
}
