package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"

	"github.com/zeroproof/zeroproof/internal/review/result"
)

// formatVersion is the newest format that this build reads.
const formatVersion = "1"

// reader fills Settings from YAML, and keeps the first mistake that it meets.
type reader struct {
	path      string
	languages []string
	settings  *Settings
	err       error
}

func (r *reader) fail(at *yaml.Node, format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("%s:%d: %s", r.path, at.Line, fmt.Sprintf(format, args...))
	}
}

func (r *reader) read(text []byte) error {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for first := true; r.err == nil; first = false {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return fmt.Errorf("%s: %w; use plain spaces, not tabs or no-break ones, and quote patterns that start with *", r.path, err)
		}
		if root := document.Content[0]; first {
			r.readRoot(root)
		} else if !isNull(root) {
			r.fail(root, "a second document starts here; remove the --- before it")
		}
	}
	return r.err
}

var rootKeys = []string{
	"version", "include", "exclude", "tests", "sensitive", "languages", "entry-points",
	"fail-on", "accepted-gaps", "rules-off", "accepted-findings",
}

func (r *reader) readRoot(root *yaml.Node) {
	s := r.settings
	// The version comes first, since a newer format may have keys that this one lacks.
	r.pairs(root, func(key, value *yaml.Node) {
		if canonical(key.Value) == "version" && r.text(value) != formatVersion {
			r.fail(value, "format version %q is not known; write `version: %s`, or upgrade zeroproof", value.Value, formatVersion)
		}
	})
	r.pairs(root, func(key, value *yaml.Node) {
		switch r.oneOf(key, "key", key.Value, rootKeys...) {
		case "include":
			s.Include = readEach(value, r.glob)
		case "exclude":
			s.Exclude = readEach(value, r.glob)
		case "tests":
			s.Tests = readEach(value, r.glob)
		case "sensitive":
			s.Sensitive = readEach(value, r.glob)
		case "entry-points":
			s.EntryPoints = readEach(value, r.selector)
		case "fail-on":
			s.FailOn = slices.Concat(readEach(value, r.gates)...)
		case "accepted-gaps":
			s.AcceptedGaps = readEach(value, r.acceptedGap)
		case "rules-off":
			s.RulesOff = readEach(value, r.rule)
		case "accepted-findings":
			s.AcceptedFindings = readEach(value, r.acceptedFinding)
		case "languages":
			r.pairs(value, func(files, name *yaml.Node) {
				s.Languages = append(s.Languages, LanguageRule{r.glob(files), r.oneOf(name, "language", r.text(name), r.languages...)})
			})
		}
	})
}

func (r *reader) gates(node *yaml.Node) []result.Condition {
	var known []string
	for _, condition := range result.Conditions() {
		known = append(known, string(condition))
	}
	var gates []result.Condition
	for name := range strings.FieldsSeq(strings.ReplaceAll(r.text(node), ",", " ")) {
		if canonical(name) != "none" {
			gates = append(gates, result.Condition(r.oneOf(node, "gate", name, known...)))
		}
	}
	return gates
}

func (r *reader) rule(node *yaml.Node) result.Rule {
	var known []string
	for _, info := range result.Rules() {
		known = append(known, string(info.Rule))
	}
	return result.Rule(r.oneOf(node, "rule", r.text(node), known...))
}

func (r *reader) acceptedGap(node *yaml.Node) Acceptance {
	gap := r.acceptance(node, "target", "reason")
	if gap.Target == (Selector{}) || gap.Reason == "" {
		r.fail(node, "an accepted gap needs a `target` and a `reason`")
	}
	return gap
}

func (r *reader) acceptedFinding(node *yaml.Node) Acceptance {
	finding := r.acceptance(node, "rule", "target", "reason")
	if finding.Rule == "" || finding.Target == (Selector{}) || finding.Reason == "" {
		r.fail(node, "an accepted finding needs a `rule`, a `target` and a `reason`")
	}
	return finding
}

func (r *reader) acceptance(node *yaml.Node, keys ...string) (accepted Acceptance) {
	if node.Kind != yaml.MappingNode {
		return accepted
	}
	r.pairs(node, func(key, value *yaml.Node) {
		switch r.oneOf(key, "key", key.Value, keys...) {
		case "rule":
			accepted.Rule = r.rule(value)
		case "target":
			accepted.Target = r.selector(value)
		case "reason":
			accepted.Reason = r.text(value)
		}
	})
	return accepted
}

func (r *reader) glob(node *yaml.Node) Glob { return readPattern(r, node, NewGlob) }

func (r *reader) selector(node *yaml.Node) Selector { return readPattern(r, node, newSelector) }

func readPattern[T any](r *reader, node *yaml.Node, parse func(string) (T, error)) T {
	text := r.text(node)
	pattern, err := parse(text)
	if err != nil {
		r.fail(node, "pattern %.80q %v", text, err)
	}
	return pattern
}

// readEach takes a single value for a list of one.
func readEach[T any](node *yaml.Node, read func(*yaml.Node) T) []T {
	if isNull(node) {
		return nil
	}
	if node.Kind != yaml.SequenceNode {
		return []T{read(node)}
	}
	values := make([]T, len(node.Content))
	for i, item := range node.Content {
		values[i] = read(resolve(item))
	}
	return values
}

func (r *reader) pairs(node *yaml.Node, visit func(key, value *yaml.Node)) {
	if node.Kind != yaml.MappingNode {
		if !isNull(node) {
			r.fail(node, "expected lines of the form `key: value`")
		}
		return
	}
	firstLine := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		if line, repeated := firstLine[canonical(pair[0].Value)]; repeated {
			r.fail(pair[0], "%.80q is already set on line %d; merge the two", pair[0].Value, line)
		}
		if r.err != nil {
			return
		}
		firstLine[canonical(pair[0].Value)] = pair[0].Line
		visit(pair[0], resolve(pair[1]))
	}
}

func (r *reader) text(node *yaml.Node) string {
	if node.Kind != yaml.ScalarNode {
		r.fail(node, "expected a single value; quote it if it has brackets, braces or a colon")
	}
	if isNull(node) {
		return ""
	}
	return strings.TrimSpace(node.Value)
}

// oneOf returns the choice that word spells, in any letter case and with _ for -.
func (r *reader) oneOf(at *yaml.Node, what, word string, choices ...string) string {
	spelling := canonical(word[:min(len(word), 80)])
	if slices.Contains(choices, spelling) {
		return spelling
	}
	nearest := slices.MinFunc(choices, func(a, b string) int {
		return levenshtein.ComputeDistance(spelling, a) - levenshtein.ComputeDistance(spelling, b)
	})
	r.fail(at, "unknown %s %.80q; did you mean %q? (one of: %s)", what, word, nearest, strings.Join(choices, ", "))
	return ""
}

func canonical(word string) string { return strings.ReplaceAll(strings.ToLower(word), "_", "-") }

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.Tag == "!!null" }
