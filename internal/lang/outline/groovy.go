package outline

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/outline/groovyparser"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

var groovy = &table{
	name: "groovy", extensions: []string{".groovy"}, interpreters: []string{"groovy"},
	family: lang.Family{
		Name: "Groovy", Traits: classTraits | lang.Untyped | lang.Hoisting | lang.ScriptsArePrograms, Peers: jvmFamilies,
		Reads: "Classes, traits, methods, fields and the methods of scripts. The tests of Spock and JUnit. " +
			"Gradle's build files and a `Jenkinsfile` are configuration, and are searched as text.",
		IsTest: lang.Paths{Folders: []string{"test", "tests", "integrationTest", "integration-test", "functionalTest"}}.Match,
		BlindSpots: []lang.BlindSpot{
			overrideSpot, baseSpot, heirSpot, valueSpot, hostSpot,
			markSpot("it or its type has an annotation that a framework may act on",
				"Override CompileStatic CompileDynamic TypeChecked SuppressWarnings Deprecated NonCPS PackageScope Memoized"),
			syntaxSpot("it is a constructor or an accessor, or an operator or the runtime calls it by its name",
				`call doCall run main plus minus multiply div mod remainder power or and xor next previous getAt putAt leftShift rightShift
				rightShiftUnsigned isCase bitwiseNegate negative positive asType asBoolean compareTo equals hashCode toString iterator get set
				methodMissing propertyMissing $static_methodMissing $static_propertyMissing invokeMethod close
				readResolve writeReplace readObject writeObject`,
				lazy.Compile(accessors)),
			{
				ID: "convention", Note: "Grails or Jenkins calls the code of this folder by its name", Wakes: lang.WithAnything,
				Fires: func(s lang.Subject) bool { return lang.InFolder(s.Path(), "grails-app", "vars") },
			},
		},
	},
	parse: groovyparser.Parse,
	classes: map[string]class{
		"identifier": identifier, "variable": identifier, "member": member, "call": call, "import": importing,
		"closure": block, "anonymous_class": block, "keyword": inert, "package": inert,
	},
	declarations: map[string]facts.Kind{
		"class": facts.KindClass, "interface": facts.KindInterface, "method": facts.KindFunction, "constructor": facts.KindConstructor,
		"field": facts.KindVariable,
	},
	describe: describeGroovy,
	special: specials{
		"parameters": (*reader).readMain, "call": readGroovyCall, "member": readGroovyMember,
	},
	binds: func(n syntax.Node) bool { return n.Kind() == "variable" },
	self:  "this", super: "super",
	lookups: lang.WordSet(`invokeMethod invokeStaticMethod getMetaMethod getStaticMetaMethod getMetaMethods metaMethods pickMethod respondsTo
		getMethod getMethods methods getDeclaredMethod getDeclaredMethods declaredMethods MethodClosure evaluate Eval GroovyShell`),
	typeLookups: lang.WordSet("forName loadClass"),
	common: lang.WordSet(`each collect find findAll get put add remove size contains toString join split trim call run close with any every
		isEmpty equals hashCode getName getValue println print`),
	roleOf: func(n syntax.Node) build.Role {
		switch text := n.Text(); {
		case text == ";":
			return build.Ignored
		case n.Kind() != "string" && len(text) <= len("while") && groovyBranches()[text]:
			return build.Branch
		}
		return build.Plain
	},
}

var (
	groovyBranches = lang.WordSet("if for while case catch && || ?")
	spockHooks     = lang.WordSet("setup cleanup setupSpec cleanupSpec setUp tearDown")
	spockBlock     = lazy.Compile(`(?m)^\s*(?:expect|then|when)\s*:`)
)

func describeGroovy(r *reader, n syntax.Node, d *declaration) {
	// Groovy lets any code call what is private.
	if !slices.Contains(strings.Fields(n.ChildOfKind("modifiers").Text()), "private") {
		d.Flags |= facts.Exported
	}
	d.bases = slices.Collect(n.Fields("base"))
	switch {
	case d.Kind == facts.KindVariable && r.Current() == 0:
		d.Name = "" // A script's variable is local to its top level.
	case d.Kind == facts.KindVariable:
		d.body = d.named.Next()
	case d.Kind == facts.KindFunction:
		if d.isMarked("Override") {
			d.Flags |= facts.Overrides
		}
		if !d.body.Exists() {
			d.Flags |= facts.Abstract
		}
		if n.Parent().Kind() == "anonymous_class" {
			d.Flags |= facts.Escapes
		}
		markJUnit(d)
		hasTitle := d.named.Kind() == "string"
		isFeature := hasTitle || spockBlock().MatchString(d.body.Text())
		d.markTest(r.holder != 0 && (isFeature || strings.HasPrefix(d.Name, "test")), r.holder != 0 && spockHooks()[d.Name], false)
		if hasTitle {
			d.Name = unquoted(d.Name)
			r.Dismiss(build.At(d.named))
		}
	}
}

// noteComputedName notes a method whose name is a string, or an expression in brackets: shop."$verb"().
func noteComputedName(r *reader, name syntax.Node) {
	if prefix, _, isComputed := strings.Cut(unquoted(name.Text()), "$"); isComputed && name.Kind() == "string" {
		r.compute("a name in a string", prefix, name)
	} else if name.Kind() == "brackets" {
		r.compute("a name in brackets", "", name)
	}
}

func readGroovyCall(r *reader, n syntax.Node) bool {
	if callee := n.NamedChild(0); callee.Kind() == "member" {
		noteComputedName(r, lastChild(callee))
	} else {
		noteComputedName(r, callee)
	}
	return false
}

func readGroovyMember(r *reader, n syntax.Node) bool {
	noteComputedName(r, lastChild(n))
	return false
}
