import java.util.*;

/** Sentences outside the tags. */
public abstract class Prose {
    /** Cuts the text. If width is negative, an IllegalArgumentException is thrown. */
    public abstract void exception(String text, int width);
    //= throws IllegalArgumentException if width < 0

    /** Cuts the text. A null String returns null. */
    public abstract String result(String text, int width);
    //= ensures $result == null if text == null
    //= accepts text == null

    /** Moves. The offset must be less than the length of the array. */
    public abstract void precondition(int[] array, int offset);
    //= requires array != null && offset < array.length

    /** If the mode is odd enough, returns 1. If n is negative, returns 0. */
    public abstract int anUnreadCaseMayWin(int n);
    //= skipped: ungrounded
    //= skipped: ambiguous

    /** If {@code n} characters are not available, the rest is returned without an exception. */
    public abstract String safe(String text, int n);
    //= accepts text != null && n > text.length()

    /** Stores it. */
    public abstract String store(String key, Object value);

    /** Equivalent to {@code store(key, null)}. */
    public abstract String equivalent(String key);
    //= equivalent to $this.store(key, null)

    /** Equivalent to {@code store(key, null)}, except for the log. */
    public abstract String nearlyEquivalent(String key);
    //= skipped: no-parse

    /** Starts. */
    public abstract void start();

    /** This method may only be called after {@link #start()}. */
    public abstract void after();
    //= call after $this.start()

    /** This method must not be called after {@link #start()} has been invoked. */
    public abstract void notAfter();
    //= call not after $this.start()

    /**
     * <pre>
     * Prose.table(null, *)  = null
     * Prose.table(*, 0)     = ""
     * Prose.table("ab", 0)  = "?"
     * Prose.table("ab", -1) = IllegalArgumentException
     * Prose.table("ab", 9)  = "ab" (mostly)
     * Prose.table("x", 1)   = "java.lang.String@1e23"
     * </pre>
     */
    public static String table(String text, int n) {
    //= example Prose.table((String) null, n) -> null
    //= example Prose.table(text, 0) -> ""
    //= example Prose.table("ab", 0) -> "?"
    //= example Prose.table("ab", -1) -> throws IllegalArgumentException
    //= skipped: no-parse
    //= skipped: ambiguous
        return text;
    }

    /**
     * <pre>
     * Prose.arrays([1, 2]) = [2, 1]
     * Prose.arrays(7)      = [7]
     * </pre>
     */
    public static long[] arrays(long... numbers) {
    //= example Prose.arrays(new long[] {1, 2}) -> new long[] {2, 1}
    //= example Prose.arrays(new long[] {7}) -> new long[] {7}
        return numbers;
    }

    @interface Nullable {}

    @interface NonNull {}

    public abstract @NonNull String annotated(@NonNull String key, @Nullable String hint);
    //= requires key != null
    //= accepts hint == null
    //= ensures $result != null

    /** Asserts that the thing is not null. */
    public abstract void onlyTypeChecks(@Nullable Object thing, @NonNull String message);
    //= skipped: no-parse
    //= requires message != null

    /** Unless otherwise noted, passing a null argument to a method here causes a NullPointerException. */
    public interface Strict {
        /** Copies. */
        void covered(String from, List<String> to, int n);
        //= throws NullPointerException if from == null || to == null

        /** @param hint a hint, or null for none */
        void overridden(String key, String hint);
        //= throws NullPointerException if key == null
        //= accepts hint == null
    }

    /** Declares a contract. */
    public interface Parent {
        /** @throws IllegalArgumentException if {@code count} is negative */
        void inherited(int count);
        //= throws IllegalArgumentException if count < 0
    }

    /** Inherits it under another name. */
    public interface Child extends Parent {
        @Override
        void inherited(int n);
        //= throws IllegalArgumentException if n < 0
    }

    /** Joins things. Unless it is told to skip nulls, one causes a NullPointerException. */
    public interface Wary {
        /** Adds. */
        void mayStillRefuse(@Nullable String part, @NonNull String glue);
        //= requires glue != null
    }
}
