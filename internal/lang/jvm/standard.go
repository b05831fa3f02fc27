package jvm

import (
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/words"
)

func mayBeStandard(name string) bool { return lateNames()[name] }

// lateNames are functions of Kotlin's library that need no import, and that projects often write for themselves.
var lateNames = lang.WordSet(`
also appendLine apply associateWith buildList buildMap buildSet buildString check checkNotNull chunked coerceAtLeast coerceAtMost
coerceIn digitToInt emptyList emptyMap emptySet enumValueOf enumValues error firstNotNullOf firstNotNullOfOrNull flatMapIndexed
hexToByteArray ifBlank ifEmpty isNullOrBlank isNullOrEmpty lazy let listOf listOfNotNull lowercase mapOf maxByOrNull maxOf
maxOfOrNull maxOrNull minByOrNull minOf minOfOrNull minOrNull onEach onEachIndexed orEmpty print println randomOrNull readLine
readln readlnOrNull reduceOrNull removeFirstOrNull removeLastOrNull repeat replaceFirstChar require requireNotNull run runCatching
runningFold scan sequenceOf setOf setOfNotNull shuffled stackTraceToString sumOf takeIf takeUnless to toBooleanStrict
toBooleanStrictOrNull TODO toHexString toIntOrNull uppercase use windowed with zipWithNext`)

// isBuiltin knows the types that need no import in Java, and the commonest of Kotlin's.
func isBuiltin(name string) bool {
	return builtins()[name] || builtinErrors()[name] || isArray(name)
}

var builtins = lang.WordSet(`
Appendable AutoCloseable Boolean Byte CharSequence Character Class ClassLoader ClassValue Cloneable Comparable Compiler
Deprecated Double Enum Float FunctionalInterface InheritableThreadLocal Integer Iterable Long Math Module ModuleLayer Number
Object Override Package Process ProcessBuilder ProcessHandle Readable Record Runnable Runtime RuntimePermission SafeVarargs
SecurityManager Short StackTraceElement StackWalker StrictMath String StringBuffer StringBuilder SuppressWarnings System Thread
ThreadDeath ThreadGroup ThreadLocal Throwable Void IO LazyConstant ScopedValue StableValue StringTemplate Suppress Unit Nothing
Char Regex UInt ULong UByte UShort IntRange LongRange ClosedRange Annotation Charsets MatchResult MutableIterable`)

var builtinErrors = lang.WordSet(`
AbstractMethodError ArithmeticException ArrayIndexOutOfBoundsException ArrayStoreException AssertionError BootstrapMethodError
ClassCastException ClassCircularityError ClassFormatError ClassNotFoundException CloneNotSupportedException
EnumConstantNotPresentException Error Exception ExceptionInInitializerError IllegalAccessError IllegalAccessException
IllegalArgumentException IllegalCallerException IllegalMonitorStateException IllegalStateException IllegalThreadStateException
IncompatibleClassChangeError IndexOutOfBoundsException InstantiationError InstantiationException InternalError
InterruptedException LayerInstantiationException LinkageError NegativeArraySizeException NoClassDefFoundError NoSuchFieldError
NoSuchFieldException NoSuchMethodError NoSuchMethodException NullPointerException NumberFormatException OutOfMemoryError
ReflectiveOperationException RuntimeException SecurityException StackOverflowError StringIndexOutOfBoundsException
TypeNotPresentException UnknownError UnsatisfiedLinkError UnsupportedClassVersionError UnsupportedOperationException VerifyError
VirtualMachineError MatchException WrongThreadException AccessDeniedException CharacterCodingException
ConcurrentModificationException FileAlreadyExistsException FileSystemException KotlinNullPointerException NoSuchElementException
NoSuchFileException NotImplementedError NoWhenBranchMatchedException TypeCastException UninitializedPropertyAccessException`)

// importedTypes are common types of the platform that Java must import.
var importedTypes = lang.WordSet(`
ArrayDeque ArrayList Arrays AtomicBoolean AtomicInteger AtomicLong AtomicReference BiConsumer BiFunction BigDecimal BigInteger
BufferedReader Callable Collection Collections Collectors Comparator CompletableFuture ConcurrentHashMap Consumer DateTimeFormatter
Deque Duration EnumMap EnumSet ExecutorService Executors File Files Function HashMap HashSet InputStream Instant IOException Iterator
LinkedHashMap LinkedHashSet LinkedList List LocalDate LocalDateTime Locale Map Matcher Objects OffsetDateTime Optional OutputStream Path Paths Pattern
Predicate Queue Random Serializable Set StandardCharsets Stream Supplier TimeUnit TreeMap TreeSet URI UUID ZonedDateTime ZoneId`)

// isKotlinType reports whether a type may be in one of the packages that Kotlin imports by itself.
func isKotlinType(name string) bool {
	return kotlinTypes()[name] || words.HasPrefix(name, "Jvm", "Js", "Mutable", "Abstract", "Experimental", "Annotation", "Char") ||
		words.HasSuffix(name, "Array", "Range", "Iterator", "Progression")
}

var kotlinTypes = lang.WordSet(`
Any ArrayDeque ArrayList BuilderInference Collection Comparator ConsistentCopyVisibility DeepRecursiveFunction DeepRecursiveScope
DeprecatedSinceKotlin DeprecationLevel DslMarker ExposedCopyVisibility ExtensionFunctionType FileTreeWalk FileWalkDirection Function
Grouping HashMap HashSet HexFormat IgnorableReturnValue IndexedValue Int KotlinVersion Lazy LazyThreadSafetyMode LinkedHashMap
LinkedHashSet List Map MatchGroup MatchGroupCollection MatchNamedGroupCollection Metadata MustBeDocumented MustUseReturnValues
OnErrorAction OptIn OptionalExpectation OverloadResolutionByLambdaReturnType Pair ParameterName PublishedApi PurelyImplements
RandomAccess RegexOption Repeatable ReplaceWith RequiresOptIn Result Retention Sequence SequenceScope Set SinceKotlin Strictfp
SubclassOptInRequired Synchronized Target Throws Transient Triple Typography UnsafeVariance Volatile`)

// isKotlinFunction reports whether Kotlin's library may have a function that takes no receiver, or any.
func isKotlinFunction(name string) bool {
	return lateNames()[name] || kotlinFunctions()[name] || words.HasPrefix(name, "empty", "compare", "enum") || words.HasSuffix(name, "Of", "OfNulls")
}

var kotlinFunctions = lang.WordSet(`
assert charset context createTempDir createTempFile definedExternally field generateSequence getValue isInitialized iterator js
naturalOrder nullsFirst nullsLast plus reverseOrder sequence setValue suspend synchronized`)

// isStandard knows the imports that a file may drop, since Kotlin makes many of them by itself.
func isStandard(spec string) bool { return words.HasPrefix(spec, "java.", "kotlin.") }
