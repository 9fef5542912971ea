package docoracle.search;

import docoracle.search.Oracle.Kind;
import docoracle.search.Trial.Verdict;
import docoracle.values.JavaType;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Source;
import docoracle.values.Source.Operand;
import docoracle.values.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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

    Map<String, Object> of(Trial trial, Verdict verdict, Object extent) {
        Oracle oracle = verdict.oracle();
        long named = oracle == null ? 0 : oracle.named;
        for (int slot : verdict.compared()) {
            named |= 1L << slot;
        }
        Map<String, Object> witness = new HashMap<>();
        witness.put("script", script(trial.call, named, oracle != null && oracle.kind == Kind.EQUIVALENT));
        witness.put("compared", verdict.compared());
        if (oracle != null) {
            witness.put("oracle", oracle.index);
        }
        if (verdict.broken() != null) {
            Map<String, Object> breach = new HashMap<>();
            breach.put("rule", verdict.broken());
            breach.put("rival", verdict.rival() == null ? null : verdict.rival().index);
            breach.put(
                    "thrown",
                    trial.thrown == null ? null : trial.thrown.getClass().getName());
            breach.put("isDeliberate", trial.thrown != null && Crashes.isDeliberate(trial));
            breach.put("origin", Crashes.origin(trial.thrown));
            breach.put(
                    "observed",
                    observed(trial)
                            + (verdict.contrast() == null
                                    ? ""
                                    : ", but the expression "
                                            + job.containment().withoutScratch(verdict.contrast())));
            breach.put("extent", extent);
            witness.put("breach", breach);
        }
        return witness;
    }

    /**
     * The statements that prepare the call, and the call.
     *
     * @param named the slots that must be variables, because an assertion speaks of them
     * @param withTwin whether to prepare a second, equal set of inputs
     */
    Map<String, Object> script(Call call, long named, boolean withTwin) {
        Source source = new Source(job.catalog());
        List<Operand> operands = operands(source, call, named, "");
        List<String> twin = new ArrayList<>();
        if (withTwin) {
            operands(source, call, named, "2").forEach(operand -> twin.add(operand == null ? "" : operand.text()));
        }
        boolean canNameResult = job.catalog().canName(call.type());
        String invocation = source.invocation(call, operands);
        return Map.of(
                "setup", source.statements(),
                "call", invocation,
                "operands",
                        operands.stream()
                                .map(operand -> operand == null ? "" : operand.text())
                                .toList(),
                "twin", twin,
                "resultType", Spelling.of(canNameResult ? call.type() : JavaType.OBJECT),
                "usesFolder", source.usesFolder(),
                "throwsAnything", source.throwsAnything());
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
