package manifest

import (
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/zeroproof/zeroproof/internal/lang"
)

func pythonFormat(read func([]byte, Versions) error) *Format {
	return &Format{Extensions: []string{".py", ".pyi"}, Provides: pythonProvides, read: read}
}

// pythonProvides goes by naming custom: a distribution may install modules of any name.
func pythonProvides(library, spec string) bool {
	for _, module := range []string{
		library, wellKnownModule(library),
		strings.TrimPrefix(library, "python-"), strings.TrimPrefix(library, "py"),
		strings.TrimSuffix(library, "-python"), strings.TrimSuffix(library, "-binary"),
	} {
		// The module is a whole number of the specifier's dotted parts.
		if n := len(module); n > 0 && len(spec) >= n && distribution(spec[:n]) == module && within(spec, spec[:n], ".") {
			return true
		}
	}
	return false
}

func wellKnownModule(library string) string {
	switch library {
	case "attrs":
		return "attr"
	case "beautifulsoup4":
		return "bs4"
	case "djangorestframework":
		return "rest-framework"
	case "grpcio":
		return "grpc"
	case "opencv-python":
		return "cv2"
	case "pillow":
		return "pil"
	case "protobuf":
		return "google-protobuf"
	case "scikit-learn":
		return "sklearn"
	}
	return ""
}

// distribution normalizes a name as PEP 503 does.
func distribution(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '.' {
			return '-'
		}
		return r
	}, strings.ToLower(name))
}

// addRequirement reads a PEP 508 line, such as `requests[socks] >= 2.31; python_version < "3.12"`.
func addRequirement(line string, into Versions) {
	line, _, _ = strings.Cut(strings.TrimSpace(line), ";")
	end := 0
	for end < len(line) && (lang.IsWordByte(line[end]) || end > 0 && (line[end] == '-' || line[end] == '.')) {
		end++
	}
	version := strings.Join(strings.Fields(line[end:]), "")
	if strings.HasPrefix(version, "[") {
		_, version, _ = strings.Cut(version, "]")
	}
	// Options, paths and bare URLs name no library.
	if end > 0 && (version == "" || strings.ContainsRune("=<>!~(@", rune(version[0]))) {
		into.add(distribution(line[:end]), strings.Trim(version, "()"))
	}
}

func readRequirements(text []byte, into Versions) error {
	for line := range strings.Lines(string(text)) {
		for _, end := range []string{" #", "\t#", "\\", " --"} {
			line, _, _ = strings.Cut(line, end)
		}
		addRequirement(line, into)
	}
	return nil
}

func readPyproject(text []byte, into Versions) error {
	var file struct {
		Project struct {
			Dependencies []string
			Optional     map[string][]string `toml:"optional-dependencies"`
		}
		// An item is a requirement, or a table that includes another group.
		Groups map[string][]any `toml:"dependency-groups"`
		Tool   struct {
			Poetry struct {
				Dependencies table
				Dev          table `toml:"dev-dependencies"`
				Group        map[string]struct{ Dependencies table }
			}
		}
	}
	if err := toml.Unmarshal(text, &file); err != nil {
		return err
	}
	lines := file.Project.Dependencies
	for _, extra := range file.Project.Optional {
		lines = append(lines, extra...)
	}
	for _, group := range file.Groups {
		for _, item := range group {
			if line, ok := item.(string); ok {
				lines = append(lines, line)
			}
		}
	}
	for _, line := range lines {
		addRequirement(line, into)
	}
	poetry := file.Tool.Poetry
	poetry.Dependencies.addTo(into, distribution)
	poetry.Dev.addTo(into, distribution)
	for _, group := range poetry.Group {
		group.Dependencies.addTo(into, distribution)
	}
	delete(into, "python")
	return nil
}

func readPipfile(text []byte, into Versions) error {
	var file struct {
		Packages table
		Dev      table `toml:"dev-packages"`
	}
	err := toml.Unmarshal(text, &file)
	file.Packages.addTo(into, distribution)
	file.Dev.addTo(into, distribution)
	return err
}
