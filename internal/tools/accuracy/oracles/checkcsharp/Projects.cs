using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using System.Xml.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

/// <summary>Compiles a checkout's projects. Their files are read as XML, with no regard to conditions.</summary>
sealed class Projects(string root, string[] tracked)
{
    static readonly string[] ImplicitUsings =
        ["System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Net.Http", "System.Threading", "System.Threading.Tasks"];

    static readonly string[] PlatformSymbols =
    [
        "NET", "NETCOREAPP", $"NET{Environment.Version.Major}_0", "NETCOREAPP2_1_OR_GREATER", "NETCOREAPP3_0_OR_GREATER", "NETCOREAPP3_1_OR_GREATER",
        .. Enumerable.Range(5, Environment.Version.Major - 4).Select(major => $"NET{major}_0_OR_GREATER"),
    ];

    readonly MetadataReference[] platform =
    [
        .. Directory.GetDirectories(Path.Combine(RuntimeEnvironment.GetRuntimeDirectory(), "../../../packs"), "*.Ref")
            .SelectMany(pack => Directory.GetFiles(Path.Combine(Directory.GetDirectories(pack).Max()!, "ref"), "*.dll", SearchOption.AllDirectories))
            .Select(library => MetadataReference.CreateFromFile(library)),
    ];

    readonly string[] projects = [.. tracked.Where(path => path.EndsWith(".csproj"))];
    readonly Dictionary<string, CSharpCompilation> compiled = [];

    public IEnumerable<(CSharpCompilation Compilation, bool IsTest)> CompileAll() =>
        projects.Select(project => (Compile(project), Regex.IsMatch(project, @"Tests?\.csproj$")));

    CSharpCompilation Compile(string project)
    {
        if (compiled.TryGetValue(project, out var known))
        {
            return known;
        }
        var settings = Settings(project);
        var symbols = Named(settings, "DefineConstants").SelectMany(list => Regex.Split(list.Value, @"\$\(\w+\)|\W+")).Where(word => word != "");
        var options = new CSharpParseOptions(LanguageVersion.Preview, preprocessorSymbols: [.. PlatformSymbols, .. symbols]);
        var trees = tracked.Where(path => path.EndsWith(".cs") && ProjectOf(path) == project)
            .Select(path => CSharpSyntaxTree.ParseText(File.ReadAllText(Path.Combine(root, path)), options, path))
            .Append(CSharpSyntaxTree.ParseText(GeneratedSource(project, settings), options))
            .ToList();
        var isProgram = trees.Any(tree => tree.GetCompilationUnitRoot().Members.Any(SyntaxKind.GlobalStatement));
        return compiled[project] = CSharpCompilation.Create(
            Path.GetFileNameWithoutExtension(project),
            trees,
            [.. platform, .. Referred(project).Distinct().Select(other => Compile(other).ToMetadataReference())],
            new CSharpCompilationOptions(isProgram ? OutputKind.ConsoleApplication : OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));
    }

    static string FolderOf(string path) => path[..(path.LastIndexOf('/') + 1)];

    string? ProjectOf(string path) => projects.Where(project => path.StartsWith(FolderOf(project))).MaxBy(project => FolderOf(project).Length);

    /// <summary>The elements of the Directory.Build.props above a project, of the files that it imports, and its own.</summary>
    List<XElement> Settings(string project) =>
    [
        .. tracked.Where(path => Path.GetFileName(path) == "Directory.Build.props" && project.StartsWith(FolderOf(path)))
            .Append(project)
            .SelectMany(Elements),
    ];

    IEnumerable<XElement> Elements(string path)
    {
        var own = XDocument.Load(Path.Combine(root, path)).Descendants().ToList();
        return Named(own, "Import").Select(import => Beside(path, import.Attribute("Project"))).Where(tracked.Contains).SelectMany(Elements).Concat(own);
    }

    static IEnumerable<XElement> Named(IEnumerable<XElement> elements, string name) => elements.Where(element => element.Name.LocalName == name);

    string Beside(string path, XAttribute? relative) =>
        Path.GetRelativePath(root, Path.Combine(root, FolderOf(path), relative?.Value.Replace('\\', '/') ?? "")).Replace('\\', '/');

    IEnumerable<string> Referred(string project) =>
        Named(Settings(project), "ProjectReference")
            .Where(item => item.Attribute("ReferenceOutputAssembly")?.Value != "false")
            .Select(item => Beside(project, item.Attribute("Include")))
            .Where(other => other != project && projects.Contains(other))
            .SelectMany(other => Referred(other).Append(other));

    /// <summary>What the build would add: global usings, and access to internals for the tests.</summary>
    string GeneratedSource(string project, List<XElement> settings)
    {
        var usings = Named(settings, "Using").Where(item => item.Attribute("Include") != null).Select(item =>
            (item.Attribute("Static")?.Value.ToLowerInvariant() == "true" ? "static " : "") +
            (item.Attribute("Alias") is { } alias ? alias.Value + " = " : "") + item.Attribute("Include")!.Value);
        if (Named(settings, "ImplicitUsings").LastOrDefault()?.Value is "enable" or "true")
        {
            usings = usings.Concat(ImplicitUsings);
        }
        var friends = Named(settings, "InternalsVisibleTo").Select(item =>
            Regex.Replace(item.Attribute("Include")?.Value ?? "", @"\$\((AssemblyName|MSBuildProjectName)\)", Path.GetFileNameWithoutExtension(project)));
        return string.Concat(usings.Select(name => $"global using {name};\n")) +
            string.Concat(friends.Select(name => $"[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(\"{name}\")]\n"));
    }
}
