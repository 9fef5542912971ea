package docoracle.containment;

import docoracle.wire.Channel;
import docoracle.wire.Reply;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;

/** Keeps what initializers do apart from what calls do, and reports those that fail. */
final class SetUp implements Initializers.Observer {
    private static final int CAUSES_LIMIT = 8;

    private final ThreadMXBean threads;
    private final Gauge gauge;
    private final Globals globals;
    private final Residents residents;
    private final UnaryOperator<String> withoutScratch;
    /** Who was to blame before each running initializer started. */
    private final Deque<byte[]> callers = new ArrayDeque<>();

    private Collection<String> banned = List.of();
    private long startedThreads;
    private boolean foundGlobalsChanged;
    private int harmsAtStart;
    private int harms;

    /** An initializer that has ended an earlier JVM is not run again. */
    private static final class Banned extends Error {
        private static final long serialVersionUID = 1;
    }

    SetUp(ThreadMXBean threads, Gauge gauge, Globals globals, Residents residents, UnaryOperator<String> cleaner) {
        this.threads = threads;
        this.gauge = gauge;
        this.globals = globals;
        this.residents = residents;
        this.withoutScratch = cleaner;
    }

    void ban(Collection<String> signatures) {
        banned = List.copyOf(signatures);
    }

    /** How many of the gauge's harms came from initializers. */
    int harms() {
        return harms;
    }

    @Override
    public void started(String className, boolean isOutermost) {
        if (isOutermost) {
            callers.clear();
            startedThreads = threads.getTotalStartedThreadCount();
            foundGlobalsChanged = globals.haveChanged();
            harmsAtStart = gauge.harms();
        }
        String signature = className + "#<clinit>()";
        callers.push(gauge.callee());
        gauge.calling(signature.getBytes(StandardCharsets.UTF_8));
        if (banned.contains(signature)) {
            throw new Banned();
        }
    }

    @Override
    public void ended(String className, Throwable thrown, boolean isOutermost) {
        // An initializer that catches another's failure was only probing for an optional feature.
        if (thrown != null && isOutermost) {
            report(className, thrown);
        }
        if (!callers.isEmpty()) {
            gauge.calling(callers.pop());
        }
        if (isOutermost) {
            harms += gauge.harms() - harmsAtStart;
            if (!foundGlobalsChanged) {
                globals.keep();
            }
            if (threads.getTotalStartedThreadCount() != startedThreads) {
                residents.admit();
            }
        }
    }

    private void report(String className, Throwable thrown) {
        Throwable first = thrown;
        while (first instanceof ExceptionInInitializerError && first.getCause() != null) {
            first = first.getCause();
        }
        Throwable root = first;
        for (int depth = 0; depth < CAUSES_LIMIT && root.getCause() != null; depth++) {
            root = root.getCause();
        }
        if (!(root instanceof Banned)) {
            String exception = describe(first);
            // Where the JVM recalls an earlier failure, its words name a thread.
            if (!(root instanceof ExceptionInInitializerError) && !exception.contains(describe(root))) {
                exception += ", caused by " + describe(root);
            }
            exception = Descriptions.withoutIdentities(withoutScratch.apply(exception));
            Channel.send(new Reply.Uninitialized(className, exception));
        }
    }

    private static String describe(Throwable thrown) {
        String name = thrown.getClass().getName();
        try {
            String message = thrown.getMessage();
            return message == null
                    ? name
                    : name + ": " + message.strip().lines().findFirst().orElse("");
        } catch (RuntimeException faultyMessage) {
            return name;
        }
    }
}
