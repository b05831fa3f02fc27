package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// maxProblem is the most that a problem says of a signature.
const maxProblem = 200

// checkArguments finds a call that neither its callee nor an overload of it can take.
func (g *Graph) checkArguments(ref *Reference, f *resolve.File, site *facts.Site, r *link.Resolved) {
	_, call := f.Mentioned(site)
	if call == nil || r.Gaps != 0 || !f.Family.Has(lang.StrictArity) {
		return
	}
	if slices.ContainsFunc(f.Errors, f.Decls[site.Owner].Span.Overlaps) {
		return // The arguments may have been misread.
	}
	at := slices.IndexFunc(r.Bound, func(to link.BoundTo) bool {
		d := g.Decl(to.Symbol)
		return d.Kind.IsFunction() && !d.Flags.Has(facts.Wrapped|facts.Getter|facts.Setter) && (!to.Weak || f.Family.Has(lang.Overloads))
	})
	if at < 0 || !g.isPlainCall(r, f.Family) {
		return
	}
	callee, args := r.Bound[at].Symbol, g.ArgumentsOf(f, call)
	if !g.anyTakes(r, args, g.NameOf(callee)) {
		standing := Unbound
		if f.Family.Closed&lang.ClosedCalls != 0 {
			standing = Broken
		}
		ref.fail(standing, answer.CallMisfit, g.wordMisfit(callee, args))
	}
}

func (g *Graph) wordMisfit(callee Symbol, args resolve.Arguments) string {
	f := g.File(callee.File)
	var params []string
	takesAnyKeyword := false
	for _, param := range f.Operands(g.Decl(callee).Params) {
		params, takesAnyKeyword = append(params, f.Name(param.Name)), takesAnyKeyword || param.Flags.Has(facts.KeywordSpread)
	}
	header := answer.Clip(fmt.Sprintf("%s(%s)", g.QualifiedName(callee), strings.Join(params, ", ")), maxProblem)
	for _, arg := range args.List {
		if keyword := args.File.Name(arg.Name); keyword != "" && !takesAnyKeyword && !slices.Contains(params, keyword) {
			return fmt.Sprintf("passes %s, which %s does not take", keyword, header)
		}
	}
	return "passes arguments that do not fit " + header
}

// isPlainCall rules out calls whose arguments may not be the parameters: through a variable,
// or of a method through its type, where the receiver comes first.
func (g *Graph) isPlainCall(r *link.Resolved, fam *resolve.Family) bool {
	return r.Binding.Rest == nil && !slices.ContainsFunc(r.Binding.Targets, func(t resolve.Target) bool {
		d := g.Decl(t.Symbol)
		unbound := t.Receiver != nil && t.Receiver.Kind == resolve.KindType && d.Kind.IsFunction() && !d.Flags.Has(facts.Static)
		inherits := fam.Has(lang.Overloads) && t.Receiver != nil && t.Receiver.Type != nil &&
			len(g.BasesThatMayHave(t.Receiver.Type, g.NameOf(t.Symbol), facts.WantCallable)) > 0
		isBareExtension := d.Flags.Has(facts.Extension) && t.Receiver == nil
		return d.Kind.HoldsValue() || d.Flags.Has(facts.Wrapped) || isBareExtension || unbound || inherits || t.Weak
	})
}

// anyTakes reports whether the callee, or anything else that the call may mean, takes the arguments.
func (g *Graph) anyTakes(r *link.Resolved, args resolve.Arguments, n *resolve.Name) bool {
	takes := func(s Symbol) bool {
		if n.Family.Has(lang.KnownConversions) && g.Decl(s).Kind.IsFunction() && g.Decl(s).Receiver == 0 {
			// Its conversions are known, so types can rule a call out.
			_, fits := g.Applicable(resolve.Target{Symbol: s}, args)
			return fits
		}
		return g.Decl(s).Kind.IsFunction() && g.Declared(s).Takes(args)
	}
	if slices.ContainsFunc(r.Bound, func(to link.BoundTo) bool { return takes(to.Symbol) }) {
		return true
	}
	// A macro may hide that two namespaces are one.
	if n.Family.Has(lang.Macros) && len(n.Family.Spaces) > 1 &&
		slices.ContainsFunc(slices.DeleteFunc(g.Declarations(n.Family, n), g.IsMember), takes) {
		return true
	}
	return n.Family.Has(lang.Untyped) && slices.ContainsFunc(r.Virtual, func(key resolve.VirtualKey) bool {
		return slices.ContainsFunc(g.Implementations(key, n), takes)
	})
}
