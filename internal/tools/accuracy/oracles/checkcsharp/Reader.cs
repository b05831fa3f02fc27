using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

/// <summary>Reads the declarations and sites of one file.</summary>
sealed class Reader(Truth truth, SemanticModel model, bool isTest)
{
    readonly HashSet<int> unjudged = [];

    public void Read()
    {
        var root = model.SyntaxTree.GetRoot();
        foreach (var error in model.GetDiagnostics().Where(diagnostic => diagnostic.Severity == DiagnosticSeverity.Error))
        {
            Console.Error.WriteLine(error);
            unjudged.Add(Site.Of(error.Location).Line);
        }
        foreach (var leftOut in root.DescendantTrivia().Where(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia)))
        {
            var first = Site.Of(leftOut.GetLocation()).Line;
            unjudged.UnionWith(Enumerable.Range(first, EndLine(leftOut.GetLocation()) - first));
            truth.LooseWords.UnionWith(Regex.Split(leftOut.ToString(), @"\W+"));
        }
        foreach (var node in root.DescendantNodes())
        {
            ReadDeclaration(node);
            ReadNamedCall(node);
            foreach (var called in UnnamedCalls(node).OfType<ISymbol>())
            {
                MayCall(called, Site.Of(node.GetLocation()));
            }
        }
    }

    /// <summary>Null stands for every line.</summary>
    public int[]? JudgedLines() => unjudged.Count == 0 ? null : [.. Enumerable.Range(1, model.SyntaxTree.GetText().Lines.Count).Except(unjudged)];

    static int EndLine(Location location) => location.GetLineSpan().EndLinePosition.Line + 1;

    static bool HasBody(SyntaxNode node) => node.ChildNodes().Any(child =>
        child is BlockSyntax or ArrowExpressionClauseSyntax || child is AccessorListSyntax list && list.Accessors.Any(HasBody));

    void ReadDeclaration(SyntaxNode node)
    {
        if (node is TypeDeclarationSyntax type && model.GetDeclaredSymbol(type) is { } declared)
        {
            truth.Types.Add(declared);
            var namesNoConstructor = type.ParameterList != null && type.BaseList?.Types[0] is SimpleBaseTypeSyntax;
            if (namesNoConstructor && Truth.BaseConstructor(declared) is { } above)
            {
                truth.Of(above).Callers.Add(Site.Of(type.BaseList!.GetLocation()));
            }
        }
        SyntaxToken? written = node switch
        {
            MethodDeclarationSyntax method => method.Identifier,
            LocalFunctionStatementSyntax local => local.Identifier,
            ConstructorDeclarationSyntax constructor => constructor.Identifier,
            DestructorDeclarationSyntax destructor => destructor.Identifier,
            PropertyDeclarationSyntax property => property.Identifier,
            EventDeclarationSyntax raised => raised.Identifier,
            IndexerDeclarationSyntax indexer => indexer.ThisKeyword,
            OperatorDeclarationSyntax operation => operation.OperatorToken,
            ConversionOperatorDeclarationSyntax conversion => conversion.OperatorKeyword,
            _ => null,
        };
        if (written is not { } name || !HasBody(node) || model.GetDeclaredSymbol(node) is not { } symbol)
        {
            return;
        }
        var f = truth.Of(symbol);
        (f.Declared, f.Name, f.EndLine, f.IsTest) = (Site.Of(name.GetLocation()), name.ValueText, EndLine(node.GetLocation()), isTest);
        f.IsCalledFromOutside |= symbol.Name is "Main" or ".cctor" or "Finalize" || symbol.GetAttributes().Length > 0 || HasUnknownBase(symbol.ContainingType);
        if (node is ConstructorDeclarationSyntax { Initializer: null } && !symbol.IsStatic && Truth.BaseConstructor(symbol.ContainingType) is { } inherited)
        {
            truth.Of(inherited).Callers.Add(f.Declared);
        }
    }

    static bool HasUnknownBase(INamedTypeSymbol? type) =>
        type != null && (type.TypeKind == TypeKind.Error || HasUnknownBase(type.BaseType) || type.Interfaces.Any(HasUnknownBase));

    void ReadNamedCall(SyntaxNode node)
    {
        switch (node)
        {
            case SimpleNameSyntax name when name.Parent is not AttributeSyntax && !name.IsVar:
                ReadName(name);
                break;
            case ObjectCreationExpressionSyntax creation:
                Call(node, creation.Type.GetLocation());
                break;
            case ElementAccessExpressionSyntax access:
                Call(node, access.ArgumentList.GetLocation(), isDispatched: access.Expression is not BaseExpressionSyntax);
                break;
            case ConstructorInitializerSyntax initializer:
                Call(node, initializer.ThisOrBaseKeyword.GetLocation());
                break;
            case ImplicitObjectCreationExpressionSyntax or PrimaryConstructorBaseTypeSyntax or AttributeSyntax
                or ElementBindingExpressionSyntax or ImplicitElementAccessSyntax:
                Call(node, node.GetLocation());
                break;
            case LiteralExpressionSyntax { Token.Value: string text }:
                truth.LooseWords.Add(text);
                break;
        }
    }

    void ReadName(SimpleNameSyntax name)
    {
        var access = name.Parent as MemberAccessExpressionSyntax;
        var whole = access?.Name == name || name.Parent is MemberBindingExpressionSyntax ? name.Parent! : name;
        var info = model.GetSymbolInfo(name);
        var isInNameOf = name.Ancestors().Any(above => above is InvocationExpressionSyntax { Expression: IdentifierNameSyntax { Identifier.Text: "nameof" } });
        if (isInNameOf)
        {
            foreach (var named in info.CandidateSymbols.Append(info.Symbol).OfType<ISymbol>())
            {
                truth.Of(named).Uses++;
            }
        }
        else if (info.Symbol is IMethodSymbol method && whole.Parent is not InvocationExpressionSyntax)
        {
            truth.Of(method).Uses++;
            MayCall(method, Site.Of(name.GetLocation()));
        }
        else if (info.Symbol is IMethodSymbol or IPropertySymbol or IEventSymbol)
        {
            Call(name, name.GetLocation(), isDispatched: access?.Expression is not BaseExpressionSyntax);
        }
        else if (info.Symbol == null && name.Parent is not (NameColonSyntax or NameEqualsSyntax))
        {
            // The compiler reports a missing type once, and is silent where values of it are used.
            truth.LooseWords.Add(name.Identifier.ValueText);
            unjudged.Add(Site.Of(name.GetLocation()).Line);
            Call(name, name.GetLocation());
        }
    }

    void Call(SyntaxNode node, Location location, bool isDispatched = true)
    {
        var (info, site) = (model.GetSymbolInfo(node), Site.Of(location));
        if (info.Symbol is { } called)
        {
            truth.Of(called).Callers.Add(site);
            if (isDispatched)
            {
                truth.Of(called).Dispatched.Add(site);
            }
        }
        foreach (var candidate in info.CandidateSymbols)
        {
            unjudged.Add(site.Line);
            MayCall(candidate, site);
        }
    }

    void MayCall(ISymbol called, Site site)
    {
        truth.Of(called).MayCallers.Add(site);
        truth.Of(called).Dispatched.Add(site);
    }

    /// <summary>What the compiler calls for an operator, a conversion, a loop and their kin.</summary>
    IEnumerable<ISymbol?> UnnamedCalls(SyntaxNode node)
    {
        IEnumerable<ISymbol?> called = node switch
        {
            BinaryExpressionSyntax or PrefixUnaryExpressionSyntax or PostfixUnaryExpressionSyntax or CastExpressionSyntax
                or RecursivePatternSyntax or SelectOrGroupClauseSyntax or QueryClauseSyntax => [model.GetSymbolInfo(node).Symbol],
            AssignmentExpressionSyntax assignment => [model.GetSymbolInfo(node).Symbol, model.GetDeconstructionInfo(assignment).Method],
            CommonForEachStatementSyntax loop when model.GetForEachStatementInfo(loop) is var steps =>
            [
                steps.GetEnumeratorMethod, steps.MoveNextMethod, steps.CurrentProperty, steps.DisposeMethod,
                loop is ForEachVariableStatementSyntax parts ? model.GetDeconstructionInfo(parts).Method : null,
            ],
            AwaitExpressionSyntax wait when model.GetAwaitExpressionInfo(wait) is var steps =>
                [steps.GetAwaiterMethod, steps.IsCompletedProperty, steps.GetResultMethod],
            InitializerExpressionSyntax items when items.IsKind(SyntaxKind.CollectionInitializerExpression) =>
                items.Expressions.Select(item => model.GetCollectionInitializerSymbolInfo(item).Symbol),
            CollectionExpressionSyntax items => Members(model.GetTypeInfo(items).ConvertedType, "Add", ".ctor"),
            UsingStatementSyntax { Expression: { } resource } => Disposers(resource),
            UsingStatementSyntax { Declaration: { } resource } => Disposers(resource.Type),
            LocalDeclarationStatementSyntax local when local.UsingKeyword != default => Disposers(local.Declaration.Type),
            _ => [],
        };
        return node is ExpressionSyntax && model.GetConversion(node) is { IsUserDefined: true } conversion ? called.Append(conversion.MethodSymbol) : called;
    }

    IEnumerable<ISymbol> Disposers(ExpressionSyntax resource) => Members(model.GetTypeInfo(resource).Type, "Dispose", "DisposeAsync");

    static IEnumerable<ISymbol> Members(ITypeSymbol? type, params string[] names) =>
        type == null ? [] : type.AllInterfaces.Prepend(type).SelectMany(holder => names.SelectMany(name => holder.GetMembers(name))).Concat(Members(type.BaseType, names));
}
