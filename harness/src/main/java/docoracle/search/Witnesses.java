package docoracle.search;

import docoracle.search.Trial.Test;
import docoracle.search.Trial.Verdict;
import docoracle.values.JavaType;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Source;
import docoracle.values.Source.Operand;
import docoracle.values.Spelling;
import docoracle.wire.Extent;
import docoracle.wire.OraclePlan.Kind;
import docoracle.wire.Script;
import docoracle.wire.Witness;
import docoracle.wire.Witness.Breach;
import docoracle.wire.Witness.Circumstances;
import java.lang.reflect.MalformedParameterizedTypeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Puts a trial into the form that docoracle reads: Java source, and what happened. */
final class Witnesses {
    private static final int REPEATS = 8;

    private final Job job;
    private final Plan plan;
    private final Runner runner;

    Witnesses(Job job, Plan plan, Runner runner) {
        this.job = job;
        this.plan = plan;
        this.runner = runner;
    }

    /** The slots that are named are those that any of the test's assertions speaks of. */
    Witness ofPass(Trial trial, Oracle oracle, long named, Witness.Pass pass) {
        return of(trial, oracle, named, Optional.empty(), Optional.of(pass));
    }

    /** The extent may be null. */
    Witness ofFailure(Trial trial, Verdict verdict, Extent extent, Circumstances circumstances) {
        Oracle oracle = verdict.oracle();
        Breach breach = breach(trial, verdict, extent, circumstances);
        return of(trial, oracle, oracle == null ? 0 : oracle.named, Optional.of(breach), Optional.empty());
    }

    private static Test test(Trial trial, Oracle oracle) {
        return oracle == null ? Test.NONE : trial.tests[oracle.index];
    }

    private Witness of(Trial trial, Oracle oracle, long spoken, Optional<Breach> breach, Optional<Witness.Pass> pass) {
        long named = spoken;
        Test test = test(trial, oracle);
        for (int slot : test.compared()) {
            named |= 1L << slot;
        }
        return new Witness(
                indexOf(oracle),
                script(trial.call, named, oracle != null && oracle.kind == Kind.EQUIVALENT),
                test.compared(),
                breach,
                pass);
    }

    private Breach breach(Trial trial, Verdict verdict, Extent extent, Circumstances circumstances) {
        Test test = test(trial, verdict.oracle());
        String contrast =
                test.contrast() == null ? "" : ", but " + job.containment().withoutScratch(test.contrast());
        boolean isOfProperty = plan.isOfProperty() && trial.thrown != null;
        String place = isOfProperty && !plan.isOfProposal()
                ? Assumed.place(trial.thrown, trial.call.callee().getDeclaringClass())
                : "";
        // All failed assertions are thrown from one place, which is no cause that they share.
        boolean hasOrigin = !(isOfProperty && trial.thrown instanceof AssertionError);
        return new Breach(
                verdict.broken(),
                verdict.breach().opponent(),
                Optional.ofNullable(trial.thrown)
                        .map(thrown -> thrown.getClass().getName()),
                trial.thrown != null && Crashes.isDeliberate(trial),
                Optional.ofNullable(hasOrigin ? Crashes.origin(trial.thrown) : null),
                observed(trial) + place + contrast,
                Optional.ofNullable(extent),
                circumstances);
    }

    private static Optional<Integer> indexOf(Oracle oracle) {
        return oracle == null ? Optional.empty() : Optional.of(oracle.index);
    }

    /** A call that only illustrates a count. It is not worth the member's report if a class in it is missing. */
    Optional<Script> example(Call call) {
        try {
            return Optional.of(script(call, 0, false));
        } catch (LinkageError | TypeNotPresentException | MalformedParameterizedTypeException missing) {
            return Optional.empty();
        }
    }

    /**
     * The statements that prepare the call, and the call.
     *
     * @param named the slots that must be variables, because an assertion speaks of them
     * @param withTwin whether to prepare a second, equal set of inputs
     */
    Script script(Call call, long named, boolean withTwin) {
        Source source = new Source(job.catalog());
        List<Operand> operands = operands(source, call, named, "");
        List<String> twin = new ArrayList<>();
        if (withTwin) {
            operands(source, call, named, "2").forEach(operand -> twin.add(operand == null ? "" : operand.text()));
        }
        boolean canNameResult = job.catalog().canName(call.type());
        String invocation = source.invocation(call, operands);
        return new Script(
                source.statements(),
                invocation,
                operands.stream()
                        .map(operand -> operand == null ? "" : operand.text())
                        .toList(),
                twin,
                Spelling.of(canNameResult ? call.type() : JavaType.OBJECT),
                source.usesFolder(),
                source.throwsAnything());
    }

    private List<Operand> operands(Source source, Call call, long named, String suffix) {
        long variables = named;
        for (Recipe part : call.parts()) {
            variables |= part instanceof Recipe.Alias alias ? 1L << alias.slot() : 0;
        }
        List<Operand> operands = new ArrayList<>();
        operands.add(call.firstSlot() == 0 ? source.variable(call.operand(0), null) : null);
        for (int slot = 1; slot < call.slots(); slot++) {
            Recipe recipe = call.operand(slot);
            String name = plan.name(slot) + suffix;
            if (recipe instanceof Recipe.Alias alias) {
                operands.add(operands.get(alias.slot()));
            } else if ((variables >> slot & 1) == 0) {
                operands.add(source.operand(recipe, name));
            } else if (recipe instanceof Recipe.Literal literal) {
                // The assertion was written for the parameter's type, and 1 is not an object.
                operands.add(source.declare(call.parameters().get(slot - 1), name, Spelling.literal(literal.value())));
            } else {
                operands.add(source.variable(recipe, name));
            }
        }
        return operands;
    }

    /** What happened, in as much detail as is the same each time. */
    private String observed(Trial trial) {
        String detailed = describe(trial, true);
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            if (!describe(runner.run(trial.call), true).equals(detailed)) {
                return describe(trial, false);
            }
        }
        return detailed;
    }

    private String describe(Trial trial, boolean inDetail) {
        String[] text = {Outcomes.brief(trial)};
        if (inDetail) {
            job.containment().run(() -> text[0] = job.containment().withoutScratch(Outcomes.detailed(trial)));
        }
        return text[0];
    }
}
