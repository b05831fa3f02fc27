package doubt

import (
	"slices"
	"strings"
	"sync"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// otherFiles are all that a family's symbols can be named in, beyond its own source.
type otherFiles struct {
	*corpus
	// rules holds the family's text rules that match each file.
	rules map[int32][]*lang.TextRule
}

func (g *Graph) otherFilesOf(fam *resolve.Family) *otherFiles {
	if g.others[fam] == nil {
		g.others[fam] = sync.OnceValue(func() *otherFiles { return g.readOtherFiles(fam) })
	}
	return g.others[fam]()
}

// TextReader returns work that another core may do at any time: to read and index the texts that could name a file's symbols.
func (g *Graph) TextReader(file int32) (read func()) {
	fam := g.FamilyOf[file]
	if fam == nil || g.others[fam] != nil {
		return func() {}
	}
	indexed := sync.OnceValue(func() *otherFiles {
		files := g.readOtherFiles(fam)
		files.indexWords()
		return files
	})
	g.others[fam] = indexed
	return func() { indexed() }
}

// readOtherFiles takes every unread file that could name code, and whatever else a rule asks for.
func (g *Graph) readOtherFiles(fam *resolve.Family) *otherFiles {
	files := &otherFiles{rules: map[int32][]*lang.TextRule{}}
	files.corpus = g.newCorpus(func(f *tree.File) bool {
		if !mayHoldCode(f) {
			return false
		}
		var rules []*lang.TextRule
		for i := range fam.TextRules {
			if rule := &fam.TextRules[i]; (!f.IsReadInFull() || rule.Foreign) && rule.Only == nil && rule.Matches(f.Path) {
				rules = append(rules, rule)
			}
		}
		if rules != nil {
			index, _ := g.Tree().Index(f.Path)
			files.rules[int32(index)] = rules
		}
		return rules != nil || isSearchedFor(fam, f)
	})
	return files
}

// textDoubts lists the other files that name s. A hit stands unless there is a reason to dismiss it.
func (g *Graph) textDoubts(s Symbol) (doubts []Doubt) {
	files := g.otherFilesOf(g.File(s.File).Family)
	for _, t := range files.unreadable {
		for _, rule := range files.rules[t.index] {
			if rule.Code {
				doubts = append(doubts, g.textDoubt(t, 0, answer.UnreadCode, rule.ID, rule.What, "could not be read"))
			}
		}
	}
	names := g.namesInText(s)
	for _, name := range names {
		for _, t := range g.textsNaming(files, s, name) {
			before := len(doubts)
			for _, rule := range files.rules[t.index] {
				doubts = g.appendRuleHit(doubts, rule, t, s, name)
			}
			if len(doubts) == before {
				doubts = g.appendUndismissedHit(doubts, t, s, name)
			}
		}
	}
	for i := range g.File(s.File).Family.TextRules {
		switch rule := &g.File(s.File).Family.TextRules[i]; {
		case rule.Spelling != nil:
			doubts = append(doubts, g.ruleHits(rule, s, rule.Spelling(subject{g, s}))...)
		case rule.Only != nil && rule.Only(subject{g, s}):
			for _, t := range g.filesOfRule(rule).mayHold(g.Name(s)) {
				doubts = g.appendRuleHit(doubts, rule, t, s, g.Name(s))
			}
		}
	}
	return doubts
}

func (g *Graph) filesOfRule(rule *lang.TextRule) *corpus {
	if g.byRule[rule] == nil {
		g.byRule[rule] = g.newCorpus(func(f *tree.File) bool { return mayHoldCode(f) && rule.Matches(f.Path) })
	}
	return g.byRule[rule]
}

// namesInText lists the words by which another kind of file would name s.
func (g *Graph) namesInText(s Symbol) (names []string) {
	fam, d := g.File(s.File).Family, g.Decl(s)
	for i, n := range g.IncomingOf(s).Names {
		isKeyword := n.Text == defaultExport && fam.MainExport != "" && !g.IsMember(s) // Text names such an export by its file.
		if !isKeyword && !d.Flags.Has(facts.Local) && (i == 0 || d.Kind == facts.KindConstructor) && !g.isCommonToConstructors(s, n) {
			names = append(names, n.Text)
		}
	}
	if fam.Has(lang.CrossNames) && resolve.MayCross(d) {
		for _, other := range fam.OtherNames(g.Name(s)) {
			names = resolve.AppendNew(names, other)
		}
	}
	return names
}

// ruleHits searches the files of one rule.
func (g *Graph) ruleHits(rule *lang.TextRule, s Symbol, name string) (doubts []Doubt) {
	if name == "" {
		return nil
	}
	files := g.otherFilesOf(g.File(s.File).Family)
	for _, t := range g.textsNaming(files, s, name) {
		if slices.Contains(files.rules[t.index], rule) {
			doubts = g.appendRuleHit(doubts, rule, t, s, name)
		}
	}
	return doubts
}

func (g *Graph) appendRuleHit(doubts []Doubt, rule *lang.TextRule, t *text, s Symbol, name string) []Doubt {
	if line := t.find(name, func(line string) bool { return rule.Reaches == nil || rule.Reaches(subject{g, s}, line) }); line > 0 {
		doubt := g.ruleDoubt(rule, t, line)
		if !rule.Code && g.isOutOfTextsSight(t, s) {
			doubt.Weight = Remote
		}
		return append(doubts, doubt)
	}
	return doubts
}

// isOutOfTextsSight reports whether s is in a script that a text neither loads nor belongs to, and has a name that the
// text could well hold by chance: an export that it would have to import, or one plain word.
func (g *Graph) isOutOfTextsSight(t *text, s Symbol) bool {
	f, name := g.File(s.File), g.Name(s)
	isCompanion := stemOf(g.Tree().Files[t.index].Path) == stemOf(g.Path(s))
	switch {
	case f.Family.MainExport == "" || isCompanion || g.lineNamingFile(t, s.File) > 0:
		return false
	case g.IsMember(s) || f.Flags&facts.Script != 0:
		return !lang.IsCompound(name) && t.find(name, func(line string) bool { return formsOf(line, name)&called != 0 }) == 0
	}
	return g.Decl(s).Kind != facts.KindConstructor && !strings.Contains(t.content, "import ") && g.isImported(s.File)
}

func (g *Graph) ruleDoubt(rule *lang.TextRule, t *text, line int) Doubt {
	reason := answer.PossibleUse
	if rule.Code {
		reason = answer.UnreadCode
	}
	return g.textDoubt(t, line, reason, rule.ID, rule.What, "names it")
}

// IsInOtherFiles reports whether a file that is not read as code, such as a makefile, holds a name.
func (g *Graph) IsInOtherFiles(n *resolve.Name) bool {
	return slices.ContainsFunc(g.otherFilesOf(n.Family).mayHold(n.Text), func(t *text) bool { return t.find(n.Text, nil) > 0 })
}
