package review_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/review"
	"github.com/zeroproof/zeroproof/internal/testkit/gittest"
)

// pairOfTexts is a file before and after an edit that touches only layout, punctuation or comments.
type pairOfTexts struct{ extension, before, after string }

var changesOfMeaning = []pairOfTexts{
	{"kt", "fun f(): Int {\n  val a = 1 - g()\n}\n", "fun f(): Int {\n  val a = 1\n  - g()\n}\n"},
	{"kt", "fun f() {\n  return g()\n}\n", "fun f() {\n  return\n  g()\n}\n"},
	{"kt", "fun f() {\n  while (a()) g()\n}\n", "fun f() {\n  while (a()); g()\n}\n"},
	{"c", "#define F(x) x\n", "#define F (x) x\n"},
	{"c", "void f() {\n#define A 1 +\n2;\n}\n", "void f() {\n#define A 1 + 2;\n}\n"},
	{"c", "void f() { if (a) { g(); } }\n", "void f() { if (a); { g(); } }\n"},
	{"cs", "class A { int[] a; }\n", "class A { int[,] a; }\n"},
	{"cs", "#if X\nclass A {}\n#endif\nclass B {}\n", "#if X\nclass A {}\nclass B {}\n#endif\n"},
	{"cs", "class A { void F() {\n#if X\nif (a) {\n#endif\nG();\n#if X\n}\n#endif\n} }\n",
		"class A { void F() {\n#if X\nif (a) {\nG();\n#endif\n#if X\n}\n#endif\n} }\n"},
	{"cs", "class A { string F() => $\"{a} {b}\"; }\n", "class A { string F() => $\"{a}  {b}\"; }\n"},
	{"rs", "fn f() { assert_eq!(a, (1,)); }\n", "fn f() { assert_eq!(a, (1)); }\n"},
	{"rs", "macro_rules! m { ($($a:expr,)*) => {} }\n", "macro_rules! m { ($($a:expr)*) => {} }\n"},
	{"rs", "fn f() { g(|| { h() }) }\n", "fn f() { g(|| { h(); }) }\n"},
	{"rs", "/// ```\n/// assert!(f(1));\n/// ```\npub fn f() {}\n", "/// ```\n/// assert!(f(2));\n/// ```\npub fn f() {}\n"},
	{"rs", "impl A<u8> { fn f() {} }\nimpl A<i8> {}\n", "impl A<u8> {}\nimpl A<i8> { fn f() {} }\n"},
	{"rs", "macro_rules! m { () => {} }\nfn f() { m!() }\n", "fn f() { m!() }\nmacro_rules! m { () => {} }\n"},
	{"rb", "def f\n  g [1]\nend\n", "def f\n  g[1]\nend\n"},
	{"rb", "def f\n  <<-A\n  a\n  A\nend\n", "def f\n  <<-A\n    a\n  A\nend\n"},
	{"rb", "#frozen_string_literal: true\nA = 1\n", "#frozen_string_literal: false\nA = 1\n"},
	{"rb", "A = %q(a'b)\n", "A = %q(a\"b)\n"},
	{"php", "<?php f();\n", "\n<?php f();\n"},
	{"php", "<?php f(); ?>\n", "<?php f(); ?>\n\n"},
	{"php", "<p><?= $a ?> <?= $b ?></p>\n", "<p><?= $a ?><?= $b ?></p>\n"},
	{"php", "<?php class A {\n/** @Guard */\nfunction f() {}\nfunction g() {}\n}\n",
		"<?php class A {\nfunction f() {}\n/** @Guard */\nfunction g() {}\n}\n"},
	{"java", "class A { void f() { // g();\n} }\n", "class A { void f() { // \\u000a g();\n} }\n"},
	{"vue", "<template><b>a</b> <i>b</i></template>\n", "<template><b>a</b>\n<i>b</i></template>\n"},
	{"vue", "<script>a(); b()</script>\n<script setup>c()</script>\n", "<script>a()</script>\n<script setup>b(); c()</script>\n"},
	{"svelte", "<pre>a b</pre>\n", "<pre>a\nb</pre>\n"},
	{"js", "'use client'\nf()\n", "('use client')\nf()\n"},
	{"js", "f();\n[1].map(g)\n", "f()\n[1].map(g)\n"},
	{"js", "f(`${a} ${b}`)\n", "f(`${a}  ${b}`)\n"},
	{"js", "/** @jest-environment node */\nf()\n", "/** @jest-environment jsdom */\nf()\n"},
	{"js", "f(import(/* webpackIgnore: true */ a))\n", "f(import(a))\n"},
	{"jsx", "f(<p>a <b/></p>)\n", "f(<p>a\n<b/></p>)\n"},
	{"py", "if a:\n    f()\n    g()\n", "if a:\n    f()\n      g()\n"},
	{"py", "a = 1 + \\\n    2\n", "a = 1 +\n    2\n"},
	{"py", "a, b, c = x\n", "a, (b, c) = x\n"},
	{"py", "f(f'{a=}')\n", "f(f'{a = }')\n"},
	{"py", "f(f'{a}')\n", "f(t'{a}')\n"},
	{"py", "f()\n", "f(),\n"},
	{"py", "a = f()\nb = g()\n", "a = f() b = g()\n"},
	{"py", "class A:\n    'Text.'\n", "class A:\n'Text.'\n"},
	{"py", "def f(a): pass\n", "def f((a)): pass\n"},
	{"py", "# coding: utf-8\nf()\n", "# coding: latin-1\nf()\n"},
	{"py", "def f():\n    \"\"\"\n    >>> f()\n    1\n    \"\"\"\n", "def f():\n    \"\"\"\n    >>> f()\n    2\n    \"\"\"\n"},
	{"go", "package a\n//go:embed a\nvar A string\nvar B string\n", "package a\nvar A string\n//go:embed a\nvar B string\n"},
	{"go", "package a\nfunc Example() {\n// Output:\n// 1\n}\n", "package a\nfunc Example() {\n// Output:\n// 2\n}\n"},
}

var changesOfLayout = []pairOfTexts{
	{"kt", "fun f() { a.b(); g() }\n", "fun f() {\n  a\n    .b()\n  g()\n}\n"},
	{"c", "#define F(x) x + 1\nint a[] = {1};\n", "#define F(x) \\\n  x + 1\nint a[] = {\n  1,\n};\n"},
	{"rs", "fn f() { match a { 1 => g(), _ => { return } } }\n", "fn f() { match a { 1 => { g() } _ => { return; } } }\n"},
	{"rb", "def f\n  <<~A\n    a\n  A\nend\n", "def f\n    <<~A\n        a\n    A\nend\n"},
	{"php", "<?php /** Old. @Guard(\"a\") */ function f() {} ?>\n", "<?php /** New.\n * @Guard(\n * \"a\"\n * )\n */\nfunction f() {}\n"},
	{"vue", "<template>\n<a b=\"c\">d</a>\n</template>\n", "<template>\n  <!-- A link. -->\n  <a\n    b=\"c\"\n  >d</a>\n</template>\n"},
	{"jsx", "f(<p>a <b/> c d</p>)\n", "f(<p>\n  a{\" \"}\n  <b/> c\n  d\n</p>)\n"},
	{"js", "f({'a': 'it\\'s'}, 1.50, new A)\n", "f({ a: \"it's\" }, 1.5, new A());\n"},
	{"py", "# coding: utf-8\nf('a\\n' 'b', f'{a+1}', 1.)\n", "f(\"a\\nb\", f\"{a + 1}\", 1.0)\n"},
	{"go", "package a\nimport \"os\"\nimport \"io\"\n", "package a\nimport (\n\"io\"\n\"os\"\n)\n"},
}

// noticed reviews the pairs as one change, and reports for each whether anything is said of its file.
func noticed(t *testing.T, pairs []pairOfTexts) []bool {
	t.Helper()
	before, after := gittest.Files{}, gittest.Files{}
	paths := make([]string, len(pairs))
	for i, pair := range pairs {
		paths[i] = "p" + strconv.Itoa(i) + "/a." + pair.extension
		before[paths[i]], after[paths[i]] = pair.before, pair.after
	}
	r := edited(t, before, after, review.Options{})
	named := map[string]bool{}
	for _, change := range r.Changes.Results() {
		named[change.Path] = true
	}
	for _, unread := range r.Unanalyzed {
		named[unread.Path] = true
	}
	found := make([]bool, len(pairs))
	for i, path := range paths {
		found[i] = named[path]
	}
	return found
}

func TestAChangeOfMeaningIsNeverCosmetic(t *testing.T) {
	for i, found := range noticed(t, changesOfMeaning) {
		if !found {
			t.Errorf("called cosmetic: %q", changesOfMeaning[i])
		}
	}
}

func TestAFormattersWorkIsCosmetic(t *testing.T) {
	for i, found := range noticed(t, changesOfLayout) {
		if found {
			t.Errorf("reported: %q", changesOfLayout[i])
		}
	}
}

func TestAChangeOfModeIsAChange(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit(gittest.Files{"run.py": "print(1)\n", "run.sh": "echo 1\n", "link.py": "run.py"})
	repo.Git("checkout", "--quiet", "-b", "topic")
	repo.Git("update-index", "--chmod=+x", "run.py", "run.sh")
	blob := strings.TrimSpace(repo.Git("rev-parse", "HEAD:link.py"))
	repo.Git("update-index", "--cacheinfo", "120000,"+blob+",link.py")
	repo.Git("commit", "--quiet", "--message", "Change modes")
	repo.Git("reset", "--quiet", "--hard")

	r := run(t, repo, review.Options{})
	equal(t, "changes", changedIDs(r), []string{"run.py"})
	equal(t, "other files", r.OtherFiles, []string{"run.sh"})
	equal(t, "unanalyzed files", len(r.Unanalyzed), 1)
}
