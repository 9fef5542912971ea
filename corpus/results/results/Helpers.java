package results;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Small functions over numbers, lists and text. */
public final class Helpers {
    private Helpers() {}

    /** @return the largest of the values, or 0 if the array is empty */
    public static int highest(int[] values) {
        return Arrays.stream(values).max().orElse(0);
    }

    /** Computes the average of the values. Returns 0 if the array is empty. */
    public static double mean(int[] values) {
        return Arrays.stream(values).average().orElse(0);
    }

    /** @return the index of the first occurrence of {@code n}, or -1 if it is not found */
    public static int indexOf(int[] values, int n) {
        for (int i = 0; i < values.length; i++) {
            if (values[i] == n) {
                return i;
            }
        }
        return -1;
    }

    /** Clamps {@code n} between {@code low} and {@code high}. */
    public static int clamp(int n, int low, int high) {
        return Math.max(low, Math.min(n, high));
    }

    /** Returns the names in reverse order. */
    public static List<String> backwards(List<String> names) {
        List<String> copy = new ArrayList<>(names);
        Collections.reverse(copy);
        return copy;
    }

    /** @return the distinct words of the text, in alphabetical order */
    public static List<String> words(String text) {
        return Arrays.stream(text.split(" ")).distinct().sorted().toList();
    }

    /** Makes a tag by trimming the text and converting it to lower case. */
    public static String tag(String text) {
        return text.trim().toLowerCase(Locale.ROOT);
    }

    /** Truncates the text to at most {@code limit} characters. */
    public static String cut(String text, int limit) {
        return text.substring(0, Math.min(text.length(), Math.max(limit, 0)));
    }
}
