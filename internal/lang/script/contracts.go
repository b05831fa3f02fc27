package script

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// accessOf reads the modifier of a member or of a constructor's parameter.
func accessOf(n syntax.Node) facts.Access {
	switch n.ChildOfKind("accessibility_modifier").Text() {
	case "private":
		return facts.TypeAccess
	case "protected":
		return facts.HeirAccess
	}
	return facts.OpenAccess
}

// requirement is the contract of a member that an interface lists, or a class leaves abstract. A computed key may be any.
func requirement(n syntax.Node) facts.Contract {
	_, isComputed := keyName(n.Field("name"))
	if isComputed || n.Has("?") || n.Parent().Kind() == "class_body" && !n.Has("abstract") {
		return 0
	}
	return facts.Required
}

// waives covers the code whose types the compiler does not check, and x["secret"], which it allows.
func waives(at lang.Spot) bool {
	isTyped := slices.Contains([]string{".ts", ".tsx", ".mts", ".cts"}, path.Ext(at.Path)) && !strings.Contains(path.Base(at.Path), ".d.")
	return !isTyped || errorMembers()[at.Name] && at.FileHas("Error") || at.FileHas("@ts-nocheck") ||
		at.LineHas("@ts-ignore", "@ts-expect-error", " as ", "<any>", `"`+at.Name+`"`, "'"+at.Name+"'", "`"+at.Name+"`")
}

// errorMembers come with Error, which otherwise counts as a base that gives nothing.
var errorMembers = lang.WordSet("captureStackTrace cause isError message name prepareStackTrace stack stackTraceLimit")
