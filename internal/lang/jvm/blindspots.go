package jvm

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
	"github.com/zeroproof/zeroproof/internal/words"
)

var weighHook = lang.ByHookName(`run call close compareTo compare iterator onCreate doGet doPost doFilter`)

var blindSpots = []lang.BlindSpot{
	{
		ID: "jvm-main", Note: "the JVM calls it when the program starts", Wakes: lang.WithProcess,
		Fires: func(s lang.Subject) bool { return isFunction(s) && isNamed(s, "main", "premain", "agentmain") },
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "jvm-object-method", Note: "collections, string conversion and the runtime call it without naming it", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool {
			return isOverridable(s) && isNamed(s, "toString", "equals", "hashCode", "clone", "finalize")
		},
	},
	{
		ID: "jvm-serialization", Note: "Java serialization calls it by its name", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool {
			return s.Owner() != nil && isNamed(s, "readObject", "writeObject", "readObjectNoData", "readResolve", "writeReplace")
		},
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "jvm-outside-base", Note: "it may override a method of a library's type, which the library calls", Wakes: lang.WithType,
		Fires: overridesOutside,
		Weigh: weighHook,
	},
	lang.RegisteredSubclass(func(base string) bool { return base == "Serializable" || strings.HasSuffix(base, "Exception") }),
	{
		ID: "jvm-operator", Note: "Kotlin calls this operator for a loop, a delegate or a call of a value", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool {
			return isNamed(s, "invoke", "iterator", "next", "hasNext", "getValue", "setValue", "provideDelegate", "not") &&
				slices.Contains(s.Marks(), platform.Operator)
		},
	},
	{
		ID: "jvm-advice", Note: "it is advice, which is woven around the methods that its pointcut matches", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool {
			return hasMark(s, isAdvice) && s.Owner() != nil && hasMark(s.Owner(), func(name string) bool { return name == "Aspect" || name == "Interceptor" })
		},
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "jvm-listener", Note: "the framework calls it on a schedule or when an event arrives", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool {
			return hasMark(s, func(name string) bool { return name == "Scheduled" || platform.IsListenerAnnotation(name) })
		},
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "jvm-annotation", Note: "a framework may find it by its annotation", Wakes: lang.WithAnything,
		Fires: isScanned,
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "jvm-mapped-field", Note: "it or its class is annotated, so a framework may read or fill it", Wakes: lang.WithType,
		Values: true, Unlikely: true, Fires: isMappedField,
	},
	{
		ID: "jvm-serial-field", Note: "its class is serializable, and serialization uses it without naming it", Wakes: lang.WithType,
		Values: true, Unlikely: true, Fires: isSerialField,
	},
	{
		ID: "jvm-component", Note: "it is set by position, and the generated equals, toString and destructuring read it",
		Wakes: lang.WithType, Values: true, Unlikely: true,
		Fires: func(s lang.Subject) bool { return slices.Contains(s.Marks(), platform.Component) },
	},
	{
		ID: "jvm-injection", Note: "its class is annotated, so a container may construct it", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool { return isConstructor(s) && isScanned(s.Owner()) },
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "jvm-reflective-constructor", Note: "a library in use here makes objects by reflection", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool {
			return isConstructor(s) && !onlyHoldsStatics(s) && (bindsData(s) || isPublic(s) && len(s.Owner().OutsideBases()) > 0 ||
				s.FamilyImports("java.lang.reflect.Constructor") || s.FamilyImports("java.util.ServiceLoader"))
		},
	},
	{
		ID: "jvm-bean-accessor", Note: "serializers, mappers and templates in use here call accessors by their property", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool { return isAccessor(s) && bindsData(s) },
	},
	{
		ID: "jvm-management", Note: "it belongs to an MBean, whose methods JMX calls", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool {
			return isOverridable(s) && isPublic(s) && s.Decl().Flags.Has(facts.Abstract) && words.HasSuffix(s.Owner().Name(), "MBean", "MXBean")
		},
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "jvm-native", Note: "its class has native methods, whose code can call back", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool { return isFunction(s) && s.Owner() != nil && hasNativeSibling(s) },
		Weigh: lang.Always(lang.Remote),
	},
}

func isNamed(s lang.Subject, names ...string) bool { return slices.Contains(names, s.Name()) }

func isFunction(s lang.Subject) bool { return s.Decl().Kind.IsFunction() }

func isPublic(s lang.Subject) bool { return s.Decl().Flags.Has(facts.Exported) }

func isConstructor(s lang.Subject) bool {
	return s.Decl().Kind == facts.KindConstructor && s.Owner() != nil
}

func isOverridable(s lang.Subject) bool {
	return s.Decl().Kind == facts.KindMethod && !s.Decl().Flags.Has(facts.Static|facts.Private) && s.Owner() != nil
}

func hasMark(s lang.Subject, test func(simpleName string) bool) bool {
	return slices.ContainsFunc(s.Marks(), func(mark string) bool { return test(platform.LastName(mark)) })
}

func isAdvice(name string) bool {
	return name == "Before" || name == "Pointcut" || strings.HasPrefix(name, "After") || strings.HasPrefix(name, "Around")
}

func isScanned(s lang.Subject) bool {
	return hasMark(s, func(name string) bool { return !isInert(name) })
}

// isInert reports whether an annotation is known never to make anything call what it marks.
func isInert(name string) bool {
	switch name {
	case platform.Operator, platform.External, platform.Component, "Override", "Deprecated", "SuppressWarnings", "Suppress",
		"SuppressLint", "SuppressFBWarnings", "SafeVarargs", "FunctionalInterface", "Nullable", "NonNull", "Nonnull", "NotNull",
		"NullMarked", "CheckForNull", "CheckReturnValue", "CanIgnoreReturnValue", "InlineMe", "VisibleForTesting", "Beta",
		"Contract", "Pure", "Throws", "Synchronized", "SneakyThrows", "GuardedBy", "ThreadSafe", "Immutable", "OptIn", "PublishedApi",
		"IgnoreJRERequirement", "RequiresApi", "TargetApi", "Transactional", "Composable", "Slf4j", "Getter", "Setter":
		return true
	}
	return strings.HasPrefix(name, "Jvm") || strings.HasPrefix(name, "Experimental") || strings.HasSuffix(name, "Api")
}

// overridesOutside trusts Kotlin's override, which is required. Java's @Override is not, so its absence proves nothing.
func overridesOutside(s lang.Subject) bool {
	if s.Decl().Flags.Has(facts.Extension) {
		return s.Decl().Flags.Has(facts.Overrides)
	}
	if !isOverridable(s) {
		return false
	}
	saysSo := s.Decl().Flags.Has(facts.Overrides)
	if !saysSo && (!strings.EqualFold(path.Ext(s.Path()), ".java") || !isPublic(s)) {
		return false
	}
	return slices.ContainsFunc(s.Owner().OutsideBases(), func(base string) bool {
		methods, known := standardMethods(base)
		return !known || slices.Contains(strings.Fields(methods), s.Name())
	})
}

// standardMethods lists what can be overridden in the standard bases that have few methods.
func standardMethods(base string) (string, bool) {
	switch base {
	case "Comparable":
		return "compareTo", true
	case "Closeable", "AutoCloseable":
		return "close", true
	case "Flushable":
		return "flush", true
	case "Runnable":
		return "run", true
	case "Callable":
		return "call", true
	case "Iterable":
		return "iterator forEach spliterator", true
	case "Iterator":
		return "hasNext next remove forEachRemaining", true
	case "Throwable", "Error", "Exception", "RuntimeException", "IOException", "IllegalArgumentException", "IllegalStateException":
		return "getMessage getLocalizedMessage getCause initCause fillInStackTrace printStackTrace getStackTrace setStackTrace message cause", true
	}
	return "", false
}

func isAccessor(s lang.Subject) bool {
	decl := s.Decl()
	if !isOverridable(s) || !isPublic(s) {
		return false
	}
	if decl.Flags.Has(facts.Getter | facts.Setter) {
		return true
	}
	wanted := uint32(0)
	if strings.HasPrefix(s.Name(), "set") {
		wanted = 1
	}
	return decl.Params.Len == wanted && propertyOf(s.Name()) != ""
}

// bindsData reports whether the repository uses a library that reads and fills objects by reflection.
func bindsData(s lang.Subject) bool {
	return slices.ContainsFunc([]string{
		"com.fasterxml.jackson.", "tools.jackson.", "com.google.gson.", "com.squareup.moshi.", "com.alibaba.fastjson",
		"jakarta.persistence.", "javax.persistence.", "jakarta.xml.bind.", "javax.xml.bind.", "jakarta.json.bind.",
		"jakarta.ws.rs.", "javax.ws.rs.", "jakarta.faces.", "javax.faces.", "javax.servlet.jsp.",
		"org.springframework.", "io.micronaut.", "io.quarkus.", "org.apache.ibatis.", "org.mapstruct.", "org.modelmapper.",
		"org.yaml.snakeyaml.", "org.apache.commons.beanutils.", "java.beans.", "javafx.", "freemarker.", "org.thymeleaf.",
		"org.apache.velocity.", "com.github.mustachejava.", "org.gradle.api.", "org.apache.maven.plugin.", "org.apache.tools.ant.",
	}, s.FamilyImports)
}

// onlyHoldsStatics reports whether a constructor is private and its class has nothing for an instance to do.
func onlyHoldsStatics(s lang.Subject) bool {
	return s.Decl().Flags.Has(facts.Private) && s.Owner().Decl().Bases.Len == 0 && !hasSibling(s, func(d facts.Decl) bool {
		return (d.Kind == facts.KindMethod || d.Kind == facts.KindField) && !d.Flags.Has(facts.Static)
	})
}

func hasSibling(s lang.Subject, test func(facts.Decl) bool) bool {
	parent := s.Decl().Parent
	return slices.ContainsFunc(s.File().Decls, func(d facts.Decl) bool { return d.Parent == parent && test(d) })
}

func hasNativeSibling(s lang.Subject) bool {
	file := s.File()
	return slices.Contains(file.Names, platform.External) && hasSibling(s, func(d facts.Decl) bool {
		return slices.ContainsFunc(file.Operands(d.Marks), func(mark facts.Operand) bool {
			return file.Name(mark.Name) == platform.External
		})
	})
}
