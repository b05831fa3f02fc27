package manifest

import (
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

func goFormat() *Format {
	return &Format{Extensions: []string{".go"}, Provides: goProvides, Exact: true, read: readGoMod}
}

func readGoMod(text []byte, into Versions) error {
	file, err := modfile.Parse("go.mod", text, nil)
	if err != nil {
		return err
	}
	for _, require := range file.Require {
		into[require.Mod.Path] = require.Mod.Version
	}
	for _, replace := range file.Replace {
		if version, ok := into[replace.Old.Path]; ok && (replace.Old.Version == "" || replace.Old.Version == version) {
			into[replace.Old.Path] = strings.TrimSpace(version + " => " + replace.New.Path + " " + replace.New.Version)
		}
	}
	return nil
}

// goProvides leaves out a later major version, which is a module of its own.
func goProvides(library, spec string) bool {
	if !within(spec, library, "/") {
		return false
	}
	next, _, _ := strings.Cut(strings.TrimPrefix(spec[len(library):], "/"), "/")
	_, major, _ := module.SplitPathVersion(library + "/" + next)
	return major == ""
}
