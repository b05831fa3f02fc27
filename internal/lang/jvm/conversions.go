package jvm

import (
	"slices"
	"strings"
	"sync"

	"github.com/zeroproof/zeroproof/internal/lang"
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
BigDecimal BigInteger: Number Comparable Serializable
AtomicInteger AtomicLong: Number Serializable
String: CharSequence Comparable Serializable
StringBuilder StringBuffer: CharSequence Appendable Comparable Serializable
CharBuffer: CharSequence Appendable Comparable Readable Buffer
KClass: KClassifier KAnnotatedElement KDeclarationContainer
Class: Type AnnotatedElement GenericDeclaration Serializable
ParameterizedType GenericArrayType WildcardType TypeVariable: Type
Field: Member AccessibleObject AnnotatedElement
Method Constructor: Member AccessibleObject AnnotatedElement Executable GenericDeclaration
Array boolean[] char[] byte[] short[] int[] long[] float[] double[]: Serializable Cloneable
Iterable Iterator Enumeration Map Entry Stream Optional Sequence CharSequence Number Type Appendable:
AutoCloseable Flushable Serializable Cloneable Comparable Runnable:
Closeable: AutoCloseable
Collection: Iterable
Set Queue: Collection Iterable
List: Collection Iterable SequencedCollection
Deque: Queue Collection Iterable SequencedCollection
ArrayDeque: Deque Queue AbstractCollection Collection Iterable SequencedCollection Serializable Cloneable
PriorityQueue: Queue AbstractQueue AbstractCollection Collection Iterable Serializable
ArrayList: List AbstractList AbstractCollection Collection Iterable SequencedCollection Serializable Cloneable RandomAccess
Vector Stack: Vector List AbstractList AbstractCollection Collection Iterable SequencedCollection Serializable Cloneable RandomAccess
CopyOnWriteArrayList: List Collection Iterable SequencedCollection Serializable Cloneable RandomAccess
LinkedList: List Deque Queue AbstractList AbstractCollection Collection Iterable SequencedCollection Serializable Cloneable
HashSet EnumSet: Set AbstractSet AbstractCollection Collection Iterable Serializable Cloneable
LinkedHashSet: HashSet Set AbstractSet Collection Iterable SequencedSet SequencedCollection Serializable Cloneable
SortedSet NavigableSet: SortedSet Set Collection Iterable SequencedSet SequencedCollection
TreeSet: SortedSet NavigableSet Set AbstractSet Collection Iterable SequencedSet SequencedCollection Serializable Cloneable
HashMap IdentityHashMap EnumMap: Map AbstractMap Serializable Cloneable
LinkedHashMap: HashMap Map AbstractMap SequencedMap Serializable Cloneable
WeakHashMap: Map AbstractMap
ConcurrentMap: Map
ConcurrentHashMap: ConcurrentMap Map AbstractMap Serializable
SortedMap NavigableMap: SortedMap Map SequencedMap
TreeMap: SortedMap NavigableMap Map AbstractMap SequencedMap Serializable Cloneable
Properties Hashtable: Hashtable Dictionary Map Serializable Cloneable
ListIterator: Iterator
File URI UUID: Comparable Serializable
Charset: Comparable
Pair Triple: Serializable
Enum: Comparable Serializable Constable
Date: Comparable Serializable Cloneable
Duration: Comparable Serializable TemporalAmount
Instant: Comparable Serializable Temporal TemporalAccessor TemporalAdjuster
Path: Comparable Iterable Watchable
URL Pattern Locale: Serializable
InputStream ByteArrayInputStream FileInputStream: InputStream Closeable AutoCloseable
BufferedInputStream: FilterInputStream InputStream Closeable AutoCloseable
OutputStream ByteArrayOutputStream FileOutputStream: OutputStream Closeable AutoCloseable Flushable
BufferedOutputStream: FilterOutputStream OutputStream Closeable AutoCloseable Flushable
Reader StringReader InputStreamReader BufferedReader: Reader Readable Closeable AutoCloseable
FileReader: InputStreamReader Reader Readable Closeable AutoCloseable
Writer StringWriter OutputStreamWriter BufferedWriter PrintWriter: Writer Appendable Closeable AutoCloseable Flushable
FileWriter: OutputStreamWriter Writer Appendable Closeable AutoCloseable Flushable
Throwable: Serializable
Exception: Throwable Serializable
`

var supertypes = sync.OnceValue(func() map[string][]string { return lang.Table(widenings) })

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
	if isBox(parameter) && isPrimitive(canonical(argument)) && !isKotlinNumber(argument) {
		return canonical(parameter) == canonical(argument) // A value is widened or boxed, never both.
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
	return isPrimitive(parameter) != isPrimitive(argument) && !isKotlinNumber(parameter) && !isKotlinNumber(argument)
}

// isKotlinNumber reports whether a type is one of Kotlin's, which are a primitive or a box as needed.
func isKotlinNumber(name string) bool {
	return name == "Int" || name == "Char" || strings.HasPrefix(name, platform.KotlinPrefix)
}

func isBox(name string) bool { return boxed(canonical(name)) == name && isPrimitive(canonical(name)) }

// boxed returns the class that stands for a primitive in generic code.
func boxed(name string) string {
	switch {
	case name == "int":
		return "Integer"
	case name == "char":
		return "Character"
	case isPrimitive(name):
		return strings.ToUpper(name[:1]) + name[1:]
	}
	return name
}

// mayRefuse is true of a widening that Java makes and Kotlin does not.
func mayRefuse(caller, parameter, argument string) bool {
	widens := canonical(parameter) != canonical(argument) && isPrimitive(canonical(parameter))
	return widens && !lang.HasExtension(caller, ".java")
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
	case "String", "StringBuilder", "Class", "KClass", "File", "Path", "URI", "URL", "Pattern", "Charset", "Duration", "Instant",
		"Pair", "Triple":
		return true
	}
	return isPrimitive(name) || isArray(name)
}

func isArray(name string) bool { return name == "Array" || strings.HasSuffix(canonical(name), "[]") }
