package link

import (
	"iter"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// tableCall is a call or a mark that a row of a framework's table selects.
type tableCall struct {
	resolve.Origin
	// owner is the code that holds a call, or the declaration that has a mark.
	owner  Symbol
	line   int
	isMark bool
	// method is the HTTP method that its name gives, if any.
	method string
}

// frameworksOf lists the frameworks that a family's code uses.
func (g *Graph) frameworksOf(fam *resolve.Family) []*framework.Framework {
	return slices.DeleteFunc(slices.Clone(fam.Frameworks), func(fw *framework.Framework) bool {
		return fw.Imports != nil && !slices.ContainsFunc(fw.Imports, func(spec string) bool { return g.FamilyImports(fam, spec) })
	})
}

// callsOf yields what a row selects in the files that are wanted.
func (g *Graph) callsOf(fam *resolve.Family, fw *framework.Framework, row framework.Call, wanted func(int32) bool) iter.Seq[tableCall] {
	isUnwanted := func(file int32) bool {
		if row.Form == framework.Static && !g.mentionsFacade(fam, fw, file) {
			return true
		}
		return wanted != nil && !wanted(file) || row.Form == framework.Function && !g.importsFramework(file, fw)
	}
	return func(yield func(tableCall) bool) {
		for name, method := range row.Names.All() {
			n := fam.Intern(name)
			for _, f := range g.LoadAll(slices.DeleteFunc(slices.Clone(g.Mentioning(fam, n)), isUnwanted)) {
				found := callsNamed(f, n)
				if row.Form == framework.Mark {
					found = marksNamed(f, n)
				}
				for _, c := range found {
					if c.method = method; g.hasForm(c.Origin, fw, row) && !yield(c) {
						return
					}
				}
			}
		}
	}
}

// importsFramework spares loading the many files that use a common name, such as path, for something else.
func (g *Graph) importsFramework(file int32, fw *framework.Framework) bool {
	return fw.Imports == nil || slices.ContainsFunc(g.Summary(file).Imports, func(i facts.Import) bool { return isWithin(i.Spec, fw) })
}

func isWithin(path string, fw *framework.Framework) bool {
	return fw.Imports == nil || slices.ContainsFunc(fw.Imports, func(spec string) bool { return strings.HasPrefix(path, spec) })
}

func callsNamed(f *resolve.File, n *resolve.Name) (found []tableCall) {
	for _, site := range f.SitesOf(n) {
		if _, call := f.Mentioned(&site); call != nil {
			at := resolve.Origin{File: f, Expr: site.Expr}
			found = append(found, tableCall{Origin: at, owner: f.Visible(site.Owner), line: int(site.Line)})
		}
	}
	return found
}

// located finds the owner and the line of a call.
func located(call resolve.Origin) tableCall {
	for _, c := range callsNamed(call.File, call.File.Family.Intern(calledName(call))) {
		if c.Origin == call {
			return c
		}
	}
	return tableCall{Origin: call}
}

func marksNamed(f *resolve.File, n *resolve.Name) (found []tableCall) {
	for id := range f.Decls {
		for _, c := range marksOn(f, facts.DeclID(id)) {
			if calledName(c.Origin) != n.Text {
				continue
			}
			for _, site := range f.SitesOf(n) {
				if site.Expr == c.Expr && f.Decls[id].Span.Holds(int(site.Line)) {
					c.line = int(site.Line)
				}
			}
			found = append(found, c)
		}
	}
	return found
}

func marksOn(f *resolve.File, id facts.DeclID) (marks []tableCall) {
	for _, mark := range f.Operands(f.Decls[id].Marks) {
		if mark.Expr != 0 {
			at := resolve.Origin{File: f, Expr: mark.Expr}
			marks = append(marks, tableCall{Origin: at, owner: f.Visible(id), line: int(f.Decls[id].Line), isMark: true})
		}
	}
	return marks
}

// calleeOf returns what a call calls. A mark with no arguments is its own callee.
func calleeOf(o resolve.Origin) facts.ExprID {
	id := o.Expr
	if o.Op() == facts.OpCall {
		id = o.File.Exprs[id].X
	}
	for o.File.Exprs[id].Op == facts.OpApply {
		id = o.File.Exprs[id].X
	}
	return id
}

func calledName(o resolve.Origin) string { return o.File.Name(o.File.Exprs[calleeOf(o)].Name) }

// receiverOf returns what stands before the dot of a call, and whether there is a dot.
func receiverOf(o resolve.Origin) (resolve.Origin, bool) {
	callee := &o.File.Exprs[calleeOf(o)]
	return resolve.Origin{File: o.File, Expr: callee.X}, callee.Op == facts.OpMember && o.File.Exprs[callee.X].Op != facts.OpSpace
}

// selects reports whether a row means a call that was reached some other way than by its name.
func (g *Graph) selects(fw *framework.Framework, row framework.Call, o resolve.Origin) bool {
	return o.Op() == facts.OpCall && (row.Form == framework.Function || row.Names.Has(calledName(o))) && g.hasForm(o, fw, row)
}

func (g *Graph) hasForm(o resolve.Origin, fw *framework.Framework, row framework.Call) bool {
	switch row.Form {
	case framework.Method:
		_, hasReceiver := receiverOf(o)
		return hasReceiver
	case framework.Implicit:
		_, hasReceiver := receiverOf(o)
		return !hasReceiver && g.importsFramework(o.File.Index, fw)
	case framework.Static:
		return isOnFacade(fw, o)
	case framework.Mark:
		return true
	default:
	}
	isTheirs := func(v *resolve.Value) bool {
		// A module that is called has no name of its own: express().
		return v.IsOutside() && isWithin(v.Path, fw) && (row.Names.Has(v.Path) || v.Name != nil && row.Names.Has(v.Name.Text))
	}
	return slices.ContainsFunc(g.Eval(o.File, calleeOf(o)).Parts(), func(v *resolve.Value) bool {
		switch {
		case v.Kind == resolve.KindType && slices.ContainsFunc(g.OutsideBases(v.Type), isTheirs):
			return true
		case v.IsOutside() && v.Path != "":
			return isTheirs(v) || isWithin(v.Path, fw) && row.Names.Has(calledName(o))
		}
		// It is not known, or the repository is the framework itself.
		return row.Names.Has(calledName(o)) && g.importsFramework(o.File.Index, fw)
	})
}
