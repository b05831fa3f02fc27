// Package golang reads Go with the standard library's parser, which is several
// times faster than tree-sitter's grammar and knows the current syntax.
package golang

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Languages are the syntaxes that this package reads.
var Languages = []*lang.Language{{Name: "go", Extensions: []string{".go"}, Family: family, Extract: extract}}

const traits = lang.StrictArity | lang.OrderedScopes | lang.ImportsRun | lang.CasePrivacy | lang.PassesOutside | lang.LocalMethods |
	lang.TracksHandouts | lang.MembersOnlyByName | lang.Hoisting

const closed = lang.ClosedScopes | lang.ClosedModules | lang.ClosedTypes | lang.ClosedReceivers | lang.ClosedImports |
	lang.ClosedCalls | lang.ClosedResults

var family = &lang.Family{
	Name: "Go",
	Reads: "Packages across `go.mod`, `go.work` and `replace`, with every build tag at once; embedding, generics and " +
		"interfaces by method set; `testing` and testify suites; routes of net/http, gin, chi, echo and gorilla/mux, " +
		"with their prefixes; cobra and urfave/cli commands.",
	Traits:      traits,
	Closed:      closed,
	Modules:     newModules,
	IsTest:      testPaths.Match,
	IsOnlyTest:  lang.Paths{Names: testPaths.Names}.Match,
	ServeMember: "ServeHTTP",
	Tops:        []string{"any"},
	InertBases:  []string{"comparable", "Mutex", "RWMutex", "Once", "WaitGroup"},
	Prelude:     lang.Prelude(extract, []byte(prelude)),
	IsBuiltin:   isPredeclared,
	IsStandard:  callsKnownMethods,
	ReadsWhole:  readsWhole,
	Frameworks:  framework.Go,
	BlindSpots:  blindSpots,
	TextRules:   textRules,
}

var testPaths = lang.Paths{
	Folders: []string{"testdata"},
	Names:   []string{"*_test.go"},
}

const prelude = `package prelude
type Pointer[T any] interface { Load() T; Swap(T) T; Value() T }
type Handle[T any] interface { Value() T }
type Mutex interface { Lock(); TryLock() bool; Unlock() }
type RWMutex interface { Lock(); TryLock() bool; Unlock(); RLock(); TryRLock() bool; RUnlock() }
type Once interface { Do(func()) }
type WaitGroup interface { Add(int); Done(); Go(func()); Wait() }`

func isStandard(spec string) bool {
	first, _, _ := strings.Cut(spec, "/")
	return !strings.Contains(first, ".")
}

// callsKnownMethods is true of libraries that call only the methods that blindSpots list.
func callsKnownMethods(spec string) bool {
	return isStandard(spec) || strings.HasPrefix(spec, "github.com/stretchr/testify/") || strings.HasPrefix(spec, "github.com/google/go-cmp/")
}

func isPredeclared(name string) bool {
	switch name {
	case "any", "append", "cap", "clear", "close", "comparable", "complex", "copy", "delete", "false", "imag", "iota",
		"len", "make", "max", "min", "new", "nil", "panic", "print", "println", "real", "recover", "true":
		return true
	}
	return basicType(name) != ""
}

// basicType returns the one spelling of a predeclared type, or "".
func basicType(name string) string {
	switch name {
	case "byte":
		return "uint8"
	case "rune":
		return "int32"
	case "bool", "string", "error", "int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16", "uint32", "uint64",
		"uintptr", "float32", "float64", "complex64", "complex128":
		return name
	}
	return ""
}
