package docoracle.search;

import docoracle.containment.SubjectLoader;
import docoracle.values.Builder;
import docoracle.values.Recipe.Call;
import docoracle.values.Signatures;
import docoracle.values.Steps;
import docoracle.wire.ClassPlan;
import docoracle.wire.Fact;
import docoracle.wire.MemberPlan;
import docoracle.wire.OraclePlan.Kind;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The plans of all members, loaded as needed. It keeps the calls that build inputs within their contracts. */
final class Rulebook implements Builder.Referee {
    private final SubjectLoader loader;
    private final Function<String, ClassPlan> classPlans;
    private final Map<String, Map<String, Term>> terms = new HashMap<>();
    private final Map<Executable, Optional<Plan>> plans = new HashMap<>();

    /** The function gives the plans of a class by its binary name, or null. */
    Rulebook(SubjectLoader loader, Function<String, ClassPlan> classPlans) {
        this.loader = loader;
        this.classPlans = classPlans;
    }

    Plan plan(ClassPlan classPlan, MemberPlan member) {
        return new Plan(member, terms.computeIfAbsent(classPlan.terms(), this::compiled), loader);
    }

    private Map<String, Term> compiled(String className) {
        Map<String, Term> found = new HashMap<>();
        Class<?> holder = loader.find(className);
        try {
            for (Method method : holder == null ? new Method[0] : holder.getDeclaredMethods()) {
                method.setAccessible(true);
                found.put(method.getName(), new Term(method));
            }
        } catch (LinkageError missing) {
            found.clear();
        }
        return found;
    }

    private Optional<Plan> planOf(Executable callee) {
        Optional<Plan> plan = plans.get(callee);
        if (plan == null) {
            ClassPlan classPlan = classPlans.apply(callee.getDeclaringClass().getName());
            String signature = Signatures.of(callee);
            plan = classPlan == null
                    ? Optional.empty()
                    : classPlan.members().stream()
                            .filter(member -> member.signature().equals(signature))
                            .findFirst()
                            .map(member -> plan(classPlan, member));
            plans.put(callee, plan);
        }
        return plan;
    }

    @Override
    public boolean permits(Call call, Object[] slots) {
        Plan plan = planOf(call.callee()).orElse(null);
        if (plan == null) {
            return !isForbidden(call);
        }
        Trial trial = new Trial(call, plan.oracles.size());
        trial.isForbidden = isForbidden(call);
        Facts facts = new Facts(plan, trial);
        // Most guards have no say in this, and each that is read runs the code under test.
        BitSet read = new BitSet();
        Predicate<Fact> lazily = fact -> {
            if (fact instanceof Fact.Case option && !read.get(option.oracle())) {
                read.set(option.oracle());
                trial.trueCases[option.oracle()] =
                        plan.oracles.get(option.oracle()).trueCases(slots);
            }
            return facts.test(fact);
        };
        return new Evaluation(plan.rulings().nodes(), lazily)
                .holds(plan.rulings().isOrdinary());
    }

    @Override
    public boolean allows(Call call, Object[] slots, Object result, Throwable thrown) {
        Plan plan = planOf(call.callee()).orElse(null);
        return plan == null || plan.allows(call, slots, result, thrown);
    }

    @Override
    public List<Class<?>> exceptions(List<Method> methods) {
        return methods.stream()
                .flatMap(method -> planOf(method).stream())
                .flatMap(plan -> plan.oracles.stream())
                .<Class<?>>map(oracle -> oracle.exception)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** Whether the receiver has been through a call whose own text forbids this one after it. */
    boolean isForbidden(Call call) {
        for (Call earlier : call.firstSlot() == 0 ? Steps.history(call.operand(0)) : List.<Call>of()) {
            for (Oracle oracle :
                    planOf(earlier.callee()).map(plan -> plan.oracles).orElse(List.of())) {
                if (oracle.kind == Kind.NOT_BEFORE
                        && oracle.named == 1
                        && oracle.other.equals(call.callee().getName())) {
                    return true;
                }
            }
        }
        return false;
    }
}
