package docoracle.lawsearch;

import docoracle.containment.Containment;
import docoracle.containment.Incident;
import docoracle.property.Assumptions;
import docoracle.property.Law;
import docoracle.subjects.Move;
import docoracle.subjects.Ownership;
import docoracle.subjects.Stage;
import docoracle.values.Builder;
import docoracle.wire.Excuse;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.function.Supplier;

/** Builds the values of an assignment, and runs the property on them, under containment. */
final class Experiment {
    private final Containment containment;
    private final Builder builder;
    private final Stage stage;
    private final Ownership ownership;
    private Result result;

    Experiment(Containment containment, Builder builder, Stage stage, Ownership ownership) {
        this.containment = containment;
        this.builder = builder;
        this.stage = stage;
        this.ownership = ownership;
    }

    Result run(Assignment assignment) {
        Incident incident = containment.run(() -> {
            result = Result.of(Result.Kind.UNBUILT);
            result = perform(assignment);
        });
        return incident != null || containment.changedGlobals() ? Result.excused(Excuse.STOPPED) : result;
    }

    /** Whether the law takes twins, and these are not alike. */
    boolean lacksTwins(Assignment assignment) {
        List<Property.Role> roles = assignment.property().roles;
        return roles.contains(Property.Role.TWIN)
                && stage.buildsUnlike(assignment.subject(), roles.contains(Property.Role.SINK));
    }

    private Result perform(Assignment assignment) throws Throwable {
        Object[] slots = new Object[assignment.size() + 1];
        Stage.Built subject = stage.build(assignment.subject());
        Stage.Built latest = subject;
        slots[1] = subject.object();
        for (int variable = 1; variable < assignment.size(); variable++) {
            int own = variable;
            slots[variable + 1] = switch (assignment.property().roles.get(variable)) {
                case SUBJECT, TWIN, UNASKED_TWIN, ALIKE -> (latest = stage.build(assignment.subjectAt(own))).object();
                case SINK -> latest.operands()[assignment.sinkSlot(own)];
                case USE -> (Runnable) () -> use(assignment.movesAt(own), subject.object());
                case QUESTION -> (Supplier<Object>) () -> ask(assignment.movesAt(own), subject.object());
                case VALUE, VALUE_OR_NULL -> builder.build(assignment.valueAt(own));
            };
        }
        List<Class<?>> classes =
                subject.layers().stream().<Class<?>>map(Object::getClass).toList();
        try {
            builder.invoke(assignment.property().method, slots);
            return new Result(Result.Kind.HELD, null, null, classes);
        } catch (InvocationTargetException wrapper) {
            return judge(assignment, new Result(Result.Kind.BROKEN, null, wrapper.getCause(), classes));
        }
    }

    /** A question that has no answer in this state shows nothing. */
    private Object ask(List<Move> moves, Object subject) {
        try {
            return use(moves, subject);
        } catch (RuntimeException noAnswer) {
            Assumptions.assume(false);
            return null;
        }
    }

    private Object use(List<Move> moves, Object subject) {
        try {
            Object receiver = stage.play(moves.subList(0, moves.size() - 1), subject);
            return stage.call(moves.get(moves.size() - 1).lastCall(), receiver);
        } catch (Throwable thrown) {
            if (thrown.getCause() instanceof RuntimeException cause) {
                throw cause;
            }
            // The call is forbidden, or its arguments do not build.
            Assumptions.assume(false);
            return null;
        }
    }

    private Result judge(Assignment assignment, Result broken) throws Throwable {
        Throwable thrown = broken.thrown();
        if (broken.failure() instanceof Assumptions.Unmet) {
            return Result.of(Result.Kind.PASSED_OVER);
        } else if (thrown == null) {
            return broken;
        } else if (Incident.of(thrown) != null) {
            throw thrown;
        }
        Law law = assignment.property().law;
        // What throws while a law is only asking whether it applies is some other law's business.
        if (law != null
                && assignment
                        .property()
                        .text
                        .assumptions()
                        .contains(assignment.property().line(thrown))) {
            return Result.of(Result.Kind.PASSED_OVER);
        }
        StackTraceElement[] frames = thrown.getStackTrace();
        // A view that works lazily refuses its source's elements only when they are asked for.
        boolean mayRefuse = law != null && law.mayRefuse();
        boolean isDeliberate = (mayRefuse || thrown == broken.failure())
                && (thrown instanceof IllegalArgumentException
                                && !assignment.property().contract.isGeneral()
                        || ownership.has(thrown.getClass())
                        || frames.length > 0 && ownership.has(frames[0].getClassName()));
        // `toString` and `equals` give this exception no meaning, so the object is saying that it is not ready.
        boolean isUnready = isDeliberate
                && thrown instanceof IllegalStateException
                && assignment.property().contract.of() == Object.class;
        Excuse excuse = isUnready
                ? Excuse.UNFIT_OBJECT
                : Refusals.excuse(thrown, mayRefuse, assignment.hasNull(), isDeliberate);
        return excuse == null ? broken : Result.excused(excuse);
    }
}
