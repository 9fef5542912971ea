package docoracle.subjects;

import docoracle.values.JavaType;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Shrinks;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** One thing that is done to an object. The receiver in its call is a placeholder for that object. */
public sealed interface Move {
    /** A call that is made for what it does to the object. */
    record Step(Call call) implements Move {}

    /** A call whose result takes the place of the object from here on. */
    record View(Call call) implements Move {}

    /** Moves on a view of the object, such as a removal through its iterator. The object itself then goes on. */
    record Visit(List<Move> moves) implements Move {}

    static Recipe placeholder(JavaType type) {
        return new Recipe.Alias(type, 0);
    }

    /** Its call, or a visit's last. */
    default Call lastCall() {
        List<Call> calls = calls();
        return calls.get(calls.size() - 1);
    }

    default List<Call> calls() {
        if (this instanceof Visit visit) {
            return visit.moves().stream().flatMap(move -> move.calls().stream()).toList();
        }
        return List.of(this instanceof Step step ? step.call() : ((View) this).call());
    }

    default Move withLiterals(UnaryOperator<Recipe.Literal> change) {
        if (this instanceof Visit visit) {
            return new Visit(visit.moves().stream()
                    .map(move -> move.withLiterals(change))
                    .toList());
        }
        Call call = (Call) lastCall().withLiterals(change);
        return this instanceof Step ? new Step(call) : new View(call);
    }

    /** The moves with the arguments of one call replaced, in each way that the function offers. */
    static List<List<Move>> varied(List<Move> moves, Function<Call, List<Call>> variants) {
        List<List<Move>> all = new ArrayList<>();
        for (int index = 0; index < moves.size(); index++) {
            for (Move variant : moves.get(index).varied(variants)) {
                List<Move> copy = new ArrayList<>(moves);
                copy.set(index, variant);
                all.add(copy);
            }
        }
        return all;
    }

    private List<? extends Move> varied(Function<Call, List<Call>> variants) {
        if (this instanceof Visit visit) {
            return varied(visit.moves(), variants).stream().map(Visit::new).toList();
        }
        return variants.apply(lastCall()).stream()
                .map(call -> this instanceof Step ? new Step(call) : (Move) new View(call))
                .toList();
    }

    /** The moves less one, in each way that leaves every call a receiver of its type. */
    static List<List<Move>> fewer(List<Move> moves) {
        List<List<Move>> all = new ArrayList<>();
        for (int index = moves.size() - 1; index >= 0; index--) {
            Move move = moves.get(index);
            List<Move> copy = new ArrayList<>(moves);
            copy.remove(index);
            if (!(move instanceof View view)
                    || view.call().type().equals(view.call().operand(0).type())) {
                all.add(copy);
            }
            for (List<Move> inner : move instanceof Visit visit ? fewer(visit.moves()) : List.<List<Move>>of()) {
                if (!inner.isEmpty() && inner.get(inner.size() - 1) instanceof Step) {
                    List<Move> shorter = new ArrayList<>(copy);
                    shorter.add(index, inner.size() == 1 ? inner.get(0) : new Visit(inner));
                    all.add(shorter);
                }
            }
        }
        return all;
    }

    static double cost(List<Move> moves) {
        return moves.stream()
                .flatMap(move -> move.calls().stream())
                .mapToDouble(call -> 1 + Shrinks.cost(call))
                .sum();
    }
}
