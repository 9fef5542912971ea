import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;

/** Examples in sentences and rows, and sentences that only look like them. */
public class Examples {
    /** Hides a number: {@code "123456"} becomes {@code "****56"}. */
    public static String afterAColon(String number) { return null; }
    //= example Examples.afterAColon("123456") -> "****56"

    /** So 4 is "IV" and 10 is "X". */
    public static String inAnotherKind(int number) { return null; }
    //= example Examples.inAnotherKind(4) -> "IV"
    //= example Examples.inAnotherKind(10) -> "X"

    /** For example, "png" is "lossless". */
    public static String onlyDescribed(String format) { return null; }

    /** For example, the initials of {@code "Ann Lee"} are {@code "AL"}. */
    public static String initials(String name) { return null; }
    //= example Examples.initials("Ann Lee") -> "AL"

    /** For example, the length of {@code "Ann"} is 3. */
    public static int score(String name) { return 0; }
    //= skipped: no-parse

    /** For example, a weight of 1200 costs 450. */
    public static int cost(int weight) { return 0; }
    //= example Examples.cost(1200) -> 450

    /** For example, for {@code "a.pdf"} it returns {@code "pdf"}. */
    public static String withASubject(String name) { return null; }
    //= example Examples.withASubject("a.pdf") -> "pdf"

    /** @return the ending, e.g. "st" for 1 and "nd" for 2 */
    public static String backwards(int number) { return null; }
    //= example Examples.backwards(1) -> "st"
    //= example Examples.backwards(2) -> "nd"

    /** @param unit the unit, e.g. "m" for "metres" */
    public static String aboutTheParameter(String unit) { return null; }
    //= skipped: no-claim

    /** Converts {@code "aB"} to {@code "a_b"}. */
    public static String converted(String name) { return null; }
    //= example Examples.converted("aB") -> "a_b"

    /** Converts {@code 'a'} to {@code 'b'}. */
    public static String aboutAPart(String text) { return null; }

    /** For example, given {@code "abc"} and 2, returns {@code "ab"}. */
    public static String twoInputs(String text, int count) { return null; }
    //= example Examples.twoInputs("abc", 2) -> "ab"

    /** For example, 2 gives {@code "ab"}. */
    public static String oneInputOfTwo(String text, int count) { return null; }
    //= skipped: no-parse

    /** For example, {@code [1, 2, 3]} gives 6. */
    public static int ofAList(List<Integer> numbers) { return 0; }
    //= sample Examples.ofAList(Arrays.asList(1, 2, 3)) -> 6

    /** For example, 1.005 becomes 1.01. */
    public static BigDecimal ofADecimal(BigDecimal amount) { return null; }
    //= sample Examples.ofADecimal(new java.math.BigDecimal("1.005")) -> 1.01

    /** For example, {@code empty("x")} returns an empty list. */
    public static List<String> empty(String text) { return null; }
    //= sample Examples.empty("x") -> []

    /** For example, {@code withWorking(3)} is 6 (3 * 2 * 1). */
    public static int withWorking(int n) { return 0; }
    //= example Examples.withWorking(3) -> 6

    /** For example, {@code withACondition(3)} is 6 (on weekdays). */
    public static int withACondition(int n) { return 0; }
    //= skipped: no-parse

    /** For example, {@code denied(3)} is not 6. */
    public static int denied(int n) { return 0; }
    //= skipped: no-parse

    /** For example, {@code hedged(3)} might return 6. */
    public static int hedged(int n) { return 0; }

    /** For example, {@code next(LocalDate.of(2024, 1, 5))} returns 2024-01-08. */
    public static LocalDate next(LocalDate day) { return null; }
    //= sample Examples.next(LocalDate.of(2024, 1, 5)) -> 2024-01-08

    /** Parses a length with a unit such as {@code "cm"}. */
    public static Examples parse(String text) { return null; }

    /**
     * <pre>
     * Examples.commented(5);  // "5th"
     * Examples.commented(21); // see below
     * </pre>
     */
    public static String commented(int n) { return null; }
    //= sample Examples.commented(5) -> "5th"

    /**
     * For de_CH:
     * <table>
     * <tr><th>Input</th><th>Output</th></tr>
     * <tr><td>1000</td><td>"1'000"</td></tr>
     * </table>
     */
    public static String localized(int n) { return null; }
    //= skipped: no-parse

    /**
     * If the limit were 9, then:
     * <ul><li>{@code Examples.capped(12)} returns 9.</li></ul>
     */
    public static int capped(int n) { return 0; }
    //= skipped: no-parse
    //= skipped: no-parse

    /**
     * Two cases:
     * <ul><li>{@code Examples.doubled(12)} returns 24.</li></ul>
     */
    public static int doubled(int n) { return 0; }
    //= example Examples.doubled(12) -> 24
}
