package jvm

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
	"github.com/zeroproof/zeroproof/internal/words"
)

// baseLacks knows the platform's types that are most often extended.
func baseLacks(base, member string, want facts.Want) bool {
	if prefixes, isListed := staticLibraries[base]; isListed {
		return !words.HasPrefix(member, strings.Fields(prefixes)...)
	}
	isPlatform := !strings.Contains(base, ".") || strings.HasPrefix(base, "java.") || strings.HasPrefix(base, platform.KotlinPrefix)
	name := platform.LastName(base)
	mayBeExtension := (want == facts.WantCallable || want == facts.WantProperty) && muchExtended()[name]
	if !isPlatform || mayBeExtension {
		return false
	}
	return platformBases.Lacks(name, member) && !slices.ContainsFunc(otherNames(member), func(other string) bool {
		return !platformBases.Lacks(name, other)
	})
}

// staticLibraries gives, for the classes whose methods tests import by a wildcard, how the names of those start.
var staticLibraries = map[string]string{
	"org.junit.Assert":                  "assert fail",
	"org.junit.jupiter.api.Assertions":  "assert fail",
	"org.junit.jupiter.api.Assumptions": "assum abort",
	"org.testng.Assert":                 "assert fail expect",
}

// muchExtended are the types for which Kotlin's library has more extensions than are worth listing.
var muchExtended = lang.WordSet("Iterable Iterator CharSequence Comparator Appendable Number " + collections + " " + streams)

const (
	collections = `Collection List Set Queue Deque Map AbstractCollection AbstractList AbstractSet AbstractMap ArrayList LinkedList
		HashSet LinkedHashSet HashMap LinkedHashMap`
	streams = "InputStream OutputStream Reader Writer FilterInputStream FilterOutputStream"
)

var platformBases = lang.NewBases(map[string]string{
	"Object Any Record Serializable Cloneable RandomAccess EventListener": "",

	"Annotation": "annotationType annotationClass",
	"Enum":       "name ordinal compareTo getDeclaringClass describeConstable valueOf EnumDesc declaringJavaClass " + ranges,
	"Comparable": "compareTo " + ranges,
	"Comparator": `compare reversed thenComparing thenComparingInt thenComparingLong thenComparingDouble max min`,
	"Iterable":   "iterator forEach spliterator",
	"Iterator":   "hasNext next remove forEachRemaining",
	"Appendable": "append",
	"Number":     "intValue longValue floatValue doubleValue byteValue shortValue toInt toLong toFloat toDouble toByte toShort toChar",

	"AutoCloseable Closeable Flushable": "close flush use",
	"Runnable Callable Supplier Consumer BiConsumer Function BiFunction Predicate BiPredicate UnaryOperator BinaryOperator": `run
		call get accept apply andThen compose test and or negate`,
	"CharSequence": "length charAt get isEmpty subSequence chars codePoints getChars",
	`Throwable Exception Error RuntimeException IOException IllegalArgumentException IllegalStateException AssertionError
		UnsupportedOperationException`: `getMessage getLocalizedMessage getCause initCause printStackTrace fillInStackTrace getStackTrace
		setStackTrace addSuppressed getSuppressed stackTraceToString suppressedExceptions`,
	collections: `add addAll addFirst addLast clear compute computeIfAbsent computeIfPresent contains containsAll containsKey
		containsValue copyOf descendingIterator element ensureCapacity entries Entry entry entrySet firstEntry forEach get getFirst getLast
		getOrDefault indexOf isEmpty iterator keys keySet lastEntry lastIndexOf listIterator merge modCount newHashMap newHashSet
		newLinkedHashMap newLinkedHashSet of ofEntries offer offerFirst offerLast parallelStream peek peekFirst peekLast poll pollFirst
		pollFirstEntry pollLast pollLastEntry pop push put putAll putFirst putIfAbsent putLast remove removeAll removeAt removeEldestEntry
		removeFirst removeFirstOccurrence removeIf removeLast removeLastOccurrence removeRange replace replaceAll retainAll reversed
		sequencedEntrySet sequencedKeySet sequencedValues set SimpleEntry SimpleImmutableEntry size sort spliterator stream subList toArray
		trimToSize values`,
	streams: `append available close flush in lock mark markSupported nullInputStream nullOutputStream nullReader nullWriter of out read
		readAllAsString readAllBytes readAllLines readNBytes ready reset skip skipNBytes transferTo write`,
})

const ranges = "coerceAtLeast coerceAtMost coerceIn rangeTo rangeUntil"
