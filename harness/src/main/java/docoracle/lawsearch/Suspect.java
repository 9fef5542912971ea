package docoracle.lawsearch;

import docoracle.subjects.Move;
import docoracle.subjects.Ownership;
import docoracle.subjects.Repertoire;
import docoracle.subjects.Stage;
import docoracle.subjects.Subject;
import docoracle.values.Recipe.Call;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The member that a shrunk breach points to.
 *
 * @param views the names of the calls that lead from the root to its receiver
 * @param method null if the law is about the type as a whole
 * @param step the move of the history or the use that it was called in, or null if the law called it
 * @param writesToStore whether that step changed a collection of the JDK's which no contract promises as a view. It is
 *     most often the object's own store, which callers are to read only.
 */
record Suspect(List<String> views, Class<?> receiver, Method method, Move step, boolean writesToStore) {
    static Suspect of(Trial trial, Repertoire repertoire, Ownership ownership, Stage stage) {
        Assignment assignment = trial.assignment();
        Subject subject = assignment.subject();
        List<Class<?>> classes = trial.result().classes();
        Class<?> receiver = classes.get(classes.size() - 1);
        Method about = assignment.property().about(receiver);
        Move step = assignment.use().isEmpty() ? spoiler(assignment, repertoire) : new Move.Visit(assignment.use());
        if (step != null) {
            List<Move> lead = step instanceof Move.Visit visit ? visit.moves() : List.of(step);
            List<Move> before = assignment.use().isEmpty()
                    ? subject.moves().subList(0, subject.moves().size() - 1)
                    : subject.moves();
            Subject stepped = subject.with(before).then(lead.subList(0, lead.size() - 1));
            List<Class<?>> layers = stage.classes(stepped);
            if (layers != null) {
                Suspect own = within(stepped.views(), layers, (Method) step.lastCall().callee(), step, ownership);
                int depth = own.views.size();
                boolean writesToStore = assignment.use().isEmpty()
                        && step instanceof Move.Visit
                        && depth + 1 < layers.size()
                        && !repertoire.isPromised((Method) stepped.views().get(depth).callee())
                        && !ownership.has(layers.get(depth + 1));
                return new Suspect(own.views, own.receiver, own.method, step, writesToStore);
            }
        }
        Suspect thrower = thrower(trial, subject.views(), receiver, about, ownership);
        return thrower != null ? thrower : within(subject.views(), classes, about, null, ownership);
    }

    /**
     * A basic law held before the last step, or shrinking would have dropped the step. Unless that step just
     * gave the law something to look at, it spoiled the object.
     */
    private static Move spoiler(Assignment assignment, Repertoire repertoire) {
        List<Move> history = assignment.subject().history();
        Class<?> type = assignment.subject().type().raw();
        if (history.isEmpty() || !assignment.property().law.isBasic()) {
            return null;
        }
        Move last = history.get(history.size() - 1);
        boolean fills = last instanceof Move.Step step
                && repertoire.of(type).usual().contains(step.call().callee());
        return fills ? null : last;
    }

    /** The project's method that the law called, if that threw and is not the one that the law is about. */
    private static Suspect thrower(
            Trial trial, List<Call> views, Class<?> receiver, Method about, Ownership ownership) {
        Throwable thrown = trial.result().thrown();
        StackTraceElement called = null;
        for (StackTraceElement frame : thrown == null ? new StackTraceElement[0] : thrown.getStackTrace()) {
            if (trial.assignment().property().isInFile(frame)) {
                break;
            }
            called = frame;
        }
        if (called == null || about == null || !ownership.has(called.getClassName())) {
            return null;
        }
        String name = called.getMethodName();
        Class<?> declarer = find(called.getClassName(), receiver);
        if (declarer == null || declarer.isAssignableFrom(receiver) && name.equals(about.getName())) {
            return null;
        }
        Method method = Ownership.implementation(declarer, own -> own.getName().equals(name));
        if (method == null || declarer.isAssignableFrom(receiver)) {
            return method == null ? null : new Suspect(names(views), receiver, method, null, false);
        }
        // It belongs to what the law's own member gave, such as an iterator.
        List<String> path = Stream.concat(names(views).stream(), Stream.of(about.getName()))
                .toList();
        return new Suspect(path, declarer, method, null, false);
    }

    private static List<String> names(List<Call> views) {
        return views.stream().map(view -> view.callee().getName()).toList();
    }

    private static Class<?> find(String name, Class<?> neighbour) {
        try {
            return Class.forName(name, false, neighbour.getClassLoader());
        } catch (ClassNotFoundException | LinkageError missing) {
            return null;
        }
    }

    /**
     * A view whose class was written for it answers for itself. One of a general class, the JDK's or a published one,
     * was most likely set up wrongly, so the method that gave it answers.
     */
    private static Suspect within(
            List<Call> views, List<Class<?>> classes, Method called, Move step, Ownership ownership) {
        int depth = views.size();
        Method method = called;
        while (depth > 0 && (!ownership.has(classes.get(depth)) || Ownership.isPublished(classes.get(depth)))) {
            method = (Method) views.get(--depth).callee();
        }
        Class<?> receiver = classes.get(depth);
        return new Suspect(names(views.subList(0, depth)), receiver, implemented(method, receiver), step, false);
    }

    static Method implemented(Method method, Class<?> type) {
        Method found = method == null ? null : Ownership.implementation(type, method);
        return found == null ? method : found;
    }

    /** The same for breaches with one cause. */
    List<Object> key() {
        return Arrays.asList(receiver, method);
    }
}
