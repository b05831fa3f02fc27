package csharp

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// baseLacks knows the platform's types that are most often extended. Collections are not among them, since LINQ extends those.
func baseLacks(base, member string, _ facts.Want) bool {
	return platformBases.Lacks(strings.TrimPrefix(base, "System."), member)
}

var platformBases = lang.NewBases(map[string]string{
	"object Object IEquatable": "",
	"EventArgs":                "Empty",
	"IComparable":              "CompareTo",
	"ICloneable":               "Clone",

	"IDisposable IAsyncDisposable": "Dispose DisposeAsync ConfigureAwait",
	"IComparer IEqualityComparer":  "Compare",

	enumType: "HasFlag CompareTo GetTypeCode Format TryFormat Parse TryParse GetName GetNames GetValues GetUnderlyingType IsDefined ToObject",

	"Attribute": "TypeId Match IsDefaultAttribute IsDefined GetCustomAttribute GetCustomAttributes",
	"Exception ApplicationException InvalidOperationException": `Message InnerException StackTrace Source HelpLink HResult Data TargetSite
		GetBaseException GetObjectData SerializeObjectState Demystify`,
})

// basePromise marks a base that is an interface: any after the first, and one that is named as interfaces are.
func basePromise(position int, name string) facts.OperandFlags {
	name, _, _ = strings.Cut(name, "<")
	name = name[strings.LastIndexByte(name, '.')+1:]
	isUpper := func(c byte) bool { return c >= 'A' && c <= 'Z' }
	if position > 0 || len(name) > 2 && name[0] == 'I' && isUpper(name[1]) && !isUpper(name[2]) {
		return facts.Promised
	}
	return 0
}
