package csharp

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// noteCall records reflection and subprocesses.
func (x *extractor) noteCall(name string, receiver, args syntax.Node) {
	switch name {
	case "GetMethod", "GetProperty", "GetField", "GetMember", "InvokeMember", "GetRuntimeMethod", "GetDeclaredMethod", "GetMethods":
		if args.NamedCount() > 0 || name == "GetMethods" { // StackFrame.GetMethod() looks nothing up.
			x.reflection(name, receiver, operand(args.NamedChild(0)))
		}
	case "GetFields", "GetProperties", "GetMembers", "GetRuntimeFields":
		if strings.Contains(args.Text(), "NonPublic") || name == "GetRuntimeFields" {
			x.Dynamic(name, x.reflected(receiver), "", "", args.Line(), facts.FindsValues)
		}
	case "GetType", "CreateInstance":
		x.loadsType(name, operand(args.NamedChild(0)))
	case "ProcessStartInfo", "Process":
		x.File.Flags |= facts.Spawns
	case "Start":
		if receiver.Text() == "Process" {
			x.File.Flags |= facts.Spawns
		}
	}
}

// reflected returns an instance of the type that a Type object stands for, if that is written.
func (x *extractor) reflected(typ syntax.Node) facts.ExprID {
	switch written := typ.Text(); {
	case written == "GetType()" || written == "this.GetType()":
		return x.Of(facts.OpSelf, x.Ref(x.class.id))
	case typ.Kind() == "typeof_expression":
		return x.instance(typ.Field("type"), facts.UseType)
	}
	return 0
}

// typeInString records a string such as "Shop.Tax+Flat, Shop", which Type.GetType can load.
func (x *extractor) typeInString(n syntax.Node) {
	name, _, _ := strings.Cut(stringOf(n), ",")
	name, _, _ = strings.Cut(name, "`")
	parts := strings.Split(strings.ReplaceAll(name, "+", "."), ".")
	if len(parts) < 2 || slices.ContainsFunc(parts, func(part string) bool { return !lang.IsWord(part) }) {
		return
	}
	if last := parts[len(parts)-1]; last[0] < 'a' || last[0] > 'z' {
		typ := x.Space("")
		for _, part := range parts {
			typ = x.MemberAs(typ, part, facts.WantType)
		}
		x.Use(typ, n.Line(), facts.UseText)
	}
}

// loadsType covers the names that typeInString does not: one without a namespace, and one that is computed in a namespace.
func (x *extractor) loadsType(call string, name syntax.Node) {
	for name.Kind() == "binary_expression" {
		name = name.Field("left")
	}
	text, _, hasHole := strings.Cut(stringOf(name), "{")
	isComputed := hasHole || name.Parent().Kind() == "binary_expression"
	switch dot := strings.LastIndexByte(text, '.'); {
	case isComputed && dot > 0:
		x.Dynamic(call, x.Space(text[:dot]), text[dot+1:], "", name.Line(), 0)
	case !isComputed && lang.IsWord(text):
		x.Use(x.MemberAs(x.Space(""), text, facts.WantType), name.Line(), facts.UseText)
	}
}

func (x *extractor) reflection(call string, receiver, name syntax.Node) {
	text := stringOf(name)
	if lang.IsWord(text) {
		x.Use(x.Member(0, text), name.Line(), facts.UseText)
		return
	}
	searched := x.reflected(receiver)
	if name.Kind() == "binary_expression" {
		text = stringOf(name.Field("left"))
	}
	prefix, _, _ := strings.Cut(text, "{")
	// Data is what the other calls read, and a scan of all methods looks for attributes, which are a blind spot anyway.
	findsMethod := call == "InvokeMember" || strings.HasSuffix(call, "Method")
	if strings.HasPrefix(name.Text(), "nameof") || !findsMethod && searched == 0 {
		return
	}
	var flags facts.DynamicFlags
	if !findsMethod {
		flags = facts.IfTyped
	}
	x.Dynamic(call, searched, prefix, "", receiver.EndLine(), flags)
}
