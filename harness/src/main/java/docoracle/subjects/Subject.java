package docoracle.subjects;

import docoracle.values.JavaType;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Shrinks;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * How to come by an object that laws are about: make a root, and then move on from it.
 *
 * @param palette where its values come from, and so those that are used with it
 */
public record Subject(Recipe root, List<Move> moves, Palette palette) {
    /** The static type of the object. */
    public JavaType type() {
        List<Call> views = views();
        return views.isEmpty() ? root.type() : views.get(views.size() - 1).type();
    }

    /** The calls that lead from the root to the object. */
    public List<Call> views() {
        return moves.stream()
                .filter(Move.View.class::isInstance)
                .map(Move::lastCall)
                .toList();
    }

    public Subject with(List<Move> others) {
        return new Subject(root, others, palette);
    }

    public Subject from(Recipe other) {
        return new Subject(other, moves, palette);
    }

    public Subject then(List<Move> more) {
        return with(Stream.concat(moves.stream(), more.stream()).toList());
    }

    /** What has been done to the object itself. */
    public List<Move> history() {
        return moves.subList(birth(), moves.size());
    }

    /** The object before its history. */
    public Subject fresh() {
        return with(moves.subList(0, birth()));
    }

    /** Whether the object, or any iterator that it may rest on, has been through a call. */
    public boolean isUsed() {
        return !history().isEmpty()
                || moves.stream().anyMatch(Move.Visit.class::isInstance)
                || root.contains(part -> part instanceof Recipe.Step && isIterator(part.type()))
                || moves.stream()
                        .anyMatch(move -> isIterator(move.lastCall().operand(0).type()));
    }

    private static boolean isIterator(JavaType type) {
        return Iterator.class.isAssignableFrom(type.raw());
    }

    /** What the object is a view of, as that was when the view was taken. Null for a root. */
    public Subject parent() {
        return birth() == 0 ? null : with(moves.subList(0, birth() - 1));
    }

    private int birth() {
        int index = moves.size();
        while (index > 0 && !(moves.get(index - 1) instanceof Move.View)) {
            index--;
        }
        return index;
    }

    /** The root, and every call after it. */
    public Stream<Recipe> recipes() {
        return Stream.concat(Stream.of(root), moves.stream().flatMap(move -> move.calls().stream()));
    }

    /** The slot of the root's argument that has exactly this type, or -1. */
    public int slotOf(Class<?> type) {
        for (int slot = 1; root instanceof Call call && slot < call.slots(); slot++) {
            if (call.operand(slot).type().raw() == type && !call.operand(slot).isNull()) {
                return slot;
            }
        }
        return -1;
    }

    /** Subjects that are simpler in one place, the boldest change first. */
    public List<Subject> simpler() {
        List<Subject> all = new ArrayList<>();
        if (history().size() > 1) {
            all.add(fresh());
        }
        Move.fewer(moves).forEach(fewer -> all.add(with(fewer)));
        all.addAll(varied(Shrinks::of));
        return all;
    }

    /** The subject with the arguments of one call replaced, in each way that the function offers. */
    public List<Subject> varied(Function<Call, List<Call>> variants) {
        List<Subject> all = new ArrayList<>();
        if (root instanceof Call call) {
            variants.apply(call).forEach(variant -> all.add(from(variant)));
        }
        Move.varied(moves, variants).forEach(others -> all.add(with(others)));
        return all;
    }

    public Subject withLiterals(UnaryOperator<Recipe.Literal> change) {
        return from(root.withLiterals(change))
                .with(moves.stream().map(move -> move.withLiterals(change)).toList());
    }

    public double cost() {
        return Shrinks.cost(root) + Move.cost(moves);
    }
}
