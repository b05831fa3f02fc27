package manifest

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"io"
	"slices"
	"strings"
)

func jvmFormat(read func([]byte, Versions) error) *Format {
	// By custom, an artifact's packages start with its group.
	provides := func(library, spec string) bool {
		group, _, _ := strings.Cut(library, ":")
		return within(spec, group, ".")
	}
	return &Format{Extensions: []string{".java", ".kt"}, Provides: provides, read: read}
}

func nugetFormat() *Format {
	provides := func(library, spec string) bool { return within(strings.ToLower(spec), strings.ToLower(library), ".") }
	return &Format{Extensions: []string{".cs"}, Provides: provides, read: readProject}
}

func decodeXML[T any](text []byte) (T, error) {
	var file T
	decoder := xml.NewDecoder(bytes.NewReader(text))
	// The text is UTF-8 by now, whatever its first line says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	err := decoder.Decode(&file)
	return file, err
}

func readPOM(text []byte, into Versions) error {
	type artifact struct {
		Group   string `xml:"groupId"`
		Name    string `xml:"artifactId"`
		Version string `xml:"version"`
	}
	file, err := decodeXML[struct {
		Parent     []artifact `xml:"parent"`
		Direct     []artifact `xml:"dependencies>dependency"`
		Managed    []artifact `xml:"dependencyManagement>dependencies>dependency"`
		Properties struct {
			All []struct {
				XMLName xml.Name
				Value   string `xml:",chardata"`
			} `xml:",any"`
		} `xml:"properties"`
	}](text)
	properties := map[string]string{}
	for _, property := range file.Properties.All {
		properties["${"+property.XMLName.Local+"}"] = property.Value
	}
	for _, a := range slices.Concat(file.Parent, file.Direct, file.Managed) {
		version := strings.TrimSpace(a.Version)
		into.add(strings.TrimSpace(a.Group)+":"+strings.TrimSpace(a.Name), cmp.Or(properties[version], version))
	}
	return err
}

func readProject(text []byte, into Versions) error {
	type reference struct {
		Name      string `xml:"Include,attr"`
		Attribute string `xml:"Version,attr"`
		Element   string `xml:"Version"`
	}
	file, err := decodeXML[struct {
		References []reference `xml:"ItemGroup>PackageReference"`
		Central    []reference `xml:"ItemGroup>PackageVersion"`
	}](text)
	for _, r := range slices.Concat(file.References, file.Central) {
		if r.Name != "" {
			into.add(r.Name, cmp.Or(r.Attribute, r.Element))
		}
	}
	return err
}

// Using is an import that an MSBuild project gives to all its C# files.
type Using struct {
	Include, Alias string
	IsStatic       bool
}

// ProjectUsings lists those of a project file, wherever they stand and whatever their conditions.
func ProjectUsings(text []byte) ([]Using, error) {
	root, err := decodeXML[projectElement](text)
	return root.usings(), err
}

// projectElement takes an item's settings from attributes or from children, as MSBuild does.
type projectElement struct {
	XMLName         xml.Name
	Include         string           `xml:"Include,attr"`
	AliasAttribute  string           `xml:"Alias,attr"`
	StaticAttribute string           `xml:"Static,attr"`
	Alias           string           `xml:"Alias"`
	Static          string           `xml:"Static"`
	Children        []projectElement `xml:",any"`
}

func (e projectElement) usings() (all []Using) {
	if strings.EqualFold(e.XMLName.Local, "Using") {
		isStatic := strings.EqualFold(cmp.Or(e.StaticAttribute, e.Static), "true")
		all = append(all, Using{Include: e.Include, Alias: cmp.Or(e.AliasAttribute, e.Alias), IsStatic: isStatic})
	}
	for _, child := range e.Children {
		all = append(all, child.usings()...)
	}
	return all
}
