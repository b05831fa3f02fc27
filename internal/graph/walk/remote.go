package walk

import "github.com/zeroproof/zeroproof/internal/graph/doubt"

// IsRemote reports whether a visit's path has a step that is only a remote doubt.
func (w *Walk) IsRemote(v Visit) bool {
	for ; v.next >= 0; v = w.visits[v.next] {
		step := v.list.from[v.item]
		if step.Way == ByMention && v.list.explain != nil {
			step.Weight = w.g.About(v.list.explain(int(v.item)), w.visits[v.next].Symbol).Weight
		}
		if step.Weight == doubt.Remote {
			return true
		}
	}
	return false
}
