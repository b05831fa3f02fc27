// Package csharp reads C#.
package csharp

import (
	_ "embed"
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Languages are the syntaxes that this package reads.
var Languages = []*lang.Language{{Name: "csharp", Extensions: []string{".cs"}, Family: family, Extract: extract}}

const (
	traits = lang.Virtual | lang.ImplicitSelf | lang.Overloads | lang.NestedSpaces | lang.RootSpace |
		lang.UsesAreImports | lang.StrictArity | lang.OrderedScopes | lang.ScopedExtensions | lang.StaticExtensions | lang.TypedOverloads |
		lang.DerivedOverloadsFirst | lang.ExactGenerics | lang.DeclaredAccess | lang.Hoisting | lang.ConditionalText |
		lang.StaticsNeedType
	constructorName = ".ctor"
	indexerName     = "this[]"
	arrayType       = "Array"
	enumType        = "Enum"
)

var family = &lang.Family{
	Name: "C#",
	Reads: "Namespaces, and usings in code or in a project file. Partial classes, records, properties, indexers, primary constructors, " +
		"patterns and LINQ. Overloads, and extension methods where their namespace is in scope. " +
		"xUnit, NUnit and MSTest; ASP.NET attribute and conventional routes, " +
		"minimal APIs and container registration, and requests by HttpClient.",
	Traits:           traits,
	Closed:           lang.ClosedScopes | lang.ClosedTypes | lang.ClosedReceivers | lang.ClosedCalls,
	Witness:          witness{},
	OpeningWord:      "Using",
	ProjectOpenings:  projectOpenings,
	IsTest:           testPaths.Match,
	Constructor:      constructorName,
	IndexMember:      indexerName,
	IterMember:       "GetEnumerator",
	Transparent:      []string{"Nullable", "Expression"},
	Wrappers:         []string{"Task", "ValueTask"},
	Tops:             []string{"object", "Object", "dynamic"},
	InertBases:       []string{"object", "Object", enumType, "ValueType", "Delegate", "IEquatable"},
	BaseLacks:        baseLacks,
	Prelude:          prelude,
	IsCommonMember:   lang.DeclaredIn(prelude),
	MayBeStandard:    mayBeStandard,
	IsBuiltin:        func(name string) bool { return builtins()[name] || strings.HasSuffix(name, "Exception") },
	IsArray:          func(name string) bool { return name == arrayType },
	Accepts:          accepts,
	Widens:           widens,
	FunctionTypes:    []string{"Delegate", "MethodInfo", "MethodBase", "EventHandler"},
	ConversionPrefix: "operator ",
	Frameworks:       framework.CSharp,
	BlindSpots:       blindSpots,
	TextRules:        textRules,
}

var builtins = lang.WordSet(`System Microsoft Console Math Convert Guid DateTime DateTimeOffset TimeSpan Uri Type Enum Path File Directory
	Stream Environment CancellationToken IDisposable IAsyncDisposable ToString Equals GetHashCode GetType ReferenceEquals MemberwiseClone _`)

//go:embed prelude.cs.txt
var preludeSource []byte

var prelude = lang.Prelude(extract, preludeSource)

// testPaths goes by project folders, such as Shop.Tests, since that is how solutions are laid out.
var testPaths = lang.Paths{
	Folders:        []string{"*Tests", "Specs", "*[._\\-]Specs"},
	AnyCaseFolders: []string{"test", "tests", "*[._\\-]test", "*[._\\-]tests"},
	Names:          []string{"*Tests.cs"},
}
