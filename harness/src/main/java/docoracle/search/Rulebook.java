package docoracle.search;

import docoracle.containment.SubjectLoader;
import docoracle.values.Builder;
import docoracle.values.Recipe.Call;
import docoracle.values.Signatures;
import docoracle.values.Steps;
import docoracle.wire.ClassPlan;
import docoracle.wire.MemberPlan;
import docoracle.wire.OraclePlan.Kind;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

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

    private List<Oracle> oracles(Executable callee) {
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
        return plan.isPresent() ? plan.get().oracles : List.of();
    }

    @Override
    public boolean permits(Call call, Object[] slots) {
        for (Oracle oracle : oracles(call.callee())) {
            if (oracle.isUsable() && (oracle.kind == Kind.REQUIRES || oracle.kind == Kind.THROWS)) {
                boolean holds = false;
                for (Oracle.Case option : oracle.cases) {
                    holds |= option.test().isTrue(slots);
                }
                if (holds != (oracle.kind == Kind.REQUIRES)) {
                    return false;
                }
            }
        }
        return outOfOrder(call) == 0;
    }

    /** The slots whose earlier calls do not allow this one. */
    long outOfOrder(Call call) {
        long slots = 0;
        for (Oracle oracle : oracles(call.callee())) {
            if (oracle.kind == Kind.AFTER || oracle.kind == Kind.NOT_AFTER) {
                slots |= hasSeen(call, oracle) == (oracle.kind == Kind.AFTER) ? 0 : oracle.named;
            }
        }
        for (Call earlier : call.firstSlot() == 0 ? Steps.history(call.operand(0)) : List.<Call>of()) {
            for (Oracle oracle : oracles(earlier.callee())) {
                if (oracle.kind == Kind.NOT_BEFORE
                        && oracle.named == 1
                        && oracle.other.equals(call.callee().getName())) {
                    slots |= 1;
                }
            }
        }
        return slots;
    }

    /** Whether the subject of the order has been through the other call. */
    static boolean hasSeen(Call call, Oracle order) {
        int slot = Long.numberOfTrailingZeros(order.named);
        return slot >= call.firstSlot()
                && Steps.history(call.operand(slot)).stream()
                        .anyMatch(step -> step.callee().getName().equals(order.other));
    }
}
