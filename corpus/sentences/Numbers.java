import java.time.*;
import java.util.*;

/** Signs, dashes and dates. */
public interface Numbers {
    /** @return the value {@code 1-6} */
    int dashIsNoMinus();
    //= skipped: ungrounded

    /** @return {@code 0-sides} */
    int norAfterZero(int sides);
    //= skipped: no-claim

    /** @return 'a'-'h' */
    char norBetweenCharacters();
    //= ensures $result >= 'a' && $result <= 'h'

    /** @throws Error if pips is not in the range {@code 1-6} */
    void dashInARange(int pips);
    //= throws Error if pips < 1 || pips > 6

    /** If the tilt is negative or positive zero, 0 is returned. */
    int eitherZero(double tilt);
    //= ensures $result == 0 if tilt == 0

    /** If the tilt is positive or negative infinity, 0 is returned. */
    int eitherInfinity(double tilt);
    //= ensures $result == 0 if Double.isInfinite(tilt)

    /** If the tilt is a positive or negative sliver, 0 is returned. */
    int signsOfANoun(double tilt);
    //= skipped: ambiguous

    /** If the tilt is positive or negative {@code HUGE}, 0 is returned. */
    int signsOfAName(double tilt);
    //= skipped: ambiguous

    /** @throws Error if the tilt is positive zero or negative zero */
    void bothZeros(double tilt);
    //= throws Error if Double.compare(tilt, 0.0) == 0 || Double.compare(tilt, -0.0) == 0

    /** @throws Error if low is +0.0 and high is -0.0 */
    void signedZeros(double low, double high);
    //= throws Error if Double.compare(low, 0.0) == 0 && Double.compare(high, -0.0) == 0

    /** @return true if day is on or after opening */
    boolean isOpen(LocalDate day, LocalDate opening);
    //= ensures $result if day != null && opening != null && !day.isBefore(opening)
    //= ensures !$result if day != null && opening != null && day.isBefore(opening)

    /** @param now must be at or before the deadline */
    void inTime(Instant now, Instant deadline);
    //= requires now != null && deadline != null && !now.isAfter(deadline)

    /** @throws Error if sent is no earlier than due */
    void late(Date sent, Date due);
    //= throws Error if sent != null && due != null && !sent.before(due)

    /** @throws Error if the level is at or above 9 */
    void high(int level);
    //= throws Error if level >= 9

    byte SPARE = 3;

    /** @throws Error if the seat is {@link #SPARE spare} */
    void constantCodesAState(int seat);
    //= skipped: ambiguous

    /** @throws Error if the kind is {@link #SPARE} */
    void constantIsTheValue(int kind);
    //= throws Error if kind == Numbers.SPARE

    /**
     * {@snippet :
     * Numbers.half(8) = 4 // @highlight substring="half"
     * // @replace substring="?" replacement="3" :
     * Numbers.half(6) = ?
     * Numbers.half(5) = 2 // rounded
     * }
     */
    static int half(int n) {
    //= example Numbers.half(8) -> 4
    //= example Numbers.half(6) -> 3
    //= skipped: no-parse
        return n / 2;
    }
}
