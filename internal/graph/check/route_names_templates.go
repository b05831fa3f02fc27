package check

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/template"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// routeNamesInTemplate reports whether a file is a template of any framework that names its routes.
func (g *Graph) routeNamesInTemplate(file int32, lines Lines) (uses []link.RouteNameUse, isTheirs bool) {
	scanned := g.Template(file)
	if scanned == nil {
		return nil, false
	}
	for _, fam := range g.Families {
		for _, fw := range g.NamingFrameworks(fam) {
			if !slices.Contains(fw.Naming.Dialects, scanned.Dialect) {
				continue
			}
			isTheirs = true
			for _, word := range scanned.Names {
				if name, isKept := reversedBy(word, fw); name != "" && lines(word.Line) && !scanned.Binds(word.Text) {
					uses = append(uses, link.RouteNameUse{From: Symbol{File: file}, Line: word.Line, Name: name, Framework: fw, IsVague: isKept})
				}
			}
		}
	}
	return uses, isTheirs
}

// reversedBy returns the name of the route whose path a word makes, if it makes one.
// {% url "pots" as link %} keeps the path, and gives an empty one where the others fail.
func reversedBy(word template.Name, fw *framework.Framework) (name string, isKept bool) {
	if word.Role == template.Filter || word.Role == template.Member && !fw.Naming.Receivers.Has(word.Receiver) {
		return "", false
	}
	for suffix := range fw.HelperSuffixes.All() {
		if name, isHelper := strings.CutSuffix(word.Text, suffix); isHelper && name != "" && name[0] >= 'a' && name[0] <= 'z' {
			return name, false
		}
	}
	if word.Role == template.Tag && !fw.Naming.Tags.Has(word.Text) || word.Role != template.Tag && !fw.Naming.Functions.Has(word.Text) {
		return "", false
	}
	args := word.Args()
	if len(args) == 0 || args[0].Key != "" || !args[0].IsLiteral() {
		return "", false
	}
	return args[0].Text, slices.ContainsFunc(args, func(arg template.Arg) bool { return arg.Word == "as" })
}

func (g *Graph) templatesHolding(name string) []int32 {
	return g.filesHolding(link.LastName(name), func(file *tree.File) bool { return framework.IsTemplate(file.Path) })
}
