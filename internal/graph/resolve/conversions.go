package resolve

import (
	"cmp"
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// graded is an overload with a grade for each argument, and last for the receiver of an extension.
type graded struct {
	grader
	*Overload
	// declared are the types of the parameters as written, and wanted what the receiver makes of them.
	declared, wanted []*Value
	grades           []fitness
	// gathers says that a variadic parameter takes its arguments one by one, and omits that a default is used.
	gathers, omits bool
	// lacksType says that a type parameter cannot be inferred, or is given a type outside its bound.
	lacksType bool
}

func (g *Graph) graded(o *Overload, args Arguments) *graded {
	t, args := g.withReceiver(o.Target, args)
	sig := g.Declared(t.Symbol)
	r := &graded{grader: grader{g, sig.file.Family, g.typeParams(t.Symbol)}, Overload: o}
	if t.Receiver != nil {
		sig.env = g.memberEnv(t)
	}
	written := g.EvalAll(args.File, args.types)
	if len(written) == len(r.own) && written != nil {
		sig.env = &Env{params: r.own, args: written, next: sig.env}
	}
	r.gathers = o.maySpread
	for i, arg := range args.List {
		param, _ := sig.parameterFor(args, i)
		declared, given := g.Eval(sig.file, param.Expr), g.Eval(args.File, arg.Expr)
		items, isLiteral := g.literalItems(args.File, arg.Expr)
		isArray := func(v *Value) bool { return r.fam.IsArray(v.typeName()) }
		isCollection := isLiteral || given == Nothing || slices.ContainsFunc(given.Parts(), isArray)
		if param.Flags.Has(facts.Spread) && len(args.List) == len(sig.params) && isCollection {
			declared, r.gathers = builtin(r.fam.Intern("Array")).withArgs([]*Value{declared}), false
		}
		wanted := r.seenThrough(declared, sig.env)
		fit := r.grade(wanted, given, 0)
		switch {
		case (arg.Flags^param.Flags)&facts.ByReference != 0:
			fit = fitNever
		case isLiteral:
			fit = r.gradeItems(wanted, items)
		case (given == Nothing || o.nulls[i].given) && !o.nulls[i].taken && g.refusesAnyNull(r.fam, wanted):
			fit = fitNever
		}
		r.add(declared, wanted, fit)
	}
	hasDefault := func(p facts.Operand) bool { return p.Flags.Has(facts.HasDefault) }
	r.omits = len(args.List) < len(sig.params) && slices.ContainsFunc(sig.params, hasDefault)
	if t.Receiver != nil && r.isExtension() {
		extended := g.extended(t.Symbol)
		r.add(extended, extended, r.grade(extended, t.Receiver, 0))
	}
	for i, param := range r.own {
		isInferred := func(declared *Value) bool { return r.mentions(declared, param, 0) }
		r.lacksType = r.lacksType || written == nil && !slices.ContainsFunc(r.declared, isInferred) ||
			i < len(written) && r.grade(g.DeclValue(param), written[i], 0) == fitNever
	}
	return r
}

// mentions reports whether a type holds a type parameter.
func (r *graded) mentions(v *Value, param Symbol, depth int) bool {
	parts := v.Args
	if v.Kind == kindClosure {
		s, _ := r.signatureOf(r.fam, v, 0)
		parts = []*Value{r.Eval(s.file, s.result)}
		for _, p := range s.params {
			parts = append(parts, r.Eval(s.file, p.Expr))
		}
	}
	return v.Kind == KindTypeParam && v.Symbol == param ||
		depth < maxNesting && slices.ContainsFunc(parts, func(part *Value) bool { return r.mentions(part, param, depth+1) })
}

// seenThrough leaves a type parameter open where the receiver does not tell what it is.
func (r *graded) seenThrough(declared *Value, env *Env) *Value {
	if wanted := r.substitute(declared, env); !r.isOwn(declared) || slices.ContainsFunc(wanted.Parts(), isTyped) {
		return wanted
	}
	return declared
}

// nullMismatches counts the arguments that differ from their parameter in whether they are declared to hold null.
func (r *graded) nullMismatches() (count int) {
	for _, null := range r.nulls {
		if null.given != null.taken {
			count++
		}
	}
	return count
}

func (r *graded) add(declared, wanted *Value, fit fitness) {
	r.declared, r.wanted, r.grades = append(r.declared, declared), append(r.wanted, wanted), append(r.grades, fit)
}

func (r *graded) isExtension() bool { return r.Decl(r.Symbol).Flags.Has(facts.Extension) }

func (r *graded) worst() fitness {
	if r.lacksType {
		return fitNever
	}
	return slices.Min(append(slices.Clip(r.grades), fitExactly))
}

// literalItems reads a collection that takes its type from where it goes: [a, b].
func (g *Graph) literalItems(f *File, id facts.ExprID) ([]*Value, bool) {
	if e := &f.Exprs[id]; e.Op == facts.OpUnknown && f.Exprs[e.Given].Op == facts.OpItems {
		return g.EvalAll(f, f.Exprs[e.Given].List), true
	}
	return nil, false
}

// outranked lists the overloads that the arguments' probable types speak against, in a family that has Widens.
func (g *Graph) outranked(rivals []Overload, args Arguments) (worse []Target) {
	var all []*graded
	for i := range rivals {
		if r := g.graded(&rivals[i], args); r.isProbablyLibrarys(args) {
			worse = append(worse, r.Target)
		} else {
			all = append(all, r)
		}
	}
	for _, floor := range []fitness{fitLoosely, fitPerhaps} {
		// An overload that takes anything says nothing against one whose conversion is not known.
		reaches := func(r *graded) bool {
			return r.worst() >= floor && (floor == fitLoosely || !slices.ContainsFunc(r.wanted, (*Value).isTop))
		}
		if slices.ContainsFunc(all, reaches) {
			all = slices.DeleteFunc(all, func(r *graded) bool {
				if r.worst() < floor {
					worse = append(worse, r.Target)
				}
				return r.worst() < floor
			})
		}
	}
	var beaten []Target
	for _, r := range all {
		if slices.ContainsFunc(all, func(other *graded) bool { return other != r && other.outranks(r) }) {
			beaten = append(beaten, r.Target)
		}
	}
	if len(beaten) < len(all) {
		worse = append(worse, beaten...)
	}
	return worse
}

// isProbablyLibrarys reports whether a call on a value that is not ours only shares its name with an extension.
func (r *graded) isProbablyLibrarys(args Arguments) bool {
	if !r.isExtension() || r.Receiver == nil || r.Receiver.Type != nil {
		return false
	}
	receiver, name := r.grades[len(r.grades)-1], r.NameOf(r.Symbol)
	isMethod := func(s Symbol) bool {
		return r.Decl(s).Kind == facts.KindMethod && !r.Decl(s).Flags.Has(facts.Extension|facts.Static)
	}
	switch {
	case receiver == fitNever || r.worst() == fitNever && r.Weak:
		return true
	case receiver >= fitSurely && isTyped(r.Receiver):
		return false
	}
	return args.File.Family.IsCommonMember(name.Text) || !r.Receiver.IsOutside() && slices.ContainsFunc(r.Declarations(r.fam, name), isMethod)
}

// outranks follows the order in which a compiler tries functions, and then compares them argument by argument.
func (r *graded) outranks(other *graded) bool {
	switch {
	case r.Rank != other.Rank || !r.Receiver.equalTo(other.Receiver):
		return false
	case r.comesBefore(other):
		return r.worst() >= fitSurely || r.worst() > other.worst() || r.worst() == fitPerhaps && r.File(r.Symbol.File).IsPrelude()
	case other.comesBefore(r):
		return other.worst() < fitSurely && r.worst() > other.worst() && !r.File(other.Symbol.File).IsPrelude()
	}
	better, isOpen := false, false
	for i := range min(len(r.grades), len(other.grades)) {
		switch {
		case r.isBetterAt(other, i):
			better = true
		case other.isBetterAt(r, i):
			return false
		case r.grades[i] != fitExactly || other.grades[i] != fitExactly:
			isOpen = isOpen || !r.sameType(r.fam, r.wanted[i], other.wanted[i]) && !r.gathersAnything(other, i) && !other.gathersAnything(r, i)
		}
	}
	return better || !isOpen && r.winsTie(other)
}

func (r *graded) comesBefore(other *graded) bool {
	order := func(o *graded) int {
		switch {
		case o.isLibraryExtension(o.Symbol):
			return int(outOfScope)
		case o.isExtension():
			return int(o.tier) + 1
		}
		return 0
	}
	return order(r) < order(other) || r.fam.Has(lang.DerivedOverloadsFirst) && order(other) == 0 && r.hides(r.Overload, other.Overload)
}

// gathersAnything reports whether argument i goes to a parameter of any type, while the other's takes it as it is.
func (r *graded) gathersAnything(other *graded, i int) bool {
	return r.wanted[i].isTop() && other.isOwn(other.wanted[i])
}

func (r *graded) isBetterAt(other *graded, i int) bool {
	own, rival := r.grades[i], other.grades[i]
	switch {
	case own == fitSurely && rival == fitSurely:
		return r.isNarrower(r.wanted[i], other.wanted[i]) && !r.isNarrower(other.wanted[i], r.wanted[i])
	case own <= rival || own < fitSurely:
		return false
	}
	takesAnything := r.wanted[i].isTop() || r.isOwn(r.wanted[i]) && rival == fitPerhaps
	return !takesAnything || rival == fitNever
}

func (r *graded) isNarrower(param, other *Value) bool {
	if param.Kind == kindClosure && other.Kind == kindClosure && r.invoke(r.fam, param, Arguments{}) == Nothing {
		return false
	}
	return r.grade(other, param, 0) >= fitSurely
}

// winsTie decides between two functions that take the arguments equally well.
func (r *graded) winsTie(other *graded) bool {
	switch {
	case (r.own == nil) != (other.own == nil):
		return r.own == nil
	case r.gathers != other.gathers:
		return other.gathers
	case r.gathers && r.defaults != other.defaults:
		return r.defaults > other.defaults
	case r.omits != other.omits:
		return other.omits
	}
	return cmp.Or(r.generality(r.declared, 0)-r.generality(other.declared, 0), r.nullMismatches()-other.nullMismatches()) < 0
}

// generality is lower for the more specific signature. A bare type parameter weighs more than one inside a type.
func (r *graded) generality(types []*Value, depth int) (sum int) {
	for _, v := range types {
		switch {
		case depth > maxNesting:
		case v.Kind == KindTypeParam:
			sum += 1 << (maxNesting - depth)
		case v.Kind == kindClosure:
			sum += r.generality(r.invoke(r.fam, v, Arguments{}).Parts(), depth+1)
		default:
			sum += r.generality(v.Args, depth+1)
		}
	}
	return sum
}

// mayHideLibrarys reports whether a type of ours may also inherit a method of this name from outside, for the calls that t cannot take.
func (g *Graph) mayHideLibrarys(t Target) bool {
	n := g.NameOf(t.Symbol)
	if n.Family.Widens == nil || t.Receiver == nil || t.Receiver.Type == nil || g.Decl(t.Symbol).Kind != facts.KindMethod {
		return false
	}
	return g.EveryValueHas(n) || len(g.BasesThatMayHave(t.Receiver.Type, n, facts.WantCallable)) > 0
}

// differInNull tells int from int?. On a class the mark is only a hint, which an override may leave out.
func (g *Graph) differInNull(fa, fb *File, x, y facts.ExprID) bool {
	isPlain := func(f *File, id facts.ExprID) bool {
		// Nullable<int> has no mark either.
		return !isNullable(f, id) && (f.Exprs[id].Op != facts.OpInstance || f.Exprs[f.Exprs[id].X].Op != facts.OpApply)
	}
	return (isNullable(fa, x) && isPlain(fb, y) || isNullable(fb, y) && isPlain(fa, x)) && g.refusesAnyNull(fa.Family, g.Eval(fa, x))
}

func (g *Graph) refusesAnyNull(fam *Family, v *Value) bool {
	if v.Type != nil {
		return g.Decl(v.Type.Symbol).Kind == facts.KindEnum
	}
	takes, isKnown := fam.Widens(v.typeName(), "")
	return isKnown && !takes
}
