package docoracle.search;

import docoracle.search.Trial.Verdict;
import docoracle.values.Recipe;
import docoracle.wire.OraclePlan.Kind;
import docoracle.wire.Rule;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Says what one valid call shows of each oracle. {@link Blame} later asks whether the guard was the cause. */
final class Judge {
    private final Job job;
    private final Plan plan;
    private final Executable member;
    private final Map<Class<?>, Boolean> exempt = new HashMap<>();

    Judge(Job job, Plan plan, Executable member) {
        this.job = job;
        this.plan = plan;
        this.member = member;
    }

    void judge(Trial trial, Object[] slots, Object[][] olds) throws Throwable {
        for (Oracle oracle : plan.oracles) {
            if (!trial.isTrue(oracle)) {
                continue;
            }
            Verdict conflict = conflict(trial, oracle);
            if (conflict != null) {
                trial.verdicts.add(conflict);
            } else if (oracle.demandsException()) {
                demand(trial, oracle);
            } else if (trial.demands > 0) {
                continue;
            } else if (oracle.kind == Kind.EQUIVALENT) {
                equivalence(trial, oracle, slots);
            } else if (trial.thrown != null) {
                rejection(trial, oracle);
            } else if (oracle.claim != null) {
                postcondition(trial, oracle, slots, olds[oracle.index]);
            } else if (oracle.kind == Kind.ACCEPTS) {
                trial.verdicts.add(new Verdict(oracle, null));
            }
        }
        List<Verdict> all = List.copyOf(trial.verdicts);
        trial.verdicts.removeIf(verdict -> all.stream().anyMatch(other -> overrules(trial, other, verdict)));
        if (trial.demands == 0 && trial.thrown != null && !plan.mentions(trial.thrown) && Crashes.isCrash(trial)) {
            trial.verdicts.add(new Verdict(null, Rule.UNDOCUMENTED_EXCEPTION));
        }
        if (slots[0] != null && exempt.computeIfAbsent(slots[0].getClass(), this::isExempt)) {
            trial.verdicts.removeIf(verdict -> verdict.broken() != null);
        }
    }

    private Verdict conflict(Trial trial, Oracle promise) {
        for (Oracle rival : trial.demands > 0 && promise.promisesReturn() ? plan.oracles : List.<Oracle>of()) {
            for (int index = 0;
                    rival.kind == Kind.THROWS && trial.isTrue(rival) && index < promise.cases.size();
                    index++) {
                boolean isCase = (trial.trueCases[promise.index] >> index & 1) != 0;
                if (isCase
                        && (promise.isConcreteExample()
                                || promise.cases.get(index).conflicts().contains(rival.index))) {
                    return new Verdict(promise, Rule.CONFLICTING_DOCS, rival, List.of(), null);
                }
            }
        }
        return null;
    }

    private void demand(Trial trial, Oracle oracle) {
        if (oracle.exception.isInstance(trial.thrown)) {
            trial.verdicts.add(new Verdict(oracle, null));
        } else if (oracle.isConcreteExample() && trial.demands == 1) {
            trial.verdicts.add(new Verdict(oracle, Rule.BROKEN_EXAMPLE));
        } else if (trial.thrown == null ? !mayReturn(trial) : !mayThrow(trial) && !hasStrayNull(trial)) {
            Rule rule = trial.thrown == null ? Rule.MISSING_EXCEPTION : Rule.WRONG_EXCEPTION;
            trial.verdicts.add(new Verdict(oracle, oracle.kind == Kind.EXAMPLE ? Rule.BROKEN_EXAMPLE : rule));
        }
    }

    private void rejection(Trial trial, Oracle oracle) {
        if (oracle.isConcreteExample() || oracle.promisesReturn() && !mayThrow(trial) && !hasStrayNull(trial)) {
            trial.verdicts.add(
                    new Verdict(oracle, oracle.kind == Kind.EXAMPLE ? Rule.BROKEN_EXAMPLE : Rule.REJECTED_INPUT));
        }
    }

    private void postcondition(Trial trial, Oracle oracle, Object[] slots, Object[] olds) {
        if (olds != null && Arrays.asList(olds).contains(Term.UNDEFINED)) {
            return;
        }
        Object holds = oracle.claim.value(slots, trial.result, olds);
        boolean isNaN = trial.result instanceof Double real && real.isNaN()
                || trial.result instanceof Float small && small.isNaN();
        boolean isUnforeseen = isNaN && !plan.given.mentionsNan() || hasStrayNull(trial);
        if (Boolean.TRUE.equals(holds)) {
            trial.verdicts.add(new Verdict(oracle, null));
        } else if (holds != Term.UNDEFINED && (oracle.isConcreteExample() || !isUnforeseen)) {
            trial.verdicts.add(
                    new Verdict(oracle, oracle.kind == Kind.EXAMPLE ? Rule.BROKEN_EXAMPLE : Rule.BROKEN_POSTCONDITION));
        }
    }

    private void equivalence(Trial trial, Oracle oracle, Object[] slots) throws Throwable {
        Verdict verdict = hasStrayNull(trial) ? null : Equivalence.judge(job.builder(), trial, oracle, slots);
        if (verdict != null && (trial.thrown == null || !mayThrow(trial))) {
            trial.verdicts.add(verdict);
        }
    }

    /** Where a null in one argument has a result named for it, that may win over what is said of the others. */
    private static boolean overrules(Trial trial, Verdict held, Verdict broken) {
        if (broken.broken() != Rule.BROKEN_POSTCONDITION || held.broken() != null || held.oracle().claim == null) {
            return false;
        }
        long own = trial.slotsOf(broken.oracle());
        long others = trial.slotsOf(held.oracle()) & ~own;
        for (int slot = 1; own != 0 && slot < trial.call.slots(); slot++) {
            if ((others >> slot & 1) != 0 && trial.call.operand(slot).isNull()) {
                return true;
            }
        }
        return false;
    }

    /** Where the text both names a result for the input and demands an exception, either is right. */
    private boolean mayReturn(Trial trial) {
        return plan.oracles.stream().anyMatch(oracle -> oracle.promisesReturn() && trial.slotsOf(oracle) != 0);
    }

    /** A guard that is undefined demands nothing, but does not rule its exception out. */
    private boolean mayThrow(Trial trial) {
        return isDeclined(trial)
                || plan.excused.stream().anyMatch(type -> type.isInstance(trial.thrown))
                || plan.oracles.stream()
                        .anyMatch(oracle -> oracle.exception != null
                                && oracle.exception.isInstance(trial.thrown)
                                && (oracle.kind == Kind.EXAMPLE
                                        ? trial.isTrue(oracle)
                                        : !trial.denied.get(oracle.index)));
    }

    /** Whether the receiver is one, such as a read-only view, that does not offer the operation at all. */
    private static boolean isDeclined(Trial trial) {
        return trial.call.firstSlot() == 0
                && trial.thrown.getClass().getSimpleName().contains("UnsupportedOperation");
    }

    /** Whether an input holds a null of which the text says nothing. Anything may happen then. */
    private boolean hasStrayNull(Trial trial) {
        long spokenOf = 0;
        long spokenOfInside = 0;
        for (Oracle oracle : plan.oracles) {
            for (int index = 0; oracle.kind != Kind.REQUIRES && index < oracle.cases.size(); index++) {
                if ((trial.trueCases[oracle.index] >> index & 1) != 0) {
                    Oracle.Case option = oracle.cases.get(index);
                    spokenOf |= option.nulls() | givenSlots(oracle);
                    spokenOfInside |= (option.hasInnerNull() ? option.slots() : 0) | givenSlots(oracle);
                }
            }
        }
        for (int slot = trial.call.firstSlot(); slot < trial.call.slots(); slot++) {
            Recipe operand = trial.call.operand(slot);
            if (((operand.isNull() ? spokenOf : spokenOfInside) >> slot & 1) == 0 && operand.contains(Recipe::isNull)) {
                return true;
            }
        }
        return false;
    }

    /** The slots that an example fills. Other oracles fill none. */
    private static long givenSlots(Oracle example) {
        long slots = 0;
        for (int index = 0; index < example.arguments.size(); index++) {
            slots |= example.arguments.get(index) == null ? 0 : 2L << index;
        }
        return slots;
    }

    /** Whether this receiver runs code that the member's text does not bind, or that is not the project's. */
    private boolean isExempt(Class<?> receiver) {
        Class<?> implementer = implementer(receiver);
        return implementer != member.getDeclaringClass()
                && (job.catalog().isPlatform(implementer) || plan.exempts(implementer));
    }

    private Class<?> implementer(Class<?> receiver) {
        try {
            for (Class<?> type = receiver; type != null; type = type.getSuperclass()) {
                for (Method method : type.getDeclaredMethods()) {
                    if (method.getName().equals(member.getName())
                            && Arrays.equals(method.getParameterTypes(), member.getParameterTypes())) {
                        return type;
                    }
                }
            }
            return receiver.getMethod(member.getName(), member.getParameterTypes())
                    .getDeclaringClass();
        } catch (NoSuchMethodException | LinkageError unknown) {
            return Object.class;
        }
    }
}
