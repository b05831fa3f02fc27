package doubt

import (
	"fmt"
	"path"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Doubt is one reason why a symbol may have a use that is not among its Uses.
type Doubt struct {
	Reason answer.Reason
	// Rule is the id of the blind spot or text rule that fired, if any.
	Rule string
	// Text says it in a phrase, and Evidence says where to look.
	Text     string
	Evidence answer.Evidence
	Weight   Weight
	// Call marks an open site that is a call, and IsEntry a symbol that is an entry point.
	Call, IsEntry bool
	// from is the code that has to run for the doubt to matter to a test. Only a source that a walk follows needs it.
	from Symbol
	// mention is the site of an open mention.
	mention *facts.Site
}

// Weight says how much a doubt tells about its symbol. It moves a forecast, and never a proof.
type Weight = lang.Weight

// The weights, as lang.Weight describes them.
const (
	Pointed  = lang.Pointed
	Remote   = lang.Remote
	Expected = lang.Expected
)

func (d Doubt) weighing(weight Weight) Doubt {
	d.Weight = weight
	return d
}

// SiteDoubt is a doubt that a line of indexed code raises.
func (g *Graph) SiteDoubt(reason answer.Reason, from Symbol, line int, note, text string) Doubt {
	return Doubt{Reason: reason, Text: text, Evidence: answer.Evidence{Path: g.Path(from), Line: line, Note: note}, from: from}
}

func (g *Graph) place(file int32, line int) string {
	return fmt.Sprintf("%s:%d", path.Base(g.Tree().Files[file].Path), line)
}
