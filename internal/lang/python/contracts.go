package python

import (
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// classContract finds ABC or its metaclass among a class's bases. Without one, nothing enforces an abstract method.
func (w *walker) classContract(bases syntax.Node) facts.Contract {
	for base := range bases.Named() {
		if w.origin(base) == "abc.ABC" || base.Kind() == "keyword_argument" && w.origin(base.Field("value")) == "abc.ABCMeta" {
			return facts.RefusesInstances
		}
	}
	return 0
}

func requirement(d *definition) facts.Contract {
	if d.has("abstractmethod", "abstractproperty") {
		return facts.Required
	}
	return 0
}
