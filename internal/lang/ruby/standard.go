package ruby

import (
	"github.com/zeroproof/zeroproof/internal/lang"
)

func mayBeStandard(name string) bool {
	return lateNames()[name] || coreClasses()[name] || hiddenClasses()[name]
}

// hiddenClasses are further standard classes that a project's own class of the same name often hides.
var hiddenClasses = lang.WordSet(`
ArgumentError IndexError IOError JSON Logger NameError NoMethodError NotImplementedError Process Queue RangeError RuntimeError
StandardError Struct Thread Timeout TypeError URI`)

// lateNames are the methods of every object, and the classes, that Ruby gained late.
var lateNames = lang.WordSet(`
__dir__ BasicObject caller_locations Data Fiber FrozenError instance_exec KeyError Pathname Ractor require_relative Set
singleton_class singleton_method yield_self`)
