package docoracle.property;

/** Lets a property pass over values that it says nothing about. */
public final class Assumptions {
    private Assumptions() {}

    /** An error, so that a property which catches exceptions does not catch this. */
    public static final class Unmet extends Error {
        private static final long serialVersionUID = 1;

        private Unmet() {
            super(null, null, false, false);
        }
    }

    /** The statement is left out of a printed test, so the condition must change nothing. */
    public static void assume(boolean condition) {
        if (!condition) {
            throw new Unmet();
        }
    }
}
