package docoracle.wire;

/** Why a call, or its whole JVM, was stopped. */
public enum Stop {
    DENIED,
    STRAYED,
    READ_INPUT,
    FLOODED,
    STARTED_THREAD,
    WAITED,
    LOOPED,
    OUT_OF_MEMORY,
    STACK_OVERFLOW,
    UNLINKED,
    /** Ends the JVM, as there is no safe way to stop a thread. */
    HUNG,
    EXITED,
    /** Earlier calls left threads running, or memory taken. Nobody is to blame now. */
    SPOILED
}
