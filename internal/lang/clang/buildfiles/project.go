package buildfiles

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/zeroproof/zeroproof/internal/lang"
)

// unknown stands in a word for a part whose value could not be worked out.
const unknown = "\x00"

// project is what one build system says.
type project struct {
	tree    lang.Tree
	paths   []string
	targets []*target
	named   map[string]*target
	// unsure holds the folders in which any program may be run by a test that could not be read.
	unsure []string
	// drivers are the scripts that tests run.
	drivers []string
}

// target is a program or a library.
type target struct {
	name, folder string
	sources      []string
	// isProduct marks what is installed, named after the project, or a library.
	isProduct bool
	// isLibrary marks what may lend a test program its main.
	isLibrary bool
	// isVague is set if some of its sources are not known.
	isVague bool
	run     run
}

// run is how the tests use a target. The greater is the surer sign of a test program.
type run uint8

const (
	runNever run = iota
	runWithArguments
	runAlone
	declaredAsTest
)

func (p *project) add(folder, name string, sources []string) *target {
	t := &target{name: name, folder: folder}
	p.addSources(t, folder, sources)
	p.targets, p.named[name] = append(p.targets, t), t
	return t
}

func (p *project) addSources(t *target, folder string, words []string) {
	for _, word := range words {
		if file := locate(folder, word); p.tree.Has(file) {
			t.sources = append(t.sources, file)
		} else if strings.Contains(word, unknown) {
			t.isVague = true
		}
	}
}

// locate gives a word's path in the tree. A leading slash stands for the tree's root.
func locate(folder, word string) string {
	if strings.HasPrefix(word, "/") {
		folder = "."
	}
	return path.Join(folder, word)
}

// glob returns the files that match a pattern, each with a leading slash.
func (p *project) glob(folder, pattern string) (files []string) {
	pattern = locate(folder, pattern)
	base, _ := doublestar.SplitPattern(pattern)
	for _, file := range lang.Below(p.paths, base) {
		if doublestar.MatchUnvalidated(pattern, file) {
			files = append(files, "/"+file)
		}
	}
	return files
}

// runs records a test's command line.
func (p *project) runs(folder string, command []string) {
	isUnderstood := false
	for _, word := range command {
		if t := p.named[path.Base(word)]; t != nil {
			isUnderstood, t.run = true, max(t.run, runWithArguments)
			if len(command) == 1 {
				t.run = max(t.run, runAlone)
			}
		} else if file := locate(folder, word); p.tree.Has(file) {
			p.drivers = append(p.drivers, file)
		}
	}
	if !isUnderstood && len(command) > 0 && strings.Contains(command[0], unknown) {
		p.unsure = append(p.unsure, folder)
	}
}

// followDrivers counts each program that a test's script names as run by it.
func (p *project) followDrivers() {
	words := map[string]bool{}
	for _, text := range p.tree.Read(distinct(p.drivers)...) {
		isSeparator := func(r rune) bool { return r <= ' ' || strings.ContainsRune(`/"'();=.,{}`+"`", r) }
		for word := range strings.FieldsFuncSeq(string(text), isSeparator) {
			words[word] = true
		}
	}
	for _, t := range p.targets {
		if words[t.name] {
			t.run = max(t.run, runWithArguments)
		}
	}
}

func distinct(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }

// isTestProgram tells a program that exists to test from the product, which a test may run too: `tool --version`.
func (t *target) isTestProgram() bool {
	isMain := func(file string) bool { return strings.HasPrefix(path.Base(file), "main.") }
	switch {
	case t.run == declaredAsTest:
		return true
	case t.run == runNever || t.isProduct:
		return false
	}
	return isTestLike(t.name) && (t.run == runAlone || strings.Contains(t.name, "test")) ||
		t.run == runAlone && !slices.ContainsFunc(t.sources, isMain)
}

func (p *project) roles() map[string]lang.TestRole {
	p.followDrivers()
	roles, inProduct := map[string]lang.TestRole{}, map[string]bool{}
	for _, t := range p.targets {
		for _, file := range t.sources {
			inProduct[file] = inProduct[file] || !t.isTestProgram()
		}
	}
	anyRun := slices.ContainsFunc(p.targets, func(t *target) bool { return t.run != runNever })
	for _, t := range p.targets {
		if t.run == runNever && (!t.isLibrary || !anyRun) {
			continue
		}
		for _, file := range t.sources {
			if roles[file] = lang.TestFile; inProduct[file] {
				roles[file] = lang.StartedByTests
			}
		}
		if t.isVague && !t.isLibrary {
			p.unsure = append(p.unsure, t.folder)
		}
	}
	for _, folder := range distinct(p.unsure) {
		for _, file := range lang.Below(p.paths, folder) {
			roles[file] = max(roles[file], lang.StartedByTests)
		}
	}
	return roles
}
