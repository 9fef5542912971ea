import java.util.*;

/** What parameters demand and permit. */
public interface Params {
    /** @param name the name to look up */
    void describes(String name);
    //= skipped: no-claim

    /** @param names the names, must not be null or empty */
    void notNullOrEmpty(List<String> names);
    //= requires names != null && !names.isEmpty()

    /** @param count a positive number */
    void leading(int count);
    //= requires count > 0

    /** @param hour the hour, from 0 (midnight) to 23 */
    void range(int hour);
    //= requires hour >= 0 && hour <= 23

    /** @param share the share; must be between 0 (exclusive) and 1 (inclusive) */
    void ends(double share);
    //= requires share > 0 && share <= 1

    /** @param start where to start. Must be non-negative and no larger than {@code text.length()}. */
    void bound(String text, int start);
    //= requires start >= 0 && text != null && start <= text.length()

    /** @param size the size, must be positive and fit the table */
    void anUnreadConjunctIsDropped(int size);
    //= requires size > 0

    /** @param size the size, must be positive or match the table */
    void anUnreadDisjunctIsNot(int size);
    //= skipped: ungrounded

    /** @param limit the limit, from 1 to 99, or -1 for no limit */
    void widened(int limit);
    //= requires (limit >= 1 && limit <= 99) || limit == -1
    //= accepts limit == -1

    /** @param out the target, may not be null if items is not null */
    void conditional(List<String> items, List<String> out);
    //= requires items == null || out != null

    /** @param delta the change, positive or negative */
    void noDemand(int delta);
    //= skipped: no-parse

    /** @param zone the zone, null means the default */
    void permitted(TimeZone zone);
    //= accepts zone == null

    /** @param zone the zone, null means that an exception is thrown */
    void notPermitted(TimeZone zone);
    //= skipped: no-parse

    /** @param text the text, null returns false */
    boolean namedResult(String text);
    //= accepts text == null
    //= ensures !$result if text == null

    /** @param lines the lines, null entries give blank lines */
    void aboutElements(String[] lines);
    //= skipped: no-parse

    /** @param start the start. An undervalue (&lt;0) is promoted to 0. */
    void anAsideInMidSentence(int start);
    //= skipped: no-parse

    /** @param style the style. Must be one of {@link Calendar#SHORT}, {@link Calendar#LONG} */
    void listed(int style);
    //= requires style == Calendar.SHORT || style == Calendar.LONG

    /** @param target the object, may be null for static fields */
    void aPermissionWithACondition(Object target);
    //= skipped: no-parse

    /** @param quarter the quarter (1 to 4) */
    void aBareRange(int quarter);
    //= requires quarter >= 1 && quarter <= 4

    /** @param names the non-empty names to look up */
    void aPluralIsAboutElements(String[] names);
    //= requires names != null && Arrays.stream(names).allMatch(e -> e != null && e.length() != 0)

    /** @param gone the old name, not null */
    void stale(String name);
    //= skipped: stale
}
