import java.util.*;

/** What parameters demand and permit. */
public interface Params {
    /** @param name the name to look up */
    void describes(String name);

    /** @param names the names, must not be null or empty */
    void notNullOrEmpty(List<String> names);

    /** @param count a positive number */
    void leading(int count);

    /** @param hour the hour, from 0 (midnight) to 23 */
    void range(int hour);

    /** @param share the share; must be between 0 (exclusive) and 1 (inclusive) */
    void ends(double share);

    /** @param start where to start. Must be non-negative and no larger than {@code text.length()}. */
    void bound(String text, int start);

    /** @param size the size, must be positive and fit the table */
    void anUnreadConjunctIsDropped(int size);

    /** @param size the size, must be positive or match the table */
    void anUnreadDisjunctIsNot(int size);

    /** @param limit the limit, from 1 to 99, or -1 for no limit */
    void widened(int limit);

    /** @param out the target, may not be null if items is not null */
    void conditional(List<String> items, List<String> out);

    /** @param delta the change, positive or negative */
    void noDemand(int delta);

    /** @param zone the zone, null means the default */
    void permitted(TimeZone zone);

    /** @param zone the zone, null means that an exception is thrown */
    void notPermitted(TimeZone zone);

    /** @param text the text, null returns false */
    boolean namedResult(String text);

    /** @param lines the lines, null entries give blank lines */
    void aboutElements(String[] lines);

    /** @param gone the old name, not null */
    void stale(String name);
}
