// Package config reads a repository's settings: .github/zeroproof.yml and the linguist attributes in .gitattributes.
package config

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/review/result"
)

// Path is where the configuration lives. It may also end in .yaml.
const Path = ".github/zeroproof.yml"

const alternativePath = ".github/zeroproof.yaml"

// Settings are what one state of a repository says about how to read it. The zero value holds the defaults.
type Settings struct {
	// Include brings back files that would be left out, and wins over Exclude.
	Include, Exclude Globs
	// Tests adds to the paths that each language takes for tests. Sensitive raises the risk of a change.
	Tests, Sensitive Globs
	// Languages names the language of files whose extension does not. The last match wins.
	Languages    []LanguageRule
	EntryPoints  Selectors
	FailOn       []result.Condition
	AcceptedGaps []Acceptance
	// RulesOff are the rules that do not run.
	RulesOff         []result.Rule
	AcceptedFindings []Acceptance

	attributes []attributeRule
}

// LanguageRule gives files a language.
type LanguageRule struct {
	Files    Glob
	Language string
}

// Acceptance is a gap or a finding that the team has agreed to live with.
type Acceptance struct {
	// Rule is empty for a gap.
	Rule   result.Rule
	Target Selector
	Reason string
}

// AcceptedGap returns the reason for which a symbol may go untested. Name is the part of its id after "::".
func (s *Settings) AcceptedGap(path, name string) (reason string, accepted bool) {
	for _, gap := range s.AcceptedGaps {
		if gap.Target.Match(path, name) {
			return gap.Reason, true
		}
	}
	return "", false
}

// AcceptedFinding returns the reason for which a finding is accepted, or "".
func (s *Settings) AcceptedFinding(f result.Finding) string {
	for _, accepted := range s.AcceptedFindings {
		if accepted.Rule == f.Rule && accepted.Target.Match(f.Path, f.Subject) {
			return accepted.Reason
		}
	}
	return ""
}

// IsSettingsFile says whether Settings are read from the file at a path.
func IsSettingsFile(name string) bool {
	return name == Path || name == alternativePath || path.Base(name) == ".gitattributes"
}

// File is a settings file with its decoded text, which is nil if it could not be read.
type File struct {
	Path string
	Text []byte
}

// Parse reads all the settings files of one tree. Languages are the names that the configuration may use.
func Parse(files []File, languages []string) (*Settings, error) {
	settings := &Settings{}
	// Attributes in deeper folders override those above them.
	files = slices.SortedStableFunc(slices.Values(files), func(a, b File) int {
		return strings.Count(a.Path, "/") - strings.Count(b.Path, "/")
	})
	configured := false
	for _, file := range files {
		if path.Base(file.Path) == ".gitattributes" {
			settings.attributes = append(settings.attributes, parseAttributes(file)...)
			continue
		}
		if configured {
			return nil, fmt.Errorf("both %s and %s exist; keep one", Path, alternativePath)
		}
		configured = true
		if file.Text == nil {
			return nil, fmt.Errorf("%s cannot be read; it must be a text file, not a link, and present in this clone", file.Path)
		}
		if err := (&reader{path: file.Path, languages: languages, settings: settings}).read(file.Text); err != nil {
			return nil, err
		}
	}
	return settings, nil
}
