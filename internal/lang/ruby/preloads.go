package ruby

import (
	"path"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

var requireOption = lazy.Compile(`(?:^|\s)(?:--require[\s=]+|-r\s*)["']?([^\s"']+)`)

// Preloads lists what .rspec requires, and the support files, which a helper usually loads by a pattern.
func (m *modules) Preloads() (preloads []lang.Preload) {
	var settings []string
	for _, file := range m.tree.Paths() {
		if path.Base(file) == ".rspec" {
			settings = append(settings, file)
		}
	}
	for i, text := range m.tree.Read(settings...) {
		for _, option := range requireOption().FindAllSubmatch(text, -1) {
			for _, file := range m.Resolve(settings[i], string(option[1])).Files {
				preloads = append(preloads, lang.Preload{
					File: file, Why: "RSpec loads it, as .rspec says", Settings: settings[i], TestsBelow: path.Dir(settings[i]),
				})
			}
		}
	}
	for _, file := range m.tree.Paths() {
		if folder, isSupport := suiteSupportedBy(file); isSupport {
			preloads = append(preloads, lang.Preload{File: file, Why: "a test helper loads the support files", TestsBelow: folder})
		}
	}
	return preloads
}

// suiteSupportedBy returns spec for spec/support/login.rb.
func suiteSupportedBy(file string) (folder string, isSupport bool) {
	if path.Ext(file) != ".rb" || specNames.Match(file) || testNames.Match(file) {
		return "", false
	}
	for dir := range lang.Ancestors(file) {
		suite, name := path.Base(path.Dir(dir)), path.Base(dir)
		if (suite == "spec" || suite == "test") && (name == "support" || strings.HasPrefix(name, "shared")) {
			return path.Dir(dir), true
		}
	}
	return "", false
}
