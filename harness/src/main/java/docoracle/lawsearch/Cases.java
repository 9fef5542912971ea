package docoracle.lawsearch;

import docoracle.containment.Containment;
import docoracle.containment.Descriptions;
import docoracle.replay.Assertions;
import docoracle.search.Outcomes;
import docoracle.subjects.Ownership;
import docoracle.subjects.Subject;
import docoracle.subjects.SubjectSource;
import docoracle.values.Catalog;
import docoracle.values.JavaType;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Source;
import docoracle.values.Source.Operand;
import docoracle.values.Spelling;
import docoracle.wire.LawReport;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Puts a trial into the form that docoracle reads: Java source, and what happened. */
final class Cases {
    private static final int REPEATS = 4;
    /** A larger number may be a hash code that depends on an identity, and so on the run. */
    private static final int LARGEST_STEADY = 100_000;

    private final Catalog catalog;
    private final Containment containment;
    private final Experiment experiment;
    private final Ownership ownership;

    Cases(Catalog catalog, Containment containment, Experiment experiment, Ownership ownership) {
        this.ownership = ownership;
        this.catalog = catalog;
        this.containment = containment;
        this.experiment = experiment;
    }

    LawReport.Case of(Trial trial, Suspect suspect, boolean isDoubtful) {
        Assignment assignment = trial.assignment();
        Source source = declarations(assignment);
        Map<String, String> types = new TreeMap<>();
        assignment.typing().arguments().forEach((name, type) -> types.put(name, Spelling.of(type)));
        LawReport.Culprit culprit = new LawReport.Culprit(
                suspect.views(),
                suspect.receiver().getName(),
                Optional.ofNullable(suspect.method()).map(Cases::named));
        return new LawReport.Case(
                assignment.property().name(),
                source.statements(),
                types,
                source.usesFolder(),
                source.throwsAnything(),
                culprit,
                trial.result().kind() == Result.Kind.BROKEN
                        ? Optional.of(breach(trial, suspect, isDoubtful))
                        : Optional.empty());
    }

    private Source declarations(Assignment assignment) {
        Property property = assignment.property();
        List<String> names = property.text.variables();
        List<JavaType> types = assignment.typing().variables();
        Source source = new Source(catalog);
        source.reserve(property.text.names());
        source.reserve(names);
        SubjectSource subjects = new SubjectSource(source, catalog);
        Operand own = null;
        for (int variable = 0; variable < assignment.size(); variable++) {
            JavaType type = types.get(variable);
            String name = names.get(variable);
            switch (property.roles.get(variable)) {
                case SUBJECT, TWIN, UNASKED_TWIN, ALIKE -> {
                    Map<Integer, Operand> sinks = new HashMap<>();
                    int next = variable + 1;
                    if (next < assignment.size() && property.roles.get(next) == Property.Role.SINK) {
                        int slot = assignment.sinkSlot(next);
                        Recipe sink = ((Call) assignment.subject().root()).operand(slot);
                        sinks.put(slot, source.define(types.get(next), names.get(next), source.expression(sink)));
                    }
                    boolean isUsed = variable == 0 && property.roles.contains(Property.Role.USE);
                    Operand declared = subjects.declare(assignment.subjectAt(variable), type, name, sinks, isUsed);
                    own = variable == 0 ? declared : own;
                }
                case USE, QUESTION -> source.define(
                        type,
                        name,
                        subjects.lambda(
                                assignment.movesAt(variable),
                                own,
                                assignment.subject().type()));
                case VALUE, VALUE_OR_NULL -> subjects.declare(assignment.valueAt(variable), type, name);
                case SINK -> {}
            }
        }
        return source;
    }

    private LawReport.Breach breach(Trial trial, Suspect suspect, boolean isDoubtful) {
        Subject subject = trial.assignment().subject();
        List<Class<?>> layers = trial.result().classes();
        Set<Class<?>> classes = new LinkedHashSet<>(layers);
        classes.add(suspect.receiver());
        Set<Executable> methods = new LinkedHashSet<>();
        subject.root().contains(part -> {
            if (part instanceof Call call) {
                classes.add(call.type().raw());
                methods.add(call.callee());
            }
            return false;
        });
        for (int depth = 0; depth < subject.views().size(); depth++) {
            methods.add(Suspect.implemented((Method) subject.views().get(depth).callee(), layers.get(depth)));
        }
        // A view does as the object behind it does, so what that one says of the member counts too.
        layers.forEach(layer -> methods.add(trial.assignment().property().about(layer)));
        methods.add(suspect.method());
        methods.remove(null);
        Throwable thrown = trial.result().thrown();
        return new LawReport.Breach(
                trial.assignment().property().line(trial.result().failure()),
                observed(trial),
                Optional.ofNullable(thrown).map(own -> own.getClass().getName()),
                Stream.ofNullable(thrown)
                        .flatMap(own -> Arrays.stream(own.getStackTrace()))
                        .filter(frame -> ownership.has(frame.getClassName()))
                        .map(frame -> frame.getClassName() + "#" + frame.getMethodName())
                        .findFirst(),
                thrown != null && thrown != trial.result().failure(),
                isDoubtful,
                trial.assignment().hasNull(),
                classes.stream().map(Class::getName).toList(),
                methods.stream().map(Cases::named).toList());
    }

    private static LawReport.Method named(Executable callee) {
        return new LawReport.Method(
                callee.getDeclaringClass().getName(),
                callee instanceof Method ? callee.getName() : "<init>",
                Arrays.stream(callee.getParameterTypes())
                        .map(Class::getTypeName)
                        .toList());
    }

    /** What happened, in as much detail as is the same each time. */
    private String observed(Trial trial) {
        String detailed = describe(trial.result(), true);
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            if (!describe(experiment.run(trial.assignment()), true).equals(detailed)) {
                return describe(trial.result(), false);
            }
        }
        return detailed;
    }

    private String describe(Result result, boolean inDetail) {
        Throwable thrown = result.thrown();
        String[] text = {
            thrown == null
                    ? "the assertion failed"
                    : "threw " + thrown.getClass().getName()
        };
        if (inDetail && result.kind() == Result.Kind.BROKEN) {
            containment.run(() -> text[0] = containment.withoutScratch(Descriptions.withoutIdentities(detail(result))));
        }
        return text[0];
    }

    private static String detail(Result result) {
        if (result.thrown() != null) {
            return Descriptions.thrown(result.thrown());
        }
        Assertions.Failure failure = (Assertions.Failure) result.failure();
        if (failure.expected instanceof Class<?> type && failure.actual == null) {
            return "threw no " + type.getSimpleName();
        }
        String expected = Outcomes.value(failure.expected);
        String actual = Outcomes.value(failure.actual);
        boolean isSteady = Stream.of(failure.expected, failure.actual)
                .noneMatch(value -> value instanceof Number number && Math.abs(number.doubleValue()) > LARGEST_STEADY);
        return isSteady && !expected.equals(actual) ? "expected " + expected + ", but was " + actual : "the two differ";
    }
}
