package ruby

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// writtenPath reads a route's path, with a hole for each part that is computed.
func writtenPath(n syntax.Node) string {
	if text, ok := literalName(n); ok || !n.Exists() || n.Kind() == "pair" || n.Kind() == "nil" {
		return text
	}
	if n.Kind() != "string" {
		return urlpath.Hole
	}
	var written strings.Builder
	for part := range n.Named() {
		if part.Kind() == "interpolation" {
			written.WriteString(urlpath.Hole)
		} else {
			written.WriteString(part.Text())
		}
	}
	return written.String()
}

// maxOptionalParts bounds the spellings of a path, which double with each part.
const maxOptionalParts = 4

// spellings lists the paths that "/top(/:length)" stands for, the shortest first.
func spellings(written string) (found []string) {
	paths := []string{strings.ReplaceAll(written, "(.:format)", "")}
	for range maxOptionalParts {
		var next []string
		for _, each := range paths {
			open := strings.LastIndexByte(each, '(')
			if inside, after, ok := strings.Cut(each[open+1:], ")"); ok && open >= 0 {
				next = append(next, each[:open]+after, each[:open]+inside+after)
			} else {
				next = append(next, each)
			}
		}
		paths = next
	}
	for _, each := range paths {
		if start, _, isLeft := strings.Cut(each, "("); isLeft {
			each = start + "/" + urlpath.Hole
		}
		if each = path.Join("/", each); !slices.Contains(found, each) {
			found = append(found, each)
		}
	}
	return found
}

// helperName joins the parts of the name from which Rails makes edit_admin_pot_path.
func helperName(parts ...string) string {
	return strings.Join(strings.FieldsFunc(strings.Join(parts, "/"), func(r rune) bool { return r == '/' || r == '-' }), "_")
}

// camelize turns admin/user_notes into Admin::UserNotes.
func camelize(name string) string {
	var class strings.Builder
	for word := range strings.SplitSeq(strings.ReplaceAll(name, "/", "::_"), "_") {
		if word != "" {
			class.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	return class.String()
}
