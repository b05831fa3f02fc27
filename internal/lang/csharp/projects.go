package csharp

import (
	"bytes"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/manifest"
)

// openedByPackages are the roots of the namespaces that an SDK or a test framework opens for the projects that use it.
var openedByPackages = lang.WordSet("System Microsoft Xunit NUnit TUnit Aspire Android Foundation UIKit")

// projectOpenings reads <Using Include="Shop" />. Which project a line holds for is not followed.
func projectOpenings(tree lang.Tree) lang.Openings {
	projects := slices.DeleteFunc(slices.Clone(tree.Paths()), func(path string) bool {
		return !lang.HasExtension(path, ".csproj", ".props", ".targets", ".projitems")
	})
	var written []lang.Opening
	mayOpenAny := false
	for _, text := range tree.Read(projects...) {
		if text != nil && !bytes.Contains(bytes.ToLower(text), []byte("<using")) {
			continue
		}
		usings, err := manifest.ProjectUsings(text)
		mayOpenAny = mayOpenAny || err != nil
		for _, using := range usings {
			for path := range strings.FieldsFuncSeq(using.Include, func(r rune) bool { return r == ';' || r == ' ' }) {
				mayOpenAny = mayOpenAny || strings.ContainsAny(path, "$@%")
				written = append(written, lang.Opening{Path: strings.TrimPrefix(path, "global::"), Alias: using.Alias, IsType: using.IsStatic})
			}
		}
	}
	return lang.Openings{Written: written, Unwritten: func(space string) bool {
		root, _, _ := strings.Cut(space, ".")
		return mayOpenAny || openedByPackages()[root]
	}}
}
