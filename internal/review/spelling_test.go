package review_test

import (
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/review"
	"github.com/zeroproof/zeroproof/internal/testkit/gittest"
)

func TestANoBreakSpaceIsASyntaxErrorThatHidesNoCall(t *testing.T) {
	for path, text := range map[string]string{
		"A.java":   "class A {\n  int fire() { return 1; }\n  int bake() { return fire~(); }\n}\n",
		"a.kt":     "fun fire(): Int = 1\nfun bake(): Int {\n  return~fire()\n}\n",
		"a.groovy": "class A {\n  int fire() { 1 }\n  int bake() { return~fire() }\n}\n",
		"a.lua":    "local function fire() return 1 end\nfunction bake() return~fire() end\n",
		"a.c":      "static int fire(void) { return 1; }\nint bake(void) { return~fire(); }\n",
		"a.rb":     "def fire = 1\ndef bake\n  return~fire\nend\n",
		"a.py":     "def fire(): return 1\ndef bake():\n    return~fire()\n",
	} {
		t.Run(path, func(t *testing.T) {
			pasted := gittest.Files{path: strings.ReplaceAll(text, "~", "\u00a0")}
			checkQueries(t, pasted, [][]string{{"doubt", "callers_of", "fire"}})
			r := edited(t, gittest.Files{path: strings.ReplaceAll(text, "~", " ")}, pasted, review.Options{})
			if len(r.Unanalyzed) != 1 || !strings.Contains(r.Unanalyzed[0].Why, "syntax error") {
				t.Errorf("not analysed: %v", r.Unanalyzed)
			}
		})
	}
}

func TestACallIsFoundInEachSpellingThatItsLanguageAllows(t *testing.T) {
	for _, c := range []struct{ path, name, text string }{
		{"a.swift", "fire", "func\u00a0fire() -> Int { return 1 }\nfunc bake() -> Int { return\u00a0fire() }\n"},
		{"a.kt", "size", "val size get() = 1\nfun label() = \"$size\u00a0cm $\u00a0\"\n"},
		{"a.kt", "size", "val size get() = 1\nfun label() = \"$size…\"\n"},
		{"a.py", "caf\u00e9", "def caf\u00e9(): pass\ndef bake(): cafe\u0301()\n"},
		{"a.py", "\u03bcs", "def \u03bcs(): pass\ndef bake(): \u00b5s()\n"},
		{"a.ex", "caf\u00e9", "defmodule A do\n  def cafe\u0301(), do: 1; def bake(), do: caf\u00e9()\nend\n"},
		{"main.rs", "caf\u00e9", "fn caf\u00e9() {}\nfn main() { cafe\u0301() }\n"},
	} {
		t.Run(c.path, func(t *testing.T) {
			checkQueries(t, gittest.Files{c.path: c.text}, [][]string{{"has", "callers_of", c.name, c.path + ":2"}})
		})
	}
}

func TestANameBeforeANoBreakSpaceInAFileThatIsNotReadIsADoubt(t *testing.T) {
	files := gittest.Files{"kiln.py": "def fire_kiln(): pass\n", "jobs.cfg": "nightly = kiln:fire_kiln\u00a0--hot\n"}
	checkQueries(t, files, [][]string{{"doubt", "callers_of", "fire_kiln"}})
}

func TestANameBeforePunctuationInAStringIsADoubt(t *testing.T) {
	files := gittest.Files{"a.groovy": "class A {\n  def glaze() { 1 }\n  def label() { \"“$glaze”\" }\n}\n"}
	checkQueries(t, files, [][]string{{"doubt", "callers_of", "glaze"}})
}
