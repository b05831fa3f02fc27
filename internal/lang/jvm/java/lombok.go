package java

import (
	"bytes"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/words"
)

// lombok is what a file asks of Lombok.
type lombok uint8

const (
	noLombok lombok = iota
	// plainLombok writes members whose names follow from the annotations.
	plainLombok
	// freeLombok may write any member.
	freeLombok
)

func lombokOf(source []byte) lombok {
	has := func(text string) bool { return bytes.Contains(source, []byte(text)) }
	switch {
	case !has("lombok."):
		return noLombok
	case slices.ContainsFunc([]string{"lombok.experimental", "Delegate", "staticName", "staticConstructor", "MethodName", "builderClassName"}, has):
		return freeLombok
	}
	return plainLombok
}

// lombokClass declares what Lombok writes for a class whose members have been read.
func (r *reader) lombokClass(c *class, n syntax.Node) {
	if r.lombok == noLombok {
		return
	}
	anything := facts.Operand{Flags: facts.Spread}
	hasWithers := n.Kind() == "record_declaration" && strings.Contains(n.Text(), "@With")
	if r.lombok == freeLombok || hasWithers || strings.HasSuffix(c.name, "Builder") {
		r.Decl(c.id).Flags |= facts.OpenEnded
	}
	if c.annotations.Has("NoArgsConstructor") {
		r.Generated(c.id, c.name, facts.KindConstructor, 0, 0)
	}
	if c.annotations.Has("AllArgsConstructor", "RequiredArgsConstructor") || !c.hasConstructor && c.annotations.Has("Data", "Value", "Builder") {
		r.Generated(c.id, c.name, facts.KindConstructor, 0, 0, anything)
	}
	if c.annotations.Has("Data", "Value", "EqualsAndHashCode") {
		r.Generated(c.id, "canEqual", facts.KindMethod, 0, 0, anything)
	}
	if c.annotations.Has("Slf4j", "XSlf4j", "Log", "Log4j", "Log4j2", "CommonsLog", "JBossLog", "Flogger", "CustomLog") {
		// lombok.config may choose another name.
		for _, name := range []string{"log", "logger", "LOG", "LOGGER"} {
			r.Generated(c.id, name, facts.KindField, facts.Static|facts.Private, r.Builtin("Logger"))
		}
	}
	// The annotation may stand on a constructor or a method.
	if strings.Contains(n.Text(), "@Builder") || strings.Contains(n.Text(), "lombok.Builder") {
		r.Generated(c.id, "builder", facts.KindMethod, facts.Static, 0, anything)
		r.Generated(c.id, "toBuilder", facts.KindMethod, 0, 0)
		r.Generated(c.id, c.name+"Builder", facts.KindClass, facts.Static|facts.OpenEnded, 0)
	}
}

// lombokAccessors declares the methods that Lombok writes for a field.
func (r *reader) lombokAccessors(field facts.DeclID, own platform.Annotations) {
	decl, ofClass := r.Decl(field), r.class.annotations
	name := r.File.File.Name(decl.Name)
	if name == "" || len(own)+len(ofClass) == 0 {
		return
	}
	// The accessors of isOpen are isOpen and setOpen.
	properties := []string{strings.ToUpper(name[:1]) + name[1:]}
	if rest, found := strings.CutPrefix(name, "is"); found && words.IsCapitalised(rest) {
		properties = append(properties, rest)
	}
	// lombok.config may leave out the prefixes.
	declare := func(prefixes []string, result facts.ExprID, params ...facts.Operand) {
		names := []string{name}
		for _, prefix := range prefixes {
			for _, property := range properties {
				names = append(names, prefix+property)
			}
		}
		slices.Sort(names)
		for _, accessor := range slices.Compact(names) {
			r.Generated(r.class.id, accessor, facts.KindMethod, decl.Flags&facts.Static, result, params...)
		}
	}
	if own.Has("Getter") || ofClass.Has("Getter", "Data", "Value") {
		declare([]string{"get", "is"}, decl.Value)
	}
	if own.Has("Setter") || ofClass.Has("Setter", "Data") {
		declare([]string{"set"}, r.Instance(r.class.id), facts.Operand{Expr: decl.Value})
	}
	if own.Has("With") || ofClass.Has("With") {
		declare([]string{"with"}, r.Instance(r.class.id), facts.Operand{Expr: decl.Value})
	}
}
