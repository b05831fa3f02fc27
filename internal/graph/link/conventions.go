package link

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// addConventionalRoutes serves the methods that have no path of their own at those which a pattern makes of their names.
// It returns the registrations that are left, without those of the same methods, which only gave a verb.
func (r *routing) addConventionalRoutes(fw *framework.Framework, registrations []registration) []registration {
	row, served := &fw.Convention, map[Symbol]bool{}
	var patterns []string
	for _, mapper := range row.Mappers {
		for c := range r.callsOf(r.family, fw, mapper.Call, nil) {
			if pattern := r.textOr(c, mapper.Pattern, mapper.Default); pattern != "" && !r.IsTestCode(c.owner) {
				patterns = resolve.AppendNew(patterns, pattern)
			}
		}
	}
	if patterns == nil {
		return registrations
	}
	hasPath := map[Symbol]bool{}
	for _, reg := range registrations {
		hasPath[reg.owner] = hasPath[reg.owner] || reg.isMark && reg.paths != nil
	}
	for _, class := range r.conventionalControllers(fw) {
		for _, method := range r.actionsOf(class, row) {
			if !hasPath[method] && r.addAction(row, patterns, class, method) {
				served[method] = true
			}
		}
	}
	return slices.DeleteFunc(registrations, func(reg registration) bool {
		return served[reg.owner] && reg.controller != nil && r.classRouter(fw, reg.controller.Symbol).maker == nil
	})
}

// conventionalControllers lists the heirs of the framework's controllers that have no prefix of their own.
func (r *routing) conventionalControllers(fw *framework.Framework) (classes []*resolve.Type) {
	seen := map[*resolve.Type]bool{}
	for base := range fw.Convention.Bases.All() {
		for _, f := range r.LoadAll(r.Mentioning(r.family, r.family.Intern(base))) {
			for _, s := range r.Symbols(int(f.Index)) {
				if r.Decl(s).Kind != facts.KindClass || r.IsTestCode(s) || !r.inheritsFrom(s, fw.Convention.Bases) {
					continue
				}
				for _, class := range r.controllersOf(r.TypeAt(s)) {
					if !seen[class] && r.classRouter(fw, class.Symbol).maker == nil {
						seen[class], classes = true, append(classes, class)
					}
				}
			}
		}
	}
	return classes
}

// actionsOf lists the public methods of a controller, with every overload, since each may answer another verb.
func (r *routing) actionsOf(class *resolve.Type, row *framework.Convention) (actions []Symbol) {
	for _, t := range r.Ancestry(class) {
		for _, member := range r.Members(t.Symbol) {
			d := r.Decl(member)
			isPublic := d.Kind == facts.KindMethod && !d.Flags.Has(facts.Private|facts.Protected|facts.Static|facts.Abstract)
			if isPublic && !r.hasMark(member, row.NoAction) && !row.NoAction.Has(r.Name(member)) {
				actions = append(actions, member)
			}
		}
	}
	return actions
}

func (r *routing) addAction(row *framework.Convention, patterns []string, class *resolve.Type, method Symbol) (added bool) {
	marksOf := func(s Symbol) tableCall {
		return tableCall{Origin: resolve.Origin{File: r.File(s.File)}, owner: s, isMark: true}
	}
	action := framework.ActionName{
		Area: r.textOr(marksOf(class.Symbol), row.Area, ""), Class: r.Name(class.Symbol),
		Method: r.textOr(marksOf(method), row.Name, r.Name(method)),
	}
	for _, pattern := range patterns {
		for _, path := range row.Paths(pattern, action) {
			for _, verb := range r.httpMethods(marksOf(method), row.Methods, "", nil) {
				r.addRoute(&Route{
					Method: verb, Pattern: urlpath.Parse(path), Handlers: []Symbol{method},
					DeclaredAt: method, Line: int(r.Decl(method).Line), Rooted: true,
				}, false)
				added = true
			}
		}
	}
	return added
}
