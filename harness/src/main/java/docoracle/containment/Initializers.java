package docoracle.containment;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Knows when the code under test is setting itself up. That happens once for each class loader and takes no
 * generated input, so the call that happens to cause it is not to blame for it.
 */
public final class Initializers {
    private static final ThreadLocal<Integer> DEPTH = ThreadLocal.withInitial(() -> 0);
    private static final AtomicInteger STEPS = new AtomicInteger();

    private static volatile Thread observed;
    private static volatile Observer observer;
    private static volatile boolean isObservedInside;

    private Initializers() {}

    /** Hears of the initializers that run on one thread. They nest. */
    interface Observer {
        /** It may throw, and the initializer then fails without running. */
        void started(String className, boolean isOutermost);

        /** What it threw, or null. */
        void ended(String className, Throwable thrown, boolean isOutermost);
    }

    static void observeThisThread(Observer newObserver) {
        observer = newObserver;
        observed = Thread.currentThread();
    }

    /** Called first in each initializer that {@link Marking} has rewritten. */
    public static void enter(String className) {
        DEPTH.set(DEPTH.get() + 1);
        if (DEPTH.get() == 1) {
            StaticsWatch.pause();
        }
        step();
        if (Thread.currentThread() == observed) {
            isObservedInside = true;
            observer.started(className, DEPTH.get() == 1);
        }
    }

    /** Called last in each, with what it threw or null. */
    public static void leave(Throwable thrown, String className) {
        int depth = Math.max(DEPTH.get() - 1, 0);
        if (thrown == null && Thread.currentThread().getContextClassLoader() instanceof SubjectLoader loader) {
            loader.noteInitialized(className);
        }
        if (depth == 0) {
            StaticsWatch.resume();
        }
        if (Thread.currentThread() == observed) {
            observer.ended(className, thrown, depth == 0);
            isObservedInside = depth > 0;
        }
        DEPTH.set(depth);
        step();
    }

    /** Between calls. A call that overflowed the stack may have had no room to leave an initializer. */
    static void leaveAll() {
        if (isObservedInside) {
            DEPTH.set(0);
            isObservedInside = false;
        }
    }

    /** Whether the calling thread is in an initializer, or the observed one, which may be waiting for it. */
    static boolean isRunning() {
        return isObservedInside || DEPTH.get() > 0;
    }

    /** Notes that a class was loaded, or that an initializer started or ended. */
    static void step() {
        STEPS.incrementAndGet();
    }

    /** It grows while a library sets itself up, even one that does so at its first use and in no initializer. */
    static int steps() {
        return STEPS.get();
    }
}
