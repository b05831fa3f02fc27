package manifest

import (
	"encoding/json"
	"fmt"
	"strings"
)

// npmTree is how the first format of npm's lock file nests its libraries.
type npmTree map[string]struct {
	Version      string
	Dependencies npmTree
}

// readNPMLock goes by the keys that are there. The library picks a format by how the first lines spell lockfileVersion.
func readNPMLock(text []byte) (Lock, error) {
	var file struct {
		Packages     map[string]struct{ Version string }
		Dependencies npmTree
	}
	if err := json.Unmarshal(text, &file); err != nil {
		return nil, fmt.Errorf("cannot read the lock file: %w", err)
	}
	const modules = "node_modules/"
	lock := Lock{}
	for folder, library := range file.Packages {
		if at := strings.LastIndex(folder, modules); at >= 0 {
			lock.add(folder[at+len(modules):], library.Version)
		}
	}
	if file.Packages == nil {
		file.Dependencies.addTo(lock)
	}
	return lock, nil
}

func (t npmTree) addTo(lock Lock) {
	for name, library := range t {
		lock.add(name, library.Version)
		library.Dependencies.addTo(lock)
	}
}
