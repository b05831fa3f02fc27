package php

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

var containerCalls = lang.WordSet("app resolve make makeWith get createMock createStub mock spy partialMock")

// fromContainer gives app(X::class) and its kin the type that they are asked for.
func (x *extractor) fromContainer(name string, args syntax.Node, result facts.ExprID) facts.ExprID {
	class, isClass := strings.CutSuffix(argumentAt(args, 0).Text(), "::class")
	if isClass && containerCalls()[name] && isName(argumentAt(args, 0).NamedChild(0)) {
		return x.Of(facts.OpInstance, x.classNamed(class))
	}
	return result
}
