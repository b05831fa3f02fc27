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

// testBlock reads the groups, examples and helpers of RSpec and Minitest. It reports whether it has read the call.
func (w *walker) testBlock(m *message) bool {
	f := w.frame
	if !m.block.Exists() || f.isMethod || m.receiver.Exists() && m.receiver.Text() != "RSpec" {
		return false
	}
	inSuite := f.inGroup || f.holder != 0
	switch m.name {
	case "describe", "context", "feature", "shared_examples", "shared_examples_for", "shared_context", "xdescribe", "xcontext":
		w.group(m)
	case "it", "specify", "example", "scenario", "test", "should", "xit":
		if !inSuite || !f.inGroup && m.argument(0).Kind() != "string" {
			return false
		}
		w.example(m)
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
	w.arguments(m, 1, 0)
	id := w.DeclareIn(f.holder, build.Decl{Kind: facts.KindClass, Flags: facts.OpenEnded, Whole: build.At(m.node)})
	if isConstant(m.argument(0)) {
		w.hiddenField(id, "subject", w.Func(w.Of(facts.OpInstance, f.described)), m.node)
	}
	var bases []facts.ExprID
	if f.holder != 0 {
		bases = append(bases, w.Ref(f.holder))
	}
	f.holder, f.context, f.onClass, f.inGroup, f.bases, f.blocks = id, id, false, true, &bases, 0
	w.within(&f, func() { w.block(m.block, 0) })
	w.Decl(id).Bases = w.Exprs(bases...)
}

// title reads the first argument, whose words are prose.
func (w *walker) title(m *message) string {
	first := m.argument(0)
	if text, ok := literalName(first); ok {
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
	id := w.DeclareIn(w.frame.holder, build.Decl{
		Name: strings.Join(strings.Fields(title), " "), Kind: facts.KindTest, Flags: facts.Test,
		Whole: build.At(m.node), NameAt: build.At(m.argument(0)),
	})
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

func (w *walker) request(m *message) {
	if path := requestedPath(m.argument(0)); strings.HasPrefix(path, "/") && !m.block.Exists() {
		method := strings.ToUpper(strings.Replace(m.name, "visit", "get", 1))
		w.Request(method, strings.TrimSuffix(path, ".json"), m.line)
	}
}

func requestedPath(n syntax.Node) string {
	if n.Kind() != "string" {
		return ""
	}
	var path strings.Builder
	for part := range n.Named() {
		if part.Kind() == "interpolation" {
			path.WriteString("0") // Any value will do for a path parameter.
		} else {
			path.WriteString(part.Text())
		}
	}
	return path.String()
}
