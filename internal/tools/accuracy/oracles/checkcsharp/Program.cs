// Prints the truth for the C# files of a repository, from the compiler's semantic model.
//
//     dotnet run --project checkcsharp -- OWNER/NAME CHECKOUT [PATHSPEC...] | gzip >NAME.jsonl.gz
//
// It needs the .NET SDK 10 or later, and no package. Each project is compiled against the SDK's own libraries and the
// projects that it refers to. PATHSPEC, as for git, picks the files: `src`, `:!src/Old`. Nothing of the repository is run,
// not even its build. Claims are not judged on a line that an #if leaves out, or that does not compile, as where it uses a package.

using System.Diagnostics;
using System.Text.Json;
using Microsoft.CodeAnalysis.CSharp;

if (args.Length < 2)
{
    Console.Error.WriteLine("usage: dotnet run --project checkcsharp -- OWNER/NAME CHECKOUT [PATHSPEC...]");
    return 2;
}
var root = Path.GetFullPath(args[1]);
var projects = new Projects(root, Git(["ls-files", "-z", "--", .. args[2..]]).Split('\0', StringSplitOptions.RemoveEmptyEntries));
var truth = new Truth();
var files = new SortedDictionary<string, int[]?>(StringComparer.Ordinal);
foreach (var (compilation, isTest) in projects.CompileAll())
{
    foreach (var tree in compilation.SyntaxTrees.Where(tree => tree.FilePath != ""))
    {
        var reader = new Reader(truth, compilation.GetSemanticModel(tree), isTest);
        reader.Read();
        files[tree.FilePath] = reader.JudgedLines();
    }
}
truth.FollowUnnamedCalls();

Print(new
{
    repo = args[0],
    commit = Git(["rev-parse", "HEAD"]).Trim(),
    language = "csharp",
    oracle = $"Roslyn {typeof(CSharpCompilation).Assembly.GetName().Version!.ToString(2)} {string.Join(' ', args[2..])}".TrimEnd(),
    complete = true,
    ran_tests = false,
    files,
});
foreach (var f in truth.Written())
{
    Print(new
    {
        path = f.Declared!.Path,
        line = f.Declared.Line,
        end_line = f.EndLine,
        name = f.Name,
        test = f.IsTest,
        executed = false,
        callers = Pairs(f.Callers),
        may_callers = Pairs(f.MayCallers),
        uses = f.Uses,
        provable_zero = truth.IsProvableZero(f),
    });
}
return 0;

static void Print<T>(T row) => Console.WriteLine(JsonSerializer.Serialize(row));

static IEnumerable<object[]> Pairs(IEnumerable<Site> sites) =>
    sites.OrderBy(site => site.Path, StringComparer.Ordinal).ThenBy(site => site.Line).Select(site => new object[] { site.Path, site.Line });

string Git(string[] arguments)
{
    using var git = Process.Start(new ProcessStartInfo("git", ["-C", root, .. arguments]) { RedirectStandardOutput = true })!;
    var output = git.StandardOutput.ReadToEnd();
    git.WaitForExit();
    return git.ExitCode == 0 ? output : throw new IOException($"git {arguments[0]} failed");
}
