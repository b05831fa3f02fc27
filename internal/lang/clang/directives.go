package clang

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/clang/preprocess"
)

func (x *extractor) directive(line tokens) {
	x.Dismiss(line[:min(2, len(line))].extent())
	switch operand := line.at(2); line.at(1).Text {
	case "include", "include_next", "import":
		if operand.Kind == preprocess.String {
			x.Import(strings.Trim(operand.Text, `"`), x.LineAt(operand.Start), 0)
		} else {
			x.Import("", x.LineAt(line[0].Start), facts.Computed)
			x.mentions(line[2:])
		}
	case "define":
		if operand.Kind == preprocess.Word {
			x.define(line)
		}
	case "if", "ifdef", "ifndef", "elif", "elifdef", "elifndef", "undef", "pragma":
		// A name that is not defined is no error here, so these are not counted as uses that could break.
		for _, token := range line[2:] {
			if token.Kind == preprocess.Word && token.Text != "defined" {
				x.Use(x.Global(token.Text, facts.WantAny), x.LineAt(token.Start), facts.UseText)
			}
		}
		x.Dismiss(line.extent())
	case "error", "warning":
		x.Dismiss(line.extent())
	}
}

// define declares a macro: one with parameters as a function, any other as a constant.
func (x *extractor) define(line tokens) {
	name, body := line[2], line[3:]
	d := build.Decl{Name: name.Text, Kind: facts.KindConstant, Flags: x.linkage(true), Whole: line.extent(), NameAt: line[2:3].extent()}
	d.Doc.Start, d.Doc.End = x.source.CommentAbove(line[0].Start)
	var params tokens
	if body.at(0).Text == "(" && body[0].Start == name.End() {
		end := slices.IndexFunc(body, func(t preprocess.Token) bool { return t.Text == ")" }) + 1
		d.Kind, params, body = facts.KindFunction, body[:end], body[end:]
	}
	d.Signature = line[:3+len(params)].extent()
	if len(line) == 3 && x.guards(line) {
		x.Dismiss(d.NameAt)
		return
	}
	outer := x.place
	x.enterSpace("")
	id := x.DeclareIn(0, d)
	x.Enter(id)
	for _, param := range params {
		if param.Kind == preprocess.Word {
			x.TypedLocal(param.Text, 0)
		}
	}
	x.Decl(id).Params = x.List(facts.Operand{Flags: facts.Spread})
	x.Decl(id).Flags |= facts.Wrapped
	x.pastes(body)
	x.mentions(body)
	x.Leave()
	x.enterSpace(outer.space)
}

// guards reports whether a definition follows the #ifndef of its own name.
func (x *extractor) guards(line tokens) bool {
	const reach = 200
	before := tokens(x.source.Between(line[0].Start-reach, line[0].Start))
	return before.at(len(before)-1).Text == line[2].Text && before.at(len(before)-2).Text == "ifndef"
}

// pastes records the names that a macro builds with ##, by their literal ends.
func (x *extractor) pastes(body tokens) {
	literal := func(t preprocess.Token) string {
		if t.Kind == preprocess.Punctuation || t.Text == "__VA_ARGS__" || x.IsLocal(t.Text) {
			return ""
		}
		return t.Text
	}
	for first := 0; first < len(body); first++ {
		last := first
		for body.at(last+1).Text == "##" {
			last += 2
		}
		if prefix, suffix := literal(body[first]), literal(body.at(last)); last > first && prefix+suffix != "" {
			x.pasted(prefix, suffix, x.LineAt(body[first].Start))
		}
		first = last
	}
}

const pasting = "token pasting"

// pasted records a name of which only the ends are known. It may be a member's or not.
func (x *extractor) pasted(prefix, suffix string, line int) {
	x.Dynamic(pasting, x.Space(""), prefix, suffix, line, 0)
	x.Dynamic(pasting, 0, prefix, suffix, line, 0)
}
