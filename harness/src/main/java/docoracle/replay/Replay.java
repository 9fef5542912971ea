package docoracle.replay;

import docoracle.containment.Containment;
import docoracle.containment.Incident;
import docoracle.containment.SubjectLoader;
import docoracle.wire.Channel;
import docoracle.wire.Json;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Runs compiled test cases against the unchanged classes, and says how each one ends. */
public final class Replay {
    /** Enough to expose most cases that depend on chance, or on what ran before. */
    private static final int RUNS = 12;

    private final Containment containment;
    private String ending;

    private Replay(Containment containment) {
        this.containment = containment;
    }

    /** The one argument is this JVM's scratch folder. */
    public static void main(String[] arguments) throws IOException {
        Channel.serve(new Replay(new Containment(Path.of(arguments[0])))::replay);
    }

    private void replay(Json request) {
        SubjectLoader.Classpath classpath =
                new SubjectLoader.Classpath(request.get("classpath").texts(), false);
        ClassLoader loader = null;
        String previous = null;
        for (Json item : request.get("cases").items()) {
            String unit = item.get("unit").text();
            if (loader == null || request.get("isolated").isTrue() && !unit.equals(previous)) {
                loader = new SubjectLoader(classpath);
                Thread.currentThread().setContextClassLoader(loader);
            }
            previous = unit;
            Channel.send("replayed", endingOf(loader, unit, item.get("method").text()));
            containment.leaveIfSpoiled();
        }
    }

    /** "passed", "failed", the class of what it throws, or "unsteady". */
    private String endingOf(ClassLoader loader, String unit, String name) {
        Method method;
        try {
            method = loader.loadClass(unit).getDeclaredMethod(name, Path.class);
            method.setAccessible(true);
        } catch (ReflectiveOperationException | LinkageError missing) {
            return "unsteady";
        }
        boolean usesFolder = name.endsWith("InFolder");
        Set<String> endings = new HashSet<>();
        for (int run = 0; run < RUNS; run++) {
            Containment.Action test = () -> {
                try {
                    method.invoke(null, usesFolder ? containment.folder() : null);
                    ending = "passed";
                } catch (InvocationTargetException wrapper) {
                    Throwable thrown = wrapper.getCause();
                    ending = thrown instanceof Assertions.Failure
                            ? "failed"
                            : thrown.getClass().getName();
                }
            };
            Incident incident = containment.runOnce(test);
            // A wait is noticed only in a slow call, so the first one seen may be an earlier call's.
            incident = incident == Incident.WAITED ? containment.runOnce(test) : incident;
            endings.add(ending);
            if (incident != null || endings.size() > 1) {
                return "unsteady";
            }
        }
        return ending;
    }
}
