package action

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/report"
)

// maxSummaryBytes is under the 1 MiB above which the runner drops a whole summary.
const maxSummaryBytes = 1_000_000

type output struct{ name, value string }

// setOutputs writes each on one line, so that no value can add another.
func (s *step) setOutputs(outputs ...output) error {
	var text strings.Builder
	for _, o := range outputs {
		fmt.Fprintf(&text, "%s=%s\n", o.name, s.log.clean(o.value))
	}
	return s.appendToRunnerFile("GITHUB_OUTPUT", text.String())
}

func (s *step) writeSummary(markdown string) error {
	return s.appendToRunnerFile("GITHUB_STEP_SUMMARY", markdown)
}

// appendToRunnerFile returns the errors on which go-githubactions panics.
func (s *step) appendToRunnerFile(variable, text string) error {
	path := s.getenv(variable)
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err == nil {
		defer file.Close()
		_, err = file.WriteString(text)
	}
	if err != nil {
		return fmt.Errorf("cannot write to %s: %w", variable, err)
	}
	return nil
}

// counted gives a count, and beside it the reason if it is zero.
func counted[T any](name string, a answer.Answer[T]) []output {
	reason := ""
	if why, empty := a.Why(); empty {
		reason = string(why.Reason())
	}
	return []output{{name, strconv.Itoa(a.Count())}, {name + "-reason", reason}}
}

// leaveForLaterSteps writes the job summary, the files and every output but the gate.
func (s *step) leaveForLaterSteps(found *reviewed) error {
	markdown := s.markdown(found, maxSummaryBytes)
	encoded, err := json.Marshal(found)
	if err != nil {
		return err
	}
	sarif, err := report.SARIF(found.Review, s.findings(found), s.locator(found))
	if err != nil {
		return err
	}
	tests, isWhole := testList(found)
	selection := found.AffectedTestFiles
	outputs := slices.Concat(
		[]output{
			{"risk-score", fmt.Sprintf("%.2f", found.Risk.Score)},
			{"risk-level", string(found.Risk.Level)},
			{"unanalyzed", strconv.Itoa(len(found.Unanalyzed))},
			{"affected-tests-complete", strconv.FormatBool(isWhole && selection.Incomplete == "")},
			{"affected-tests-likely-complete", strconv.FormatBool(isWhole && (selection.Incomplete == "" || selection.LikelyComplete))},
		},
		counted("changed-symbols", found.Changes),
		counted("test-gaps", found.TestGaps),
		counted("broken-references", found.BrokenReferences),
	)
	dir, err := s.outputFolder()
	if err != nil {
		return err
	}
	for _, file := range []struct {
		output, name string
		content      []byte
	}{
		{"markdown-file", "zeroproof.md", []byte(markdown)},
		{"json-file", "zeroproof.json", append(encoded, '\n')},
		{"sarif-file", "zeroproof.sarif", sarif},
		{"affected-tests-file", "zeroproof-tests.txt", []byte(tests)},
	} {
		path := filepath.Join(dir, file.name)
		if err := s.writeFile(path, file.content); err != nil {
			return fmt.Errorf("cannot write the report: %w; check the input output-dir and the free space", err)
		}
		outputs = append(outputs, output{file.output, path})
	}
	if err := s.writeSummary(markdown); err != nil {
		return err
	}
	return s.setOutputs(outputs...)
}

// outputFolder keeps a relative output-dir relative, so that it holds outside a container too.
func (s *step) outputFolder() (string, error) {
	if s.outputDir != "" {
		return s.outputDir, nil
	}
	dir, err := s.newFolder("report-")
	if err != nil {
		return "", err
	}
	return dir, os.Chmod(dir, 0o755)
}

// writeFile follows no link out of the workspace, where a pull request may have committed one.
func (s *step) writeFile(path string, content []byte) error {
	top := s.inWorkspace("")
	if !filepath.IsLocal(path) {
		top, path = filepath.Split(s.inWorkspace(path))
		if err := os.MkdirAll(top, 0o755); err != nil {
			return err
		}
	}
	root, err := os.OpenRoot(top)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := root.RemoveAll(path); err != nil {
		return err
	}
	return root.WriteFile(path, content, 0o644)
}

// testList leaves out a name that cannot stand on one line.
func testList(found *reviewed) (text string, isWhole bool) {
	var list strings.Builder
	isWhole = true
	for _, path := range found.AffectedTestFiles.Paths {
		switch {
		case strings.ContainsFunc(path, unicode.IsControl):
			isWhole = false
		case strings.HasPrefix(path, "-"):
			list.WriteString("./" + path + "\n") // or a test runner would take it for an option
		default:
			list.WriteString(path + "\n")
		}
	}
	return list.String(), isWhole
}
