package clang

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Confirms is true only of a slip of the fingers, or a miscount, that no header and no macro can make good.
// Any other name that is not found may be the system's, since its headers are not read.
func (m *includes) Confirms(miss *lang.Miss) bool {
	switch {
	case miss.From.Decl.Flags.Has(facts.Wrapped) || miss.Expr == nil:
		return false // A macro's body means what it does where it is used.
	case miss.Callees != nil:
		return m.isCountedAsWritten(miss)
	case miss.Name == strings.ToUpper(miss.Name) && miss.Types == nil || strings.HasPrefix(miss.Name, "__") || mayBePasted(miss):
		return false
	case miss.Types != nil:
		return miss.IsSlip()
	}
	return miss.Use == facts.UseCall && !mayBeSystemName(miss.Name) && !m.seesUnknownHeader(miss.Scopes) && miss.IsSlip()
}

// Lacks looks past the syntax errors of other files, past the standard library's namespaces, and past lists of exported names.
func (m *includes) Lacks(miss *lang.Miss) bool {
	if miss.DefinedBy != nil {
		mayHoldCode := func(file string) bool { return !lang.HasExtension(file, ".def", ".sym", ".exp", ".map") }
		return !slices.ContainsFunc(miss.DefinedBy, mayHoldCode)
	}
	isOpenEnded := func(p lang.Place) bool { return p.Decl.Flags.Has(facts.OpenEnded) || len(p.File.Errors) > 0 }
	isBareCall := miss.Expr.Op == facts.OpName && miss.Use == facts.UseCall
	if !isBareCall || miss.OutsideBases != nil || slices.ContainsFunc(miss.Around, isOpenEnded) {
		return false
	}
	return !mayBePasted(miss) && (!miss.OpensOutside || !mayBeSystemName(miss.Name) && !m.seesUnknownHeader(miss.Scopes))
}

// mayBePasted reports whether a macro in sight builds names that start and end like this one.
func mayBePasted(miss *lang.Miss) bool {
	return slices.ContainsFunc(slices.Concat(miss.Scopes, miss.Types), func(p lang.Place) bool {
		return slices.ContainsFunc(p.File.Dynamics, func(d facts.Dynamic) bool {
			return d.What == pasting && strings.HasPrefix(miss.Name, d.Prefix) && strings.HasSuffix(miss.Name, d.Suffix)
		})
	})
}

// seesUnknownHeader reports whether a file includes a header that may declare any function: a library's, or a generated one.
func (m *includes) seesUnknownHeader(files []lang.Place) bool {
	return slices.ContainsFunc(files, func(p lang.Place) bool {
		return slices.ContainsFunc(p.File.Imports, func(imported facts.Import) bool {
			isFound := imported.Flags&facts.Computed == 0 && m.Resolve(p.Path, imported.Spec).Status == lang.Found
			return !isFound && !isSystemHeader(imported.Spec) && !holdsSettings(imported.Spec)
		})
	})
}

// holdsSettings recognises the header in which a build writes its choices, as macros in capitals.
func holdsSettings(spec string) bool {
	name := strings.ToLower(strings.TrimSuffix(path.Base(spec), ">"))
	return strings.HasSuffix(name, "config.h") || strings.HasSuffix(name, "version.h") || strings.HasSuffix(name, "export.h")
}

// isCountedAsWritten reports whether the commas of a call, and of its callees, tell the numbers of arguments and parameters.
func (m *includes) isCountedAsWritten(miss *lang.Miss) bool {
	isMacro := func(name string) bool {
		return slices.ContainsFunc(miss.Declarations(name), func(p lang.Place) bool { return p.Decl.Flags.Has(facts.Wrapped) })
	}
	isPlain := func(code []byte) bool {
		for _, word := range lang.Words(string(code)) {
			if isMacro(word) || word != "NULL" && len(word) > 1 && word == strings.ToUpper(word) {
				return false
			}
		}
		return len(code) > 0 && !bytes.ContainsAny(code, "#{")
	}
	// In C++ a library's function may be an overload of ours, and so may a namesake that the lookup missed.
	namesakes := miss.Declarations(miss.Name)
	isDefined := slices.ContainsFunc(miss.Callees, func(p lang.Place) bool { return !p.Decl.Flags.Has(facts.Abstract) })
	if !isDefined || len(namesakes) > len(miss.Callees) || path.Ext(miss.From.Path) != ".c" && mayBeSystemName(miss.Name) {
		return false
	}
	call := statementAt(m.tree.Read(miss.From.Path)[0], miss.Line)
	return isPlain(call) && !slices.ContainsFunc(miss.Callees, func(callee lang.Place) bool {
		text, header := m.tree.Read(callee.Path)[0], callee.Decl.Signature
		if int(header.End) > len(text) || !callee.Decl.Kind.IsFunction() || callee.Decl.Kind == facts.KindConstructor {
			return true
		}
		_, parameters, _ := bytes.Cut(text[header.Start:header.End], []byte(miss.Name))
		return !isPlain(parameters)
	})
}

// statementAt returns the text from the start of a line to the next semicolon.
func statementAt(text []byte, line int) []byte {
	lines := bytes.SplitN(text, []byte{'\n'}, line)
	statement, _, _ := bytes.Cut(lines[len(lines)-1], []byte{';'})
	return statement
}
