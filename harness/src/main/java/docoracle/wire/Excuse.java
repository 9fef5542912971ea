package docoracle.wire;

/** Why a failure is not reported. The enum of this name in Rust says what each means. */
public enum Excuse {
    OVERRIDDEN,
    EITHER_OUTCOME,
    ALLOWED_EXCEPTION,
    UNREAD_EXCEPTION,
    UNSUPPORTED,
    NOT_A_NUMBER,
    STRAY_NULL,
    NULL_CASE_WINS,
    UNDEFINED_CLAIM,
    ADJUSTED_VALUE,
    ONLY_BY_NAME,
    OTHER_ARGUMENT,
    EXTREME_SIZE,
    SAME_WITHOUT_GUARD,
    UNKNOWN_CAUSE,
    INVENTED_ANSWER,
    STOPPED,
    NOT_EXAMINED,
    NOT_REPEATED,
    UNSTEADY,
    DOES_NOT_COMPILE,
    OUT_OF_TIME,
    RULE_OFF,
    REFUSED,
    UNFIT_OBJECT,
    ALREADY_BROKEN,
    DOCUMENTED_DIFFERENCE
}
