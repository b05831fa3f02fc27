package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// HandlersIn checks the handlers that the routes on some lines of a file name in data. The Key of each is "Class.action".
func (g *Graph) HandlersIn(file int32, lines Lines) []Reference {
	if !g.MayNameActions(file) {
		return nil
	}
	return g.checkActions(func(a *link.Action) bool { return a.At.File == file && lines(a.Line) })
}

// HandlersOf checks those with one Key or, if it is empty, all.
func (g *Graph) HandlersOf(key string) []Reference {
	return g.checkActions(func(a *link.Action) bool { return key == "" || keyOfAction(a) == key })
}

// isAction reports whether a site names the handler of a route, which HandlersIn checks by its framework's rules.
func (g *Graph) isAction(f *resolve.File, site *facts.Site) bool {
	if site.Use == facts.UseCall || f.Exprs[site.Expr].Op != facts.OpMember || !g.MayNameActions(f.Index) {
		return false
	}
	return slices.ContainsFunc(g.Actions(), func(a link.Action) bool {
		return a.At.File == f.Index && a.Name == f.Name(site.Name) && (a.Member.Expr == site.Expr || a.Line == int(site.Line))
	})
}

func keyOfAction(a *link.Action) string {
	return a.Class[strings.LastIndexByte(a.Class, '\\')+1:] + "." + a.Name
}

func (g *Graph) checkActions(isWanted func(*link.Action) bool) (refs []Reference) {
	for _, action := range g.Actions() {
		if isWanted(&action) {
			refs = append(refs, g.checkAction(&action))
		}
	}
	return refs
}

func (g *Graph) checkAction(a *link.Action) Reference {
	ref := Reference{From: a.At, Line: a.Line, Key: keyOfAction(a), Use: facts.UseValue}
	for _, class := range a.Classes {
		ref.Bound = append(ref.Bound, g.answering(class, a)...)
	}
	switch {
	case ref.Bound != nil:
	case a.Classes == nil:
		ref.fail(Unbound, answer.Undefined, fmt.Sprintf("routes to %s, whose class is not in the repository", ref.Key))
	case slices.ContainsFunc(a.Classes, func(class *resolve.Type) bool { return g.mayAnswerUnseen(class, a) }):
		ref.Standing, ref.Problem = Unchecked, "may be an action that its class does not declare"
	default:
		ref.fail(Broken, answer.Undefined, fmt.Sprintf("routes to %s, which %s does not have", a.Name, a.Classes[0].Name))
		if a.IsImplied || len(a.Classes) > 1 || g.IsTestCode(a.At) || g.librariesBehind(a.Classes[0], a) != nil {
			ref.Standing = Unbound
		} else if a.MayBeUnserved {
			ref.Standing = Suspect
		}
	}
	return ref
}

// answering lists the methods of an action or, failing those, its templates.
func (g *Graph) answering(class *resolve.Type, a *link.Action) (found []Symbol) {
	if found = g.methodsCalled(class, a.Name); found != nil || !a.TemplateSuffices {
		return found
	}
	for i, file := range g.Tree().Files {
		if !strings.HasPrefix(path.Base(file.Path), a.Name+".") || !strings.Contains(file.Path, "views/") {
			continue
		}
		owners := framework.ActionClasses(path.Base(path.Dir(file.Path)))
		isOwner := func(t *resolve.Type) bool {
			return slices.ContainsFunc(owners, func(owner string) bool { return strings.EqualFold(owner, g.Name(t.Symbol)) })
		}
		if slices.ContainsFunc(g.Ancestry(class), isOwner) {
			found = append(found, Symbol{File: int32(i)})
		}
	}
	return found
}

func (g *Graph) methodsCalled(class *resolve.Type, name string) (found []Symbol) {
	for _, member := range g.TypeMember(class, g.FamilyOfType(class).Intern(name), facts.WantAny).Members {
		if !g.File(member.Symbol.File).IsPrelude() {
			found = append(found, member.Symbol)
		}
	}
	return found
}

// mayAnswerUnseen covers a catch-all, a library's controller among the bases, and methods that are defined as the program runs.
func (g *Graph) mayAnswerUnseen(class *resolve.Type, a *link.Action) bool {
	for name := range a.Fallbacks.All() {
		if g.methodsCalled(class, name) != nil {
			return true
		}
	}
	isController := func(base string) bool { return strings.HasSuffix(base, "Controller") }
	isUnread := func(t *resolve.Type) bool { return len(g.File(t.Symbol.File).Errors) > 0 }
	if slices.ContainsFunc(g.librariesBehind(class, a), isController) || slices.ContainsFunc(g.Ancestry(class), isUnread) {
		return true
	}
	f, n := g.File(class.Symbol.File), g.FamilyOfType(class).Intern(a.Name)
	if g.IsDeclaredInOtherCase(f, n) || g.IsInSkippedCode(n) {
		return true
	}
	return a.Member.Expr != 0 && len(g.MakersOf(a.Member.File, a.Member.Expr, g.Bind(a.Member.File, a.Member.Expr), n)) > 0
}

// librariesBehind names the bases and mixins of a class that are outside the repository, and may have actions.
func (g *Graph) librariesBehind(class *resolve.Type, a *link.Action) (names []string) {
	for _, t := range g.Ancestry(class) {
		for _, part := range t.Parts {
			f := g.File(part.File)
			for _, base := range f.Operands(g.Decl(part).Bases) {
				v, written := g.Eval(f, base.Expr), &f.Exprs[base.Expr]
				name := f.Name(written.Name)
				if written.Op == facts.OpMember {
					name = f.Name(f.Exprs[written.X].Name) + "::" + name
				}
				if isPlain := a.PlainBases.Has(name) || v.Name != nil && a.PlainBases.Has(v.Name.Text); v.Type == nil && !isPlain {
					names = append(names, name)
				}
			}
		}
	}
	return names
}
