package docoracle.wire;

/** Whether an oracle was tried with a true guard, and if not, why. */
public enum Reach {
    EXERCISED,
    GUARD_NEVER_TRUE,
    NO_VALID_CALL,
    NO_RECEIVER,
    NOT_CALLABLE,
    NOT_RUN,
    NOT_ON_CLASSPATH,
    DOES_NOT_COMPILE,
    VACUOUS
}
