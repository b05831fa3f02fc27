package csharp

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// valueMark stands among the marks of a struct or a record, whose equality reads every field.
const valueMark = "value"

var weighHook = lang.ByHookName(`Awake Start Update FixedUpdate LateUpdate OnEnable OnDisable OnDestroy OnGet* OnPost* Page_* Handle Execute ExecuteAsync`)

var blindSpots = []lang.BlindSpot{
	{
		ID: "attribute", Note: "it has an attribute by which a framework or a generator may find it", Wakes: lang.WithAnything, Values: true,
		Fires: func(s lang.Subject) bool {
			return slices.ContainsFunc(s.Marks(), func(mark string) bool { return !inertAttributes()[mark] })
		},
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "outside-base", Note: "its type extends an outside one, whose code may call it", Wakes: lang.WithType, Values: true,
		Fires: func(s lang.Subject) bool {
			d := s.Decl()
			if s.Owner() == nil || d.Flags.Has(facts.Static|facts.Extension) || d.Kind.IsType() {
				return false
			}
			bases := s.OutsideBases()
			byName := slices.ContainsFunc(bases, func(base string) bool { return strings.HasSuffix(base, "Behaviour") || base == "Page" || base == "?" })
			isOwnMethod := d.Kind == facts.KindMethod && !d.Flags.Has(facts.Overrides) && !plainBaseMembers()[s.Name()]
			mayCall := slices.ContainsFunc(bases, func(base string) bool { return !isOwnMethod || !plainBases()[base] })
			return mayCall && !d.Flags.Has(facts.Private) || byName
		},
		Weigh: weighHook,
	},
	{
		ID: "compiler-pattern", Note: "the compiler or the runtime calls it for an operator, a loop, a conversion or a format", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool {
			isPattern := s.Owner() != nil && patternNames()[s.Name()] && !s.Decl().Flags.Has(facts.Private)
			return isPattern || strings.HasPrefix(s.Name(), "operator ") || strings.HasPrefix(s.Name(), "~")
		},
	},
	{
		ID: "convention", Note: "ASP.NET finds it by its name or by its class's", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool {
			if s.Decl().Kind.IsType() {
				return isConventional(s.Name())
			}
			return s.Owner() != nil && s.Decl().Flags.Has(facts.Exported) && (isConventional(s.Owner().Name()) || conventionalNames()[s.Name()])
		},
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "scanned-type", Note: "a container or a serializer can find the type by its base and construct it", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool {
			typ := s
			if s.Decl().Kind == facts.KindConstructor && s.Owner() != nil {
				typ = s.Owner()
			}
			return typ.Decl().Kind == facts.KindClass && typ.Decl().Bases.Len > 0 && !s.Decl().Flags.Has(facts.Private)
		},
	},
	{
		ID: "serialized", Note: "serializers, mappers and data binding use properties and constructors by reflection", Wakes: lang.WithType, Values: true,
		Fires: func(s lang.Subject) bool {
			d := s.Decl()
			isData := d.Flags&(facts.Exported|facts.Static) == facts.Exported && (d.Kind == facts.KindField || d.Flags.Has(facts.Getter))
			isEnumMember := d.Kind == facts.KindField && s.Owner() != nil && s.Owner().Decl().Kind == facts.KindEnum
			return isData || isEnumMember || strings.HasPrefix(s.Name(), "ShouldSerialize") ||
				d.Kind == facts.KindConstructor && (d.Params.Len == 0 || d.Flags.Has(facts.Exported))
		},
	},
	{
		ID: "whole-value", Note: "its type is compared, laid out or serialized field by field", Wakes: lang.WithType,
		Values: true, Unlikely: true,
		Fires: func(s lang.Subject) bool {
			isStored := s.Decl().Kind == facts.KindField && !s.Decl().Flags.Has(facts.Static)
			return isStored && s.Owner() != nil && slices.ContainsFunc(s.Owner().Marks(), isWholeMark)
		},
	},
	{
		ID: "unread-type", Note: "the header of its type could not be read, so its uses are not known", Wakes: lang.WithAnything, Values: true,
		Fires: func(s lang.Subject) bool {
			d := s.Decl()
			return d.Parent == 0 && (d.Kind == facts.KindMethod || d.Kind == facts.KindConstructor || d.Kind == facts.KindField)
		},
	},
	{
		ID: "generated-part", Note: "it belongs to a partial type, whose generated part may call it", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool {
			owner := s.Owner()
			return owner != nil && owner.Decl().Flags.Has(facts.Partial) &&
				(strings.HasPrefix(s.Name(), "On") || slices.ContainsFunc(owner.Marks(), isAttribute))
		},
	},
}

var (
	inertAttributes = lang.WordSet(`Obsolete MethodImpl Pure SuppressMessage UnconditionalSuppressMessage DebuggerStepThrough DebuggerHidden
		ExcludeFromCodeCoverage EditorBrowsable Conditional NotNull NotNullWhen NotNullIfNotNull MaybeNull MemberNotNull MemberNotNullWhen
		DoesNotReturn Flags CLSCompliant SupportedOSPlatform RequiresUnreferencedCode RequiresDynamicCode DllImport
		LibraryImport GeneratedRegex ` + valueMark)
	patternNames = lang.WordSet(`ToString Equals GetHashCode Dispose DisposeAsync GetEnumerator GetAsyncEnumerator MoveNext MoveNextAsync Current
		Deconstruct GetAwaiter GetResult IsCompleted OnCompleted GetPinnableReference Add Slice Length Count Select SelectMany Where
		AppendLiteral AppendFormatted Parse TryParse BindAsync`)
	wholeMarks = lang.WordSet(valueMark + " Serializable StructLayout JsonObject MessagePackObject ProtoContract")
	// plainBases call only overrides, patternNames and plainBaseMembers.
	plainBases        = lang.WordSet("IDisposable IAsyncDisposable IEquatable IComparable IComparer IEqualityComparer ICloneable IEnumerable Exception EventArgs")
	plainBaseMembers  = lang.WordSet("CompareTo Compare Clone")
	conventionalNames = lang.WordSet("Invoke InvokeAsync Configure ConfigureServices ConfigureContainer CreateHostBuilder CreateWebHostBuilder")
)

func isWholeMark(mark string) bool { return wholeMarks()[mark] }

func isAttribute(mark string) bool { return mark != valueMark }

func isConventional(class string) bool {
	return strings.HasSuffix(class, "Controller") || strings.HasSuffix(class, "Hub") || strings.HasSuffix(class, "ViewComponent") || class == "Startup"
}

var textRules = []lang.TextRule{
	{
		ID: "markup", What: "markup or another .NET language", Code: true,
		Matches: lang.WithExtension(".cshtml", ".razor", ".xaml", ".axaml", ".aspx", ".ascx", ".vb", ".fs", ".csx", ".tt"),
	},
	{
		ID: "configuration", What: "configuration", HandsClasses: true,
		Matches: func(file string) bool {
			base := strings.ToLower(path.Base(file))
			return strings.HasPrefix(base, "appsettings") || strings.HasSuffix(base, ".config") || strings.HasSuffix(base, ".unity") || strings.HasSuffix(base, ".prefab")
		},
		Reaches: func(s lang.Subject, line string) bool {
			return s.Decl().Flags.Has(facts.Exported) || s.Decl().Kind.IsType() && strings.Contains(line, "."+s.Name())
		},
	},
}
