package docoracle.search;

import docoracle.values.Bindings;
import docoracle.values.Draw;
import docoracle.values.Draw.Hints;
import docoracle.values.Draw.Mood;
import docoracle.values.JavaType;
import docoracle.values.Neighbours;
import docoracle.values.Obstacles;
import docoracle.values.Paths;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Scalars;
import docoracle.values.Signatures;
import docoracle.values.Stubs;
import docoracle.values.Texts;
import docoracle.values.Values;
import docoracle.wire.MemberPlan;
import docoracle.wire.Obstacle;
import docoracle.wire.OraclePlan.Kind;
import java.lang.reflect.Executable;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Proposes calls of one member: new ones, and ones that differ a little from another. */
final class Inputs {
    /** Arithmetic on such a constant soon gives NaN, which counts only where the text speaks of it. */
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)NaN|INF|.*INFINITY");

    private static final int KINDS = 16;
    private static final int TEXTS = 60;
    private static final int REAL_PARTS = 2;

    private final Job job;
    private final Values values;
    private final Plan plan;
    private final Executable member;
    private final Random random;
    private final Hints hints;
    private final Receivers receivers;
    private final Kindred kindred;
    /** By the type of the receiver, or null. */
    private final Map<JavaType, Call> blanks = new HashMap<>();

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
        hints = Suggestions.gather(plan, member, job);
        asksForState =
                plan.oracles.stream().anyMatch(oracle -> oracle.exception != null && (oracle.slotsOf(-1) & 1) != 0);
        receivers = new Receivers(job, member, draw(Mood.ORDINARY));
        kindred = new Kindred(job, plan);
    }

    boolean lacksReceiver() {
        return Call.needsReceiver(member) && receivers.all.isEmpty();
    }

    /** Whether the call may change an object that other tests would get too. */
    boolean mayChangeShared(Call call) {
        return call.firstSlot() == 0
                && receivers.isShared(call.operand(0))
                && job.catalog()
                        .effects()
                        .changesShared(call.type().raw(), call.operand(0).type().raw());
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
        int choices = mood == Mood.ORDINARY ? (receivers.all.size() + 1) / 2 : receivers.all.size();
        return filled(blank(receivers.all.isEmpty() ? null : receivers.all.get(random.nextInt(choices))), draw(mood));
    }

    private Call blank(Recipe receiver) {
        Call blank = blanks.computeIfAbsent(
                receiver == null ? null : receiver.type(),
                type -> Values.blankCall(member, receiver, new Bindings(job.catalog())));
        return receiver == null ? blank : blank.with(0, receiver);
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
        Call call = filled(
                Values.blankCall(member, receivers.all.isEmpty() ? null : pick(receivers.all), bindings), draw(mood));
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
            receivers.all.forEach(receiver -> calls.add(onReceiver(call, receiver)));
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
        if (!isText) {
            return List.of();
        }
        Set<String> texts = new LinkedHashSet<>(values.texts().printed(call, draw(Mood.VARIED)));
        texts.addAll(hints.strings());
        return texts.stream()
                .limit(TEXTS)
                .map(text -> call.with(slot, Recipe.Literal.of(text)))
                .toList();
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
            } else if (type.raw().isInstance(value)) {
                Neighbours.of(value).forEach(near -> calls.add(call.with(slot, near)));
            }
        }
        plan.given.hints().constants().forEach(constant -> calls.addAll(withConstant(call, constant)));
        return calls;
    }

    /** None for a number, a text or an enum's constant, which a probe spells by its value. */
    private List<Call> withConstant(Call call, MemberPlan.Constant constant) {
        Class<?> wanted = call.parameters().get(constant.slot() - 1).raw();
        return Plan.classes(List.of(constant.owner()), job.loader()).stream()
                .flatMap(owner -> Arrays.stream(owner.getFields()))
                .filter(field -> field.getName().equals(constant.name()) && wanted.isAssignableFrom(field.getType()))
                .filter(field -> !field.isEnumConstant() && !Scalars.covers(field.getType()))
                .map(field -> call.with(constant.slot(), new Recipe.Constant(JavaType.of(field.getType()), field)))
                .toList();
    }

    private void probe(Call call, Object[] found) throws Throwable {
        Object[] slots = job.builder().operands(call);
        for (int index = 0; index < found.length; index++) {
            found[index] = plan.probes.get(index).value().value(slots);
        }
    }

    /** The call with two operands related as a guard may ask: equal, or one inside the other, or the same. */
    List<Call> relatives(Call call) {
        return kindred.of(call);
    }

    /** The call with each kind of object in turn in this slot: each constant of an enum, an entity in each phase. */
    List<Call> kinds(Call call, int slot) {
        return values.kinds(call.parameters().get(slot - 1), 0).stream()
                .limit(KINDS)
                .map(kind -> call.with(slot, kind))
                .toList();
    }

    /** The call with some of the project's own implementations in the place of each lambda in its receiver. */
    List<Call> withRealParts(Call call) {
        Function<Recipe, List<Recipe>> real = part -> !Innocence.isStandIn(part)
                ? List.of()
                : values.kinds(part.type(), 1).stream()
                        .filter(own -> !own.contains(Innocence::isStandIn))
                        .limit(REAL_PARTS)
                        .toList();
        return call.firstSlot() != 0
                ? List.of()
                : call.operand(0).withOne(real).stream()
                        .map(receiver -> call.with(0, receiver))
                        .toList();
    }

    /** The call with each other answer of each of its stubs. */
    List<Call> answers(Call call) {
        return Stubs.cues(call).stream()
                .flatMap(cue -> values.stubs().alternatives(call, cue).stream())
                .map(Call.class::cast)
                .toList();
    }

    /** The call on its receiver emptied, closed, and filled more and more. */
    List<Call> states(Call call) {
        return states(call, asksForState);
    }

    List<Call> states(Call call, boolean mayEnd) {
        if (call.firstSlot() != 0 || receivers.isShared(call.operand(0))) {
            return List.of();
        }
        return values.steps().landmarks(call.operand(0), draw(Mood.ORDINARY), mayEnd).stream()
                .map(values::outcome)
                .filter(Objects::nonNull)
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
            Recipe next = way < 6 && !receivers.isShared(call.operand(0))
                    ? values.steps().after(call.operand(0), draw(way < 3 ? Mood.ORDINARY : Mood.VARIED), asksForState)
                    : null;
            next = next != null && isFair(call.with(0, next)) ? values.outcome(next) : null;
            return next != null ? call.with(0, next) : redrawn(call, 0, Mood.VARIED);
        }
        List<Call> options =
                switch (way) {
                    case 0, 1 -> sweep(call, slot);
                    case 2, 3 -> boundaries(call);
                    case 4 -> kindred.echoes(call, slot);
                    case 5, 6 -> slips(call, slot);
                    default -> List.of();
                };
        return options.isEmpty() ? redrawn(call, slot, way % 2 == 0 ? Mood.VARIED : Mood.WILD) : pick(options);
    }

    /** The call with a small change in this slot: in a string, or in one element of an array. */
    private List<Call> slips(Call call, int slot) {
        Recipe operand = call.operand(slot);
        if (operand instanceof Recipe.Literal literal && literal.value() instanceof String text) {
            String other = hints.strings().isEmpty() ? text : pick(hints.strings());
            return List.of(call.with(slot, Recipe.Literal.of(Texts.mutated(text, other, random))));
        } else if (operand instanceof Recipe.Items && !operand.parts().isEmpty()) {
            Recipe element = values.draw(operand.type().argument(0), draw(Mood.VARIED));
            int index = random.nextInt(operand.parts().size());
            return element == null ? List.of() : List.of(call.with(slot, operand.withPart(index, element)));
        }
        return List.of();
    }

    /** Why the call's objects could not all be built, or why a factory of the user's gave none of them. */
    Optional<Obstacle> obstacle() {
        Obstacles obstacles = values.obstacles();
        if (lacksReceiver()) {
            return Optional.of(obstacles.of(Signatures.receiver(member)));
        }
        List<Class<?>> types = new ArrayList<>(List.of(member.getDeclaringClass()));
        for (JavaType type : fresh(Mood.ORDINARY).parameters()) {
            if (values.draw(type, draw(Mood.ORDINARY)) == null) {
                return Optional.of(obstacles.of(type.raw()));
            }
            types.add(type.raw());
        }
        return types.stream().map(obstacles::ofFactory).filter(Objects::nonNull).findFirst();
    }

    /** The call with a new value in this slot. */
    Call redrawn(Call call, int slot, Mood mood) {
        return slot == 0 ? onReceiver(call, pick(receivers.all)) : call.with(slot, argument(call, slot, draw(mood)));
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
