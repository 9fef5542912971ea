package docoracle.subjects;

import docoracle.values.Bindings;
import docoracle.values.Catalog;
import docoracle.values.JavaType;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Source;
import docoracle.values.Source.Operand;
import docoracle.values.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes subjects and their moves as statements. */
public final class SubjectSource {
    private static final int INLINE_LIMIT = 70;

    private final Source source;
    private final Catalog catalog;

    /** An object, as an expression that has not been evaluated yet or as a variable. */
    private record Held(Operand operand, JavaType type, boolean isVariable) {}

    public SubjectSource(Source source, Catalog catalog) {
        this.source = source;
        this.catalog = catalog;
    }

    /** Declares a variable of this type and name that holds the value. */
    public void declare(Recipe value, JavaType type, String name) {
        source.define(type, name, text(value));
    }

    private String text(Recipe value) {
        return value instanceof Recipe.Step ? source.variable(value, null).text() : source.expression(value);
    }

    /**
     * Declares a variable of this type and name that holds the subject.
     *
     * @param sinks for a slot of the root's call, the variable that has been declared for its argument
     * @param keepsType whether a later call needs the subject's own type
     * @return a variable that has the subject's own type if that was needed
     */
    public Operand declare(
            Subject subject, JavaType type, String name, Map<Integer, Operand> sinks, boolean keepsType) {
        Held object = play(subject.fresh().moves(), root(subject.root(), sinks), source.statements());
        boolean fits = new Bindings(catalog).fits(object.type, type);
        boolean needsOwnType = keepsType
                || !fits
                || subject.history().stream().map(move -> move.calls().get(0)).anyMatch(call -> !offers(type, call));
        if (!needsOwnType || type.equals(object.type)) {
            Operand variable = source.define(type, name, object.operand.text());
            play(subject.history(), new Held(variable, type, true), source.statements());
            return variable;
        }
        Held own = play(subject.history(), variable(object, source.statements()), source.statements());
        // A law may ask for a List<Object>, which only a raw list can be assigned to.
        source.define(type, name, (fits ? "" : "(" + Spelling.of(type.raw()) + ") ") + own.operand.text());
        return own.operand;
    }

    /** A lambda with no parameters that plays the moves on the variable. */
    public String lambda(List<Move> moves, Operand variable, JavaType type) {
        List<String> body = new ArrayList<>();
        Held receiver = play(moves.subList(0, moves.size() - 1), new Held(variable, type, true), body);
        String last = invocation(moves.get(moves.size() - 1).lastCall(), receiver);
        return body.isEmpty() ? "() -> " + last : "() -> { " + String.join(" ", body) + " " + last + "; }";
    }

    private static boolean offers(JavaType type, Call call) {
        return call.callee().getDeclaringClass().isAssignableFrom(type.raw());
    }

    private Held root(Recipe root, Map<Integer, Operand> sinks) {
        if (sinks.isEmpty() || !(root instanceof Call call)) {
            return new Held(new Operand(text(root), root.type().raw()), root.type(), false);
        }
        List<Operand> operands = new ArrayList<>();
        operands.add(call.firstSlot() == 0 ? source.operand(call.operand(0), null) : null);
        for (int slot = 1; slot < call.slots(); slot++) {
            operands.add(sinks.containsKey(slot) ? sinks.get(slot) : source.operand(call.operand(slot), null));
        }
        return new Held(
                new Operand(source.invocation(call, operands), call.type().raw()), call.type(), false);
    }

    private Held play(List<Move> moves, Held start, List<String> out) {
        Held object = start;
        for (int index = 0; index < moves.size(); index++) {
            Move move = moves.get(index);
            // Type arguments are inferred from a declaration, so a generic root needs one.
            boolean isChained = move instanceof Move.View && (object != start || !object.type.isGeneric());
            object = isChained && object.operand.text().length() < INLINE_LIMIT ? object : variable(object, out);
            if (move instanceof Move.View view) {
                Call call = view.call();
                object = new Held(
                        new Operand(invocation(call, object), call.type().raw()), call.type(), false);
            } else if (move instanceof Move.Visit visit) {
                Held receiver = play(visit.moves().subList(0, visit.moves().size() - 1), object, out);
                out.add(invocation(move.lastCall(), receiver) + ";");
            } else {
                out.add(invocation(move.lastCall(), object) + ";");
            }
        }
        return object;
    }

    private String invocation(Call call, Held receiver) {
        return source.invocation(call, source.operands(call, receiver.operand));
    }

    private Held variable(Held object, List<String> out) {
        if (object.isVariable) {
            return object;
        }
        String name = source.fresh(Source.nameFor(object.type.raw()));
        out.add(Spelling.of(object.type) + " " + name + " = " + object.operand.text() + ";");
        return new Held(new Operand(name, object.type.raw()), object.type, true);
    }
}
