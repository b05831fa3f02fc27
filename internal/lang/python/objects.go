package python

import (
	_ "embed"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
)

//go:embed bases.txt
var bases string

var objects = &lang.Objects{
	// Two underscores also mark the mangled name of a private member: _Order__total.
	HasAlways: func(name string) bool { return isSpecial(name) || name == "mro" || isMangled(name) },
	// A descriptor stands for the value that it gives, and a package with a __path__ has modules elsewhere.
	CatchAlls:     []string{"__getattr__", "__getattribute__", "__get__", "__path__"},
	AddsNoMembers: addsNoMembers,
	Base:          lang.LibraryBases(bases),
}

func isMangled(name string) bool {
	return strings.HasPrefix(name, "_") && strings.Contains(strings.TrimLeft(name, "_"), "__")
}

func addsNoMembers(decorator string) bool {
	return decorator == doctestMark || isPlainDecorator(decorator) || strings.HasPrefix(decorator, "unittest.") ||
		strings.HasPrefix(decorator, "django.test.") || lastPart(decorator) == "rich_repr"
}

// mayBeStandard knows the built-in names of Python 2 and of IPython.
func mayBeStandard(name string) bool { return otherBuiltins()[name] }

var otherBuiltins = lang.WordSet("StandardError basestring execfile get_ipython long raw_input unichr unicode xrange")
