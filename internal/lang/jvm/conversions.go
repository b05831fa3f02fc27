package jvm

import (
	"slices"
	"strings"
	"sync"

	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
)

// widenings gives, for each standard type that overloads commonly differ in, every other standard type that takes it.
const widenings = `
boolean: Comparable Serializable
char: int long float double Comparable Serializable
byte: short int long float double Number Comparable Serializable
short: int long float double Number Comparable Serializable
int: long float double Number Comparable Serializable
long: float double Number Comparable Serializable
float: double Number Comparable Serializable
double: Number Comparable Serializable
BigDecimal BigInteger AtomicInteger AtomicLong: Number Comparable Serializable
String: CharSequence Comparable Serializable
StringBuilder StringBuffer CharBuffer: CharSequence Appendable Comparable Serializable
KClass: KClassifier KAnnotatedElement KDeclarationContainer
Class: Type AnnotatedElement GenericDeclaration Serializable
ParameterizedType GenericArrayType WildcardType TypeVariable: Type
Field Method Constructor: Member AccessibleObject AnnotatedElement Executable
Array boolean[] char[] byte[] short[] int[] long[] float[] double[]: Serializable Cloneable
Iterable Iterator Enumeration Map Entry Stream Optional Sequence CharSequence Number Type Appendable:
AutoCloseable Flushable Serializable Cloneable Comparable Runnable:
Closeable: AutoCloseable
Collection: Iterable
List Set Queue: Collection Iterable SequencedCollection
Deque ArrayDeque PriorityQueue: Deque Queue Collection Iterable
ArrayList Vector Stack CopyOnWriteArrayList: List AbstractList Vector Collection Iterable Serializable Cloneable RandomAccess
LinkedList: List Deque Queue Collection Iterable Serializable Cloneable
HashSet LinkedHashSet EnumSet: HashSet Set AbstractSet Collection Iterable Serializable Cloneable
SortedSet NavigableSet TreeSet: SortedSet NavigableSet Set Collection Iterable Serializable
HashMap LinkedHashMap IdentityHashMap WeakHashMap EnumMap: HashMap Map AbstractMap Serializable Cloneable
ConcurrentMap ConcurrentHashMap: ConcurrentMap Map Serializable
SortedMap NavigableMap TreeMap: SortedMap NavigableMap Map Serializable
Properties Hashtable: Hashtable Dictionary Map Serializable
ListIterator: Iterator
File URI Charset UUID Duration Instant Date: Comparable Serializable Temporal TemporalAccessor TemporalAmount
Path: Comparable Iterable
URL Pattern Locale: Serializable
InputStream ByteArrayInputStream FileInputStream BufferedInputStream: InputStream Closeable AutoCloseable
OutputStream ByteArrayOutputStream FileOutputStream BufferedOutputStream: OutputStream Closeable AutoCloseable Flushable
Reader StringReader InputStreamReader BufferedReader FileReader: Reader Readable Closeable AutoCloseable
Writer StringWriter OutputStreamWriter BufferedWriter FileWriter PrintWriter: Writer Appendable Closeable AutoCloseable Flushable
Throwable: Serializable
Exception: Throwable Serializable
`

var supertypes = sync.OnceValue(func() map[string][]string {
	table := map[string][]string{}
	for line := range strings.Lines(widenings) {
		types, wider, _ := strings.Cut(line, ":")
		for name := range strings.FieldsSeq(types) {
			table[name] = strings.Fields(wider)
		}
	}
	return table
})

// canonical gives one name to a primitive, its box and its Kotlin type, and to Kotlin's views of a collection.
func canonical(name string) string {
	switch name = strings.TrimPrefix(name, platform.KotlinPrefix); name {
	case "Integer":
		return "int"
	case "Character":
		return "char"
	case "Boolean", "Char", "Byte", "Short", "Int", "Long", "Float", "Double":
		return strings.ToLower(name)
	case "BooleanArray", "CharArray", "ByteArray", "ShortArray", "IntArray", "LongArray", "FloatArray", "DoubleArray":
		return strings.ToLower(strings.TrimSuffix(name, "Array")) + "[]"
	}
	return strings.TrimPrefix(name, "Mutable")
}

// accepts rules an argument out only where the standard library is known to.
func accepts(parameter, argument string) bool {
	if argument == "" {
		return !isPrimitive(parameter)
	}
	parameter, argument = canonical(parameter), canonical(argument)
	if parameter == argument || parameter == "Object" || parameter == "Any" {
		return true
	}
	if argument == "Function" && slices.Contains([]string{"Collection", "List", "Set", "Map"}, parameter) {
		return false
	}
	if wider, known := supertypes()[argument]; known {
		return slices.Contains(wider, parameter)
	}
	return argument != "Object" && argument != "Any" && !isFinal(parameter)
}

// boxes reports whether Java has to box or unbox the argument.
func boxes(parameter, argument string) bool {
	isEither := func(name string) bool {
		return name == "Int" || name == "Char" || strings.HasPrefix(name, platform.KotlinPrefix)
	}
	return isPrimitive(parameter) != isPrimitive(argument) && !isEither(parameter) && !isEither(argument)
}

func isPrimitive(name string) bool {
	switch name {
	case "boolean", "char", "byte", "short", "int", "long", "float", "double":
		return true
	}
	return false
}

// isFinal reports whether a standard type has no subtypes, or none that code names.
func isFinal(name string) bool {
	switch name {
	case "String", "StringBuilder", "Class", "KClass", "File", "Path", "URI", "URL", "Pattern", "Charset", "Duration", "Instant":
		return true
	}
	return isPrimitive(name) || isArray(name)
}

func isArray(name string) bool { return name == "Array" || strings.HasSuffix(canonical(name), "[]") }
