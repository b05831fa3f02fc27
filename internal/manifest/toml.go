package manifest

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// table lists libraries as Cargo, Poetry and Pipenv do: each with a version, an inline table or a list of those.
type table map[string]any

func (t table) addTo(into Versions, normalize func(string) string) {
	for library, value := range t {
		into.add(normalize(library), describe(value))
	}
}

// describe keeps what selects the code of a library, and drops features and markers.
func describe(value any) string {
	var parts []string
	switch value := value.(type) {
	case string:
		return value
	case []any:
		for _, alternative := range value {
			parts = append(parts, describe(alternative))
		}
	case map[string]any:
		for _, key := range []string{"version", "git", "url", "path", "rev", "ref", "tag", "branch"} {
			if part, ok := value[key]; ok {
				parts = append(parts, fmt.Sprint(part))
			}
		}
	}
	return strings.Join(parts, " ")
}

func cargoFormat() *Format {
	provides := func(library, spec string) bool {
		crate := strings.ReplaceAll(library, "-", "_")
		return within(spec, crate, "::") || within(spec, crate, ".")
	}
	// A crate can also be used by its path, with no import.
	return &Format{Extensions: []string{".rs"}, Provides: provides, read: readCargo}
}

func readCargo(text []byte, into Versions) error {
	type sections struct {
		Dependencies table
		Dev          table `toml:"dev-dependencies"`
		Build        table `toml:"build-dependencies"`
	}
	var file struct {
		sections
		Workspace sections
		Target    map[string]sections
	}
	if err := toml.Unmarshal(text, &file); err != nil {
		return err
	}
	all := []sections{file.sections, file.Workspace}
	for _, target := range file.Target {
		all = append(all, target)
	}
	for _, s := range all {
		for _, t := range []table{s.Dependencies, s.Dev, s.Build} {
			t.addTo(into, strings.TrimSpace)
		}
	}
	return nil
}
