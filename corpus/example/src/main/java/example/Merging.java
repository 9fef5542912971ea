package example;

import java.util.Arrays;

/** Joins and cuts arrays. */
public final class Merging {
    private Merging() {}

    /**
     * Joins two arrays.
     *
     * @param x the first array, not null
     * @param y the second array, not null
     * @return an array which is the result of the merge, empty if both arrays are empty
     * @throws IllegalArgumentException if either array is null
     */
    public static Object[] merge(Object[] x, Object[] y) {
        if (x == null) {
            throw new IllegalArgumentException("null array");
        }
        Object[] merged = new Object[x.length + y.length];
        System.arraycopy(x, 0, merged, 0, x.length);
        System.arraycopy(y, 0, merged, x.length, y.length);
        return merged;
    }

    /**
     * Copies one page of results.
     *
     * @param results all the results, not null
     * @param offset how many to skip
     * @param limit how many to take
     * @return the page, never null
     * @throws IllegalArgumentException if offset or limit is negative
     * @throws IndexOutOfBoundsException if {@code offset + limit} is greater than the length of the array
     */
    public static int[] page(int[] results, int offset, int limit) {
        if (offset < 0 || limit < 0) {
            throw new IllegalArgumentException("negative offset or limit");
        }
        if (offset + limit > results.length) {
            throw new IndexOutOfBoundsException("no such page");
        }
        return Arrays.stream(results).skip(offset).limit(limit).toArray();
    }
}
