package docoracle.containment;

import docoracle.wire.Stop;
import java.util.ServiceConfigurationError;

/** Why a call proves nothing, and must not be put in a test. */
public enum Incident {
    DENIED,
    STRAYED,
    READ_INPUT,
    FLOODED,
    STARTED_THREAD,
    WAITED,
    LOOPED,
    OUT_OF_MEMORY,
    STACK_OVERFLOW,
    /** A class or a service is missing, or an initializer failed. */
    UNLINKED;

    public Stop stop() {
        return Stop.valueOf(name());
    }

    public boolean growsWithNumbers() {
        return this == LOOPED || this == OUT_OF_MEMORY || this == STACK_OVERFLOW || this == FLOODED;
    }

    /** The incident that a throwable stands for, even if the code under test wrapped it, or null. */
    public static Incident of(Throwable thrown) {
        for (int depth = 0; thrown != null && depth < 8; depth++, thrown = thrown.getCause()) {
            if (thrown instanceof OutOfMemoryError) {
                return OUT_OF_MEMORY;
            } else if (thrown instanceof StackOverflowError) {
                return STACK_OVERFLOW;
            } else if (thrown instanceof LinkageError
                    || thrown instanceof ServiceConfigurationError
                    || thrown instanceof RuntimeException && thrown.getCause() instanceof ClassNotFoundException) {
                return UNLINKED;
            }
        }
        return null;
    }
}
