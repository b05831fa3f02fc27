package resolve

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// Hole stands for a part of a string that is not known.
const Hole = "\x00"

// Limits on the strings of one expression. Past one, a string is a Hole.
const (
	maxTexts      = 32
	maxTextLength = 1000
)

// Texts returns the strings that an expression may hold, with a Hole for each unknown part: "/items/" + Hole. Of a literal
// list it returns those of the items. It is never empty: a value about which nothing is known is one Hole.
func (g *Graph) Texts(f *File, id facts.ExprID) []string { return g.TextsIn(f, id, nil) }

// TextsIn is Texts for an expression in a function whose arguments are known.
func (g *Graph) TextsIn(f *File, id facts.ExprID, frame *Frame) []string {
	if literal := &f.Exprs[cmp.Or(f.Exprs[id].Given, id)]; literal.Op == facts.OpText && literal.Given == 0 {
		return addTexts(nil, f.Name(literal.Name))
	}
	if texts := (&tracer{Graph: g}).texts(Origin{f, id}, frame); texts != nil {
		return texts
	}
	return []string{Hole}
}

func (t *tracer) texts(at Origin, frame *Frame) (texts []string) {
	t.trace(at, frame, func(o Origin, frame *Frame) { texts = addTexts(texts, t.spell(o, frame)...) })
	return texts
}

func addTexts(texts []string, more ...string) []string {
	for _, text := range more {
		if len(texts) >= maxTexts || len(text) > maxTextLength {
			text = Hole
		}
		texts = AppendNew(texts, text)
	}
	return texts
}

// concatenated returns each of the starts followed by each of the ends.
func concatenated(starts, ends []string) (texts []string) {
	for _, start := range starts {
		for _, end := range ends {
			if strings.HasSuffix(start, Hole) {
				end = strings.TrimPrefix(end, Hole)
			}
			texts = addTexts(texts, start+end)
		}
	}
	return texts
}

func (t *tracer) spell(o Origin, frame *Frame) (texts []string) {
	switch e := &o.File.Exprs[o.Expr]; e.Op {
	case facts.OpText:
		return []string{o.File.Name(e.Name)}
	case facts.OpJoin:
		texts = []string{""}
		for _, part := range o.Operands() {
			texts = concatenated(texts, t.piece(Origin{o.File, part.Expr}, frame))
		}
	case facts.OpItems, facts.OpTuple:
		for _, item := range o.Operands() {
			texts = addTexts(texts, t.texts(Origin{o.File, item.Expr}, frame)...)
		}
	case facts.OpFormat:
		return t.formatted(Origin{o.File, e.X}, o.Operands(), frame)
	case facts.OpCall:
		if !t.results(o, frame, func(o Origin, frame *Frame) { texts = addTexts(texts, t.spell(o, frame)...) }) {
			return t.libraryText(o, frame)
		}
	default:
		return []string{Hole}
	}
	return texts
}

// piece is texts for a part of a longer string. A null there is a hole, unless it only ends a search that has come round to itself.
func (t *tracer) piece(at Origin, frame *Frame) []string {
	if texts := t.texts(at, frame); texts != nil || slices.Contains(t.path, framed{at, frame}) {
		return texts
	}
	return []string{Hole}
}

// libraryText knows the functions by which standard libraries make strings. They have much the same names in every language.
func (t *tracer) libraryText(call Origin, frame *Frame) []string {
	f, args := call.File, call.Operands()
	callee := &f.Exprs[f.Exprs[call.Expr].X]
	// A method of a string takes that string as its first argument.
	onText := callee.Op == facts.OpMember && !slices.Equal(t.piece(Origin{f, callee.X}, frame), []string{Hole})
	if onText {
		args = slices.Concat([]facts.Operand{{Expr: callee.X}}, args)
	}
	if len(args) == 0 {
		return []string{Hole}
	}
	first := Origin{f, args[0].Expr}
	switch strings.ToLower(strings.ReplaceAll(f.Name(callee.Name), "_", "")) {
	case "format", "formatted", "sprintf":
		return t.formatted(first, args[1:], frame)
	case "string", "tostring", "tos", "toowned", "asstr", "into", "from", "clone", "freeze", "encodeuri", "create", "uri":
		if len(args) == 1 {
			return t.piece(first, frame)
		}
	case "join", "joinpath", "combine", "urljoin":
		if !onText && t.areSegments(f, args, frame) {
			return t.segments(f, args, frame)
		}
	}
	return []string{Hole}
}

// areSegments tells path.Join(a, b) from strings.Join(list, ",") and list.join(",").
func (t *tracer) areSegments(f *File, args []facts.Operand, frame *Frame) bool {
	isSeparator := func(text string) bool { return text != Hole && strings.Trim(text, " ,;:&|/-_.") == "" }
	return len(args) > 1 && !slices.ContainsFunc(args, func(arg facts.Operand) bool {
		return slices.ContainsFunc(t.texts(Origin{f, arg.Expr}, frame), isSeparator)
	})
}

func (t *tracer) segments(f *File, args []facts.Operand, frame *Frame) []string {
	texts := t.piece(Origin{f, args[0].Expr}, frame)
	for _, arg := range args[1:] {
		next := t.piece(Origin{f, arg.Expr}, frame)
		for i := range texts {
			texts[i] = strings.TrimSuffix(texts[i], "/")
		}
		for i := range next {
			next[i] = "/" + strings.TrimPrefix(next[i], "/")
		}
		texts = concatenated(texts, next)
	}
	return texts
}

// The placeholders of a format. The first group of each is the name or the position of its argument.
var (
	percentField = lazy.Compile(`%%|%(?:\((\w+)\))?[-+#0-9.]*[sdvqxfirw]`)
	braceField   = lazy.Compile(`\{\{|\}\}|\{(\w*)[^{}]*\}`)
)

func (t *tracer) formatted(format Origin, args []facts.Operand, frame *Frame) (texts []string) {
	for _, pattern := range t.piece(format, frame) {
		fields := percentField().FindAllStringSubmatchIndex(pattern, -1)
		if fields == nil {
			fields = braceField().FindAllStringSubmatchIndex(pattern, -1)
		}
		filled, end, next := []string{""}, 0, 0
		for _, field := range fields {
			filled, end = concatenated(filled, []string{pattern[end:field[0]]}), field[1]
			if written := pattern[field[0]:end]; written == "%%" || written == "{{" || written == "}}" {
				filled = concatenated(filled, []string{written[:1]})
				continue
			}
			key := pattern[max(field[2], 0):max(field[3], 0)]
			if key == "" {
				key, next = strconv.Itoa(next), next+1
			}
			filled = concatenated(filled, t.piece(Origin{format.File, formatArgument(format.File, args, key)}, frame))
		}
		texts = addTexts(texts, concatenated(filled, []string{pattern[end:]})...)
	}
	return texts
}

func formatArgument(f *File, args []facts.Operand, key string) facts.ExprID {
	for i, arg := range args {
		if arg.Name == 0 && key == strconv.Itoa(i) || key == f.Name(arg.Name) {
			return arg.Expr
		}
	}
	return 0
}
