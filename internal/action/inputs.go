package action

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/zeroproof/zeroproof/internal/review/result"
)

type commentMode string

const (
	commentAlways     commentMode = "always"
	commentOnFindings commentMode = "on-findings"
	commentNever      commentMode = "never"
)

const (
	tokenInput        = "github-token"
	maxKeyBytes       = 100
	maxTimeoutSeconds = 600
)

// inputs are those of action.yml.
type inputs struct {
	token        string
	failOn       []result.Condition
	waiveLabel   string
	coverage     []string
	paths        []string
	key          string
	comment      commentMode
	annotations  bool
	inline       bool
	commitStatus bool
	report       string
	checkoutPath string
	outputDir    string
	cacheIndex   bool
	timeout      time.Duration
}

// inputReader repeats the defaults of action.yml, which a docker:// step does not get.
type inputReader struct {
	get  func(name string) string
	errs []error
}

func readInputs(get func(name string) string) (inputs, error) {
	r := inputReader{get: get}
	in := inputs{
		token:        get(tokenInput),
		failOn:       r.conditions("fail-on"),
		waiveLabel:   get("waive-label"),
		coverage:     splitGlobs(get("coverage")),
		paths:        splitGlobs(get("paths")),
		key:          r.key("key"),
		comment:      commentMode(r.choice("comment", string(commentAlways), string(commentOnFindings), string(commentNever))),
		annotations:  r.choice("annotations", "true", "false") == "true",
		inline:       r.choice("inline-comments", "false", "true") == "true",
		commitStatus: r.choice("commit-status", "false", "true") == "true",
		report:       get("report"),
		checkoutPath: get("checkout-path"),
		outputDir:    get("output-dir"),
		cacheIndex:   r.choice("cache-index", "false", "true") == "true",
		timeout:      r.seconds("timeout", 30),
	}
	return in, errors.Join(r.errs...)
}

func (r *inputReader) refuse(name, want string) {
	r.errs = append(r.errs, fmt.Errorf("the input %s is %q: use %s", name, r.get(name), want))
}

// choice reads one of the choices, in any case. The first is the default.
func (r *inputReader) choice(name string, choices ...string) string {
	value := strings.ToLower(r.get(name))
	if slices.Contains(choices, value) {
		return value
	}
	if value != "" {
		r.refuse(name, "one of "+strings.Join(choices, ", "))
	}
	return choices[0]
}

func (r *inputReader) conditions(name string) []result.Condition {
	conditions, err := result.ParseConditions(r.get(name))
	if err != nil {
		r.errs = append(r.errs, fmt.Errorf("the input %s: %w", name, err))
	}
	return conditions
}

func (r *inputReader) key(name string) string {
	key := r.get(name)
	if len(key) > maxKeyBytes {
		r.refuse(name, fmt.Sprintf("at most %d bytes", maxKeyBytes))
	}
	return key
}

func (r *inputReader) seconds(name string, fallback int) time.Duration {
	seconds := fallback
	if text := r.get(name); text != "" {
		var err error
		if seconds, err = strconv.Atoi(text); err != nil || seconds < 1 || seconds > maxTimeoutSeconds {
			r.refuse(name, fmt.Sprintf("a number of seconds from 1 to %d", maxTimeoutSeconds))
		}
	}
	return time.Duration(seconds) * time.Second
}

// splitGlobs splits at line ends, and at commas that are not inside a glob's braces.
func splitGlobs(text string) []string {
	var globs []string
	start, depth := 0, 0
	for i, c := range text + "\n" {
		switch {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == '\n' || c == ',' && depth <= 0:
			if glob := strings.TrimSpace(text[start:i]); glob != "" {
				globs = append(globs, glob)
			}
			start, depth = i+1, 0
		}
	}
	return globs
}
