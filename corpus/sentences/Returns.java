import java.util.*;

/** Results, case by case. */
public interface Returns {
    /** @return the number of things */
    int describes();
    //= ensures $result >= 0

    /** @return the day, from 1 to 31 */
    int range();
    //= ensures $result >= 1 && $result <= 31

    /** @return a fraction between 0.0 and 1.0 */
    double nanIsNotSpokenOf();
    //= ensures ($result >= 0.0 && $result <= 1.0) || $result != $result

    /** @return true if text is null or empty */
    boolean bothWays(String text);
    //= ensures $result if text == null || text.length() == 0
    //= accepts text == null || text.length() == 0
    //= ensures !$result if text != null && text.length() != 0

    /** @return true if text is empty or holds only spaces; false otherwise */
    boolean oneWay(String text);
    //= ensures $result if text != null && (text.length() == 0 || ((text.length() == 0 || text.matches("[ \\P{Print}]*")) && text.matches("[ ]+")))
    //= accepts text != null && text.length() == 0
    //= ensures !$result if text != null && !text.matches("[ ]+") && text.length() != 0 && !text.matches("[ \\P{Print}]*")

    /** @return true if text is not empty and has a vowel somewhere */
    boolean theOtherWay(String text);
    //= ensures !$result if text != null && text.length() == 0

    /** @return true if none of the names are empty or null or whitespace only */
    boolean noDisjunctIsDroppedUnderNone(String... names);
    //= skipped: no-parse

    /** @return a random integer greater than or equal to low and less than or equal to high */
    int bounded(int low, int high);
    //= ensures $result >= low && $result <= high

    /** @return the distance between from and to */
    int notARange(int from, int to);
    //= skipped: no-parse

    /** @return the package name or an empty string */
    String aDescriptionIsNoParameter(String name);
    //= skipped: no-parse

    /** @return true if the strings are equal (ignoring case) */
    boolean anAsideLoosens(String a, String b);
    //= ensures $result if a != null && Objects.equals(a, b)

    /** @return a if a is less than b, b otherwise */
    int otherwise(int a, int b);
    //= ensures $result == a if a < b
    //= ensures $result == b if a >= b

    /** @return the index, -1 if not found or null input */
    int primaryInput(String text, String part);
    //= ensures $result == -1 if text == null
    //= accepts text == null

    /** @return the prefix, null if null input, empty if n is negative */
    String nullWins(String text, int n);
    //= ensures $result == null if text == null
    //= accepts text == null
    //= ensures $result != null && $result.length() == 0 if text != null && n < 0

    /** @return the name, never empty, or null if the key is null */
    String aRemarkHasExceptions(Object key);
    //= ensures $result == null || $result.length() != 0 if key != null
    //= ensures $result == null if key == null
    //= accepts key == null

    /** @return the object if it is not null */
    Object noPromiseOfAResult(Object key, Object other);
    //= skipped: ambiguous

    /** @return the number, or the default value if text is null */
    int aParameter(String text, int defaultValue);
    //= ensures $result == defaultValue if text == null
    //= accepts text == null

    /** @return the predicate */
    Object notTheParameter(Object predicate);
    //= skipped: no-claim

    /** @return the index, or -1 */
    int oneOfSeveral();
    //= ensures $result >= 0 || $result == -1

    /** @return -1, 0 or 1 */
    int enumerated();
    //= ensures $result == -1 || $result == 0 || $result == 1

    /** @return the sum {@code a + b} */
    int aSumThatFits(int a, int b);
    //= ensures (int) ((long) a + b) == (long) a + b && $result == (int) ((long) a + b) if (int) ((long) a + b) == (long) a + b

    /** @return {@code a * b} */
    double roundingIsNotPromised(double a, double b);
    //= ensures Math.abs($result - a * b) <= 1e-6 * (1 + Math.abs(a * b)) if Math.abs(a * b) < 1000000000000000.0

    /** @return this instance, for chaining */
    Returns itself();
    //= ensures $result == $this

    /** @return a list containing the given items */
    List<String> contents(String... items);
    //= ensures items != null && Arrays.stream(items).allMatch(e -> $result != null && $result.contains(e)) if items != null

    /** @return {@code (byte) 255} if {@code n >= 255} */
    byte aWrittenCastWraps(long n);
    //= ensures $result == (byte) -1 if n >= 255

    /**
     * Compares two numbers as unsigned.
     *
     * @return a negative value if a is less than b
     */
    int unsigned(int a, int b);
    //= skipped: ambiguous

    /** A receiver that changes. */
    interface Bag extends Collection<String> {
        boolean isDone();

        /** @return true if this bag changed as a result of the call */
        boolean put(String item);
        //= ensures $this.size() == $old($this.size()) || $result
        //= ensures $this.size() != $old($this.size()) || !$result

        /** @return the first item, or null if this bag is empty */
        String take();
        //= ensures $result == null if $this.isEmpty()

        /** @return true if this bag is done */
        boolean awaitIt();
        //= skipped: ambiguous

        /** @return true if this bag is empty */
        boolean isEmpty();
        //= ensures $result if $this.size() == 0
        //= ensures !$result if $this.size() != 0
    }

    /** @return {@code 2^32 - 1} if {@code wide} is negative */
    int meantAsUnsigned(long wide);
    //= skipped: ill-typed

    /** A point in time. */
    interface Moment {
        /** @return true if this moment is equal to the given millis */
        boolean isAt(long millis);
        //= skipped: ill-typed

        int getYear();

        /** @return true if the year of this and the object are the same */
        boolean equals(Object object);
        //= skipped: ambiguous

        int hashCode();

        /** @return true if the year of this and the object are the same */
        boolean matches(Object object);
        //= skipped: ambiguous

        /** @return true if the year of this and the limit are the same */
        boolean isIn(int limit);
        //= ensures $result if $this.getYear() == limit
        //= ensures !$result if $this.getYear() != limit

        /** @return true if the moment is after the moment passed in */
        boolean follows(java.time.Instant moment);
        //= skipped: no-parse
    }

    /** Methods whose texts fit each other. */
    interface Siblings {
        boolean hasKey(String key);

        boolean isValid(String text);

        boolean isValid(String text, java.util.Locale locale);

        String getName();

        /** @return true if the key exists */
        boolean hasKeyIgnoreCase(String key);
        //= skipped: ungrounded

        /** @return the number, or null if the text is invalid */
        Long parse(String text);
        //= ensures $result == null if text != null && !$this.isValid(text)

        /** @return the number, or null if the text is invalid */
        Long parse(String text, java.util.Locale locale);
        //= skipped: ungrounded

        /** @return true if the name is in the given namespace */
        boolean belongs(String namespace);
        //= skipped: ambiguous

        /** @return false if the key has a value */
        boolean isBare(String key);
        //= skipped: no-parse
    }
}
