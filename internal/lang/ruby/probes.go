package ruby

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

var lookupErrors = lazy.Compile(`\b(Name|NoMethod|Argument|Load)Error\b`)

// excuseFor covers a bare call in a block that may be run on some other object, and one whose first argument
// the grammar may have taken for an operand: match %r{...}.
func (w *walker) excuseFor(m *message) facts.Excuse {
	mayLoseArgument := m.node.FieldName() == "left" && m.node.Kind() == "identifier" && strings.Contains("% / - * [", m.node.Next().Kind())
	if m.isToSelf() && w.frame.lent || mayLoseArgument {
		return facts.Probing
	}
	return 0
}

// expectsFailure recognises the block of assert_raises(NoMethodError), and of expect { }.to raise_error(ArgumentError).
func expectsFailure(m *message) bool {
	if m.name == "expect" || m.name == "lambda" || m.name == "proc" || m.name == "_" {
		return lookupErrors.MatchString(m.node.Parent().Field("arguments").Text())
	}
	return strings.HasPrefix(m.name, "assert_raise") && lookupErrors.MatchString(m.arguments.Text())
}

func rescuesLookup(body syntax.Node) bool {
	for clause := body.ChildOfKind("rescue"); clause.Exists(); clause = clause.Next() {
		if lookupErrors.MatchString(clause.Field("exceptions").Text()) {
			return true
		}
	}
	return false
}

// testsAbility recognises the conditions under which code may use what is not always there.
func testsAbility(condition syntax.Node) bool {
	text := condition.Text()
	return strings.Contains(text, "defined?") || strings.Contains(text, "VERSION")
}
