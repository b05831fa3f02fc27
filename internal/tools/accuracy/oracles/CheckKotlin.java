// Prints the truth for the Kotlin files of a repository, from the calls that the compiler's front end resolves.
//
//     java -cp KOTLINC/lib/kotlin-compiler.jar CheckKotlin.java OWNER/NAME CHECKOUT CLASSPATH [FOLDER...] | gzip >NAME.jsonl.gz
//
// It is written for Kotlin 2.3, and uses the older of its two front ends, which goes on past errors.
// CLASSPATH holds the libraries that the code and its tests need, kotlin-stdlib.jar among them, separated by colons.
// With no FOLDER, every tracked file is compiled, all as one module for the JVM. Nothing of the repository is run.
// Claims are not judged in Java files, nor on a line that does not compile.
//
// A getter or a setter with a body counts as a function, which the reads or the writes of its property call.

import com.intellij.openapi.util.Disposer;
import com.intellij.psi.PsiElement;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.*;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jetbrains.kotlin.cli.common.config.ContentRootsKt;
import org.jetbrains.kotlin.cli.common.messages.MessageCollector;
import org.jetbrains.kotlin.cli.jvm.compiler.*;
import org.jetbrains.kotlin.cli.jvm.config.JvmContentRootsKt;
import org.jetbrains.kotlin.config.*;
import org.jetbrains.kotlin.descriptors.*;
import org.jetbrains.kotlin.descriptors.impl.TypeAliasConstructorDescriptor;
import org.jetbrains.kotlin.diagnostics.Diagnostic;
import org.jetbrains.kotlin.diagnostics.Severity;
import org.jetbrains.kotlin.lexer.KtTokens;
import org.jetbrains.kotlin.psi.*;
import org.jetbrains.kotlin.psi.psiUtil.KtPsiUtilKt;
import org.jetbrains.kotlin.resolve.*;
import org.jetbrains.kotlin.resolve.calls.model.ResolvedCall;
import org.jetbrains.kotlin.resolve.calls.util.CallUtilKt;
import org.jetbrains.kotlin.synthetic.SyntheticJavaPropertyDescriptor;
import org.jetbrains.kotlin.types.KotlinType;
import org.jetbrains.kotlin.types.error.ErrorUtils;

public class CheckKotlin {
    record Site(String path, int line) {
        String json() {
            return "[" + quote(path) + "," + line + "]";
        }
    }

    /** What is known of a function, a constructor or an accessor. Only one written with a body has a start. */
    static final class Function {
        Site start;
        String name;
        int endLine;
        int uses;
        boolean calledFromOutside;
        final Set<Site> callers = new LinkedHashSet<>();
        final Set<Site> mayCallers = new LinkedHashSet<>();
        /** The sites that may run an override in its place. */
        final Set<Site> dispatched = new LinkedHashSet<>();
    }

    private final BindingContext bindings;
    private final Map<CallableDescriptor, Function> functions = new LinkedHashMap<>();
    private final Set<ClassDescriptor> classes = new LinkedHashSet<>();
    private final Set<Site> broken = new HashSet<>();
    /** The strings, and the names that did not resolve. A function of such a name is no provable zero. */
    private final Set<String> looseNames = new HashSet<>();

    private CheckKotlin(BindingContext bindings) {
        this.bindings = bindings;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length < 3) {
            System.err.println("usage: java -cp kotlin-compiler.jar CheckKotlin.java OWNER/NAME CHECKOUT CLASSPATH [FOLDER...]");
            System.exit(2);
        }
        Path root = Path.of(args[1]).toRealPath();
        List<String> listing = new ArrayList<>(List.of("ls-files", "-z", "--"));
        listing.addAll(Arrays.asList(args).subList(3, args.length));
        KotlinCoreEnvironment compiler = compiler(Arrays.stream(git(root, listing).split("\0")).map(root::resolve).toList(), args[2]);
        CheckKotlin oracle = new CheckKotlin(TopDownAnalyzerFacadeForJVM.analyzeFilesWithJavaIntegration(
                compiler.getProject(), compiler.getSourceFiles(), new NoScopeRecordCliBindingTrace(compiler.getProject()),
                compiler.getConfiguration(), compiler::createPackagePartProvider).getBindingContext());

        Map<KtFile, Reader> readers = new LinkedHashMap<>();
        for (KtFile file : compiler.getSourceFiles()) {
            readers.put(file, oracle.new Reader(root.relativize(Path.of(file.getVirtualFilePath())).toString(), file.getText()));
        }
        for (Diagnostic diagnostic : oracle.bindings.getDiagnostics()) {
            // A build opts in by its flags, and the call has resolved all the same.
            if (diagnostic.getSeverity() == Severity.ERROR && !diagnostic.getFactoryName().startsWith("OPT_IN")) {
                readers.get(diagnostic.getPsiFile())
                        .reject(diagnostic.getTextRanges().get(0).getStartOffset(), diagnostic.getFactoryName());
            }
        }
        readers.forEach(KtFile::accept);
        oracle.classes.forEach(oracle::followOverrides);

        System.out.printf(
                "{\"repo\":%s,\"commit\":%s,\"language\":\"kotlin\",\"oracle\":\"kotlinc %s\","
                        + "\"complete\":true,\"ran_tests\":false,\"files\":{%s}}%n",
                quote(args[0]), quote(git(root, List.of("rev-parse", "HEAD")).strip()), KotlinCompilerVersion.VERSION,
                readers.values().stream().map(Reader::judgedLines).collect(Collectors.joining(",")));
        oracle.functions.values().stream()
                .filter(function -> function.start != null)
                .sorted(Comparator.<Function, String>comparing(function -> function.start.path())
                        .thenComparing(function -> function.start.line()))
                .forEach(oracle::print);
        System.exit(0); // The compiler leaves threads running.
    }

    private static KotlinCoreEnvironment compiler(List<Path> files, String classpath) {
        CompilerConfiguration settings = new CompilerConfiguration();
        settings.put(CommonConfigurationKeys.MODULE_NAME, "main");
        settings.put(CommonConfigurationKeys.MESSAGE_COLLECTOR_KEY, MessageCollector.Companion.getNONE());
        settings.put(CommonConfigurationKeys.LANGUAGE_VERSION_SETTINGS, new LanguageVersionSettingsImpl(
                LanguageVersion.KOTLIN_1_9, ApiVersion.LATEST_STABLE, Map.of(AnalysisFlags.getSkipMetadataVersionCheck(), true),
                Map.of(LanguageFeature.MultiPlatformProjects, LanguageFeature.State.ENABLED)));
        settings.put(JVMConfigurationKeys.JDK_HOME, new File(System.getProperty("java.home")));
        settings.put(JVMConfigurationKeys.JVM_TARGET, JvmTarget.JVM_17);
        JvmContentRootsKt.addJvmClasspathRoots(settings, Arrays.stream(classpath.split(":")).map(File::new).toList());
        for (Path file : files) {
            if (file.toString().endsWith(".kt")) {
                ContentRootsKt.addKotlinSourceRoot(settings, file.toString(), file.toString().contains("/src/common"), null);
            } else if (file.toString().endsWith(".java") && !file.endsWith("module-info.java")) {
                JvmContentRootsKt.addJavaSourceRoot(settings, file.toFile());
            }
        }
        return KotlinCoreEnvironment.createForProduction(Disposer.newDisposable(), settings, EnvironmentConfigFiles.JVM_CONFIG_FILES);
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

    private void print(Function f) {
        boolean test = f.start.path().matches("(.*/)?src/(test\\w*|\\w+Test)/.*");
        boolean zero = f.callers.isEmpty() && f.mayCallers.isEmpty() && f.uses == 0
                && !f.calledFromOutside && !looseNames.contains(f.name);
        System.out.printf(
                "{\"path\":%s,\"line\":%d,\"end_line\":%d,\"name\":%s,\"test\":%b,\"executed\":false,"
                        + "\"callers\":%s,\"may_callers\":%s,\"uses\":%d,\"provable_zero\":%b}%n",
                quote(f.start.path()), f.start.line(), f.endLine, quote(f.name), test, json(f.callers), json(f.mayCallers), f.uses, zero);
    }

    private static String json(Set<Site> sites) {
        return sites.stream().map(Site::json).collect(Collectors.joining(",", "[", "]"));
    }

    private Function function(CallableDescriptor declared) {
        return functions.computeIfAbsent(declared.getOriginal(), key -> new Function());
    }

    /** The declarations behind what a call resolves to, which may be an alias, an import or an inherited copy. */
    private static Stream<CallableDescriptor> declarations(CallableDescriptor resolved) {
        if (resolved instanceof TypeAliasConstructorDescriptor alias) {
            return declarations(alias.getUnderlyingConstructorDescriptor());
        }
        if (resolved.getOriginal() instanceof ImportedFromObjectCallableDescriptor<?> imported) {
            return declarations(imported.getCallableFromObject());
        }
        if (resolved instanceof CallableMemberDescriptor member && isCopy(member)) {
            return OverridingUtil.filterOutOverridden(new LinkedHashSet<CallableDescriptor>(member.getOverriddenDescriptors().stream()
                    .flatMap(CheckKotlin::declarations).toList())).stream();
        }
        return Stream.of(resolved.getOriginal());
    }

    /** A class has a copy of what it inherits, and of what it hands on with `by`. */
    private static boolean isCopy(CallableMemberDescriptor member) {
        return member.getKind() == CallableMemberDescriptor.Kind.FAKE_OVERRIDE
                || member.getKind() == CallableMemberDescriptor.Kind.DELEGATION;
    }

    /** What runs when a declaration is called or read or, with written, assigned to. */
    private Stream<Function> code(CallableDescriptor resolved, boolean written) {
        if (resolved instanceof SyntheticJavaPropertyDescriptor property) {
            return Stream.ofNullable(written ? property.getSetMethod() : property.getGetMethod())
                    .flatMap(accessor -> code(accessor, false));
        }
        return declarations(resolved)
                .map(declared -> declared instanceof PropertyDescriptor property
                        ? (written ? property.getSetter() : property.getGetter()) : declared)
                .filter(FunctionDescriptor.class::isInstance)
                .map(this::function);
    }

    /** Lets each member of a class, inherited ones too, be reached from the calls of what it overrides there. */
    private void followOverrides(ClassDescriptor type) {
        for (DeclarationDescriptor candidate : DescriptorUtils.getAllDescriptors(type.getUnsubstitutedMemberScope())) {
            if (candidate instanceof CallableMemberDescriptor member) {
                for (CallableMemberDescriptor base : DescriptorUtils.getAllOverriddenDeclarations(member)) {
                    for (boolean written : List.of(false, true)) {
                        code(member, written).forEach(override -> {
                            code(base, written).filter(other -> other != override)
                                    .forEach(other -> override.mayCallers.addAll(other.dispatched));
                            override.calledFromOutside |= !classes.contains(base.getContainingDeclaration());
                        });
                    }
                }
            }
        }
    }

    /** Reads the declarations and sites of one file. */
    private final class Reader extends KtTreeVisitorVoid {
        private final String path;
        private final int[] lineEnds;

        Reader(String path, String text) {
            this.path = path;
            this.lineEnds = IntStream.rangeClosed(0, text.length()).filter(at -> at == text.length() || text.charAt(at) == '\n').toArray();
        }

        private Site site(int offset) {
            int found = Arrays.binarySearch(lineEnds, offset);
            return new Site(path, found < 0 ? -found : found + 1);
        }

        private Site site(PsiElement element) {
            return site(element.getTextOffset());
        }

        void reject(int offset, String why) {
            if (broken.add(site(offset))) {
                System.err.println(path + ":" + site(offset).line() + ": " + why);
            }
        }

        String judgedLines() {
            List<Integer> lines = IntStream.rangeClosed(1, lineEnds.length)
                    .filter(line -> !broken.contains(new Site(path, line))).boxed().toList();
            return quote(path) + ":" + (lines.size() == lineEnds.length ? "null" : lines);
        }

        private void declare(KtDeclaration declaration, String name, PsiElement nameAt) {
            if (bindings.get(BindingContext.DECLARATION_TO_DESCRIPTOR, declaration) instanceof FunctionDescriptor declared) {
                Function f = function(declared);
                f.name = name;
                f.start = site(nameAt);
                f.endLine = site(declaration.getTextRange().getEndOffset() - 1).line();
                // A call resolves to an `actual` or to its `expect`, by where it stands.
                f.calledFromOutside |= name.matches("main|(read|write)(Object|ObjectNoData|Resolve|Replace)") || declared.isActual();
                f.calledFromOutside |= declaration.hasModifier(KtTokens.OVERRIDE_KEYWORD) && declared.getOverriddenDescriptors().isEmpty();
                declared.getAnnotations().forEach(annotation ->
                        f.calledFromOutside |= !String.valueOf(annotation.getFqName()).startsWith("kotlin."));
            }
        }

        @Override
        public void visitNamedFunction(KtNamedFunction function) {
            if (function.getNameIdentifier() != null && function.hasBody()) {
                declare(function, function.getName(), function.getNameIdentifier());
            }
            super.visitNamedFunction(function);
        }

        @Override
        public void visitSecondaryConstructor(KtSecondaryConstructor constructor) {
            declare(constructor, constructor.getName(), constructor.getConstructorKeyword());
            super.visitSecondaryConstructor(constructor);
        }

        @Override
        public void visitPropertyAccessor(KtPropertyAccessor accessor) {
            if (accessor.hasBody()) {
                KtProperty property = accessor.getProperty();
                declare(accessor, property.getName(), accessor.isGetter() ? property.getNameIdentifier() : accessor.getNamePlaceholder());
            }
            super.visitPropertyAccessor(accessor);
        }

        @Override
        public void visitClassOrObject(KtClassOrObject declaration) {
            Optional.ofNullable(bindings.get(BindingContext.CLASS, declaration)).ifPresent(classes::add);
            super.visitClassOrObject(declaration);
        }

        @Override
        public void visitImportDirective(KtImportDirective directive) {}

        @Override
        public void visitPackageDirective(KtPackageDirective directive) {}

        @Override
        public void visitLiteralStringTemplateEntry(KtLiteralStringTemplateEntry text) {
            looseNames.add(text.getText());
        }

        @Override
        public void visitReferenceExpression(KtReferenceExpression reference) {
            super.visitReferenceExpression(reference);
            DeclarationDescriptor target = bindings.get(BindingContext.REFERENCE_TARGET, reference);
            if (reference instanceof KtSimpleNameExpression name && isName(name) && isUnsure(name, target)) {
                looseNames.add(name.getReferencedName());
                reject(name.getTextOffset(), "unresolved " + name.getReferencedName());
            } else if (target instanceof CallableDescriptor callee && !namesItsOwnFunction(reference)) {
                record(reference, callee);
            }
            if (reference instanceof KtArrayAccessExpression index) {
                mayCall(bindings.get(BindingContext.INDEXED_LVALUE_GET, index), index);
                mayCall(bindings.get(BindingContext.INDEXED_LVALUE_SET, index), index);
            }
        }

        /** The `this` of an extension and the label of a return resolve to the function around, and call nothing. */
        private static boolean namesItsOwnFunction(KtReferenceExpression reference) {
            return reference instanceof KtLabelReferenceExpression || reference.getParent() instanceof KtThisExpression;
        }

        /** Tells f and the infix `to` from operators, labels, this and super. */
        private static boolean isName(KtSimpleNameExpression name) {
            return name.getReferencedNameElementType() == KtTokens.IDENTIFIER && !(name instanceof KtLabelReferenceExpression);
        }

        /** A type that did not resolve fits any other, and the compiler says nothing more of it. */
        private boolean isUnsure(KtSimpleNameExpression name, DeclarationDescriptor target) {
            ResolvedCall<?> call = CallUtilKt.getResolvedCall(name, bindings);
            return target == null || ErrorUtils.isError(target) || call != null && hasUnresolvedType(call);
        }

        private boolean hasUnresolvedType(ResolvedCall<?> call) {
            Stream<KotlinType> arguments = call.getCall().getValueArguments().stream()
                    .map(argument -> argument.getArgumentExpression()).filter(Objects::nonNull).map(bindings::getType);
            Stream<KotlinType> receiver = Stream.ofNullable(call.getExtensionReceiver()).map(value -> value.getType());
            Stream<KotlinType> parameters = call.getCandidateDescriptor().getValueParameters().stream().map(value -> value.getType());
            return CallUtilKt.hasUnresolvedArguments(call.getCall(), bindings, StatementFilter.NONE)
                    || Stream.of(arguments, receiver, parameters).flatMap(types -> types).filter(Objects::nonNull)
                            .anyMatch(ErrorUtils.INSTANCE::containsErrorType);
        }

        private void record(KtReferenceExpression reference, CallableDescriptor callee) {
            if (reference.getParent() instanceof KtCallableReferenceExpression whole && whole.getCallableReference() == reference) {
                Stream.concat(code(callee, false), code(callee, true)).distinct().forEach(f -> {
                    f.uses++;
                    mayCall(f, site(reference));
                });
            } else if (callee instanceof ConstructorDescriptor && reference.getTextLength() > 0
                    || reference instanceof KtSimpleNameExpression name && isName(name)) {
                recordByName(reference, callee);
            } else {
                code(callee, false).forEach(f -> mayCall(f, site(reference)));
            }
        }

        private void recordByName(KtReferenceExpression name, CallableDescriptor callee) {
            KtExpression called = name.getParent() instanceof KtCallExpression call ? call : name;
            KtExpression whole = KtPsiUtilKt.getQualifiedExpressionForSelectorOrThis(called);
            boolean onSuper = whole instanceof KtQualifiedExpression qualified
                    && qualified.getReceiverExpression() instanceof KtSuperExpression;
            KtBinaryExpression assignment = KtPsiUtilKt.getAssignmentByLHS(whole);
            boolean counted = whole.getParent() instanceof KtUnaryExpression unary
                    && KtTokens.INCREMENT_AND_DECREMENT.contains(unary.getOperationToken());
            boolean onlyWritten = assignment != null && assignment.getOperationToken() == KtTokens.EQ;
            Stream<Function> reached = Stream.concat(
                    onlyWritten ? Stream.empty() : code(callee, false),
                    assignment != null || counted ? code(callee, true) : Stream.empty());
            Site site = site(name);
            reached.forEach(f -> {
                (broken.contains(site) ? f.mayCallers : f.callers).add(site);
                if (!onSuper) {
                    f.dispatched.add(site);
                }
            });
        }

        private void mayCall(Function f, Site site) {
            f.mayCallers.add(site);
            f.dispatched.add(site);
        }

        /** Records a call that the compiler writes for a piece of syntax. */
        private void mayCall(ResolvedCall<?> call, PsiElement at) {
            if (call != null) {
                code(call.getResultingDescriptor(), false).forEach(f -> mayCall(f, site(at)));
            }
        }

        @Override
        public void visitForExpression(KtForExpression loop) {
            KtExpression range = loop.getLoopRange();
            if (range != null) {
                mayCall(bindings.get(BindingContext.LOOP_RANGE_ITERATOR_RESOLVED_CALL, range), range);
                mayCall(bindings.get(BindingContext.LOOP_RANGE_HAS_NEXT_RESOLVED_CALL, range), range);
                mayCall(bindings.get(BindingContext.LOOP_RANGE_NEXT_RESOLVED_CALL, range), range);
            }
            super.visitForExpression(loop);
        }

        @Override
        public void visitDestructuringDeclarationEntry(KtDestructuringDeclarationEntry part) {
            mayCall(bindings.get(BindingContext.COMPONENT_RESOLVED_CALL, part), part);
            super.visitDestructuringDeclarationEntry(part);
        }

        @Override
        public void visitProperty(KtProperty property) {
            if (property.hasDelegate()
                    && bindings.get(BindingContext.VARIABLE, property) instanceof VariableDescriptorWithAccessors variable) {
                Stream.of(variable.getGetter(), variable.getSetter()).filter(Objects::nonNull)
                        .forEach(accessor -> mayCall(bindings.get(BindingContext.DELEGATED_PROPERTY_RESOLVED_CALL, accessor), property));
                mayCall(bindings.get(BindingContext.PROVIDE_DELEGATE_RESOLVED_CALL, variable), property);
            }
            super.visitProperty(property);
        }
    }
}
