package docoracle.subjects;

import docoracle.containment.Containment;
import docoracle.containment.Incident;
import docoracle.values.Builder;
import docoracle.values.Recipe.Call;
import docoracle.values.State;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Builds subjects and plays their moves. What may throw belongs inside a contained call. */
public final class Stage {
    private final Containment containment;
    private final Builder builder;

    /**
     * An object that has been built.
     *
     * @param operands those of the call that made its root, if one did
     * @param layers its root, each view on the way, and the object itself
     */
    public record Built(Object[] operands, List<Object> layers) {
        public Object object() {
            return layers.get(layers.size() - 1);
        }
    }

    /** A subject that builds, with the class of each of its layers. */
    public record Surveyed(Subject subject, List<Class<?>> classes) {}

    public Stage(Containment containment, Builder builder) {
        this.containment = containment;
        this.builder = builder;
    }

    public Built build(Subject subject) throws Throwable {
        Object[] operands = subject.root() instanceof Call call ? builder.operands(call) : null;
        Object object = operands == null
                ? builder.build(subject.root())
                : Objects.requireNonNull(builder.callIfPermitted((Call) subject.root(), operands));
        List<Object> layers = new ArrayList<>(List.of(object));
        for (Move move : subject.moves()) {
            Object next = play(move, object);
            if (move instanceof Move.View) {
                if (next == object) {
                    throw new IllegalStateException("an object is no view of itself");
                }
                layers.add(next);
            }
            object = next;
        }
        return new Built(operands, layers);
    }

    /** The object that the moves end on. */
    public Object play(List<Move> moves, Object start) throws Throwable {
        Object object = start;
        for (Move move : moves) {
            object = play(move, object);
        }
        return object;
    }

    private Object play(Move move, Object object) throws Throwable {
        if (move instanceof Move.Visit visit) {
            play(visit.moves(), object);
            return object;
        }
        Object result = call(move.lastCall(), object);
        return move instanceof Move.View ? Objects.requireNonNull(result) : object;
    }

    public Object call(Call call, Object receiver) throws Throwable {
        Object[] operands = builder.operands(call);
        operands[0] = receiver;
        if (call.callee().getDeclaringClass().isInstance(receiver)) {
            return builder.callIfPermitted(call, operands);
        }
        // A decorator's moves are being tried on what it decorates.
        Method own = Objects.requireNonNull(Ownership.implementation(receiver.getClass(), (Method) call.callee()));
        return builder.callIfPermitted(new Call(call.type(), own, call.parameters(), call.parts()), operands);
    }

    /** The subject without the steps that throw, or null if it does not build even so. */
    public Surveyed survey(Subject subject) {
        List<Move> kept = new ArrayList<>();
        Incident incident = containment.run(() -> {
            kept.clear();
            Object object = builder.build(subject.root());
            for (Move move : subject.moves()) {
                try {
                    object = play(move, object);
                    kept.add(move);
                } catch (Exception refusal) {
                    if (move instanceof Move.View) {
                        throw refusal;
                    }
                }
            }
        });
        Subject pruned = subject.with(kept);
        List<Class<?>> classes = incident == null && pruned.views().equals(subject.views()) ? classes(pruned) : null;
        return classes == null ? null : new Surveyed(pruned, classes);
    }

    /**
     * Whether a second object from the same calls holds more or less, as where objects share a thread's state.
     *
     * @param writes whether it writes what it holds, so that a random boundary or a time in it matters too
     */
    public boolean buildsUnlike(Subject subject, boolean writes) {
        boolean[] differs = {false};
        containment.run(() -> {
            List<Object> first = build(subject).layers();
            List<Object> second = build(subject).layers();
            for (int layer = 0; layer < first.size(); layer++) {
                differs[0] |= State.differInSize(first.get(layer), second.get(layer))
                        || writes && State.differInScalars(first.get(layer), second.get(layer));
            }
        });
        return differs[0];
    }

    /** Whether the root holds NaN, and so does not equal itself. */
    public boolean isSpoiledByNaN(Subject subject) {
        boolean[] isSpoiled = {false};
        containment.run(() -> {
            Object root = build(subject).layers().get(0);
            isSpoiled[0] = State.holdsNaN(root) && !root.equals(root);
        });
        return isSpoiled[0];
    }

    /** The class of each layer, or null if the subject does not build. */
    public List<Class<?>> classes(Subject subject) {
        List<Class<?>> classes = new ArrayList<>();
        Incident incident = containment.run(() -> {
            classes.clear();
            build(subject).layers().forEach(layer -> classes.add(layer.getClass()));
        });
        return incident != null || containment.changedGlobals() || classes.isEmpty() ? null : classes;
    }
}
