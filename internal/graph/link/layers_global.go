package link

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/words"
)

// globalLayers is what an application's settings put on its routes.
type globalLayers struct {
	all, defaults   []Layer
	groups, aliases map[string][]Layer
	// In each list of rules, the first that fits a route decides.
	ruleLists [][]pathRule
}

type pathRule struct {
	framework.PathRule
	// scope limits it to some paths, if it is set. layers is empty if it lets anyone in.
	scope  *regexp.Regexp
	layers []Layer
}

func (l *globalLayers) on(route *Route) []Layer {
	layers := slices.Clone(l.all)
	for _, rules := range l.ruleLists {
		at := slices.IndexFunc(rules, func(rule pathRule) bool {
			return rule.Fits(route.Method, route.Pattern.Text) && (rule.scope == nil || rule.scope.MatchString(route.Pattern.Text))
		})
		if at >= 0 {
			layers = append(layers, rules[at].layers...)
		}
	}
	return layers
}

func (g *Graph) globalLayersOf(fam *resolve.Family) *globalLayers {
	t := g.layerTable()
	if t.globals[fam] != nil {
		return t.globals[fam]
	}
	l := &globalLayers{groups: g.namedLayers(fam, framework.LayerGroups), aliases: g.namedLayers(fam, framework.LayerAliases)}
	t.globals[fam] = l
	for _, row := range framework.Globals {
		switch {
		case !slices.ContainsFunc(row.Imports, func(spec string) bool { return g.FamilyImports(fam, spec) }):
		case row.IsDefault:
			l.defaults = append(l.defaults, g.layersOfRow(fam, row)...)
		default:
			l.all = append(l.all, g.layersOfRow(fam, row)...)
		}
	}
	if g.FamilyImports(fam, framework.PathRulesImport) {
		l.ruleLists = append(g.chainedPathRules(fam), g.csrfSwitches(fam))
	}
	l.ruleLists = append(l.ruleLists, g.listedPathRules(fam), g.csrfExceptions(fam))
	return l
}

// namedLayers reads the tables that give names to layers.
func (g *Graph) namedLayers(fam *resolve.Family, settings framework.Names) map[string][]Layer {
	named := map[string][]Layer{}
	for _, setting := range g.productSettings(fam, settings) {
		for _, table := range g.Origins(g.File(setting.File), g.ContentOf(setting).Expr) {
			for _, group := range table.Operands() {
				members := resolve.Origin{File: table.File, Expr: group.Expr}
				named[table.File.Name(group.Name)] = g.layersIn(members, setting.File, int(g.Decl(setting).Line))
			}
		}
	}
	delete(named, "")
	return named
}

func (g *Graph) productSettings(fam *resolve.Family, names framework.Names) (settings []Symbol) {
	for name := range names.All() {
		settings = append(settings, g.Declarations(fam, fam.Intern(name))...)
	}
	return slices.DeleteFunc(settings, func(s Symbol) bool { return !g.Decl(s).Kind.HoldsValue() || g.IsTestCode(s) })
}

// productCalls lists the calls of some names outside tests, in the order in which they are written.
func (g *Graph) productCalls(fam *resolve.Family, names framework.Names) []tableCall {
	calls := slices.DeleteFunc(g.callsByName(fam, names), func(c tableCall) bool { return g.IsTestCode(c.owner) })
	slices.SortFunc(calls, func(a, b tableCall) int {
		return cmp.Or(cmp.Compare(a.File.Index, b.File.Index), cmp.Compare(a.line, b.line), cmp.Compare(a.Expr, b.Expr))
	})
	return calls
}

func (g *Graph) layersOfRow(fam *resolve.Family, row framework.GlobalLayers) []Layer {
	s := layerSearch{Graph: g}
	for _, setting := range g.productSettings(fam, row.Setting) {
		if s.like = (Layer{File: setting.File, Line: int(g.Decl(setting).Line)}); row.IsDefault {
			s.like.Role = Decides
		}
		if content := g.ContentOf(setting); row.Key == "" {
			s.value(content, 0)
		} else {
			for _, table := range g.Origins(content.File, content.Expr) {
				value, _ := operandOf(table, 0, row.Key)
				s.value(value, 0)
			}
		}
	}
	for _, c := range g.productCalls(fam, row.GivenTo) {
		s.like = Layer{File: c.File.Index, Line: c.line}
		s.operands(c.Origin, 0, func(resolve.Origin) bool { return true })
	}
	for _, c := range g.productCalls(fam, row.Call) {
		s.like = Layer{File: c.File.Index, Line: c.line}
		s.add(layerName(c.Origin), nil)
	}
	for token := range row.Provided.All() {
		for _, f := range g.LoadAll(g.Mentioning(fam, fam.Intern(token))) {
			if !g.IsTestCode(f.Symbol(0)) {
				s.provided(f, token)
			}
		}
	}
	return s.found
}

func (s *layerSearch) provided(f *resolve.File, token string) {
	for id := range f.Exprs {
		provider := resolve.Origin{File: f, Expr: facts.ExprID(id)}
		if key, ok := operandOf(provider, 0, "provide"); ok && calledName(key) == token {
			s.like = Layer{File: f.Index, Line: 1}
			for _, site := range f.SitesOf(f.Family.Intern(token)) {
				if site.Expr == key.Expr {
					s.like.Line = int(site.Line)
				}
			}
			class, _ := operandOf(provider, 0, "useClass useExisting")
			s.value(class, 0)
		}
	}
}

// chainedPathRules reads requestMatchers("/admin/**").hasRole("ADMIN"), with one list for each function.
func (g *Graph) chainedPathRules(fam *resolve.Family) (lists [][]pathRule) {
	scopes := map[Symbol]*regexp.Regexp{}
	for _, c := range g.productCalls(fam, framework.PathScopes) {
		if receiver, ok := receiverOf(c.Origin); ok && !words.IsCapitalised(calledName(receiver)) {
			scopes[c.owner] = g.pathRuleOf(c.Origin).Paths
		}
	}
	var owner Symbol
	for _, c := range g.productCalls(fam, framework.PathVerdicts) {
		matcher, ok := receiverOf(c.Origin)
		if !ok || matcher.Op() != facts.OpCall || !framework.PathMatchers.Has(calledName(matcher)) {
			continue
		}
		if lists == nil || c.owner != owner {
			lists, owner = append(lists, nil), c.owner
		}
		rule := pathRule{PathRule: g.pathRuleOf(matcher), scope: scopes[owner]}
		if name := calledName(c.Origin); !framework.PathOpeners.Has(name) {
			rule.layers = []Layer{{
				Name: name, Details: g.DetailsOf(c.Origin), HasArguments: len(c.Operands()) > 0, File: c.File.Index, Line: c.line, Role: Decides,
			}}
		}
		lists[len(lists)-1] = append(lists[len(lists)-1], rule)
	}
	return lists
}

// pathRuleOf reads the methods and the patterns that a matcher is given, or that the matchers inside it are. With none, it takes all.
func (g *Graph) pathRuleOf(matcher resolve.Origin) (rule framework.PathRule) {
	var patterns []string
	isLimited := false
	var read func(call resolve.Origin, depth int)
	read = func(call resolve.Origin, depth int) {
		for _, operand := range call.Operands() {
			arg := resolve.Origin{File: call.File, Expr: operand.Expr}
			if verb := framework.Verb(calledName(arg)); verb != "" && arg.Op() != facts.OpCall {
				rule.Methods = append(rule.Methods, verb)
				continue
			}
			if isLimited = true; arg.Op() == facts.OpCall && depth < maxLayerDepth {
				read(arg, depth+1)
			}
			isUnknown := func(text string) bool { return !isKnown(text) }
			patterns = append(patterns, slices.DeleteFunc(slices.Clone(g.Texts(arg.File, arg.Expr)), isUnknown)...)
		}
	}
	if read(matcher, 0); !isLimited {
		patterns = []string{"/**"}
	}
	rule.Paths = framework.AntPaths(patterns)
	return rule
}

// csrfSwitches reads csrf().disable() and csrf(c -> c.ignoringRequestMatchers("/hooks/**")).
func (g *Graph) csrfSwitches(fam *resolve.Family) (rules []pathRule) {
	for _, c := range g.productCalls(fam, framework.CSRFSetting) {
		for _, site := range g.SitesWithin(c.File.Index, facts.SpanOf(c.line, c.line+1)) {
			isOnNextLine := int(site.Line) > c.line
			receiver, _ := receiverOf(resolve.Origin{File: c.File, Expr: site.Expr})
			if framework.CSRFSwitch.Has(c.File.Name(site.Name)) && (!isOnNextLine || receiver == c.Origin) {
				rules = append(rules, csrfExemption("csrf.disable", framework.AntPaths([]string{"/**"}), c.File.Index, c.line))
			}
		}
	}
	for _, c := range g.productCalls(fam, framework.CSRFPathExemptions) {
		rules = append(rules, csrfExemption("csrf."+calledName(c.Origin), g.pathRuleOf(c.Origin).Paths, c.File.Index, c.line))
	}
	return rules
}

func csrfExemption(name string, paths *regexp.Regexp, file int32, line int) pathRule {
	return pathRule{PathRule: framework.PathRule{Paths: paths}, layers: []Layer{{Name: name, Maker: "csrf_exempt", File: file, Line: line}}}
}

// csrfExceptions reads the lists of paths that need no token.
func (g *Graph) csrfExceptions(fam *resolve.Family) (rules []pathRule) {
	for _, field := range g.productSettings(fam, framework.CSRFExceptField) {
		if content := g.ContentOf(field); framework.ReadGuardName(g.Name(g.Parent(field))).Kind == framework.CSRF {
			paths := framework.StarPaths(g.Texts(content.File, content.Expr))
			rules = append(rules, csrfExemption(g.QualifiedName(field), paths, field.File, int(g.Decl(field).Line)))
		}
	}
	for _, c := range g.productCalls(fam, framework.CSRFExceptCalls) {
		paths := framework.StarPaths(g.texts(c, framework.Arg{At: 1, Keys: "except"}))
		rules = append(rules, csrfExemption(calledName(c.Origin), paths, c.File.Index, c.line))
	}
	return rules
}

func (g *Graph) readsAccessLists(fam *resolve.Family) bool { return g.FamilyImports(fam, `Symfony\`) }

// listedPathRules reads the rules in files that are not code.
func (g *Graph) listedPathRules(fam *resolve.Family) (rules []pathRule) {
	if !g.readsAccessLists(fam) {
		return nil
	}
	for i := range g.Tree().Files {
		file := &g.Tree().Files[i]
		if !framework.IsAccessList(file.Path) {
			continue
		}
		list, _ := framework.ReadAccessList(g.ReadText(int32(i))) // ListError gives the cause.
		for _, listed := range list {
			rule := pathRule{PathRule: listed}
			if len(listed.Roles) > 0 {
				rule.layers = []Layer{{Name: "access_control", Details: listed.Roles, HasArguments: true, File: int32(i), Line: listed.Line}}
			}
			rules = append(rules, rule)
		}
	}
	return rules
}
