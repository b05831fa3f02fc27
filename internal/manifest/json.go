package manifest

import (
	"encoding/json"
	"strings"
)

func npmFormat() *Format {
	return &Format{
		Extensions: []string{
			".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte",
			// These are not read, so they leave a library's importers in doubt.
			".astro", ".coffee", ".cjsx", ".gjs", ".gts", ".marko",
		},
		Provides: npmProvides, Exact: true, read: readPackageJSON,
	}
}

// npmProvides counts @types/a__b as part of @a/b, which it describes.
func npmProvides(library, spec string) bool {
	if described, ok := strings.CutPrefix(library, "@types/"); ok {
		if scope, name, scoped := strings.Cut(described, "__"); scoped {
			described = "@" + scope + "/" + name
		}
		return within(spec, described, "/") || described == "node" && strings.HasPrefix(spec, "node:")
	}
	return within(spec, library, "/")
}

func readPackageJSON(text []byte, into Versions) error {
	var file struct{ Dependencies, DevDependencies, PeerDependencies, OptionalDependencies map[string]string }
	err := json.Unmarshal(text, &file)
	addAll(into, file.Dependencies, file.DevDependencies, file.PeerDependencies, file.OptionalDependencies)
	return err
}

func readComposer(text []byte, into Versions) error {
	var file struct {
		Require map[string]string
		Dev     map[string]string `json:"require-dev"`
	}
	err := json.Unmarshal(text, &file)
	addAll(into, file.Require, file.Dev)
	return err
}

func addAll(into Versions, sections ...map[string]string) {
	for _, section := range sections {
		for library, version := range section {
			into.add(library, version)
		}
	}
}
