package io.safca.protocol.config;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelMutableAst;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.CelValidationResult;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelReference;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.common.navigation.CelNavigableMutableAst;
import dev.cel.common.navigation.CelNavigableMutableExpr;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerBuilder;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.cel.runtime.CelVariableResolver;
import io.safca.protocol.Spelling;
import io.safca.protocol.Text;
import io.safca.protocol.definition.Condition;
import io.safca.protocol.definition.Facts;
import io.safca.protocol.definition.Variables;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A condition in CEL. Loading this class takes most of a second, so nothing names it until there is an expression. */
final class CelCondition implements Condition {
    private static final int LONGEST = 2000;
    private static final int MOST_ITERATIONS = 1000;
    private static final int DEEPEST = 64;

    private static final CelOptions OPTIONS = CelOptions.current()
            .enableHeterogeneousNumericComparisons(true)
            .comprehensionMaxIterations(MOST_ITERATIONS)
            .maxExpressionCodePointSize(LONGEST)
            .maxParseRecursionDepth(DEEPEST)
            .build();

    private static final CelRuntime RUNTIME =
            CelRuntimeFactory.plannerRuntimeBuilder().setOptions(OPTIONS).build();
    private static final Map<Map<String, Variables.Type>, CelCompiler> COMPILERS = new ConcurrentHashMap<>();
    private static final Pattern NAME = Pattern.compile("\\.?\\w+(\\.\\w+)?");

    private final CelRuntime.Program program;
    private final boolean readsPool;
    private final Set<String> probes;

    private CelCondition(CelAbstractSyntaxTree checked) throws CelEvaluationException {
        this.program = RUNTIME.createProgram(checked);
        Map<Boolean, Set<String>> byWhetherTested = CelNavigableAst.fromAst(checked)
                .getRoot()
                .allNodes()
                .filter(node -> node.getKind() == CelExpr.ExprKind.Kind.SELECT)
                .map(node -> node.expr().select())
                .filter(select -> select.operand().identOrDefault().name().equals(Variables.PROBES))
                .collect(Collectors.partitioningBy(
                        CelExpr.CelSelect::testOnly,
                        Collectors.mapping(CelExpr.CelSelect::field, Collectors.toCollection(TreeSet::new))));
        this.probes = Objects.requireNonNull(byWhetherTested.get(false));
        probes.removeAll(Objects.requireNonNull(byWhetherTested.get(true)));
        this.readsPool = checked.getReferenceMap().values().stream()
                .map(CelReference::name)
                .anyMatch(name -> name.startsWith(Variables.POOL));
    }

    static CelCondition compile(String text, Map<String, Variables.Type> variables) {
        CelCompiler compiler = COMPILERS.computeIfAbsent(variables, CelCondition::compiler);
        try {
            CelAbstractSyntaxTree parsed = compiler.parse(text).getAst();
            CelValidationResult asWritten = compiler.check(parsed);
            CelValidationResult inDoubles = asWritten.hasError() ? compiler.check(inDoubles(parsed)) : asWritten;
            return new CelCondition((inDoubles.hasError() ? asWritten : inDoubles).getAst());
        } catch (CelValidationException e) {
            throw new IllegalArgumentException(
                    "expression " + Text.quote(text) + " " + complaint(text, e.getErrors(), variables));
        } catch (CelEvaluationException e) {
            throw new IllegalArgumentException(
                    "expression " + Text.quote(text) + " cannot run: " + Text.plain(e.toString()));
        }
    }

    private static CelCompiler compiler(Map<String, Variables.Type> variables) {
        CelCompilerBuilder builder = CelCompilerFactory.standardCelCompilerBuilder()
                .setOptions(OPTIONS)
                .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
                .setResultType(SimpleType.BOOL);
        variables.forEach((name, type) -> builder.addVar(name, celType(type)));
        return builder.build();
    }

    private static CelType celType(Variables.Type type) {
        return switch (type) {
            case NUMBER -> SimpleType.DOUBLE;
            case TEXT -> SimpleType.STRING;
            case FLAG -> SimpleType.BOOL;
            case TEXTS -> ListType.create(SimpleType.STRING);
            case NUMBERS_BY_NAME -> MapType.create(SimpleType.STRING, SimpleType.DOUBLE);
        };
    }

    /** CEL orders a double and an int, but neither equates nor multiplies them, and people write {@code queueLength == 0}. */
    private static CelAbstractSyntaxTree inDoubles(CelAbstractSyntaxTree parsed) {
        CelMutableAst tree = CelMutableAst.fromCelAst(parsed);
        CelNavigableMutableAst.fromAst(tree)
                .getRoot()
                .allNodes()
                .map(CelNavigableMutableExpr::expr)
                .filter(node -> node.getKind() == CelExpr.ExprKind.Kind.CONSTANT
                        && node.constant().getKind() == CelConstant.Kind.INT64_VALUE)
                .forEach(node -> node.setConstant(
                        CelConstant.ofValue((double) node.constant().int64Value())));
        return tree.toParsedAst();
    }

    /** Each variable is declared with its dot, so CEL itself would only say that {@code pool} is unknown. */
    private static String complaint(String text, List<CelIssue> errors, Map<String, Variables.Type> variables) {
        CelIssue issue =
                errors.stream().filter(CelCondition::isUndeclared).findFirst().orElse(errors.get(0));
        int column = issue.getSourceLocation().getColumn();
        String line = text.lines()
                .skip(Math.max(0, issue.getSourceLocation().getLine() - 1))
                .findFirst()
                .orElse("");
        Matcher name = NAME.matcher(line);
        if (isUndeclared(issue)
                && column >= 0
                && column < line.length()
                && name.region(column, line.length()).lookingAt()) {
            // A word in capitals, such as DTC, is a value, however near a short variable's name it comes.
            boolean value = name.group().matches("[A-Z_]+");
            String hint = Stream.of("", Variables.POOL, Variables.EVENT)
                    .map(prefix -> Spelling.hint(prefix + name.group(), variables.keySet()))
                    .filter(found -> !value && !found.isEmpty())
                    .findFirst()
                    .orElse("; text needs quotes");
            return "has " + name.group() + ", which is no variable here" + hint;
        }
        return "is wrong" + (column < 0 ? "" : " at character " + (column + 1)) + ": "
                + Text.plain(issue.getMessage().replaceFirst(" expecting \\{.*", ""));
    }

    private static boolean isUndeclared(CelIssue issue) {
        return issue.getMessage().startsWith("undeclared reference");
    }

    @Override
    public Set<String> probes() {
        return probes;
    }

    boolean readsPool() {
        return readsPool;
    }

    @Override
    public boolean test(Facts facts) {
        Object value;
        try {
            value = program.eval((CelVariableResolver) name -> Optional.ofNullable(facts.get(name)));
        } catch (CelEvaluationException e) {
            throw new IllegalStateException(Text.plain(String.valueOf(e.getMessage())));
        }
        if (value instanceof Boolean truth) {
            return truth;
        }
        throw new IllegalStateException("the expression is neither true nor false");
    }
}
