// Package kotlin extracts facts from Kotlin source.
package kotlin

import (
	"cmp"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/kotlin/parser"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
)

type reader struct {
	*platform.File
	scope
	isScript bool
	notes    notes
	// importedTypes are the imported names that no class of the file has too.
	importedTypes map[string]bool
	// usesKtor says that calls such as get("/path") { } declare routes.
	usesKtor bool
}

// Extract reads one file.
func Extract(source []byte) (*facts.File, error) { return extract(source, false) }

// ExtractScript reads one script, whose declarations no other file sees.
func ExtractScript(source []byte) (*facts.File, error) { return extract(source, true) }

func extract(source []byte, isScript bool) (*facts.File, error) {
	file, err := parser.Parse(string(source))
	if err != nil {
		return nil, err
	}
	r := &reader{File: platform.NewFile(source), isScript: isScript, scope: scope{class: &class{}}}
	r.File.File.Package = strings.Join(file.Package, ".")
	r.imports(file.Imports)
	for i, t := range file.Tokens[:max(len(file.Tokens)-1, 0)] {
		if t.Text == "class" || t.Text == "interface" || t.Text == "object" {
			delete(r.importedTypes, file.Tokens[i+1].Text)
		}
	}
	// Java knows the file's top level as a class of this name.
	for _, name := range r.annotations(file.Annotations).Find("JvmName").Values("name") {
		r.Alias(name.Text, r.Space(r.File.File.Package), facts.Exported|facts.ExportOnly, build.Range{})
	}
	if isScript {
		// Whatever runs a script may lend it a receiver, as Gradle does its Project.
		r.receivers = []receiver{{value: r.Builtin("Script")}}
	}
	r.statements(file.Statements, 0)
	for _, region := range file.Errors {
		r.Unread(build.Range(region))
	}
	r.hashTokens(source, file)
	r.DismissAllBut(func(yield func(build.Range) bool) {
		for i := range file.Tokens {
			if t := &file.Tokens[i]; t.IsName() && !yield(build.Range{Start: t.Start, End: t.Start + len(t.Text)}) {
				return
			}
		}
	})
	return r.Finish(), nil
}

func (r *reader) imports(directives []parser.Import) {
	r.importedTypes = make(map[string]bool, len(directives))
	for _, i := range directives {
		r.usesKtor = r.usesKtor || strings.HasPrefix(strings.Join(i.Path, "."), "io.ktor.server.routing")
		if i.All {
			r.ImportAll(i.Path, r.LineAt(i.Start), 0)
			continue
		}
		name := cmp.Or(i.Alias, i.Path[len(i.Path)-1])
		r.ImportName(i.Path, name, build.Range(i.Span))
		r.importedTypes[name] = true
	}
}

func (r *reader) line(name parser.Name) int { return r.LineAt(name.Start) }
