package docoracle.containment;

/** Gives a stub its lines. It is in this package because the stub's class lies beside the code under test. */
public interface Prompter {
    /** The result of the stub's method of this number. The stub itself is in slot 0, and the arguments follow. */
    Object answer(int method, Object[] slots) throws Throwable;
}
