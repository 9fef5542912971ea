package docoracle.containment;

/** Counts the turns of loops in the code under test: a limit that is the same on every machine. */
public final class Fuel {
    private static final int TANK = 200_000;
    private static final Error EMPTY = new Error("the call looped for too long");

    /** The thread that first fills the tank. */
    private static final Thread WORKER = Thread.currentThread();

    private static int left = TANK;
    private static int filled = TANK;
    private static int stepsAtFilling;
    private static boolean isOverdrawn;

    private Fuel() {}

    /** Called at every backward jump of a class that {@link Metering} has rewritten. */
    public static void burn() {
        if (Thread.currentThread() != WORKER) {
            // No call that starts a thread counts, and the thread must not spin on through later ones.
            if (!Initializers.isRunning() && !Residents.includes(Thread.currentThread())) {
                throw EMPTY;
            }
        } else if (--left < 0) {
            // A library that is stopped while it sets itself up is lost for good, and some fill large tables.
            if (Initializers.isRunning() || left == -1 && stepsAtFilling != Initializers.steps()) {
                fill(1);
                isOverdrawn = true;
                return;
            }
            left = -2;
            throw EMPTY;
        }
    }

    /** Sets how many turns the next call gets, as a multiple of the usual number. */
    static void fill(int tanks) {
        left = TANK * tanks;
        filled = left;
        stepsAtFilling = Initializers.steps();
        isOverdrawn = false;
    }

    /** Ends a loop that goes on waiting after an interrupt. */
    static void drain() {
        filled -= Math.max(left, 0);
        left = 0;
    }

    static boolean ranOut() {
        return left < 0 || isOverdrawn;
    }

    static int burnt() {
        return filled - left;
    }
}
