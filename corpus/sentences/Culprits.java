import java.util.List;

/** Phrases for an argument that have a word which its name and its type lack. */
public interface Culprits {
    /** @throws IllegalArgumentException - if the given rewind distance is negative */
    void rewind(long n);
    //= throws IllegalArgumentException if n < 0

    /** @throws IllegalArgumentException if the resulting rewind distance is negative */
    void rewind(int n);
    //= skipped: ungrounded

    /** @throws IllegalStateException if the rewind distance is negative */
    void rewind(short n);
    //= skipped: ungrounded

    /** @throws NullPointerException if the guest list is null */
    void invite(List<String> names, int seats);
    //= throws NullPointerException if names == null

    /** @throws NullPointerException if the guest list is null */
    void invite(List<String> names, List<String> others);
    //= skipped: ungrounded

    /** @throws IllegalArgumentException if the owner ticket is null */
    void swap(Ticket ticket);
    //= skipped: ungrounded

    /** @throws IllegalArgumentException if route contains fewer than 2 tickets */
    void plan(Ticket[] route);
    //= throws IllegalArgumentException if route != null && route.length < 2

    /** @throws IllegalArgumentException if route contains fewer than 2 points */
    void plan(double[] route);
    //= skipped: ungrounded

    /** @return true if it is a digit */
    boolean isMorseDigit(char c);
    //= skipped: ill-typed

    /** @throws IllegalArgumentException if last is null or it is empty */
    void pronoun(String first, String last);
    //= throws IllegalArgumentException if last == null || last.length() == 0

    /** @throws IllegalArgumentException if any of the arrays is empty */
    void grid(int[] heads, int[][] cells);
    //= throws IllegalArgumentException if (heads != null && heads.length == 0) || (cells != null && cells.length == 0)

    interface Ticket {
        Ticket getOwner();
    }
}
