package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// value is what an expression may evaluate to. Values are immutable.
type value struct {
	kind valueKind
	// self marks the receiver, which a caller replaces with its own.
	self bool
	// super marks an instance whose lookup starts at its type's bases.
	super bool
	// exact marks an instance whose type is known, so nothing is dispatched.
	// On a type parameter it means the type itself, and not a value of it.
	exact bool
	// generic is set if substitution can change the value.
	generic bool
	// thirdParty marks an outside value that is not the standard library's.
	thirdParty bool
	// depth counts the members selected on the way from an outside module.
	depth uint8

	// symbol is a function, a type parameter, or the file of a closure.
	symbol  Symbol
	closure facts.ExprID
	typ     *typeInfo
	module  *module
	// name is the last name of something outside; path is its whole one.
	name *name
	path string
	// args are type arguments, or the parts of a tuple or a union.
	args []*value
	env  *env
	one  [1]*value
}

type valueKind uint8

const (
	// kindUnknown may be anything.
	kindUnknown valueKind = iota
	// kindVague came out of outside code, and is probably not ours.
	kindVague
	kindUnion
	// kindOutside is an outside module, type, function or variable.
	kindOutside
	kindOutsideInstance
	// kindMissing is a name that should be ours and is not there.
	kindMissing
	kindType
	kindInstance
	kindFunction
	kindClosure
	kindModule
	kindTuple
	kindTypeParam
)

// Limits that keep evaluation linear. Past one, a value is unknown, which is always safe.
const (
	maxUnion   = 24
	maxNesting = 6
)

var (
	unknown = single(&value{kind: kindUnknown})
	vague   = single(&value{kind: kindVague})
	missing = single(&value{kind: kindMissing})
	nothing = &value{kind: kindUnion}
	// foreign is an outside value of no particular type.
	foreign = single(&value{kind: kindOutsideInstance})
)

func single(v *value) *value {
	v.one[0] = v
	v.generic = v.self || v.kind == kindTypeParam || v.kind == kindClosure || v.kind == kindFunction ||
		slices.ContainsFunc(v.args, func(arg *value) bool { return arg.generic })
	return v
}

// with returns a changed copy.
func (v *value) with(change func(*value)) *value {
	changed := *v
	change(&changed)
	return single(&changed)
}

func (v *value) withArgs(args []*value) *value {
	if len(args) == 0 && len(v.args) == 0 {
		return v
	}
	for i, arg := range args {
		if arg.nesting(0) >= maxNesting {
			args = slices.Clone(args)
			args[i] = unknown
		}
	}
	return v.with(func(c *value) { c.args = args })
}

func (v *value) nesting(at int) int {
	deepest := at
	for _, arg := range v.args {
		if deepest < maxNesting {
			deepest = max(deepest, arg.nesting(at+1))
		}
	}
	return deepest
}

// parts returns the alternatives, none of which is a union.
func (v *value) parts() []*value {
	if v.kind == kindUnion {
		return v.args
	}
	return v.one[:]
}

func (v *value) arg(i int) *value {
	if i < 0 || i >= len(v.args) {
		return unknown
	}
	return v.args[i]
}

func (v *value) equal(other *value) bool {
	return v == other || v.kind == other.kind && v.typ == other.typ && v.symbol == other.symbol && v.closure == other.closure &&
		v.module == other.module && v.name == other.name && v.env == other.env &&
		v.self == other.self && v.super == other.super && v.exact == other.exact &&
		slices.EqualFunc(v.args, other.args, (*value).equal)
}

func union(a, b *value) *value {
	if a == nothing || a == b {
		return b
	}
	parts := a.parts()
	known := len(parts)
	for _, part := range b.parts() {
		if len(parts) >= maxUnion {
			part = unknown
		}
		if !slices.ContainsFunc(parts, part.equal) {
			parts = append(slices.Clip(parts), part)
		}
	}
	if len(parts) == known {
		return a
	}
	return single(&value{kind: kindUnion, args: parts})
}

func anyOf(values []*value) *value {
	result := nothing
	for _, v := range values {
		result = union(result, v)
	}
	return result
}

// each applies convert to every alternative and unites the results.
func (v *value) each(convert func(*value) *value) *value {
	result := nothing
	for _, part := range v.parts() {
		result = union(result, convert(part))
	}
	return result
}

// mayHoldOurs reports whether the value could be, contain or produce something declared in the tree.
func (v *value) mayHoldOurs() bool {
	switch v.kind {
	case kindUnion, kindTuple, kindOutside, kindOutsideInstance:
		return slices.ContainsFunc(v.args, (*value).mayHoldOurs)
	default:
		return true
	}
}

func (v *value) isOutside() bool { return v.kind == kindOutside || v.kind == kindOutsideInstance }

func (v *value) isNamed(names []string) bool {
	return v.name != nil && slices.Contains(names, v.name.text)
}

// builtin returns an instance of the outside type n.
func builtin(n *name) *value {
	if n.outside == nil {
		n.outside = single(&value{kind: kindOutsideInstance, name: n, path: n.text})
	}
	return n.outside
}

// equalTo is equal for values that may be nil.
func (v *value) equalTo(other *value) bool {
	return v == other || v != nil && other != nil && v.equal(other)
}
