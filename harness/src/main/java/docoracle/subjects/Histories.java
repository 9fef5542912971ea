package docoracle.subjects;

import docoracle.values.Bindings;
import docoracle.values.Draw;
import docoracle.values.JavaType;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Scalars;
import docoracle.values.Steps;
import docoracle.values.Values;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;

/** Draws moves. It goes by types alone, so a move may turn out to throw. */
public final class Histories {
    private static final int[] LENGTHS = {0, 0, 1, 1, 2, 2, 3, 3, 4, 6, 9};
    private static final int MANY_MORE = 16;

    private final Values values;
    private final Repertoire repertoire;
    private final Ownership ownership;
    private final Random random;

    public Histories(Values values, Repertoire repertoire, Ownership ownership, Random random) {
        this.values = values;
        this.repertoire = repertoire;
        this.ownership = ownership;
        this.random = random;
    }

    /** Some steps that fill the object, and then some of any kind. */
    public List<Move> draw(JavaType type, Palette palette) {
        List<Move> moves = fills(type, palette, length() + (palette == Palette.MANY ? random.nextInt(MANY_MORE) : 0));
        for (int left = length(); left > 0; left--) {
            moves.add(any(type, palette));
        }
        moves.removeIf(Objects::isNull);
        return moves;
    }

    /** Up to this many of the steps that give the object its content. */
    public List<Move> fills(JavaType type, Palette palette, int count) {
        List<Move> moves = new ArrayList<>();
        List<Method> usual = repertoire.of(type.raw()).usual();
        for (int turn = 0; !usual.isEmpty() && turn < count; turn++) {
            Optional.ofNullable(step(type, pick(usual), palette)).ifPresent(moves::add);
        }
        return moves;
    }

    /** A step, a question or a visit, or null. */
    public Move any(JavaType type, Palette palette) {
        Repertoire.Methods methods = repertoire.of(type.raw());
        int way = random.nextInt(10);
        if (way == 0 && !methods.questions().isEmpty()) {
            return step(type, pick(methods.questions()), palette);
        } else if (way <= 2 && !methods.views().isEmpty() && repertoire.isView(type.raw())) {
            List<Move> visit = visit(type, palette, Repertoire.Methods::steps);
            return visit == null ? null : new Move.Visit(visit);
        } else if (way <= 4 || methods.steps().isEmpty()) {
            Recipe next = values.steps().after(Move.placeholder(type), palette.draw(random), false);
            if (next instanceof Recipe.Step step
                    && ownership.has(step.call().callee().getDeclaringClass())) {
                boolean isMade = Sense.isMade(step.call()) && !Steps.removesStranger(step.call());
                return isMade ? new Move.Step(step.call()) : null;
            }
        }
        return methods.steps().isEmpty() ? null : step(type, pick(methods.steps()), palette);
    }

    /** Views, one of another, and then one of the chosen methods on the last. Null if there is none. */
    public List<Move> visit(JavaType start, Palette palette, Function<Repertoire.Methods, List<Method>> choice) {
        List<Move> moves = new ArrayList<>();
        JavaType type = start;
        for (int depth = 0; depth < 3 && (depth == 0 || random.nextInt(3) != 0); depth++) {
            List<Method> views = repertoire.of(type.raw()).views();
            Move view = views.isEmpty() ? null : view(type, pick(views), palette);
            if (view != null) {
                moves.add(view);
                type = view.lastCall().type();
            }
        }
        Repertoire.Methods methods = repertoire.of(type.raw());
        if (moves.isEmpty() || choice.apply(methods).isEmpty()) {
            return null;
        }
        // An iterator can change nothing before it has moved.
        for (int left = Iterator.class.isAssignableFrom(type.raw()) ? 1 + random.nextInt(2) : 0; left > 0; left--) {
            moves.add(step(type, pick(methods.usual()), palette));
        }
        moves.add(step(type, pick(choice.apply(methods)), palette));
        return moves.contains(null) ? null : moves;
    }

    /** Null if its arguments cannot be made. */
    public Move step(JavaType type, Method method, Palette palette) {
        Call call = call(type, method, palette);
        return call == null ? null : new Move.Step(call);
    }

    /** Null also if the result has no laws, or cannot be declared and changed in a test. */
    public Move view(JavaType type, Method accessor, Palette palette) {
        Call call = call(type, accessor, palette == Palette.NULLS ? Palette.PLAIN : palette);
        boolean isUsable = call != null
                && repertoire.mayBeOwnView(call.type().raw())
                && values.catalog().canName(call.type())
                && !holdsUnknown(call, type)
                && call.type().equals(call.type().concrete());
        return isUsable ? new Move.View(call) : null;
    }

    /** A raw collection from a class that is none itself holds something, but its type does not say what. */
    private boolean holdsUnknown(Call view, JavaType receiver) {
        JavaType type = view.type();
        return type.arguments().size() < type.raw().getTypeParameters().length && !repertoire.isView(receiver.raw());
    }

    private Call call(JavaType type, Method method, Palette palette) {
        Draw draw = palette.draw(random);
        Bindings bindings = new Bindings(values.catalog());
        Call call = Values.blankCall(method, Move.placeholder(type), bindings);
        for (int slot = 1; slot < call.slots(); slot++) {
            JavaType wanted = narrowed(call.parameters().get(slot - 1), type, slot);
            boolean isNull = palette == Palette.NULLS
                    && Scalars.covers(wanted.raw())
                    && !wanted.raw().isPrimitive();
            Recipe argument = isNull && random.nextInt(4) == 0 ? Values.nothing(wanted) : values.draw(wanted, draw);
            if (argument == null) {
                return null;
            }
            call = call.with(slot, argument);
        }
        return Sense.isMade(call) ? call : null;
    }

    /** A collection's lookups take any object, and find only one of its elements' type. So do a map's. */
    private JavaType narrowed(JavaType parameter, JavaType receiver, int slot) {
        Class<?> container = Map.class.isAssignableFrom(receiver.raw()) ? Map.class : Collection.class;
        if (!container.isAssignableFrom(receiver.raw())) {
            return parameter;
        }
        JavaType element = new Bindings(values.catalog())
                .asSupertype(receiver, container)
                .argument(container == Map.class ? Math.min(slot - 1, 1) : 0);
        if (parameter.raw() == Object.class) {
            return element;
        }
        boolean takesAnything = parameter.raw() == Collection.class
                && !parameter.arguments().isEmpty()
                && parameter.arguments().get(0).raw() == Object.class;
        return takesAnything ? JavaType.of(Collection.class, element) : parameter;
    }

    private int length() {
        return LENGTHS[random.nextInt(LENGTHS.length)];
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
