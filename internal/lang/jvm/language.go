// Package jvm describes Java and Kotlin, whose code calls each other's.
package jvm

import (
	_ "embed"
	"path"
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/java"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/kotlin"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
	"github.com/zeroproof/zeroproof/internal/words"
)

// Languages are the syntaxes that this package reads.
var Languages = []*lang.Language{
	{Name: "java", Extensions: []string{".java"}, Family: family, Extract: java.Extract},
	{Name: "kotlin", Extensions: []string{".kt"}, Family: family, Extract: kotlin.Extract},
	{Name: "kotlin-script", Extensions: []string{".kts"}, Family: family, Extract: kotlin.ExtractScript},
}

var family = &lang.Family{
	Name: "Java and Kotlin",
	Reads: "Packages, overloads, generics, lambdas, method references, records, Lombok accessors, companions, extension " +
		"functions, operators, smart casts, and calls between the two languages. JUnit, TestNG and Kotest tests; " +
		"Spring's annotated and functional routes; " +
		"JAX-RS, Micronaut and Ktor routes, and requests by MockMvc, RestTemplate, WebTestClient and REST Assured; " +
		"scheduled methods and listeners.",
	Traits:         platform.Traits,
	Closed:         lang.ClosedScopes | lang.ClosedTypes | lang.ClosedReceivers | lang.ClosedCalls,
	Witness:        witness{},
	IsStandard:     isStandard,
	IsTest:         isTest,
	Constructor:    platform.Constructor,
	CallMember:     "invoke",
	IterMember:     "iterator",
	Tops:           []string{"Object", "Any"},
	InertBases:     []string{"Object", "Any", "Enum", "Record", "Annotation", "Serializable", "Cloneable", "RandomAccess"},
	BaseLacks:      baseLacks,
	Waives:         func(at lang.Spot) bool { return at.FileHas("INVISIBLE_", "NOTHING_TO_OVERRIDE", "@Jailbreak") },
	Prelude:        prelude,
	IsCommonMember: isCommonMember,
	Accepts:        accepts,
	IsArray:        isArray,
	MayBeStandard:  mayBeStandard,
	IsBuiltin:      isBuiltin,
	Converts:       boxes,
	Boxed:          boxed,
	IsBox:          isBox,
	MayRefuse:      mayRefuse,
	FunctionTypes:  functionTypes,
	EnumListers:    strings.Fields("values valueOf entries enumValues enumValueOf enumEntries allOf range complementOf getEnumConstants"),
	ReadsWhole:     readsWhole,
	OtherNames:     otherNames,
	Frameworks:     framework.JVM,
	BlindSpots:     blindSpots,
	TextRules:      textRules,
}

//go:embed prelude.kt.txt
var preludeSource []byte

var prelude = lang.Prelude(kotlin.Extract, preludeSource)

var functionTypes = strings.Fields(`Runnable Callable Supplier Consumer BiConsumer Function BiFunction Predicate BiPredicate
	UnaryOperator BinaryOperator BooleanSupplier IntSupplier IntConsumer IntFunction IntPredicate ToIntFunction Comparator
	Method MethodHandle KFunction KCallable`)

// isCommonMember lists no names of its own: the prelude has the standard library's commonest.
var isCommonMember = lang.DeclaredIn(prelude)

// isTest goes by the source set of Maven and Gradle, src/<set>/<language>. In other layouts it goes by names.
func isTest(file string) bool {
	folders := strings.Split(path.Dir(file), "/")
	for i, folder := range folders {
		switch {
		case isTestFolder(folder):
			return !hasMainSourceSet(folders[i+1:])
		case folder == "src" && i+1 < len(folders) && isMainFolder(folders[i+1]):
			return false
		case folder == "src" && i+1 < len(folders) && (folders[i+1] == "it" || strings.HasPrefix(folders[i+1], "test")):
			return true
		}
	}
	return testNames.Match(file)
}

var testNames = lang.Paths{Stems: []string{"*Test", "*Tests", "*TestCase"}}

func isTestFolder(name string) bool {
	return name == "test" || name == "tests" || name == "javatests" || words.HasSuffix(name, "Test", "Tests")
}

func isMainFolder(name string) bool { return name == "main" || strings.HasSuffix(name, "Main") }

// hasMainSourceSet tells a module that is called "test" from a folder of tests.
func hasMainSourceSet(folders []string) bool {
	return len(folders) > 1 && folders[0] == "src" && isMainFolder(folders[1])
}
