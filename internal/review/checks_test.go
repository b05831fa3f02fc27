package review_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/query"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/testkit/langtest"
)

// reviewed is a case's review, with the two commits that it compared.
type reviewed struct {
	*result.Review
	base, head *query.Engine
}

// A verifier fails for a word that names nothing. A denial of such a word would always pass.
type verifier func(c reviewed, word string) error

// deniable lists the checks that deny something or may follow a "!", with a verifier for each of their words.
var deniable = map[string][]verifier{
	"changed":    {reviewed.hasSymbol, changeKinds},
	"unchanged":  {reviewed.hasSymbol},
	"status":     {reviewed.hasSymbol, oneOf("direct", "indirect", "possible", "gap", "unknown", "covered", "partial", "uncovered")},
	"api":        {reviewed.hasSymbol, changeKinds},
	"gap":        {reviewed.hasSymbol},
	"lost":       {reviewed.hasSymbol},
	"flow":       {reviewed.hasSymbol},
	"broken":     {reviewed.hasPlace},
	"suspect":    {reviewed.hasPlace},
	"no":         {isRule},
	"finding":    {isRule, reviewed.hasPlace},
	"intact":     {reviewed.hasPlace},
	"selects":    {reviewed.hasFile},
	"skips":      {reviewed.hasFile},
	"unanalyzed": {reviewed.hasOrHadFile},
	"level":      {oneOf("low", "medium", "high", "critical", "unknown")},
	"empty": {
		oneOf("broken_references", "test_gaps", "flows"),
		oneOf("unread_code", "possible_use", "language_gap", "unverified", "absent"),
	},
	"noticed": {}, "cosmetic": {}, "unbroken": {}, "unsure": {}, "spares": {reviewed.hasFile},
}

var changeKinds = oneOf("added", "removed", "modified", "signature", "renamed", "moved")

// check tests one expect line.
func (c reviewed) check(words []string) error {
	if langtest.IsCheck(words[0]) {
		return langtest.Check(c.head, words)
	}
	name, negated := strings.CutPrefix(words[0], "!")
	args := words[1:]
	if negated || slices.Contains([]string{"unchanged", "intact", "skips", "unbroken", "no"}, name) {
		if err := c.verifyDenial(name, args); err != nil {
			return err
		}
	}
	holds, err := c.holds(name, args)
	if err == nil && holds == negated {
		return errors.New("the review says otherwise")
	}
	return err
}

func (c reviewed) verifyDenial(name string, args []string) error {
	verifiers, ok := deniable[name]
	if !ok || len(verifiers) != len(args) {
		return errors.New("not a check that can be denied, or the wrong number of words")
	}
	for i, verify := range verifiers {
		if err := verify(c, args[i]); err != nil {
			return err
		}
	}
	return nil
}

// hasSymbol wants an id as a review writes it, since a shorter target would match no entry.
func (c reviewed) hasSymbol(id string) error {
	for _, e := range []*query.Engine{c.head, c.base} {
		g := e.Graph()
		path, _, _ := strings.Cut(id, "::")
		index, ok := g.Tree().Index(path)
		if !ok || g.Tree().Files[index].Summary == nil {
			continue
		}
		if id == path {
			return nil
		}
		for _, s := range g.Symbols(index) {
			if names(g.Describe(s), id) {
				return nil
			}
		}
	}
	return fmt.Errorf("neither base nor head has a symbol with the id %s", id)
}

func (c reviewed) hasPlace(place string) error {
	return langtest.ParsePlace(place).Verify(c.head.Graph().Tree())
}

func (c reviewed) hasFile(path string) error {
	return langtest.Place{Path: path}.Verify(c.head.Graph().Tree())
}

func (c reviewed) hasOrHadFile(path string) error {
	if c.base.Graph().Tree().Find(path) != nil {
		return nil
	}
	return c.hasFile(path)
}

func isRule(_ reviewed, word string) error {
	if word != "warning" && result.Rule(word).Info().Rule == "" {
		return fmt.Errorf("%s is no rule", word)
	}
	return nil
}

func oneOf(known ...string) verifier {
	return func(_ reviewed, list string) error {
		for word := range strings.SplitSeq(list, ",") {
			if !slices.Contains(known, word) {
				return fmt.Errorf("%s is none of %s", word, strings.Join(known, ", "))
			}
		}
		return nil
	}
}

// names allows for the suffix that tells overloads apart.
func names(s answer.Symbol, id string) bool {
	suffix, ok := strings.CutPrefix(s.ID, id)
	return ok && (suffix == "" || suffix[0] == '(' || suffix[0] == '#')
}

func among[T ~string](value T, list string) bool {
	return slices.Contains(strings.Split(list, ","), string(value))
}

func (c reviewed) holds(check string, args []string) (bool, error) {
	if holds := changeCheck(check, args); holds != nil {
		listed := slices.ContainsFunc(c.Changes.Results(), func(change result.Change) bool {
			return names(change.Symbol, args[0]) && holds(change)
		})
		return listed != (check == "unchanged"), nil
	}
	switch check {
	case "noticed":
		return c.Changes.Count() > 0 || len(c.Unanalyzed) > 0, nil
	case "cosmetic":
		return c.Changes.IsAbsent(), nil
	case "broken", "intact":
		isThere := func(b result.Broken) bool { return langtest.ParsePlace(args[0]).IsAmong(b.Path, b.Sites) }
		return slices.ContainsFunc(c.BrokenReferences.Results(), isThere) == (check == "broken"), nil
	case "unbroken":
		return c.BrokenReferences.Count() == 0 && len(c.FindingsOf(result.SuspectReference)) == 0, nil
	case "suspect":
		return slices.ContainsFunc(c.FindingsOf(result.SuspectReference), func(f result.Finding) bool {
			return langtest.ParsePlace(args[0]).IsAmong(f.Path, []int{f.Line})
		}), nil
	case "finding":
		return slices.ContainsFunc(c.FindingsOf(result.Rule(args[0])), func(f result.Finding) bool {
			return langtest.ParsePlace(args[1]).IsAmong(f.Path, []int{f.Line})
		}), nil
	case "no":
		return len(c.FindingsOf(result.Rule(args[0]))) == 0 && (args[0] != "warning" || len(c.Warnings()) == 0), nil
	case "unsure":
		return !c.BrokenReferences.IsAbsent(), nil
	case "selects":
		return slices.Contains(c.AffectedTestFiles.Paths, args[0]), nil
	case "spares":
		return !slices.Contains(c.AffectedTestFiles.Paths, args[0]) && c.AffectedTestFiles.LikelyComplete, nil
	case "skips":
		return !slices.Contains(c.AffectedTestFiles.Paths, args[0]) && c.AffectedTestFiles.Incomplete == "", nil
	case "unanalyzed":
		return slices.ContainsFunc(c.Unanalyzed, func(u result.Unanalyzed) bool { return u.Path == args[0] }), nil
	case "level":
		return among(c.Risk.Level, args[0]), nil
	case "gap":
		return slices.ContainsFunc(c.TestGaps.Results(), func(g result.Gap) bool {
			return names(g.Symbol, args[0]) && (len(args) == 1 || g.SuggestedTestFile == args[1])
		}), nil
	case "api":
		return slices.ContainsFunc(c.PublicAPI.Results(), func(change result.APIChange) bool {
			return names(change.Symbol, args[0]) && among(change.Change, args[1])
		}), nil
	case "lost":
		return slices.ContainsFunc(c.LostTests.Results(), func(l result.LostTest) bool { return names(l.Symbol, args[0]) }), nil
	case "flow":
		return slices.ContainsFunc(c.Flows.Results(), func(r answer.Result) bool { return names(r.Symbol, args[0]) }), nil
	case "subjects":
		var listed []string
		for _, f := range c.Findings {
			if string(f.Rule) == args[0] {
				listed = append(listed, f.Subject)
			}
		}
		return slices.Equal(listed, args[1:]), nil
	case "entries":
		var listed []string
		for _, r := range c.Flows.Results() {
			listed = append(listed, r.Entry)
		}
		return slices.Equal(slices.Sorted(slices.Values(listed)), args), nil
	case "routes":
		var listed []string
		for _, r := range c.Routes {
			listed = append(listed, string(r.Change)+" "+r.Route)
		}
		return slices.Equal(listed, args), nil
	case "affected":
		return slices.Equal(ids(c.AffectedTests), args), nil
	case "empty":
		reasons := map[string]answer.Reason{
			"broken_references": c.BrokenReferences.Wire().Reason, "test_gaps": c.TestGaps.Wire().Reason, "flows": c.Flows.Wire().Reason,
		}
		return among(reasons[args[0]], args[1]), nil
	}
	return false, errors.New("unknown check")
}

// changeCheck returns what a check asks of the change that it names, or nil if it is not about one change.
func changeCheck(check string, args []string) func(result.Change) bool {
	return map[string]func(result.Change) bool{
		"changed":   func(c result.Change) bool { return among(c.Change, args[1]) },
		"unchanged": func(result.Change) bool { return true },
		"status":    func(c result.Change) bool { return among(c.TestStatus, args[1]) },
		"uncovered": func(c result.Change) bool { return fmt.Sprint(c.UncoveredLines) == fmt.Sprint(args[1:]) },
		"previous":  func(c result.Change) bool { return c.PreviousID == args[1] },
		"header":    func(c result.Change) bool { return c.Before == args[1] && c.After == args[2] },
		"role":      func(c result.Change) bool { return string(c.Role) == args[1] && c.Risk.Score == 0 },
		"factor": func(c result.Change) bool {
			return slices.ContainsFunc(c.Risk.Factors, func(f result.Factor) bool { return f.Name == args[1] })
		},
	}[check]
}

func ids(a answer.Answer[answer.Result]) []string {
	return answer.Map(a, func(r answer.Result) string { return r.ID }).Results()
}
