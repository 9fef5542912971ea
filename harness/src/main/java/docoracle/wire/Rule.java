package docoracle.wire;

/** The ways in which a call can disagree with its documentation. */
public enum Rule {
    MISSING_EXCEPTION,
    WRONG_EXCEPTION,
    BROKEN_POSTCONDITION,
    BROKEN_EXAMPLE,
    BROKEN_EQUIVALENCE,
    BROKEN_ROUND_TRIP,
    UNWANTED_CHANGE,
    REJECTED_INPUT,
    CONFLICTING_DOCS,
    UNDOCUMENTED_EXCEPTION,
    UNDOCUMENTED_NULL,
    UNDOCUMENTED_BOUNDS
}
