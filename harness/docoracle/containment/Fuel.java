package docoracle.containment;

/** Counts the turns of loops in the code under test: a limit that is the same on every machine. */
public final class Fuel {
    private static final int TANK = 200_000;
    private static final Error EMPTY = new Error("the call looped for too long");

    private static int left = TANK;

    private Fuel() {}

    /** Called at every backward jump of a class that {@link ClassFile} has metered. */
    public static void burn() {
        if (--left < 0) {
            // A class whose initializer fails is lost for good, and some fill large tables.
            if (left == -1 && isInitializing()) {
                left = TANK;
                return;
            }
            left = -2;
            throw EMPTY;
        }
    }

    static void fill() {
        left = TANK;
    }

    static boolean ranOut() {
        return left < 0;
    }

    static int burnt() {
        return TANK - left;
    }

    private static boolean isInitializing() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals("<clinit>")));
    }
}
