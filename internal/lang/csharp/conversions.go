package csharp

import (
	"slices"
	"strings"
	"sync"

	"github.com/zeroproof/zeroproof/internal/lang"
)

var (
	numbers    = lang.WordSet("sbyte byte short ushort int uint long ulong nint nuint char float double decimal")
	primitives = lang.WordSet("bool string")
	structs    = lang.WordSet("DateTime DateTimeOffset DateOnly TimeOnly TimeSpan Guid CancellationToken")
)

// accepts is false only between built-in types with no conversion.
func accepts(parameter, argument string) bool {
	switch {
	case numbers()[parameter] && numbers()[argument]:
		return true
	case argument == "":
		return true // Null fits the nullable form of any type.
	case numbers()[parameter] || primitives()[parameter]:
		return !numbers()[argument] && !primitives()[argument] && argument != "Function" && argument != arrayType
	}
	return true
}

// widenings gives, for the standard types that overloads commonly differ in, the others that take them with no cast.
const widenings = `
sbyte: short int long float double decimal
byte: short ushort int uint long ulong float double decimal
short: int long float double decimal
char: ushort int uint long ulong float double decimal
ushort: int uint long ulong float double decimal
int: long float double decimal Index
uint: long ulong float double decimal
long ulong: float double decimal
float: double
bool double decimal TimeSpan Guid DateTimeOffset DateOnly TimeOnly CancellationToken Uri Version StringBuilder Regex Range Index:
StringComparison StringSplitOptions ReadOnlySpan ReadOnlyMemory KeyValuePair Task ValueTask IEnumerable IEnumerator Assembly:
TextWriter TextReader Stream Exception Encoding IFormatProvider MemberInfo Enum:
DateTime: DateTimeOffset
string: ReadOnlySpan
FormattableString: IFormattable
Array: Span ReadOnlySpan Memory ReadOnlyMemory
Span: ReadOnlySpan
Memory: ReadOnlyMemory
CultureInfo NumberFormatInfo: IFormatProvider
StringWriter StreamWriter: TextWriter
StringReader StreamReader: TextReader
MemoryStream FileStream: Stream
Type PropertyInfo FieldInfo EventInfo MethodBase: MemberInfo
MethodInfo ConstructorInfo: MethodBase MemberInfo
List IList IReadOnlyList ICollection IReadOnlyCollection HashSet ISet Dictionary IDictionary IReadOnlyDictionary Queue Stack:
ImmutableArray ImmutableList:
Function: Delegate MulticastDelegate Expression LambdaExpression
`

var widerTypes = sync.OnceValue(func() map[string][]string { return lang.Table(widenings) })

// widens guesses. It is wrong about a library's type that converts to a standard one, and about a constant that fits a smaller number.
func widens(parameter, argument string) (widens, isKnown bool) {
	wider, knowsArgument := widerTypes()[argument]
	_, knowsParameter := widerTypes()[parameter]
	isKeyword := func(name string) bool { return numbers()[name] || primitives()[name] }
	switch {
	case argument == "":
		return parameter == "string" || !isKeyword(parameter) && !structs()[parameter], true
	case slices.Contains(wider, parameter), parameter == "Exception" && strings.HasSuffix(argument, parameter):
		return true, true
	case argument == "int" && numbers()[parameter] && parameter != "char", argument == "string" && parameter == "FormattableString":
		return false, false
	}
	return false, knowsArgument && knowsParameter || isKeyword(parameter)
}
