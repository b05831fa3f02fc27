// Prints the truth for the Java files of a repository, from the compiler's own API.
//
//     java CheckJava.java OWNER/NAME CHECKOUT CLASSPATH [FOLDER...] | gzip >NAME.jsonl.gz
//
// CLASSPATH holds the libraries that the code and its tests need, separated by colons. With no FOLDER, every tracked
// file is compiled. Nothing of the repository is run. Claims are not judged on a line that does not compile.

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.*;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.tools.*;

public class CheckJava {
    record Site(String path, long line) {
        String json() {
            return "[" + quote(path) + "," + line + "]";
        }
    }

    /** What is known of a method or constructor. Only one written with a body has a path. */
    static final class Function {
        String path;
        String name;
        long line;
        long endLine;
        int uses;
        boolean calledFromOutside;
        final Set<Site> callers = new LinkedHashSet<>();
        final Set<Site> mayCallers = new LinkedHashSet<>();
        /** The sites that may run an override in its place. */
        final Set<Site> dispatched = new LinkedHashSet<>();
    }

    private final Path root;
    private final JavacTask task;
    private final Trees trees;
    private final Map<Element, Function> functions = new LinkedHashMap<>();
    private final List<TypeElement> classes = new ArrayList<>();
    /** Each default constructor, with the constructor of its superclass that it calls. */
    private final Map<Element, Element> defaultConstructors = new LinkedHashMap<>();
    private final Set<String> strings = new HashSet<>();

    private CheckJava(Path root, JavacTask task) {
        this.root = root;
        this.task = task;
        this.trees = Trees.instance(task);
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length < 3) {
            System.err.println("usage: java CheckJava.java OWNER/NAME CHECKOUT CLASSPATH [FOLDER...]");
            System.exit(2);
        }
        Path root = Path.of(args[1]).toRealPath();
        List<String> listing = new ArrayList<>(List.of("ls-files", "-z", "--"));
        listing.addAll(Arrays.asList(args).subList(3, args.length));
        List<Path> sources = Arrays.stream(git(root, listing).split("\0"))
                .filter(path -> path.endsWith(".java") && !path.endsWith("module-info.java"))
                .map(root::resolve)
                .toList();

        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        List<String> options = List.of("-proc:none", "-nowarn", "-Xmaxerrs", "1000000", "-XDshould-stop.ifError=ATTR", "-cp", args[2]);
        JavacTask task = (JavacTask) compiler.getTask(null, files, diagnostics, options, null, files.getJavaFileObjectsFromPaths(sources));
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();

        CheckJava oracle = new CheckJava(root, task);
        for (CompilationUnitTree unit : units) {
            oracle.new Reader(unit).scan(unit, null);
        }
        oracle.classes.forEach(oracle::followOverrides);
        oracle.followDefaultConstructors();
        System.out.printf(
                "{\"repo\":%s,\"commit\":%s,\"language\":\"java\",\"oracle\":\"javac %d\",\"complete\":true,\"ran_tests\":false,\"files\":{%s}}%n",
                quote(args[0]), quote(git(root, List.of("rev-parse", "HEAD")).strip()), Runtime.version().feature(),
                oracle.judgedLines(units, diagnostics));
        oracle.functions.values().stream()
                .filter(function -> function.path != null)
                .sorted(Comparator.<Function, String>comparing(function -> function.path).thenComparing(function -> function.line))
                .forEach(oracle::print);
    }

    private static String git(Path root, List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("git", "-C", root.toString()));
        command.addAll(arguments);
        Process process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command + " failed");
        }
        return output;
    }

    private static String quote(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private String pathOf(JavaFileObject file) {
        return root.relativize(Path.of(file.toUri())).toString().replace('\\', '/');
    }

    private Function function(Element element) {
        return functions.computeIfAbsent(element, key -> new Function());
    }

    private String judgedLines(Iterable<? extends CompilationUnitTree> units, DiagnosticCollector<JavaFileObject> diagnostics) {
        Map<String, Set<Long>> broken = new HashMap<>();
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR && diagnostic.getSource() != null) {
                System.err.println(diagnostic);
                broken.computeIfAbsent(pathOf(diagnostic.getSource()), key -> new HashSet<>()).add(diagnostic.getLineNumber());
            }
        }
        StringJoiner files = new StringJoiner(",");
        for (CompilationUnitTree unit : units) {
            String path = pathOf(unit.getSourceFile());
            String lines = "null";
            if (broken.containsKey(path)) {
                long last = unit.getLineMap().getLineNumber(trees.getSourcePositions().getEndPosition(unit, unit));
                lines = IntStream.rangeClosed(1, (int) last).filter(line -> !broken.get(path).contains((long) line)).boxed().toList().toString();
            }
            files.add(quote(path) + ":" + lines);
        }
        return files.toString();
    }

    private void print(Function f) {
        boolean test = f.path.matches("(.*/)?src/test\\w*/.*");
        boolean zero = f.callers.isEmpty() && f.mayCallers.isEmpty() && f.uses == 0 && !f.calledFromOutside && !strings.contains(f.name);
        System.out.printf(
                "{\"path\":%s,\"line\":%d,\"end_line\":%d,\"name\":%s,\"test\":%b,\"executed\":false,"
                        + "\"callers\":%s,\"may_callers\":%s,\"uses\":%d,\"provable_zero\":%b}%n",
                quote(f.path), f.line, f.endLine, quote(f.name), test, json(f.callers), json(f.mayCallers), f.uses, zero);
    }

    private static String json(Set<Site> sites) {
        return sites.stream().map(Site::json).collect(Collectors.joining(",", "[", "]"));
    }

    private void collectSupertypes(TypeMirror type, Set<TypeElement> found) {
        if (type.getKind() == TypeKind.DECLARED && found.add((TypeElement) task.getTypes().asElement(type))) {
            task.getTypes().directSupertypes(type).forEach(supertype -> collectSupertypes(supertype, found));
        }
    }

    /** Lets each method of a class, inherited ones too, be reached from the calls of what it overrides there. */
    private void followOverrides(TypeElement type) {
        Set<TypeElement> supertypes = new LinkedHashSet<>();
        collectSupertypes(type.asType(), supertypes);
        Map<Name, List<ExecutableElement>> byName = supertypes.stream()
                .flatMap(supertype -> ElementFilter.methodsIn(supertype.getEnclosedElements()).stream())
                .collect(Collectors.groupingBy(Element::getSimpleName, LinkedHashMap::new, Collectors.toList()));
        for (List<ExecutableElement> namesakes : byName.values()) {
            for (ExecutableElement method : namesakes) {
                for (ExecutableElement base : namesakes) {
                    if (task.getElements().overrides(method, base, type)) {
                        function(method).mayCallers.addAll(function(base).dispatched);
                        function(method).calledFromOutside |= !classes.contains(base.getEnclosingElement());
                    }
                }
            }
        }
    }

    /** A call of a default constructor reaches the nearest written one above it, which it does not name. */
    private void followDefaultConstructors() {
        for (Element constructor : defaultConstructors.keySet()) {
            for (Element above = defaultConstructors.get(constructor); above != null; above = defaultConstructors.get(above)) {
                function(above).mayCallers.addAll(function(constructor).callers);
                function(above).mayCallers.addAll(function(constructor).mayCallers);
            }
        }
    }

    /** Reads the declarations and sites of one file. */
    private final class Reader extends TreePathScanner<Void, Void> {
        private final CompilationUnitTree unit;
        private final String path;
        private final String text;

        Reader(CompilationUnitTree unit) throws IOException {
            this.unit = unit;
            this.path = pathOf(unit.getSourceFile());
            this.text = unit.getSourceFile().getCharContent(true).toString();
        }

        private int start(Tree tree) {
            return (int) trees.getSourcePositions().getStartPosition(unit, tree);
        }

        /** Code that the compiler made up has no end. */
        private int end(Tree tree) {
            return (int) trees.getSourcePositions().getEndPosition(unit, tree);
        }

        private Site site(int offset) {
            return new Site(path, unit.getLineMap().getLineNumber(offset));
        }

        private Element element(Tree child) {
            return trees.getElement(new TreePath(getCurrentPath(), child));
        }

        @Override
        public Void visitClass(ClassTree tree, Void unused) {
            if (trees.getElement(getCurrentPath()) instanceof TypeElement type) {
                classes.add(type);
            }
            return super.visitClass(tree, unused);
        }

        @Override
        public Void visitMethod(MethodTree tree, Void unused) {
            Element method = trees.getElement(getCurrentPath());
            if (method != null && tree.getBody() != null && end(tree) > 0) {
                Function f = function(method);
                f.path = path;
                f.name = (method.getKind() == ElementKind.CONSTRUCTOR ? method.getEnclosingElement() : method).getSimpleName().toString();
                int after = Math.max(start(tree), Math.max(end(tree.getModifiers()), tree.getReturnType() == null ? 0 : start(tree.getReturnType())));
                Matcher name = Pattern.compile("(?<![\\w$])" + Pattern.quote(f.name) + "\\s*[({]").matcher(text);
                f.line = site(name.find(after) ? name.start() : after).line();
                f.endLine = site(end(tree) - 1).line();
                f.calledFromOutside |= f.name.matches("main|(read|write)(Object|ObjectNoData|Resolve|Replace)")
                        || method.getAnnotationMirrors().stream().anyMatch(mirror -> !mirror.toString().startsWith("@java.lang."));
            }
            return super.visitMethod(tree, unused);
        }

        @Override
        public Void visitMethodInvocation(MethodInvocationTree tree, Void unused) {
            ExpressionTree callee = tree.getMethodSelect();
            if (element(callee) instanceof ExecutableElement method) {
                if (end(tree) < 0) {
                    implicitSuperCall(method);
                } else {
                    Site site = site(end(callee) - 1);
                    function(method).callers.add(site);
                    if (!(callee instanceof MemberSelectTree select && select.getExpression().toString().matches("(.*\\.)?super"))) {
                        function(method).dispatched.add(site);
                    }
                }
            }
            return super.visitMethodInvocation(tree, unused);
        }

        private void implicitSuperCall(Element called) {
            TreePath around = getCurrentPath();
            while (!(around.getLeaf() instanceof MethodTree)) {
                around = around.getParentPath();
            }
            Element caller = trees.getElement(around);
            Function written = function(caller);
            if (written.path != null) {
                function(called).callers.add(new Site(path, written.line));
            } else {
                defaultConstructors.put(caller, called);
                function(called).mayCallers.add(site(start(around.getLeaf())));
            }
        }

        @Override
        public Void visitNewClass(NewClassTree tree, Void unused) {
            super.visitNewClass(tree, unused);
            Element constructor = trees.getElement(getCurrentPath());
            if (tree.getClassBody() != null) {
                constructor = defaultConstructors.get(constructor);
            }
            if (constructor instanceof ExecutableElement) {
                function(constructor).callers.add(site(Math.max(start(tree), start(tree.getIdentifier()))));
            }
            return null;
        }

        @Override
        public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
            if (trees.getElement(getCurrentPath()) instanceof ExecutableElement method) {
                function(method).uses++;
                mayCall(method, site(end(tree) - 1));
            }
            return super.visitMemberReference(tree, unused);
        }

        private void mayCall(Element method, Site site) {
            function(method).mayCallers.add(site);
            function(method).dispatched.add(site);
        }

        /** Records the call of a method without parameters that a statement makes on a value. */
        private void implicitCall(Tree value, String name) {
            TypeMirror type = trees.getTypeMirror(new TreePath(getCurrentPath(), value));
            if (type != null && task.getTypes().asElement(type) instanceof TypeElement owner) {
                ElementFilter.methodsIn(task.getElements().getAllMembers(owner)).stream()
                        .filter(method -> method.getSimpleName().contentEquals(name) && method.getParameters().isEmpty())
                        .forEach(method -> mayCall(method, site(start(value))));
            }
        }

        @Override
        public Void visitTry(TryTree tree, Void unused) {
            tree.getResources().forEach(resource -> implicitCall(resource, "close"));
            return super.visitTry(tree, unused);
        }

        @Override
        public Void visitEnhancedForLoop(EnhancedForLoopTree tree, Void unused) {
            implicitCall(tree.getExpression(), "iterator");
            return super.visitEnhancedForLoop(tree, unused);
        }

        @Override
        public Void visitLiteral(LiteralTree tree, Void unused) {
            if (tree.getValue() instanceof String string) {
                strings.add(string);
            }
            return null;
        }
    }
}
