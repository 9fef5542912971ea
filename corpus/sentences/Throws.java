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
    //= requires x != null
    //= requires y != null
    //= ensures $result != null && $result.length == 0 if x != null && x.length == 0 && y != null && y.length == 0
    //= throws IllegalArgumentException if x == null || y == null

    /** @throws NullPointerException if any argument is null */
    void primitivesAreLeftOut(String a, int b, List<String> c);
    //= throws NullPointerException if a == null || c == null

    /**
     * @param label the label, may be null
     * @throws NullPointerException if any argument is null
     */
    void whatAllowsNullIsLeftOut(String name, String label);
    //= accepts label == null
    //= throws NullPointerException if name == null

    /** @throws NullPointerException if the array is null */
    void twoCouldBeMeant(int[] a, int[] b);
    //= skipped: ambiguous

    /**
     * @param label the text, may be null
     * @throws NullPointerException if the text is null
     */
    void neverByElimination(String label, int size);
    //= accepts label == null
    //= skipped: ambiguous

    /** @throws IllegalArgumentException if the maximum size is negative or less than the initial size */
    void abbreviated(int maxSize, int initSize);
    //= throws IllegalArgumentException if maxSize < 0 || maxSize < initSize

    /**
     * @param r the number of successes
     * @param p the probability of success
     * @throws IllegalArgumentException if the number of successes is not positive
     * @throws ArithmeticException if the probability of success is not in the range [0, 1]
     */
    void described(int r, double p);
    //= skipped: no-claim
    //= skipped: no-claim
    //= throws IllegalArgumentException if r <= 0
    //= throws ArithmeticException if p < 0 || p > 1

    /** @throws IndexOutOfBoundsException if off is negative, len is negative, or off + len is greater than b.length */
    void sumsDoNotOverflow(byte[] b, int off, int len);
    //= throws IndexOutOfBoundsException if off < 0 || len < 0 || (b != null && (long) off + len > b.length)

    /** @throws IndexOutOfBoundsException if {@code from + count > end} */
    void longSumsAreUndefinedWhereTheyWrap(long from, long count, long end);
    //= throws IndexOutOfBoundsException if (double) from + count == from + count && from + count > end

    /** @throws IndexOutOfBoundsException unless {@code 0 <= i < items.length} */
    void chained(String[] items, int i);
    //= throws IndexOutOfBoundsException if 0 > i || (items != null && i >= items.length)

    /** @throws IndexOutOfBoundsException if the index is out of range (index &lt; 0 || index &gt;= list.size()) */
    void restated(List<?> list, int index);
    //= throws IndexOutOfBoundsException if index < 0 || (list != null && index >= list.size())

    /** @throws ArithmeticException if {@code total / parts < 1} */
    void divisionIsGuarded(int total, int parts);
    //= throws ArithmeticException if parts != 0 && (long) total / parts < 1

    /** @throws IllegalArgumentException if names is empty or null */
    void nullTestComesFirst(List<String> names);
    //= throws IllegalArgumentException if names == null || names.isEmpty()

    /** @throws IllegalArgumentException if names is not empty */
    void negationKeepsTheNullCheck(String[] names);
    //= throws IllegalArgumentException if names != null && names.length != 0

    /** @throws IllegalArgumentException if any element of names is null or empty */
    void elements(List<String> names);
    //= throws IllegalArgumentException if names != null && names.stream().anyMatch(e -> e == null || (e instanceof String && ((String) e).length() == 0))

    /** @throws NullPointerException if array content is null */
    void content(Integer[] array);
    //= throws NullPointerException if array != null && Arrays.stream(array).anyMatch(e -> e == null)

    /** @throws NullPointerException if the map contains a null key or value */
    void entries(Map<String, ?> map);
    //= throws NullPointerException if map != null && (map.keySet().stream().anyMatch(e -> e == null) || map.values().stream().anyMatch(e -> e == null))

    /** @throws IllegalArgumentException if any of the weights is negative */
    void floats(float[] weights);
    //= throws IllegalArgumentException if weights != null && stream.IntStream.range(0, weights.length).anyMatch(i -> weights[i] < 0)

    /** @throws IllegalArgumentException if not all values are positive */
    void notAll(Iterable<Integer> values);
    //= throws IllegalArgumentException if values != null && stream.StreamSupport.stream(values.spliterator(), false).anyMatch(e -> e instanceof Integer && (Integer) e <= 0)

    /** @throws IllegalArgumentException if xs and ys do not have the same length */
    void together(int[] xs, List<Double> ys);
    //= throws IllegalArgumentException if xs != null && ys != null && xs.length != ys.size()

    /** @throws IllegalArgumentException if value is NaN or infinite */
    void special(double value);
    //= throws IllegalArgumentException if Double.isNaN(value) || Double.isInfinite(value)

    /** @throws ArithmeticException if the divisor is zero */
    void big(BigInteger divisor);
    //= throws ArithmeticException if divisor != null && divisor.signum() == 0

    /** @throws IllegalArgumentException if the timeout is negative */
    void byAccessor(Duration timeout);
    //= throws IllegalArgumentException if timeout != null && timeout.isNegative()

    /** @throws IllegalArgumentException if end is before start */
    void byRelation(LocalDate start, LocalDate end);
    //= throws IllegalArgumentException if end != null && start != null && end.isBefore(start)

    /** @throws IllegalArgumentException if mode is not {@link java.math.RoundingMode#UP} or DOWN */
    void constants(java.math.RoundingMode mode);
    //= throws IllegalArgumentException if mode != java.math.RoundingMode.UP && mode != java.math.RoundingMode.DOWN

    /** @throws ClassCastException if key is not an instance of Number */
    void instance(Object key);
    //= throws ClassCastException if !(key instanceof Number)

    /** @throws IllegalArgumentException if p is not greater than 0 and less than or equal to 100 */
    void notCoversBoth(double p);
    //= throws IllegalArgumentException if p <= 0 || p > 100

    /** @throws IllegalArgumentException if n is not positive or greater than 9 */
    void notCoversOne(int n);
    //= throws IllegalArgumentException if n <= 0 || n > 9

    /** @throws IllegalArgumentException if n is negative or the disk is full */
    void anUnreadDisjunctIsDropped(int n);
    //= throws IllegalArgumentException if n < 0

    /** @throws NullPointerException if item is null and this store does not permit null items */
    void anUnreadConjunctOnlyAllows(Object item);
    //= may throw NullPointerException if item == null

    /** @throws NullPointerException if item is null (optional) */
    void optional(Object item);
    //= may throw NullPointerException if item == null

    /** @throws NullPointerException if name is null, unless n is zero */
    void unless(String name, int n);
    //= throws NullPointerException if name == null && n != 0

    /** @throws IllegalArgumentException if a is negative or b is negative and c is negative */
    void unclearPrecedence(int a, int b, int c);
    //= throws IllegalArgumentException if (a < 0 || b < 0) && c < 0

    /** @throws IllegalArgumentException if the text is empty after trimming */
    void aModifierThatIsNotUnderstood(String text);
    //= skipped: no-parse

    /** @throws IllegalArgumentException if the directory is empty */
    void aDirectoryHasNoLength(File directory);
    //= skipped: no-parse

    /**
     * @param month the month, from 1 to 12
     * @throws IllegalArgumentException if the month is invalid
     */
    void invalid(int month);
    //= requires month >= 1 && month <= 12
    //= throws IllegalArgumentException if month < 1 || month > 12

    /**
     * Returns the product of the arguments, or fails.
     *
     * @throws ArithmeticException if the result overflows an int
     */
    int overflow(int x, int y);
    //= skipped: no-parse
    //= throws ArithmeticException if (long) x * y < -2147483648 || (long) x * y > 2147483647

    /**
     * @throws IllegalArgumentException if any of these holds:
     *     <ul><li>low is negative<li>low exceeds high</ul>
     */
    void listed(int low, int high);
    //= throws IllegalArgumentException if low < 0
    //= throws IllegalArgumentException if low > high

    /** @throws UnsupportedOperationException always */
    void always();
    //= throws UnsupportedOperationException

    /** @throws IllegalArgumentException if {@code len <= 0} */
    void stale(int count);
    //= skipped: stale

    /** @throws NullPointerException if n is null */
    void illTyped(int n);
    //= skipped: ill-typed

    /** @throws IllegalStateException if {@code source.next() == null} */
    void anOracleHasNoEffects(Iterator<String> source);
    //= skipped: ill-typed

    /** @throws IllegalStateException */
    void empty();
    //= skipped: empty

    /** @throws NullPointerException if the reference file is null */
    void theModifierTells(File file, File reference);
    //= throws NullPointerException if reference == null

    /** @throws IllegalArgumentException if any of the values is negative */
    void aSlice(double[] values, int begin, int length);
    //= skipped: ill-typed

    /** @throws IllegalArgumentException if exactly one of rows or columns is empty */
    void exactlyOne(List<?> rows, List<?> columns);
    //= skipped: no-parse

    /** A receiver with a state. */
    interface Pipe extends Collection<String> {
        boolean isOpen();

        boolean hasMoreLines();

        boolean hasValve(String name);

        int getCapacity();

        /** @throws NoSuchElementException if there is no such valve */
        void membership(String name);
        //= throws NoSuchElementException if name != null && !$this.hasValve(name)

        /** @throws IllegalStateException if this pipe has been closed */
        void opposite();
        //= throws IllegalStateException if !$this.isOpen()

        /** @throws NoSuchElementException if the pipe is empty */
        void byItsClass();
        //= throws NoSuchElementException if $this.isEmpty()

        /** @throws NoSuchElementException if there are no more lines */
        void existence();
        //= throws NoSuchElementException if !$this.hasMoreLines()

        /** @throws IllegalArgumentException if n is greater than the capacity */
        void attribute(int n);
        //= throws IllegalArgumentException if n > $this.getCapacity()

        /** @throws IllegalArgumentException if the capacity is negative */
        void aParameterUnderAnotherName(int n, int m);
        //= skipped: ungrounded

        /** @throws IllegalArgumentException if the specified collection is this pipe */
        void identity(Collection<? extends CharSequence> c);
        //= throws IllegalArgumentException if c == $this
    }

    /** @throws NullPointerException if left/right is null */
    void namesWithASlash(String text, String left, String right);
    //= throws NullPointerException if left == null || right == null

    /** @throws NullPointerException if either input is null */
    void whichTwoInputs(File first, File second, Set<String> options);
    //= skipped: ambiguous

    /** @throws NullPointerException if the input is null */
    void whichInput(List<String> rows, StringBuilder sink);
    //= skipped: ambiguous

    /** @throws IllegalArgumentException if {@code i} is not less than the number of parameters */
    void parametersOfTheDomain(int i, int j);
    //= skipped: ungrounded

    /** @throws IllegalArgumentException if any row is not the same size as header */
    void namedForItsElements(String[] header, String[][] rowList);
    //= throws IllegalArgumentException if rowList != null && Arrays.stream(rowList).anyMatch(e -> e != null && header != null && e.length != header.length)
}
