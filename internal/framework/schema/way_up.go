package schema

import (
	"github.com/zeroproof/zeroproof/internal/lexer"
)

// cutter takes runs of tokens out of some code.
type cutter struct {
	code
	isCut []bool
}

func newCutter(c code) *cutter { return &cutter{c, make([]bool, len(c.Tokens))} }

func (c *cutter) cut(from, to int) {
	for i := from; i < min(to, len(c.isCut)); i++ {
		c.isCut[i] = true
	}
}

func (c *cutter) rest() code {
	var kept lexer.Tokens
	for i, t := range c.Tokens {
		if !c.isCut[i] {
			kept = append(kept, t)
		}
	}
	return c.with(kept.Linked())
}

// wayUp leaves of a migration the code that runs on its way up, and that can reach the database.
func wayUp(whole code, t *tool) code {
	c := newCutter(whole)
	for i, token := range c.Tokens {
		switch {
		case c.isCut[i] || token.Kind == lexer.Sign:
		case token.Kind == lexer.String:
			if c.isDocstring(i) {
				c.cut(i, i+1)
			}
		case c.startsImport(i), c.startsChatter(i):
			c.cut(i, c.end(i))
		case c.dialect == lexer.Ruby && t.inert.Has(token.Text) && c.Is(i+1, ":"):
			c.cut(i, c.Next(i+2))
		case wayDown.MatchString(token.Text) && (c.definesFunction(i) || c.Is(i+1, "=", ":", "do", "{")),
			t.inert.Has(token.Text) && c.isInertUse(i):
			c.cut(c.start(i), c.end(i))
		case t.undoneBySecond.Has(token.Text) && c.Is(i+1, "("):
			if second := i + 3 + c.Inside(i+1).Find(","); second < c.Next(i+1)-1 && !isKey(c.Tokens, second) {
				c.cut(second, c.end(second))
			}
		}
	}
	c.cutOrphans()
	return c.rest()
}

// isInertUse keeps a call that is handed a function, which may hold steps: sequelize.transaction(async (t) => ...).
func (c code) isInertUse(i int) bool {
	if c.definesFunction(i) || c.Is(i+1, "=", ":", "do", "{") {
		return true
	}
	return c.Is(i+1, "(") && !c.Inside(i+1).Has("=>", "function")
}

func (c code) isDocstring(i int) bool {
	t := c.Tokens[i]
	standsAlone := t.StartsLine && t.Bracket == 0 && (i+1 == len(c.Tokens) || c.Tokens[i+1].StartsLine || c.Is(i+1, ";"))
	return standsAlone && (c.dialect == lexer.Python && !c.Is(i-1, `\`, "=") || c.dialect == lexer.Script && t.Text == "use strict")
}

func (c code) startsImport(i int) bool {
	if !c.Tokens[i].StartsLine || c.Tokens[i].InList() {
		return false
	}
	return c.Is(i, "import") || c.Is(i, "from", "use", "using") && !c.Is(i+1, "(", "var", ":", "=")
}

func (c code) startsChatter(i int) bool {
	t := c.Tokens[i]
	return t.StartsLine && !t.InList() && chatter.Has(t.Text) && !c.Is(i+1, "=", ":")
}

// cutOrphans cuts the functions and constants that only code which is cut had named, such as the reverse of a data migration.
func (c *cutter) cutOrphans() {
	const deepestChain = 4
	for range deepestChain {
		namedByCut, namedByKept := map[string]bool{}, map[string]int{}
		for i, t := range c.Tokens {
			if t.Kind == lexer.Word && c.isCut[i] {
				namedByCut[t.Text] = true
			} else if t.Kind == lexer.Word {
				namedByKept[t.Text]++
			}
		}
		for i, t := range c.Tokens {
			isOrphan := !c.isCut[i] && namedByCut[t.Text] && namedByKept[t.Text] == 1 && !entryNames.Has(t.Text)
			if isOrphan && (c.definesFunction(i) || c.assigns(i) && t.Indent == 0) {
				c.cut(c.start(i), c.end(i))
			}
		}
	}
}

// entryNames are called by the runner, whatever else names them.
const entryNames names = "up Up change upgrade safeUp migrate"
