import java.util.*;

/** What claims something, though it is not read, and what only describes. */
public interface Claims {
    /** @return the name */
    String names();
    //= skipped: no-claim

    /** @return a builder */
    Object namesAKind();
    //= skipped: no-claim

    /** @return never more than the capacity */
    int bounds();
    //= skipped: ungrounded

    /** @return an unmodifiable view */
    List<String> qualifies();
    //= then assertThrows(RuntimeException.class, () -> $result.clear())

    /** @return the sum of a and b */
    int computes(int a, int b);
    //= ensures $result == (long) a + b if (int) ((long) a + b) == (long) a + b

    /** @return the tail of text */
    String ties(String text);
    //= skipped: no-parse

    /** @return a list holding the pupils */
    List<String> carriesOn();
    //= skipped: no-parse

    /** @param a argument 1, the list to be sorted */
    void describesAnArgument(List<String> a);
    //= skipped: no-claim

    /** @param marks the marks, in ascending order */
    void demands(int[] marks);
    //= skipped: no-parse

    /** Gets the name. See the manual if in doubt. */
    String summary();

    /** Shuffles the deck. The top card is never a joker. */
    void laterSentence();
    //= skipped: no-parse

    /** Deals. (No card is dealt twice.) */
    void inBrackets();
    //= skipped: no-parse

    /** {@return the sum of a and b} */
    int countsOnce(int a, int b);
    //= ensures $result == (long) a + b if (int) ((long) a + b) == (long) a + b

    @interface NonNullApi {}

    @interface NullMarked {}

    @interface Nullable {}

    /** Has a default. */
    @NonNullApi
    interface Api<T> {
        void arraysAndVariables(T item, int[] sizes, @Nullable int[] spare, String... rest);
        //= requires item != null
        //= requires sizes != null
        //= requires rest != null
    }

    /** Has a default, under which a type variable may be nullable. */
    @NullMarked
    interface Marked<T> {
        void arraysOnly(T item, int[] sizes);
        //= requires sizes != null
    }

    /** Unless noted otherwise, arguments must not be null. */
    interface Worded<T> {
        /** Packs. */
        void covered(T item, int[] sizes);
        //= requires item != null && sizes != null

        /** @param hint a hint, may be null */
        void noted(T item, String hint);
        //= requires item != null
        //= accepts hint == null
    }
}
