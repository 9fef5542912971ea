package docoracle.lawsearch;

import docoracle.wire.Excuse;
import java.io.UncheckedIOException;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.NoSuchElementException;

/** Tells an object that declines a call, as the JDK's contracts let it, from one that breaks a law. */
final class Refusals {
    /** The contracts give these a meaning of their own, or the JVM throws them at a mistake. */
    private static final List<Class<?>> FAULTS = List.of(
            IllegalStateException.class,
            NoSuchElementException.class,
            IndexOutOfBoundsException.class,
            ConcurrentModificationException.class,
            NullPointerException.class,
            ClassCastException.class,
            ArithmeticException.class,
            ArrayStoreException.class,
            NegativeArraySizeException.class,
            Error.class);

    private static final List<Class<?>> OBJECTIONS =
            List.of(IllegalArgumentException.class, IllegalStateException.class, ClassCastException.class);

    private Refusals() {}

    /**
     * Null if the exception breaks the law.
     *
     * @param isDeliberate whether the project threw it itself, where the law does not insist on another
     */
    static Excuse excuse(Throwable thrown, boolean mayRefuse, boolean hasNull, boolean isDeliberate) {
        boolean isChecked = thrown instanceof Exception && !(thrown instanceof RuntimeException);
        if (thrown instanceof UnsupportedOperationException) {
            return Excuse.UNSUPPORTED;
        } else if (hasNull) {
            return Excuse.STRAY_NULL;
        } else if (isChecked
                || thrown instanceof UncheckedIOException
                || mayRefuse && isAny(thrown, OBJECTIONS)
                || isDeliberate && !isAny(thrown, FAULTS)) {
            return Excuse.REFUSED;
        }
        return null;
    }

    private static boolean isAny(Throwable thrown, List<Class<?>> types) {
        return types.stream().anyMatch(type -> type.isInstance(thrown));
    }
}
