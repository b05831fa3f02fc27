package php

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// baseLacks knows the platform's types that are most often extended.
func baseLacks(base, member string, _ facts.Want) bool {
	return platformBases.Lacks(strings.TrimPrefix(base, "."), strings.ToLower(member))
}

// platformBases has its members in lower case, as PHP compares those of methods.
var platformBases = lang.NewBases(map[string]string{
	"Traversable":       "",
	"Countable":         "count",
	"Stringable":        "__tostring",
	"JsonSerializable":  "jsonserialize",
	"Serializable":      "serialize unserialize",
	"ArrayAccess":       "offsetexists offsetget offsetset offsetunset",
	"IteratorAggregate": "getiterator",
	"Iterator":          "current key next rewind valid",
	`Throwable Exception Error RuntimeException LogicException InvalidArgumentException UnexpectedValueException DomainException
		OutOfBoundsException BadMethodCallException`: `__construct __tostring __wakeup __clone getmessage getcode getfile getline gettrace
		getprevious gettraceasstring $message $code $file $line`,
})
