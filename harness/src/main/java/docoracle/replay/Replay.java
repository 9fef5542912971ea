package docoracle.replay;

import docoracle.containment.Containment;
import docoracle.containment.Incident;
import docoracle.containment.StaticsWatch;
import docoracle.containment.SubjectLoader;
import docoracle.wire.Channel;
import docoracle.wire.Ending;
import docoracle.wire.ReplayRequest;
import docoracle.wire.Reply;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Runs compiled test cases against classes whose loops are not metered, and says how each one ends. */
public final class Replay {
    /** Enough to expose most cases that depend on chance, or on what ran before. */
    private static final int RUNS = 12;
    /** How many runs the threads of initializers may disturb. */
    private static final int DISTURBANCES_LIMIT = 4;
    /** In how many of the first runs static state is watched. */
    private static final int WATCHED_RUNS = 2;

    private final Containment containment;
    private Ending ending;

    private Replay(Containment containment) {
        this.containment = containment;
    }

    /** The one argument is this JVM's scratch folder. */
    public static void main(String[] arguments) throws IOException {
        Channel.serve(ReplayRequest.class, new Replay(new Containment(Path.of(arguments[0])))::replay);
    }

    private void replay(ReplayRequest request) {
        SubjectLoader.Classpath classpath = new SubjectLoader.Classpath(request.classpath(), false);
        SubjectLoader loader = null;
        String previous = null;
        for (ReplayRequest.Case item : request.cases()) {
            String unit = item.unit();
            if (loader == null || request.isIsolated() && !unit.equals(previous)) {
                containment.renew(List.of());
                loader = new SubjectLoader(classpath);
                Thread.currentThread().setContextClassLoader(loader);
            }
            previous = unit;
            // The first class of a package defines it, and the unit has no manifest.
            Class<?> subject = loader.find(item.subject());
            StaticsWatch watch = new StaticsWatch(request.isForSuite() ? subject : null);
            Ending result = endingOf(loader, item, request.isForSuite(), watch);
            // A failing case is a finding, which `check` reports whatever it leaves behind.
            if (request.isForSuite() && (result instanceof Ending.Passed || result instanceof Ending.Unsteady)) {
                result = watch.hasChanged() || containment.changedGlobals() ? new Ending.Unsteady() : result;
                loader = watch.hasChanged() ? null : loader;
            }
            if (request.isForSuite() && containment.hasSeenHarm()) {
                Channel.send(new Reply.Withheld(item.subject()));
                result = new Ending.Unsteady();
            }
            Channel.send(new Reply.Replayed(result));
            containment.leaveIfSpoiled();
        }
    }

    private static Ending endingBy(Throwable thrown) {
        if (thrown instanceof Observer observer) {
            return new Ending.Observed(observer.sighting());
        }
        return thrown instanceof Assertions.Failure
                ? new Ending.Failed()
                : new Ending.Threw(thrown.getClass().getName());
    }

    private Ending endingOf(ClassLoader loader, ReplayRequest.Case item, boolean isForSuite, StaticsWatch watch) {
        Method method;
        try {
            method = loader.loadClass(item.unit()).getDeclaredMethod(item.method(), Path.class);
            method.setAccessible(true);
        } catch (ReflectiveOperationException | LinkageError missing) {
            return new Ending.Unsteady();
        }
        Containment.Action test = () -> {
            try {
                method.invoke(null, item.usesFolder() ? containment.folder() : null);
                ending = new Ending.Passed();
            } catch (InvocationTargetException wrapper) {
                ending = endingBy(wrapper.getCause());
            }
        };
        Set<Ending> endings = new HashSet<>();
        int disturbances = 0;
        for (int run = 0; run < RUNS; run++) {
            Incident incident = containment.runOnce(run < WATCHED_RUNS ? watch.around(test) : test);
            if (isForSuite && containment.leftThread()) {
                // It may act on the test's inputs later, when nothing watches.
                return new Ending.Unsteady();
            }
            // A wait is noticed only in a slow call, so the first one seen may be an earlier call's.
            if (incident == Incident.WAITED && !containment.wasHarmful()) {
                incident = containment.runOnce(test);
            }
            endings.add(ending);
            // What happens in the first run alone is a library, or the JDK, setting itself up.
            boolean isForgiven = incident == null
                    || run == 0 && !containment.wasHarmful()
                    || containment.hasResidents() && disturbances++ < DISTURBANCES_LIMIT;
            if (!isForgiven || endings.size() > 1) {
                return new Ending.Unsteady();
            }
        }
        return ending;
    }
}
