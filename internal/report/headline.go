package report

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/words"
)

// namesInHeadline is how many examples a line of the headline gives.
const namesInHeadline = 3

func (n narrator) title(suffix string) phrase {
	r := n.review
	name := plain("zeroproof")
	if suffix != "" {
		name = say("zeroproof (%s)", code(suffix))
	}
	risk := plain(fmt.Sprintf("%s risk (%.2f)", r.Risk.Level, r.Risk.Score))
	switch {
	case r.Risk.Level == result.Unrated && len(r.Unanalyzed) == 0:
		risk = plain("risk unknown, none of the changed files is scored")
	case r.Risk.Level == result.Unrated:
		risk = plain("risk unknown, some changed code could not be read")
	case len(n.scored()) == 0 && r.Risk.Score == 0:
		risk = say("%s risk, no product code to score", plain(string(r.Risk.Level)))
	}
	if !r.Gate.Passed {
		risk = say("%s, %s", risk, alarm("gate failed"))
	}
	return say("%s: %s", name, risk)
}

// headline leads with what the diff does not show: what is broken, then the findings, then the tests and what is unknown.
func (n narrator) headline(notes []string) (lines []phrase) {
	add := func(mark string, text phrase) {
		if text != nil {
			lines = append(lines, append(phrase{{text: mark + " ", style: markStyle}}, text...))
		}
	}
	r := n.review
	for _, line := range n.breaks() {
		add("❌", line)
	}
	for _, line := range n.warnings() {
		add("⚠️", line)
	}
	add("⛔", n.gate())
	if r.ConfigWarning != "" {
		add("⚙️", prose(r.ConfigWarning))
	}
	add("⚙️", n.configEdits())
	tests, unbroken := n.tested(), n.unbroken()
	if open, _ := n.splitRows(); len(tests) == 1 && len(open) == 0 {
		// A quiet review says both on one line.
		tests[0], unbroken = join(". ", tests[0], unbroken), nil
	}
	for _, line := range tests {
		add("🧪", sentences(line))
	}
	add("🔗", sentences(unbroken))
	add("🌐", n.surface())
	add("📦", n.dependencies())
	for _, line := range n.notes() {
		add("💡", line)
	}
	add("📄", n.unknown())
	for _, note := range notes {
		add("ℹ️", prose(note))
	}
	return lines
}

func (n narrator) unknown() phrase {
	r := n.review
	var unread phrase
	if total := len(r.Unanalyzed); total > 0 {
		unread = say("%s (%s)", alarm(words.Count(total, "changed file")+" not analysed"),
			some(r.Unanalyzed, namesInHeadline, total, func(u result.Unanalyzed) phrase { return n.brief(u.Path, u.Line) }))
	}
	// A manifest has its own line.
	others := slices.DeleteFunc(r.UnscoredFiles(), func(file string) bool {
		return slices.ContainsFunc(r.Dependencies.Results(), func(d result.Dependency) bool { return d.Manifest == file })
	})
	unscored := join("; ", n.files(others, "other file"), n.files(r.AddedGenerated, "new generated file"),
		n.files(r.AddedThirdParty, "new third-party file"))
	if unscored != nil {
		unscored = say("Not scored: %s", unscored)
	}
	return sentences(unread, unscored)
}

func (n narrator) configEdits() phrase {
	edits := n.review.ConfigEdits
	if len(edits) == 0 {
		return nil
	}
	return say("The change %s (%s), and this review followed the base's.",
		strong("edits the review's own settings"), some(edits, namesInHeadline, len(edits), n.file))
}

// surface says what users outside can see of the change.
func (n narrator) surface() phrase {
	routes := func(kind result.ChangeKind, verb string) phrase {
		listed := slices.DeleteFunc(slices.Clone(n.review.Routes), func(r result.RouteChange) bool { return r.Change != kind })
		if len(listed) == 0 {
			return nil
		}
		return say(verb+" %s", some(listed, 2, len(listed), func(r result.RouteChange) phrase { return code(r.Route) }))
	}
	isAdded := func(c result.APIChange) bool { return c.Change == result.Added }
	reshaped := slices.DeleteFunc(slices.Clone(n.review.PublicAPI.Results()), isAdded)
	var api phrase
	if len(reshaped) > 0 {
		names := some(reshaped, 2, len(reshaped), func(c result.APIChange) phrase { return code(shortName(c.Symbol)) })
		api = say("Changes the public API: %s", names)
	}
	return sentences(routes(result.Removed, "Removes"), routes(result.Added, "Adds"), api)
}

// maxMajors is how many new major versions get a sentence of their own.
const maxMajors = 2

func (n narrator) dependencies() phrase {
	all := n.review.Dependencies
	first, _ := firstOfEach(all.Results(), func(d result.Dependency) string { return d.Name }, func(result.Dependency) int { return 1 })
	rest := all.Count() - len(all.Results()) + len(first)
	var said []phrase
	for len(first) > 0 && first[0].Major && len(said) < maxMajors {
		said, first, rest = append(said, n.majorVersion(first[0])), first[1:], rest-1
	}
	if rest > 0 {
		names := some(first, namesInHeadline, rest, func(d result.Dependency) phrase { return code(d.Name) })
		said = append(said, say("Changes the version of %s", names))
	}
	return sentences(said...)
}

func (n narrator) majorVersion(d result.Dependency) phrase {
	said := say("%s of %s (%s → %s)", strong("New major version"), code(d.Name), code(d.Before), code(d.After))
	if d.Importers.Count() == 0 {
		return said
	}
	return say("%s, imported by %s", said, some(d.Importers.Results(), 2, d.Importers.Count(), func(r answer.Result) phrase {
		return n.brief(r.Path, firstOr(r.Sites, 0))
	}))
}

func (n narrator) scored() []result.Change {
	changes := n.review.Changes.Results()
	if i := slices.IndexFunc(changes, func(c result.Change) bool { return !c.Scored() }); i >= 0 {
		return changes[:i]
	}
	return changes
}

func firstOr(lines []int, fallback int) int {
	if len(lines) > 0 {
		return lines[0]
	}
	return fallback
}

// ifAny words a count, and leaves out a zero.
func ifAny(count int, noun, format string) phrase {
	if count <= 0 {
		return nil
	}
	return say(format, counted(count, noun))
}

func (n narrator) files(paths []string, noun string) phrase {
	if len(paths) == 0 {
		return nil
	}
	return say("%s (%s)", counted(len(paths), noun), some(paths, 2, len(paths), func(path string) phrase { return n.brief(path, 0) }))
}

func (n narrator) gate() phrase {
	g := n.review.Gate
	failures := some(g.Failures, 6, len(g.Failures), func(f result.Failure) phrase {
		return say("%s (%s)", code(string(f.Condition)), prose(f.Detail))
	})
	switch {
	case len(g.Failures) > 0 && g.WaivedBy != "":
		return say("The gate was waived by the label %s. It would have failed on %s.", code(g.WaivedBy), failures)
	case !g.Passed:
		return say("The gate %s on %s.", alarm("failed"), failures)
	}
	return nil
}
