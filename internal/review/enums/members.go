package enums

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lexer"
)

// names reports whether some code spells a member. A literal one may also be a bare key or a symbol: { asc: 1 }, :asc.
func names(code lexer.Tokens, member lexer.Token) bool {
	for i, t := range code {
		if t.Text != member.Text {
			continue
		}
		isBare := len(code) == 1 || code.At(i-1).Is(":") && i < 3 || code.At(i+1).Is("?")
		if t.Kind == member.Kind || t.Kind == lexer.Word && isBare {
			return true
		}
	}
	return false
}

// isListedBy reports whether a listing names every old member, and has no arm or entry for anything else.
func (g growth) isListedBy(l Listing) bool {
	if l.Form == list && (len(g.old) < minListed || len(l.labels) != len(g.old)) {
		return false
	}
	listed := map[string]bool{}
	for _, label := range l.labels {
		count := 0
		for _, member := range g.Members {
			if names(label, member) {
				listed[member.Text] = true
				count++
			}
		}
		isForeign := count == 0 && !isNull(label) || label.Has("default")
		if isForeign || l.Form == list && count != 1 {
			return false
		}
	}
	return !slices.ContainsFunc(g.old, func(member lexer.Token) bool { return !listed[member.Text] })
}

// header returns what stands before a listing on its line.
func (l Listing) header(file lexer.Tokens) lexer.Tokens {
	from := l.start
	for from > 0 && !file[from].StartsLine {
		from--
	}
	return file[from:l.start]
}

// isImport recognises a list that only brings names in or out, or declares another enumeration.
func (l Listing) isImport(file lexer.Tokens) bool {
	header := l.header(file)
	isExport := header.At(len(header)-1).Is("export", "type", "const", "let")
	return l.isBracketed() && (isExport || header.Has("import", "use", "__all__", "exports"))
}

func (l Listing) isBracketed() bool { return l.Form == table || l.Form == list }

// name returns the variable that a table is assigned to, or "".
func (l Listing) name(file lexer.Tokens) string {
	target, _, isAssigned := l.header(file).Cut("=", ":=")
	if target, _, _ = target.Cut(":"); !isAssigned || !l.isBracketed() {
		return ""
	}
	for target.At(len(target)-1).Is("]") && len(target) > 1 {
		target, _, _ = target[:len(target)-1].Cut("[")
	}
	return target.At(len(target) - 1).Text
}

// hasFallback reports whether a table says that it is partial, or its file reads it with a default: LABELS.get(kind, "other").
func (l Listing) hasFallback(file lexer.Tokens) bool {
	if l.Form != table {
		return false
	}
	if l.header(file).Has("Partial", "defaultdict") || readsWithDefault(file, l.start+len(l.tokens)) {
		return true
	}
	name := l.name(file)
	for i, t := range file {
		isChecked := t.Is(name) && file.At(i+1).Is("[") && file.Spells(i-3, ",", "ok", ":=")
		if name != "" && t.Is(name) && (isChecked || readsWithDefault(file, i+1)) {
			return true
		}
	}
	return false
}

// readsWithDefault looks at what follows a table.
func readsWithDefault(file lexer.Tokens, at int) bool {
	if file.At(at).Is("[") {
		return file.At(file.Next(at)).Is("??", "||", "?")
	}
	method, arguments := file.At(at+1), file.Inside(at+2).Split(",")
	isGivenDefault := method.Is("get", "fetch") && len(arguments) == 2
	return file.Is(at, ".") && (method.Is("getOrDefault", "getOrElse", "GetValueOrDefault", "TryGetValue") || isGivenDefault)
}

// surroundings returns the code in which a new member may be handled apart from a listing: its function, or the lines that name its table.
func (l Listing) surroundings(file lexer.Tokens, holder *facts.Decl) lexer.Tokens {
	if holder.Kind.IsFunction() {
		return file.Within(holder.Span)
	}
	around, name := slices.Clone(l.tokens), l.name(file)
	for i, t := range file {
		if name != "" && t.Is(name) {
			around = append(around, file.Line(i)...)
		}
	}
	return around
}

// isAbout reports whether the names in a listing are the members of this enumeration, and not their namesakes.
func (s *search) isAbout(grown growth, l Listing, holder graph.Symbol, file lexer.Tokens) bool {
	if grown.isLiteral() {
		return s.isAboutLiterals(grown, l, holder, file)
	}
	span, member := l.tokens.Span(), grown.old[0]
	isMember := func(symbol graph.Symbol) bool {
		return int(symbol.File) == grown.side.Index && int(s.head.Decl(symbol).Line) == member.Line
	}
	for _, ref := range s.head.NamesOfIn(holder.File, member.Text) {
		if !span.Holds(ref.Line) {
			continue
		}
		if slices.ContainsFunc(ref.Bound, isMember) {
			return true
		}
		// The label of a switch may be bare, and its subject's type unknown.
		if len(ref.Bound) == 0 && (l.tokens.Has(grown.Name) || !l.isBracketed() && s.hasUniqueMember(grown)) {
			return true
		}
	}
	return false
}

func (s *search) hasUniqueMember(grown growth) bool {
	return slices.ContainsFunc(grown.old, func(member lexer.Token) bool { return len(s.head.Named(member.Text)) <= 1 })
}

// isAboutLiterals wants the type's name nearby, unless a choice has so many of its strings that it can be about nothing else.
func (s *search) isAboutLiterals(grown growth, l Listing, holder graph.Symbol, file lexer.Tokens) bool {
	if l.isBracketed() {
		after := file.Line(l.start)[len(l.tokens):]
		isTyped := l.header(file).Has(grown.Name) || after.Has(grown.Name)
		isPlainVariable := !l.header(file).Has("Record", "type", "interface") && l.name(file) != ""
		return isTyped || l.Form == table && len(grown.old) >= minListed && isPlainVariable
	}
	return len(grown.old) >= minListed || file.Within(s.head.Decl(holder).Span).Has(grown.Name)
}
