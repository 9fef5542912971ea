package docoracle.containment;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** The threads that initializers have started. Their classes may count on them, so they are left to run. */
final class Residents {
    private static final int SETTLING_TURNS = 50;
    private static final long TURN_NANOS = 2_000_000;
    private static final Set<Thread> ALL = ConcurrentHashMap.newKeySet();

    /** The JVM's and the harness's. */
    private final Set<Thread> own = Thread.getAllStackTraces().keySet();

    private final Set<Thread> newcomers = new HashSet<>();

    static boolean includes(Thread thread) {
        return ALL.contains(thread);
    }

    /** Takes in every thread that runs now. */
    void admit() {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (!own.contains(thread) && ALL.add(thread)) {
                newcomers.add(thread);
            }
        }
    }

    /** Gives the newcomers a moment for their first work, which would otherwise fall into the next call. */
    void settle() {
        for (int turn = 0; turn < SETTLING_TURNS && !newcomers.isEmpty(); turn++) {
            LockSupport.parkNanos(TURN_NANOS);
            newcomers.removeIf(thread -> thread.getState() != Thread.State.RUNNABLE);
        }
        newcomers.clear();
    }

    int count() {
        ALL.removeIf(thread -> !thread.isAlive());
        return ALL.size();
    }
}
