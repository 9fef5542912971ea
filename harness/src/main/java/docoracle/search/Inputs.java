package docoracle.search;

import docoracle.values.Bindings;
import docoracle.values.Draw;
import docoracle.values.Draw.Hints;
import docoracle.values.Draw.Mood;
import docoracle.values.JavaType;
import docoracle.values.Paths;
import docoracle.values.Pools.Instance;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Scalars;
import docoracle.values.Values;
import docoracle.wire.OraclePlan.Kind;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Proposes calls of one member: new ones, and ones that differ a little from another. */
final class Inputs {
    /** Arithmetic on such a constant soon gives NaN, which counts only where the text speaks of it. */
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)NaN|INF|.*INFINITY");

    private static final int ECHOES = 4;

    private final Job job;
    private final Values values;
    private final Plan plan;
    private final Executable member;
    private final Random random;
    private final Hints hints;
    private final List<Recipe> receivers = new ArrayList<>();
    private final Set<Recipe> shared;
    private final boolean asksForState;

    /** The slots whose strings have been seen to be used as paths. */
    private long pathSlots;

    private Magnitude limit;

    Inputs(Job job, Plan plan, Executable member, Magnitude limit) {
        this.job = job;
        this.values = job.values();
        this.plan = plan;
        this.member = member;
        this.limit = limit;
        random = new Random(job.seed() * 31 + plan.signature().hashCode());
        hints = Suggestions.gather(plan, member, job.loader());
        asksForState =
                plan.oracles.stream().anyMatch(oracle -> oracle.exception != null && (oracle.slotsOf(-1) & 1) != 0);
        List<Instance> instances =
                Call.needsReceiver(member) ? values.instances(member.getDeclaringClass()) : List.of();
        shared = instances.stream()
                .filter(Instance::isShared)
                .map(Instance::recipe)
                .collect(Collectors.toSet());
        for (Instance instance : instances) {
            // Nothing can be passed for a captured wildcard.
            if (blank(instance.recipe()).parameters().stream().allMatch(type -> type.bound() == JavaType.Bound.EXACT)) {
                receivers.add(instance.recipe());
            }
        }
        if (member instanceof Method method && method.isDefault()) {
            Optional.ofNullable(values.lambda(member.getDeclaringClass(), draw(Mood.ORDINARY)))
                    .ifPresent(receivers::add);
        }
    }

    boolean lacksReceiver() {
        return Call.needsReceiver(member) && receivers.isEmpty();
    }

    /** Whether the call may change an object that other tests would get too. */
    boolean mayChangeShared(Call call) {
        return call.firstSlot() == 0
                && shared.contains(call.operand(0))
                && job.catalog().effects().changesShared(call.type().raw(), call.operand(0).type().raw());
    }

    /** Whether the call keeps clear of what the documentation leaves open, and of what has gone wrong. */
    boolean isFair(Call call) {
        return Magnitude.of(call).compareTo(limit) <= 0 && (hints.allowsNaN() || !call.contains(Inputs::isNotFinite));
    }

    private static boolean isNotFinite(Recipe recipe) {
        return recipe instanceof Recipe.Constant constant
                && NOT_FINITE.matcher(constant.field().getName()).matches();
    }

    /** Keeps to numbers below this magnitude from now on, if there are any. */
    void stayBelow(Magnitude magnitude) {
        limit = Magnitude.values()[Math.max(0, Math.min(limit.ordinal(), magnitude.ordinal() - 1))];
    }

    /** After a call left its folder: from now on its strings are mostly paths inside it. */
    void suspectPaths(Call call) {
        for (int slot = 1; slot < call.slots(); slot++) {
            pathSlots |= call.parameters().get(slot - 1).raw() == String.class ? 1L << slot : 0;
        }
    }

    Call fresh(Mood mood) {
        int choices = mood == Mood.ORDINARY ? (receivers.size() + 1) / 2 : receivers.size();
        return filled(blank(receivers.isEmpty() ? null : receivers.get(random.nextInt(choices))), draw(mood));
    }

    private Call blank(Recipe receiver) {
        return Values.blankCall(member, receiver, new Bindings(job.catalog()));
    }

    private Call filled(Call blank, Draw draw) {
        Call call = blank;
        for (int slot = 1; slot < call.slots(); slot++) {
            call = call.with(slot, argument(call, slot, draw));
        }
        return inOrder(call, draw);
    }

    /** Adds the calls that must come first. */
    private Call inOrder(Call given, Draw draw) {
        Call call = given;
        for (Oracle oracle : plan.oracles) {
            int slot = Long.numberOfTrailingZeros(oracle.named);
            if (oracle.kind == Kind.AFTER && slot >= call.firstSlot() && !Facts.hasSeen(call, oracle)) {
                Recipe prepared = values.steps().after(call.operand(slot), oracle.other, draw);
                call = prepared == null ? call : call.with(slot, prepared);
            }
        }
        return call;
    }

    private Recipe argument(Call call, int slot, Draw draw) {
        JavaType type = call.parameters().get(slot - 1);
        if (type.raw() == String.class) {
            String conventional = Suggestions.forName(plan.name(slot));
            if (conventional != null && random.nextInt(4) != 0) {
                return Recipe.Literal.of(conventional);
            } else if ((pathSlots >> slot & 1) != 0 && random.nextInt(4) != 0) {
                return pick(Paths.all(String.class));
            }
        }
        Recipe recipe = values.draw(type, draw);
        return recipe == null ? Values.nothing(type) : recipe;
    }

    /** The call of an example's row, with drawn values for its wildcards, or null. */
    Call example(Oracle row, Mood mood) {
        // The row's values decide the types, so each variable is as wide as it can be.
        Bindings bindings = new Bindings(job.catalog());
        for (TypeVariable<?> variable : member.getTypeParameters()) {
            bindings.bind(variable, Bindings.erasure(variable));
        }
        Call call =
                filled(Values.blankCall(member, receivers.isEmpty() ? null : pick(receivers), bindings), draw(mood));
        Object[] given = new Object[call.slots()];
        job.containment().run(() -> {
            for (int slot = 1; slot < given.length; slot++) {
                Oracle.Argument argument = row.arguments.get(slot - 1);
                given[slot] = argument == null ? null : argument.value().value(new Object[given.length]);
            }
        });
        for (int slot = 1; slot < given.length; slot++) {
            Oracle.Argument argument = row.arguments.get(slot - 1);
            JavaType type = call.parameters().get(slot - 1);
            if (given[slot] == Term.UNDEFINED) {
                return null;
            } else if (argument != null) {
                Recipe spelled = values.spell(given[slot], type);
                call = call.with(
                        slot,
                        spelled != null
                                ? spelled
                                : new Recipe.Quoted(
                                        type,
                                        argument.source(),
                                        argument.value().compiled()));
            }
        }
        return call;
    }

    /** The call with each special value in turn in this slot, or with each receiver. */
    List<Call> sweep(Call call, int slot) {
        List<Call> calls = new ArrayList<>();
        if (slot == 0) {
            receivers.forEach(receiver -> calls.add(onReceiver(call, receiver)));
        } else {
            edges(call, slot).forEach(edge -> calls.add(call.with(slot, edge)));
        }
        return calls;
    }

    private List<Recipe> edges(Call call, int slot) {
        return values.edges(call.parameters().get(slot - 1), draw(Mood.ORDINARY), limit == Magnitude.EXTREME);
    }

    /** The call with each suggested string in turn in this slot, if it takes one. */
    List<Call> suggested(Call call, int slot) {
        boolean isText = slot > 0
                && CharSequence.class.isAssignableFrom(
                        call.parameters().get(slot - 1).raw())
                && call.parameters().get(slot - 1).raw().isAssignableFrom(String.class);
        return isText
                ? hints.strings().stream()
                        .limit(40)
                        .map(text -> call.with(slot, Recipe.Literal.of(text)))
                        .toList()
                : List.of();
    }

    /** The call with an argument at, just below and just above each value that a guard compares it with. */
    List<Call> boundaries(Call call) {
        Object[] found = new Object[plan.probes.size()];
        if (found.length == 0 || job.containment().run(() -> probe(call, found)) != null) {
            return List.of();
        }
        List<Call> calls = new ArrayList<>();
        for (int index = 0; index < found.length; index++) {
            int slot = plan.probes.get(index).slot();
            JavaType type = call.parameters().get(slot - 1);
            Object value = found[index] instanceof Character character ? Integer.valueOf(character) : found[index];
            if (value instanceof Number number && Scalars.isNumeric(type.raw())) {
                Scalars.around(type.raw(), number).forEach(near -> calls.add(call.with(slot, near)));
            } else if (JavaType.boxed(type.raw()).isInstance(value) && values.spell(value, type) != null) {
                calls.add(call.with(slot, values.spell(value, type)));
            }
        }
        return calls;
    }

    private void probe(Call call, Object[] found) throws Throwable {
        Object[] slots = job.builder().operands(call);
        for (int index = 0; index < found.length; index++) {
            found[index] = plan.probes.get(index).value().value(slots);
        }
    }

    /** The call with two operands related as a guard may ask: equal, or one inside the other, or the same. */
    List<Call> relatives(Call call) {
        List<Call> calls = new ArrayList<>();
        for (int slot = 1; slot < call.slots(); slot++) {
            echoes(call, slot).stream().limit(ECHOES).forEach(calls::add);
        }
        // Only where a guard asks for it: much code is entitled to assume that its inputs are distinct.
        for (List<Integer> pair : plan.given.hints().aliases()) {
            int earlier = pair.get(0);
            int later = pair.get(1);
            if (earlier >= call.firstSlot() && earlier < later) {
                calls.add(
                        call.with(later, new Recipe.Alias(call.operand(earlier).type(), earlier)));
            }
        }
        return calls;
    }

    /** The call on its receiver emptied, closed, and filled more and more. */
    List<Call> states(Call call) {
        if (call.firstSlot() != 0 || shared.contains(call.operand(0))) {
            return List.of();
        }
        return values.steps().landmarks(call.operand(0), draw(Mood.ORDINARY), asksForState).stream()
                .filter(job.builder()::works)
                .map(state -> call.with(0, state))
                .toList();
    }

    /** The call with one thing changed. */
    Call mutated(Call call) {
        if (call.parts().isEmpty()) {
            return call;
        }
        int slot = call.firstSlot() + random.nextInt(call.parts().size());
        int way = random.nextInt(10);
        if (slot == 0) {
            Recipe next = way < 6 && !shared.contains(call.operand(0))
                    ? values.steps().after(call.operand(0), draw(way < 3 ? Mood.ORDINARY : Mood.VARIED), asksForState)
                    : null;
            return next != null && isFair(call.with(0, next)) && job.builder().works(next)
                    ? call.with(0, next)
                    : redrawn(call, 0, Mood.VARIED);
        }
        List<Call> options =
                switch (way) {
                    case 0, 1 -> sweep(call, slot);
                    case 2, 3 -> boundaries(call);
                    case 4 -> echoes(call, slot);
                    default -> List.of();
                };
        return options.isEmpty() ? redrawn(call, slot, way % 2 == 0 ? Mood.VARIED : Mood.WILD) : pick(options);
    }

    /** The call with another of its values, or a part of one, repeated in this slot: a key that is present. */
    private List<Call> echoes(Call call, int slot) {
        JavaType type = call.parameters().get(slot - 1);
        Bindings bindings = new Bindings(job.catalog());
        List<Call> calls = new ArrayList<>();
        for (Recipe operand : call.parts()) {
            operand.contains(part -> {
                boolean fits = Scalars.covers(part.type().raw())
                        ? JavaType.boxed(type.raw())
                                .isAssignableFrom(JavaType.boxed(part.type().raw()))
                        : bindings.fits(part.type(), type);
                if (fits && !part.isNull() && !(part instanceof Recipe.Alias) && part != call.operand(slot)) {
                    calls.add(call.with(slot, part));
                }
                return false;
            });
        }
        return calls;
    }

    /** The call with a new value in this slot. */
    Call redrawn(Call call, int slot, Mood mood) {
        return slot == 0 ? onReceiver(call, pick(receivers)) : call.with(slot, argument(call, slot, draw(mood)));
    }

    private Call onReceiver(Call call, Recipe receiver) {
        Call blank = blank(receiver);
        if (!blank.parameters().equals(call.parameters())) {
            return filled(blank, draw(Mood.ORDINARY));
        }
        return inOrder((Call) blank.withParts(call.with(0, receiver).parts()), draw(Mood.ORDINARY));
    }

    private Draw draw(Mood mood) {
        return new Draw(random, mood, hints, 0);
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
