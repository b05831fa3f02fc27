package enums

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/lexer"
)

// Listing is code that chooses among values, or lists them.
type Listing struct {
	// Form is what to call it: "switch", "table".
	Form string
	// tokens are all of it, and start is where they stand in their file.
	tokens lexer.Tokens
	start  int
	// labels say when each arm is taken. A default is an arm whose label names nothing.
	labels []lexer.Tokens
}

// The forms that are not named by their keyword.
const (
	ifChain = "chain of conditions"
	table   = "table"
	list    = "list"
)

// listingsIn finds every switch, chain of conditions and bracketed list of a file.
func listingsIn(tokens lexer.Tokens) (listings []Listing) {
	claimed := map[int]bool{}
	for i, t := range tokens {
		var l Listing
		switch {
		case claimed[i] || tokens.At(i-1).Is(".", "->", "::", "$") && t.Kind == lexer.Word:
		case t.Is("switch", "match", "when", "case"):
			if l = indentedChoice(tokens, i); l.labels == nil && !t.Is("case") {
				l, claimed[bodyAfter(tokens, i)] = bracedChoice(tokens, i), true
			}
		case t.Is("if") && (t.StartsLine || tokens.At(i-1).Is("return", "=")):
			l = chainOfConditions(tokens, i, claimed)
		case t.Opens():
			l = bracketed(tokens, i)
		}
		if l.start = i; len(l.labels) > 0 {
			listings = append(listings, l)
		}
	}
	return listings
}

// bracedChoice reads a switch, a match or a when whose arms stand in braces.
func bracedChoice(tokens lexer.Tokens, keyword int) Listing {
	open := bodyAfter(tokens, keyword)
	if open < 0 {
		return Listing{}
	}
	l, body := Listing{Form: tokens[keyword].Text, tokens: tokens[keyword:tokens.Next(open)]}, tokens.Inside(open)
	switch {
	case body.At(0).Is("case", "default") && l.Form == "switch":
		l.labels = caseLabels(body)
	case l.Form == "when":
		l.labels = labelsBefore(body, "->")
	default:
		l.labels = arrowLabels(body)
	}
	return l
}

func caseLabels(body lexer.Tokens) (labels []lexer.Tokens) {
	for i, t := range body.Outer() {
		if t.Is("case") || t.Is("default") && !body.At(i-1).Is(".", "=", "return") {
			label, _, _ := body[i+1:].Cut(":", "->")
			labels = append(labels, label)
		}
	}
	return labels
}

// labelsBefore reads arms that end with their line. A label starts on the line of its arrow, or on those that a comma joins to it.
func labelsBefore(body lexer.Tokens, arrow string) (labels []lexer.Tokens) {
	start := 0
	for i, t := range body.Outer() {
		if t.StartsLine && !body.At(i-1).Is(",") && !t.Is(arrow) {
			start = i
		}
		if t.Is(";") {
			start = i + 1
		}
		if t.Is(arrow) {
			labels = append(labels, body[start:i])
		}
	}
	return labels
}

// arrowLabels reads arms that end with a comma or a block: A, B => x, and A | B => { ... }.
func arrowLabels(body lexer.Tokens) (labels []lexer.Tokens) {
	start, inLabel := 0, true
	for i, t := range body.Outer() {
		next := body.At(body.Next(i))
		endsWithBlock := t.Is("{") && (body.At(i-1).Is("=>") || next.StartsLine) && !next.Is(".", "else", "?")
		switch {
		case inLabel && t.Is("=>"):
			labels, inLabel = append(labels, body[start:i]), false
		case !inLabel && (t.Is(",") || endsWithBlock):
			start, inLabel = body.Next(i), true
		}
	}
	return labels
}

// indentedChoice reads Python's match and Ruby's case.
func indentedChoice(tokens lexer.Tokens, keyword int) Listing {
	at := keyword + len(tokens.Line(keyword))
	first := tokens.At(at)
	isPython, isRuby := tokens[keyword].Is("match") && first.Is("case"), tokens[keyword].Is("case") && first.Is("when", "in")
	if !isPython && !isRuby {
		return Listing{}
	}
	l := Listing{Form: tokens[keyword].Text}
	for ; at < len(tokens) && tokens[at].Indent >= first.Indent; at += len(tokens.Line(at)) {
		if tokens[at].Indent > first.Indent {
			continue
		}
		if !tokens[at].Is(first.Text, "else") {
			break
		}
		label, _, _ := tokens.Line(at)[1:].Cut("then")
		if isPython || tokens[at].Is("else") {
			label, _, _ = label.Cut(":")
		}
		if tokens[at].Is("else") {
			label = nil
		}
		l.labels = append(l.labels, label)
	}
	l.tokens = tokens[keyword:at]
	return l
}

// chainOfConditions reads an if with its else-ifs, or several ifs in a row. What follows such a row is its default.
func chainOfConditions(tokens lexer.Tokens, start int, claimed map[int]bool) Listing {
	l, indent, isRow, at := Listing{Form: ifChain}, tokens[start].Indent, false, start
	for ; at < len(tokens); at = tokens.Next(at) {
		t := tokens[at]
		isLevel := t.Indent == indent
		if t.Is("}", ")", "]") || t.StartsLine && t.Indent < indent {
			break
		}
		if t.StartsLine && isLevel && at > start && !t.Is("{", "if", "else", "elif", "elsif", "elseif", "end") {
			if isRow {
				l.labels = append(l.labels, nil)
			}
			break
		}
		switch {
		case !isLevel:
		case t.Is("if", "elif", "elsif", "elseif"):
			isNew := t.Is("if") && at > start && !tokens.At(at-1).Is("else")
			if isNew && len(l.labels) > 1 && !isRow {
				l.tokens = tokens[start:at]
				return l
			}
			isRow, claimed[at] = isRow || isNew, !isNew && at > start || claimed[at]
			l.labels = append(l.labels, conditionAt(tokens, at+1))
		case t.Is("else") && !tokens.At(at+1).Is("if"):
			l.labels = append(l.labels, nil)
		}
		if isRow && len(l.labels) > maxRow {
			return Listing{}
		}
	}
	if l.tokens = tokens[start:at]; len(l.labels) < 2 {
		return Listing{}
	}
	return l
}

// maxRow keeps a long row of ifs from being read again from each of them.
const maxRow = 64

// conditionAt returns nothing for a condition that does not test for equality.
func conditionAt(tokens lexer.Tokens, at int) lexer.Tokens {
	condition, _, _ := tokens.Line(at).Cut("{", "return", "then")
	if condition.Has("!=", "!==", "not", "!") || !condition.Has("==", "===", "is", "in", "equals", "Equals", "let", "matches") {
		return nil
	}
	if before, _, found := condition.Cut(":"); found && !before.At(len(before)-1).Is("==") {
		return before
	}
	return condition
}

// bracketed reads the entries of a literal or of a call. It is a table if they all have keys.
func bracketed(tokens lexer.Tokens, open int) Listing {
	entries := tokens.Inside(open).Split(",")
	if len(entries) < 2 {
		return Listing{}
	}
	l := Listing{Form: table, tokens: tokens[open:tokens.Next(open)]}
	if tokens.Spells(open-3, "Map", ".", "of") {
		for pair := range slices.Chunk(entries, 2) {
			l.labels = append(l.labels, pair[0])
		}
		return l
	}
	for _, entry := range entries {
		key, _, isKeyed := entry.Cut(":", "=>", "=", "to")
		if !isKeyed || len(key) == 0 {
			return Listing{Form: list, tokens: l.tokens, labels: entries}
		}
		l.labels = append(l.labels, key)
	}
	return l
}
