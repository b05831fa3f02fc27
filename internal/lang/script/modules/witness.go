package modules

import "github.com/zeroproof/zeroproof/internal/lang"

// Confirms makes the resolver a lang.Witness.
func (r *resolver) Confirms(miss *lang.Miss) bool {
	from := miss.From.Path
	return !r.toolMaySupply(from, miss.Name, miss.Module.Key) && !vouches(string(r.tree.Read(from)[0]), miss.Line, miss.Name)
}
