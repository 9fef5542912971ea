import java.io.File;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.util.*;

/** The guards of exceptions. */
public interface Throws {
    /**
     * @param x the first array, not null
     * @param y the second array, not null
     * @return an array which is the result of the merge, empty if both arrays are empty
     * @throws IllegalArgumentException if either array is null
     */
    Object[] merge(Object[] x, Object[] y);

    /** @throws NullPointerException if any argument is null */
    void primitivesAreLeftOut(String a, int b, List<String> c);

    /**
     * @param label the label, may be null
     * @throws NullPointerException if any argument is null
     */
    void whatAllowsNullIsLeftOut(String name, String label);

    /** @throws NullPointerException if the array is null */
    void twoCouldBeMeant(int[] a, int[] b);

    /**
     * @param label the text, may be null
     * @throws NullPointerException if the text is null
     */
    void neverByElimination(String label, int size);

    /** @throws IllegalArgumentException if the maximum size is negative or less than the initial size */
    void abbreviated(int maxSize, int initSize);

    /**
     * @param r the number of successes
     * @param p the probability of success
     * @throws IllegalArgumentException if the number of successes is not positive
     * @throws ArithmeticException if the probability of success is not in the range [0, 1]
     */
    void described(int r, double p);

    /** @throws IndexOutOfBoundsException if off is negative, len is negative, or off + len is greater than b.length */
    void sumsDoNotOverflow(byte[] b, int off, int len);

    /** @throws IndexOutOfBoundsException if {@code from + count > end} */
    void longSumsAreUndefinedWhereTheyWrap(long from, long count, long end);

    /** @throws IndexOutOfBoundsException unless {@code 0 <= i < items.length} */
    void chained(String[] items, int i);

    /** @throws IndexOutOfBoundsException if the index is out of range (index &lt; 0 || index &gt;= list.size()) */
    void restated(List<?> list, int index);

    /** @throws ArithmeticException if {@code total / parts < 1} */
    void divisionIsGuarded(int total, int parts);

    /** @throws IllegalArgumentException if names is empty or null */
    void nullTestComesFirst(List<String> names);

    /** @throws IllegalArgumentException if names is not empty */
    void negationKeepsTheNullCheck(String[] names);

    /** @throws IllegalArgumentException if any element of names is null or empty */
    void elements(List<String> names);

    /** @throws NullPointerException if array content is null */
    void content(Integer[] array);

    /** @throws NullPointerException if the map contains a null key or value */
    void entries(Map<String, ?> map);

    /** @throws IllegalArgumentException if any of the weights is negative */
    void floats(float[] weights);

    /** @throws IllegalArgumentException if not all values are positive */
    void notAll(Iterable<Integer> values);

    /** @throws IllegalArgumentException if xs and ys do not have the same length */
    void together(int[] xs, List<Double> ys);

    /** @throws IllegalArgumentException if value is NaN or infinite */
    void special(double value);

    /** @throws ArithmeticException if the divisor is zero */
    void big(BigInteger divisor);

    /** @throws IllegalArgumentException if the timeout is negative */
    void byAccessor(Duration timeout);

    /** @throws IllegalArgumentException if end is before start */
    void byRelation(LocalDate start, LocalDate end);

    /** @throws IllegalArgumentException if mode is not {@link java.math.RoundingMode#UP} or DOWN */
    void constants(java.math.RoundingMode mode);

    /** @throws ClassCastException if key is not an instance of Number */
    void instance(Object key);

    /** @throws IllegalArgumentException if p is not greater than 0 and less than or equal to 100 */
    void notCoversBoth(double p);

    /** @throws IllegalArgumentException if n is not positive or greater than 9 */
    void notCoversOne(int n);

    /** @throws IllegalArgumentException if n is negative or the disk is full */
    void anUnreadDisjunctIsDropped(int n);

    /** @throws NullPointerException if item is null and this store does not permit null items */
    void anUnreadConjunctOnlyAllows(Object item);

    /** @throws NullPointerException if item is null (optional) */
    void optional(Object item);

    /** @throws NullPointerException if name is null, unless n is zero */
    void unless(String name, int n);

    /** @throws IllegalArgumentException if a is negative or b is negative and c is negative */
    void unclearPrecedence(int a, int b, int c);

    /** @throws IllegalArgumentException if the text is empty after trimming */
    void aModifierThatIsNotUnderstood(String text);

    /** @throws IllegalArgumentException if the directory is empty */
    void aDirectoryHasNoLength(File directory);

    /**
     * @param month the month, from 1 to 12
     * @throws IllegalArgumentException if the month is invalid
     */
    void invalid(int month);

    /**
     * Returns the product of the arguments, or fails.
     *
     * @throws ArithmeticException if the result overflows an int
     */
    int overflow(int x, int y);

    /**
     * @throws IllegalArgumentException if any of these holds:
     *     <ul><li>low is negative<li>low exceeds high</ul>
     */
    void listed(int low, int high);

    /** @throws UnsupportedOperationException always */
    void always();

    /** @throws IllegalArgumentException if {@code len <= 0} */
    void stale(int count);

    /** @throws NullPointerException if n is null */
    void illTyped(int n);

    /** @throws IllegalStateException if {@code source.next() == null} */
    void anOracleHasNoEffects(Iterator<String> source);

    /** @throws IllegalStateException */
    void empty();

    /** A receiver with a state. */
    interface Pipe extends Collection<String> {
        boolean isOpen();

        boolean hasMoreLines();

        int getCapacity();

        /** @throws IllegalStateException if this pipe has been closed */
        void opposite();

        /** @throws NoSuchElementException if the pipe is empty */
        void byItsClass();

        /** @throws NoSuchElementException if there are no more lines */
        void existence();

        /** @throws IllegalArgumentException if n is greater than the capacity */
        void attribute(int n);

        /** @throws IllegalArgumentException if the capacity is negative */
        void aParameterUnderAnotherName(int n, int m);

        /** @throws IllegalArgumentException if the specified collection is this pipe */
        void identity(Collection<? extends CharSequence> c);
    }
}
