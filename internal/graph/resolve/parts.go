package resolve

import "slices"

// AllParts lists the declarations that make up a type, and the blocks that add to it from outside.
func (g *Graph) AllParts(t *Type) []Symbol {
	return slices.Concat(t.Parts, g.attachedParts(g.FamilyOfType(t))[t])
}

// TupleSize returns the number of values in a tuple, or 0 for anything else.
func (v *Value) TupleSize() int {
	if v.Kind != kindTuple {
		return 0
	}
	return len(v.Args)
}
