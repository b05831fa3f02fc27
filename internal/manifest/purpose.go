package manifest

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

// Purpose is what a project is for, as far as its manifest tells. Where two manifests differ, the later Purpose holds.
type Purpose uint8

const (
	// Unstated projects may be either.
	Unstated Purpose = iota
	// Application projects are only run.
	Application
	// Library projects are there for other code to import.
	Library
)

// projectFile is a kind of file that stands at the top of a project.
type projectFile struct {
	// names are globs, and extensions those of the project's source. Each has spaces between them.
	names, extensions string
	// The signs of each purpose in its text. That of a library counts first.
	library, application lazy.Regexp
}

var always = lazy.Compile(``)

var projectFiles = []projectFile{
	{
		"package.json deno.json jsr.json", ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte",
		lazy.Compile(`"(exports|publishConfig|peerDependencies)"\s*:|"(types|typings|module)"\s*:\s*"`),
		lazy.Compile(`"(next|nuxt|react-scripts|@nestjs/cli)"\s*:|"private"\s*:\s*true`),
	},
	{"composer.json", ".php", lazy.Compile(`"type"\s*:\s*"(library|symfony-bundle)"`), lazy.Compile(`"type"\s*:\s*"project"`)},
	{
		"pyproject.toml setup.py setup.cfg", ".py .pyi",
		lazy.Compile(`Intended Audience :: Developers|:: Libraries|Typing :: Typed`),
		lazy.Compile(`(?m)^package(-mode)?\s*=\s*false|Private :: `),
	},
	{"*.gemspec", ".rb", always, nil},
	{"config.ru", ".rb .rake", nil, always},
	{
		"pom.xml build.gradle build.gradle.kts build.xml build.sbt MODULE.bazel", ".java .kt",
		lazy.Compile(`<distributionManagement>|maven-(source|javadoc|gpg)-plugin|maven-publish|java-library`), nil,
	},
	{"*.csproj", ".cs", lazy.Compile(`<PackageId>|<IsPackable>true`), lazy.Compile(`Microsoft\.NET\.Sdk\.Web`)},
	{"Cargo.toml", ".rs", lazy.Compile(`(?m)^(\[lib\]|categories|keywords|documentation)`), nil},
	// Anyone can import a package of a module, unless the language itself forbids it.
	{"go.mod", ".go", always, nil},
}

func projectFileOf(file string) *projectFile {
	for i := range projectFiles {
		for name := range strings.FieldsSeq(projectFiles[i].names) {
			if suffix, isGlob := strings.CutPrefix(name, "*"); isGlob && strings.HasSuffix(file, suffix) || path.Base(file) == name {
				return &projectFiles[i]
			}
		}
	}
	return nil
}

// MarksProject reports whether a file stands at the top of a project.
func MarksProject(file string) bool { return projectFileOf(file) != nil }

// Governs reports whether a file that MarksProject speaks for source of some kind.
func Governs(file, source string) bool { return projectFileOf(file).governs(source) }

func (kind projectFile) governs(source string) bool {
	return slices.Contains(strings.Fields(kind.extensions), path.Ext(source))
}

// NeedsOne reports whether source of some kind is published only with a file that MarksProject.
func NeedsOne(source string) bool {
	return slices.ContainsFunc(projectFiles, func(kind projectFile) bool { return kind.governs(source) })
}

// IsInternal reports whether the toolchain keeps other projects from importing source, by its folder.
func IsInternal(source string) bool {
	return path.Ext(source) == ".go" && strings.Contains("/"+source, "/internal/")
}

// IsProgram reports whether source that declares a package can be run, and not imported.
func IsProgram(source, declared string) bool { return path.Ext(source) == ".go" && declared == "main" }

// PurposeOf reads a file that MarksProject.
func PurposeOf(file string, text []byte) Purpose {
	switch kind := projectFileOf(file); {
	case kind.library != nil && kind.library.Match(text):
		return Library
	case kind.application != nil && kind.application.Match(text):
		return Application
	}
	return Unstated
}
