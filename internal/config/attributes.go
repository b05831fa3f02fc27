package config

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const (
	generatedAttribute = "linguist-generated"
	vendoredAttribute  = "linguist-vendored"
)

type attributeRule struct {
	folder, pattern string
	name            string
	// value means nothing unless specified, which "!name" takes back.
	value, specified bool
}

// Generated returns what .gitattributes says, if anything, about whether a file is generated.
func (s *Settings) Generated(path string) (generated, specified bool) {
	return s.attribute(generatedAttribute, path)
}

// Vendored returns what .gitattributes says, if anything, about whether a file is third-party code.
func (s *Settings) Vendored(path string) (vendored, specified bool) {
	return s.attribute(vendoredAttribute, path)
}

func (s *Settings) attribute(name, path string) (value, specified bool) {
	for _, rule := range slices.Backward(s.attributes) {
		if rest, inside := strings.CutPrefix(path, rule.folder); inside && rule.name == name && doublestar.MatchUnvalidated(rule.pattern, rest) {
			return rule.value, rule.specified
		}
	}
	return false, false
}

// parseAttributes passes over lines that it cannot read, as git does.
func parseAttributes(file File) []attributeRule {
	folder, _ := path.Split(file.Path)
	var rules []attributeRule
	for line := range strings.Lines(string(file.Text)) {
		pattern, attributes := splitPattern(strings.TrimSpace(line))
		pattern = anchor(escape(pattern, "{}"))
		if !doublestar.ValidatePattern(pattern) {
			continue
		}
		for _, attribute := range attributes {
			name, value, _ := strings.Cut(strings.TrimLeft(attribute, "-!"), "=")
			if name == generatedAttribute || name == vendoredAttribute {
				specified := attribute[0] != '!'
				rules = append(rules, attributeRule{folder, pattern, name, specified && attribute[0] != '-' && value != "false", specified})
			}
		}
	}
	return rules
}

func splitPattern(line string) (pattern string, attributes []string) {
	if line == "" || line[0] == '#' {
		return "", nil
	}
	if quoted, err := strconv.QuotedPrefix(line); err == nil && line[0] == '"' {
		pattern, _ = strconv.Unquote(quoted)
		return pattern, strings.Fields(line[len(quoted):])
	}
	fields := strings.Fields(line)
	return fields[0], fields[1:]
}
