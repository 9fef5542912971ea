package docoracle.aspects;

/** A valid call did not do what its Javadoc says: the code or the Javadoc is at fault. */
public final class BrokenContract extends AssertionError {
    private static final long serialVersionUID = 1L;

    BrokenContract(String message, Throwable cause) {
        super(message, cause);
    }
}
