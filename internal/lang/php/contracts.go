package php

import (
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// accessOf reads a member's modifier. What is private to a trait belongs to the classes that use it.
func (x *extractor) accessOf(n syntax.Node) facts.Access {
	switch modifier := n.ChildOfKind("visibility_modifier").Text(); {
	case modifier == "private" && !x.inTrait:
		return facts.TypeAccess
	case modifier == "private" || modifier == "protected":
		return facts.HeirAccess
	}
	return facts.OpenAccess
}

// waives covers a closure that is given another scope, a mock, and code that first tests whether a name is there.
func waives(at lang.Spot) bool {
	return at.FileHas("Closure::bind", "->bindTo(", "->call(", "::macro(", "::mixin(", "mock(", "Mock(") ||
		at.FileHas("method_exists(", "is_callable(", "class_exists(") ||
		at.LineHas("isset(", "empty(", "??", "_exists(")
}
