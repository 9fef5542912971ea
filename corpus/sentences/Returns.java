import java.util.*;

/** Results, case by case. */
public interface Returns {
    /** @return the number of things */
    int describes();

    /** @return the day, from 1 to 31 */
    int range();

    /** @return a fraction between 0.0 and 1.0 */
    double nanIsNotSpokenOf();

    /** @return true if text is null or empty */
    boolean bothWays(String text);

    /** @return true if text is empty or holds only spaces; false otherwise */
    boolean oneWay(String text);

    /** @return true if text is not empty and has a vowel somewhere */
    boolean theOtherWay(String text);

    /** @return true if the strings are equal (ignoring case) */
    boolean anAsideLoosens(String a, String b);

    /** @return a if a is less than b, b otherwise */
    int otherwise(int a, int b);

    /** @return the index, -1 if not found or null input */
    int primaryInput(String text, String part);

    /** @return the prefix, null if null input, empty if n is negative */
    String nullWins(String text, int n);

    /** @return the name, never empty, or null if the key is null */
    String aRemarkHasExceptions(Object key);

    /** @return the object if it is not null */
    Object noPromiseOfAResult(Object key, Object other);

    /** @return the number, or the default value if text is null */
    int aParameter(String text, int defaultValue);

    /** @return the predicate */
    Object notTheParameter(Object predicate);

    /** @return the index, or -1 */
    int oneOfSeveral();

    /** @return -1, 0 or 1 */
    int enumerated();

    /** @return the sum {@code a + b} */
    int aSumThatFits(int a, int b);

    /** @return {@code a * b} */
    double roundingIsNotPromised(double a, double b);

    /** @return this instance, for chaining */
    Returns itself();

    /** @return a list containing the given items */
    List<String> contents(String... items);

    /** A receiver that changes. */
    interface Bag extends Collection<String> {
        boolean isDone();

        /** @return true if this bag changed as a result of the call */
        boolean put(String item);

        /** @return the first item, or null if this bag is empty */
        String take();

        /** @return true if this bag is done */
        boolean awaitIt();

        /** @return true if this bag is empty */
        boolean isEmpty();
    }
}
