using Microsoft.CodeAnalysis;

record Site(string Path, int Line)
{
    public static Site Of(Location location) => new(location.SourceTree!.FilePath, location.GetLineSpan().StartLinePosition.Line + 1);
}

/// <summary>What is known of a method, a constructor or a property. Only one written with a body is Declared.</summary>
sealed class Function
{
    public Site? Declared;
    public string Name = "";
    public int EndLine;
    public int Uses;
    public bool IsTest;
    public bool IsCalledFromOutside;
    public readonly HashSet<Site> Callers = [];
    public readonly HashSet<Site> MayCallers = [];

    /// <summary>The sites that may run an override in its place.</summary>
    public readonly HashSet<Site> Dispatched = [];
}

/// <summary>The functions of all projects.</summary>
sealed class Truth
{
    readonly Dictionary<(Location?, string), Function> functions = [];

    public readonly HashSet<INamedTypeSymbol> Types = new(SymbolEqualityComparer.Default);

    /// <summary>The strings, and the words of the code that was left out or did not compile.</summary>
    public readonly HashSet<string> LooseWords = [];

    /// <summary>Finds a function however a site sees it: with type arguments, as an extension, or from another project.</summary>
    public Function Of(ISymbol symbol)
    {
        if (symbol is IMethodSymbol method)
        {
            method = (method.ReducedFrom ?? method).OriginalDefinition;
            symbol = method.AssociatedSymbol ?? method.PartialImplementationPart ?? method;
        }
        symbol = symbol.OriginalDefinition;
        var location = symbol.Locations.FirstOrDefault(place => place.IsInSource);
        var key = (location, location == null ? symbol.ToDisplayString() : symbol.Name);
        return functions.TryGetValue(key, out var known) ? known : functions[key] = new Function();
    }

    public IEnumerable<Function> Written() =>
        functions.Values.Where(f => f.Declared != null).OrderBy(f => f.Declared!.Path, StringComparer.Ordinal).ThenBy(f => f.Declared!.Line);

    public bool IsProvableZero(Function f) =>
        f.Callers.Count + f.MayCallers.Count + f.Uses == 0 && !f.IsCalledFromOutside && !LooseWords.Contains(f.Name);

    /// <summary>The constructor of the base class that runs where none is named.</summary>
    public static IMethodSymbol? BaseConstructor(INamedTypeSymbol type) =>
        type.BaseType?.InstanceConstructors.Where(above => above.Parameters.All(p => p.IsOptional || p.IsParams)).MinBy(above => above.Parameters.Length);

    public void FollowUnnamedCalls()
    {
        foreach (var type in Types)
        {
            FollowOverrides(type);
            FollowDefaultConstructor(type);
        }
    }

    static ISymbol? Overridden(ISymbol member) => member switch
    {
        IMethodSymbol method => method.OverriddenMethod,
        IPropertySymbol property => property.OverriddenProperty,
        IEventSymbol raised => raised.OverriddenEvent,
        _ => null,
    };

    /// <summary>Lets each member of a type, inherited ones too, be reached from the calls of what it overrides or implements there.</summary>
    void FollowOverrides(INamedTypeSymbol type)
    {
        var required = type.AllInterfaces.SelectMany(contract => contract.GetMembers()).ToLookup(type.FindImplementationForInterfaceMember, SymbolEqualityComparer.Default);
        foreach (var member in type.GetMembers().Concat(required.Select(group => group.Key).OfType<ISymbol>()))
        {
            for (var above = member; above != null; above = Overridden(above))
            {
                foreach (var replaced in required[above].Append(above).Where(other => Of(other) != Of(member)))
                {
                    Of(member).MayCallers.UnionWith(Of(replaced).Dispatched);
                    Of(member).IsCalledFromOutside |= replaced.DeclaringSyntaxReferences.IsEmpty;
                }
            }
        }
    }

    /// <summary>A call of a default constructor reaches the nearest written one above it, which it does not name.</summary>
    void FollowDefaultConstructor(INamedTypeSymbol type)
    {
        if (type.InstanceConstructors is not [{ IsImplicitlyDeclared: true } made])
        {
            return;
        }
        for (var above = BaseConstructor(type); above != null; above = above.IsImplicitlyDeclared ? BaseConstructor(above.ContainingType) : null)
        {
            Of(above).MayCallers.UnionWith([.. Of(made).Callers, .. Of(made).MayCallers, Site.Of(type.Locations[0])]);
        }
    }
}
