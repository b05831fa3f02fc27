package csharp

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
)

func mayBeStandard(name string) bool { return lateNames()[name] }

// lateNames are types that .NET gained late, in the namespaces that a project uses without saying so.
var lateNames = lang.WordSet(`
DateOnly Half HashCode IAsyncDisposable IAsyncEnumerable IAsyncEnumerator Index Int128 IParsable IReadOnlySet ISpanFormattable
Lazy Lock MathF Memory OrderedDictionary PeriodicTimer PriorityQueue Range ReadOnlyMemory ReadOnlySpan ReferenceEqualityComparer
Span TimeOnly TimeProvider Tuple UInt128 ValueTask ValueTuple`)

func isPlatformSpace(space string) bool { return strings.HasPrefix(space+".", "System.") }
