package docoracle.aspects;

/** A call passed what the Javadoc forbids: the caller is at fault. */
public final class BrokenPrecondition extends AssertionError {
    private static final long serialVersionUID = 1L;

    BrokenPrecondition(String message) {
        super(message);
    }
}
