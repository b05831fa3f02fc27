package ruby

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func isTestHook(method string) bool {
	switch method {
	case "setup", "teardown", "before_setup", "after_teardown", "before_all", "after_all":
		return true
	}
	return false
}

// isTestCase reports whether a class is a test, whatever its file is called: it has a test's base, and declares a test.
func isTestCase(base string, body syntax.Node) bool {
	base = strings.TrimPrefix(base, "::")
	isKnown := strings.HasPrefix(strings.ToLower(base), "minitest::") || strings.HasSuffix(base, "::TestCase")
	if !isKnown && (!isNamedLikeTestCase(base) || !asserts(body)) {
		return false
	}
	for statement := range body.Named() {
		macro := statement.Field("method").Text()
		if strings.HasPrefix(statement.Field("name").Text(), "test_") || macro == "test" || macro == "it" || macro == "describe" {
			return true
		}
	}
	return false
}

func isNamedLikeTestCase(class string) bool {
	return strings.HasSuffix(class, "Test") || strings.HasSuffix(class, "TestCase") || strings.HasSuffix(class, "Spec")
}

// isSuite tells a group of RSpec or Minitest from a call of a project's own `describe` or `context`.
func isSuite(m *message, atTop bool) bool {
	return m.receiver.Text() == "RSpec" || (m.name == "describe" || m.name == "context" && atTop) && asserts(m.block)
}

// asserts reports whether code calls one of the frameworks' assertions.
func asserts(code syntax.Node) bool {
	for n := range code.Descendants() {
		if n.Kind() != "identifier" {
			continue
		}
		if n.Text() == "should" {
			return true
		}
		switch verb, _, _ := strings.Cut(n.Text(), "_"); verb {
		case "assert", "refute", "expect", "must", "wont":
			return true
		}
	}
	return false
}

// testBlock reads the groups, examples and helpers of RSpec and Minitest. It reports whether it has read the call.
func (w *walker) testBlock(m *message) bool {
	f := w.frame
	if !m.block.Exists() || f.isMethod || m.receiver.Exists() && m.receiver.Text() != "RSpec" {
		return false
	}
	inSuite := f.inGroup || f.holder != 0
	switch m.name {
	case "describe", "context", "feature", "shared_examples", "shared_examples_for", "shared_context", "xdescribe", "xcontext",
		"xfeature", "fdescribe", "fcontext":
		w.group(m)
	case "it", "specify", "example", "scenario", "test", "should", "fit", "xit", "xspecify", "xexample", "xscenario", "skip":
		if !inSuite || !f.inGroup && m.argument(0).Kind() != "string" {
			return false
		}
		w.example(m)
	case "before", "after", "around":
		if !w.inSkippedGroup() {
			return false
		}
		w.example(m) // Its calls would otherwise count as the file's, which do run.
	case "let", "let!", "subject", "subject!":
		if name := m.argument(0); !inSuite || name.Exists() && name.Kind() != "simple_symbol" && name.Kind() != "string" {
			return false
		}
		w.memoizedHelper(m)
	default:
		return false
	}
	return true
}

// group makes a nameless class, as the frameworks do, so that an inner group sees the helpers of those around it.
func (w *walker) group(m *message) {
	f := *w.frame
	if class := m.argument(0); isConstant(class) {
		f.described = w.mention(class, facts.UseType)
	} else {
		w.title(m)
	}
	if isConstant(m.argument(0)) && strings.HasSuffix(m.argument(0).Text(), "Controller") {
		defer func(outer facts.ExprID) { w.testedController = outer }(w.testedController)
		w.testedController = f.described
	}
	w.arguments(m, 1, 0)
	flags := facts.OpenEnded
	if !f.inGroup && isSuite(m, f.holder == 0) {
		flags |= facts.TestCode
	}
	id := w.DeclareIn(f.holder, build.Decl{Kind: facts.KindClass, Flags: flags, Whole: build.At(m.node)})
	if strings.HasPrefix(m.name, "shared_") {
		w.Decl(id).Testing = facts.Template
	} else if isSkipped(m) {
		w.Decl(id).Testing = facts.Skipped
	}
	if isConstant(m.argument(0)) {
		w.hiddenField(id, "subject", w.Func(w.Of(facts.OpInstance, f.described)), m.node)
	}
	var bases []facts.ExprID
	if f.holder != 0 {
		bases = append(bases, w.Ref(f.holder))
	}
	f.holder, f.context, f.onClass, f.inGroup, f.bases, f.blocks = id, id, false, true, &bases, 0
	f.lent, f.rebound = false, nil
	w.within(&f, func() { w.block(m.block, 0) })
	w.Decl(id).Bases = w.Exprs(bases...)
}

// isSkipped reads the name and the metadata of a group or an example: xit, or it "adds", skip: "why".
func isSkipped(m *message) bool {
	for argument := range m.arguments.Named() {
		key, _ := literalName(argument.Field("key"))
		value := argument.Field("value").Kind()
		if argument.Text() == ":skip" && argument != m.argument(0) || key == "skip" && (value == "true" || value == "string") {
			return true
		}
	}
	return m.name[0] == 'x' || m.name == "skip"
}

func (w *walker) inSkippedGroup() bool {
	id := w.frame.holder
	for id != 0 && !w.Decl(id).Testing.Has(facts.Skipped) {
		id = w.Decl(id).Parent
	}
	return id != 0
}

func startsBySkipping(body syntax.Node) bool {
	statement := body.NamedChild(0)
	return statement.Text() == "skip" || statement.Field("method").Text() == "skip" && !statement.Field("receiver").Exists()
}

func (w *walker) inTestCode() bool { return w.Decl(w.frame.holder).Flags.Has(facts.TestCode) }

// title reads the first argument, whose words are prose.
func (w *walker) title(m *message) string {
	first := m.argument(0)
	if text, ok := literalName(first); ok {
		if !w.inTestCode() && first.Kind() == "simple_symbol" {
			w.spelled(text, first.Line()) // A macro of the project's may look it up.
		}
		return text
	}
	w.expr(first)
	return strings.Trim(first.Text(), `"'`)
}

func (w *walker) example(m *message) {
	title := w.title(m)
	if title == "" {
		title = m.block.Field("body").Text()
	}
	const maxTitle = 120
	title = strings.ToValidUTF8(title[:min(len(title), maxTitle)], "")
	w.arguments(m, 1, 0)
	flags := facts.Test
	if !w.inTestCode() {
		flags |= facts.Escapes // A macro of the project's may run the block.
	}
	id := w.DeclareIn(w.frame.holder, build.Decl{
		Name: strings.Join(strings.Fields(title), " "), Kind: facts.KindTest, Flags: flags,
		Whole: build.At(m.node), NameAt: build.At(m.argument(0)),
	})
	if isSkipped(m) {
		w.Decl(id).Testing = facts.Skipped
	}
	w.methodBody(id, w.frame.locals, m.block.Field("parameters"), m.block.Field("body"))
}

func (w *walker) memoizedHelper(m *message) {
	name, named := literalName(m.argument(0))
	f := *w.frame
	f.isMethod, f.onClass, f.context = true, false, f.holder
	w.within(&f, func() {
		value := w.Func(w.block(m.block, 0))
		if named {
			w.hiddenField(f.holder, name, value, m.node)
		}
		if strings.HasPrefix(m.name, "subject") {
			w.hiddenField(f.holder, "subject", value, m.node)
		}
	})
}

// matcher records the methods that an RSpec matcher calls: empty?, for be_empty.
func (w *walker) matcher(m *message) {
	if m.receiver.Exists() {
		return
	}
	if m.name == "have_attributes" {
		for arg := range m.arguments.Named() {
			if key, ok := literalName(arg.Field("key")); ok {
				w.spelledMethod(key, arg.Line())
			}
		}
		return
	}
	for _, form := range [...]struct{ written, called string }{{"be_", ""}, {"be_a_", ""}, {"be_an_", ""}, {"have_", "has_"}} {
		if rest, ok := strings.CutPrefix(m.name, form.written); ok {
			w.spelledMethod(form.called+rest+"?", m.line)
		}
	}
}
