package docoracle.values;

import docoracle.values.Recipe.Stub;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What the stubs were asked in one run. */
public final class Dialogue {
    private static final int VISITS_LIMIT = 64;

    /** A method of a stub. */
    public record Cue(Stub stub, Method method) {}

    /** One call of a stub, whether or not it needed an answer. The stub's object is in slot 0. */
    public record Visit(Method method, Object[] slots) {}

    private final Set<Cue> answered = new LinkedHashSet<>();
    private final List<Visit> visits = new ArrayList<>();
    private Cue open;

    /** The cues for which an invented answer was used. */
    public Set<Cue> answered() {
        return answered;
    }

    public List<Visit> visits() {
        return visits;
    }

    /** The first cue that had no answer, or one that its documentation rules out. The run then proves nothing. */
    public Cue open() {
        return open;
    }

    void visit(Method method, Object[] slots) {
        if (visits.size() < VISITS_LIMIT) {
            visits.add(new Visit(method, slots));
        }
    }

    void leaveOpen(Cue cue) {
        open = open == null ? cue : open;
    }
}
