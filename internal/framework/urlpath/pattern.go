// Package urlpath reads the paths of routes and of requests, and says how well one fits the other.
package urlpath

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

// Hole stands in a path for a part that is not known.
const Hole = "\x00"

// Pattern is the path of a route.
type Pattern struct {
	// Text has each parameter written {name}.
	Text     string
	segments []segment
}

type segment struct {
	kind segmentKind
	// text has a Hole for each parameter.
	text     string
	optional bool
	// accepts is set for a parameter of a known type.
	accepts lazy.Regexp
	// isConstrained is set for a parameter of any type but plain text.
	isConstrained bool
}

type segmentKind uint8

const (
	literal segmentKind = iota
	parameter
	// mixed has text beside a parameter: {name}.json.
	mixed
	// rest is a parameter that takes any number of segments.
	rest
	// unknown is a part that could not be worked out, of any number of segments.
	unknown
)

// parameters matches the ways in which frameworks write one: {id:int}, <int:id>, :id(\d+)? and *rest.
var parameters = lazy.Compile(`\{(?:[^{}]|\{[^{}]*\})*\}|<[^<>]*>|:[A-Za-z_]\w*(?:\([^()]*\)|\{[^{}]*\})?[?*+]?|\*+\w*`)

var (
	word    = lazy.Compile(`[A-Za-z_]\w*`)
	integer = lazy.Compile(`^-?\d+$`)
	uuid    = lazy.Compile(`^[0-9a-fA-F-]{32,36}$`)
	typed   = map[string]lazy.Regexp{"int": integer, "long": integer, `\d+`: integer, "[0-9]+": integer, "uuid": uuid, "guid": uuid}
)

// Parse reads a route's path in the syntax of any framework.
func Parse(path string) Pattern {
	var found []written
	path = strings.TrimPrefix(withoutOptionalGroups(strings.ReplaceAll(path, "{$}", "")), "/")
	// A parameter's own syntax may hold a slash, so they are taken out before the path is split.
	const placeholder = "\x01"
	path = parameters().ReplaceAllStringFunc(strings.ReplaceAll(path, placeholder, ""), func(text string) string {
		found = append(found, readParameter(text))
		return placeholder
	})
	var p Pattern
	for part := range strings.SplitSeq(path, "/") {
		own := found[:strings.Count(part, placeholder)]
		found = found[len(own):]
		if part != "" {
			p.segments = append(p.segments, newSegment(part, strings.ReplaceAll(part, placeholder, Hole), own))
		}
		for _, param := range own {
			part = strings.Replace(part, placeholder, "{"+param.name+"}", 1)
		}
		p.Text += "/" + strings.ReplaceAll(part, Hole, "{?}")
	}
	return p
}

var (
	// optionalGroups matches Express's /order{/:id}, /user/{:id} and /files{/*path}, and the /books{/id} of a URI template.
	optionalGroups = lazy.Compile(`\{(?:(/):?|:)(\*?\w+)(:[^{}]*)?\}`)
	// extras matches the endings that are no segment: /:file{.:ext}, /books{?max,offset} and Rocket's /hello?wave&<name>.
	extras = lazy.Compile(`\{(?:\.:?|[?&])\w[^{}]*\}|\?(?:[\w=]+&)*<.*$`)
)

func withoutOptionalGroups(path string) string {
	if !strings.ContainsAny(path, "{?") {
		return path
	}
	return optionalGroups.ReplaceAllString(extras.ReplaceAllString(path, ""), "$1{$2?$3}")
}

func newSegment(part, text string, params []written) segment {
	switch {
	case strings.Contains(part, Hole) && text == Hole:
		return segment{kind: unknown}
	case len(params) > 0 && params[len(params)-1].isRest:
		return segment{kind: rest, isConstrained: text != Hole || params[0].isConstrained()}
	case text == Hole:
		only := params[0]
		return segment{kind: parameter, optional: only.optional, accepts: typed[only.constraint], isConstrained: only.isConstrained()}
	case strings.Contains(text, Hole):
		return segment{kind: mixed, text: text}
	}
	return segment{text: text}
}

// written is a parameter as a route gives it.
type written struct {
	name, constraint string
	optional, isRest bool
}

func (w written) isConstrained() bool {
	return w.constraint != "" && w.constraint != "str" && w.constraint != "path"
}

func readParameter(text string) written {
	var p written
	inside := strings.Trim(text, "{}<>")
	switch text[0] {
	case '{':
		if name, rest, found := strings.Cut(text[1:len(text)-1], "<"); found && !strings.Contains(name, ":") {
			p.constraint, inside, _ = strings.Cut(rest, ">") // {page<\d+>?1}
			inside = name + inside
		} else {
			inside, p.constraint, _ = strings.Cut(inside, ":")
		}
	case '<':
		if constraint, name, found := strings.Cut(inside, ":"); found {
			inside, p.constraint = name, constraint
		}
	case ':':
		if name, constraint, found := strings.Cut(inside, "("); found {
			p.constraint, inside, _ = strings.Cut(constraint, ")")
			inside = name + inside
		}
	}
	if p.name = word.FindString(inside); p.name == "" {
		p.name = "path"
	}
	p.optional = strings.ContainsAny(inside, "?=") || strings.HasSuffix(p.constraint, "?")
	takesSlashes := p.constraint == "path" || p.constraint == ".*" || p.constraint == ".+"
	p.isRest = takesSlashes || strings.ContainsAny(inside, "*+") || strings.Contains(inside, "..")
	return p
}

var (
	groups  = lazy.Compile(`\((?:\?P?<(\w+)>)?((?:[^()]|\([^()]*\))*)\)\??|(?:\[[^\]]*\]|\\[dwS]|\.)[*+]`)
	escapes = strings.NewReplacer(`\Z`, "", `/?`, "/", `\`, "")
)

// FromRegex rewrites a regular expression as a path that Parse reads.
func FromRegex(expression string) string {
	expression = strings.TrimSuffix(strings.TrimPrefix(expression, "^"), "$")
	return escapes.Replace(groups().ReplaceAllStringFunc(expression, func(group string) string {
		parts := groups.FindStringSubmatch(group)
		name, body := parts[1], strings.ReplaceAll(group, "[^/", "[")
		if name == "" {
			name = "value"
		}
		switch {
		case strings.Contains(body, "/") || strings.Contains(body, ".*") || strings.Contains(body, ".+"):
			return "{" + name + ":path}"
		case parts[2] == `\d+` || parts[2] == "[0-9]+":
			return "{" + name + ":int}"
		}
		return "{" + name + "}"
	}))
}

// Subtree returns a pattern that also takes every path below this one.
func (p Pattern) Subtree() Pattern {
	p.segments = append(slices.Clip(p.segments), segment{kind: rest})
	return p
}

// Join puts a path under a prefix, with one slash between them.
func Join(prefix, path string) string {
	if path == "" || prefix == "" {
		return prefix + path
	}
	return strings.TrimSuffix(prefix, "/") + "/" + strings.TrimPrefix(path, "/")
}

var shown = lazy.Compile(`\{[^{}]*\}`)

// Example is the path of a request for this route, with a Hole for each parameter.
func (p Pattern) Example() string { return shown.ReplaceAllString(p.Text, Hole) }
