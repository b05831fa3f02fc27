package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// Value is what an expression may evaluate to. Values are immutable.
type Value struct {
	Kind Kind
	// Self marks the receiver, which a caller replaces with its own.
	Self bool
	// Super marks an instance whose lookup starts at its type's bases.
	Super bool
	// exact marks an instance whose type is known, so nothing is dispatched.
	// On a type parameter it means the type itself, and not a value of it.
	exact bool
	// Annotated marks an instance whose type is only declared, in a family with LooseAnnotations.
	Annotated bool
	// generic is set if substitution can change the value.
	generic bool
	// ThirdParty marks an outside value that is not the standard library's.
	ThirdParty bool
	// depth counts the members selected on the way from an outside module.
	depth uint8

	// Symbol is a function, a type parameter, or the file of a closure.
	Symbol  Symbol
	closure facts.ExprID
	Type    *Type
	Module  *Module
	// Name is the last name of something outside; Path is its whole one.
	Name *Name
	Path string
	// Args are type arguments, or the parts of a tuple or a union.
	Args []*Value
	Env  *Env
	one  [1]*Value
}

// Kind is the sort of a Value.
type Kind uint8

const (
	// KindUnknown may be anything.
	KindUnknown Kind = iota
	// KindVague came out of outside code, and is probably not ours.
	KindVague
	kindUnion
	// KindOutside is an outside module, type, function or variable.
	KindOutside
	kindOutsideInstance
	// kindMissing is a name that should be ours and is not there.
	kindMissing
	KindType
	KindInstance
	KindFunction
	kindClosure
	KindModule
	kindTuple
	KindTypeParam
)

// Limits that keep evaluation linear. Past one, a value is unknown, which is always safe.
const (
	maxUnion   = 24
	maxNesting = 6
)

var (
	unknown = single(&Value{Kind: KindUnknown})
	vague   = single(&Value{Kind: KindVague})
	Missing = single(&Value{Kind: kindMissing})
	Nothing = &Value{Kind: kindUnion}
	// foreign is an outside value of no particular type.
	foreign = single(&Value{Kind: kindOutsideInstance})
)

func single(v *Value) *Value {
	v.one[0] = v
	v.generic = v.Self || v.Kind == KindTypeParam || v.Kind == kindClosure || v.Kind == KindFunction ||
		slices.ContainsFunc(v.Args, func(arg *Value) bool { return arg.generic })
	return v
}

// with returns a changed copy.
func (v *Value) with(change func(*Value)) *Value {
	changed := *v
	change(&changed)
	return single(&changed)
}

func (v *Value) withArgs(args []*Value) *Value {
	if len(args) == 0 && len(v.Args) == 0 {
		return v
	}
	for i, arg := range args {
		if arg.nesting(0) >= maxNesting {
			args = slices.Clone(args)
			args[i] = unknown
		}
	}
	return v.with(func(c *Value) { c.Args = args })
}

func (v *Value) nesting(at int) int {
	deepest := at
	for _, arg := range v.Args {
		if deepest < maxNesting {
			deepest = max(deepest, arg.nesting(at+1))
		}
	}
	return deepest
}

// Parts returns the alternatives, none of which is a union.
func (v *Value) Parts() []*Value {
	if v.Kind == kindUnion {
		return v.Args
	}
	return v.one[:]
}

func (v *Value) arg(i int) *Value {
	if i < 0 || i >= len(v.Args) {
		return unknown
	}
	return v.Args[i]
}

func (v *Value) equal(other *Value) bool {
	return v == other || v.Kind == other.Kind && v.Type == other.Type && v.Symbol == other.Symbol && v.closure == other.closure &&
		v.Module == other.Module && v.Name == other.Name && v.Env == other.Env &&
		v.Self == other.Self && v.Super == other.Super && v.exact == other.exact &&
		slices.EqualFunc(v.Args, other.Args, (*Value).equal)
}

func union(a, b *Value) *Value {
	if a == Nothing || a == b {
		return b
	}
	parts, changed := a.Parts(), false
	for _, part := range b.Parts() {
		if len(parts) >= maxUnion {
			part = unknown
		}
		switch at := slices.IndexFunc(parts, part.equal); {
		case at < 0:
			parts, changed = append(slices.Clip(parts), part), true
		case part.Annotated && !parts[at].Annotated:
			parts, changed = slices.Clone(parts), true
			parts[at] = part
		}
	}
	switch {
	case !changed:
		return a
	case len(parts) == 1:
		return parts[0]
	}
	return single(&Value{Kind: kindUnion, Args: parts})
}

func anyOf(values []*Value) *Value {
	result := Nothing
	for _, v := range values {
		result = union(result, v)
	}
	return result
}

// each applies convert to every alternative and unites the results.
func (v *Value) each(convert func(*Value) *Value) *Value {
	result := Nothing
	for _, part := range v.Parts() {
		result = union(result, convert(part))
	}
	return result
}

// mayHoldOurs reports whether the value could be, contain or produce something declared in the tree.
func (v *Value) mayHoldOurs() bool {
	switch v.Kind {
	case kindUnion, kindTuple, KindOutside, kindOutsideInstance:
		return slices.ContainsFunc(v.Args, (*Value).mayHoldOurs)
	default:
		return true
	}
}

// IsOutside reports whether the value is a library's, or an instance of a library's type.
func (v *Value) IsOutside() bool { return v.Kind == KindOutside || v.Kind == kindOutsideInstance }

func (v *Value) isNamed(names []string) bool {
	return v.Name != nil && slices.Contains(names, v.Name.Text)
}

// builtin returns an instance of the outside type n.
func builtin(n *Name) *Value {
	if n.outside == nil {
		n.outside = single(&Value{Kind: kindOutsideInstance, Name: n, Path: n.Text})
	}
	return n.outside
}

// equalTo is equal for values that may be nil.
func (v *Value) equalTo(other *Value) bool {
	return v == other || v != nil && other != nil && v.equal(other)
}
