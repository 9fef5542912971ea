/** A "not" stays, whatever stands after it. */
public interface Denials {
    /** @throws Error if {@code row} is not in the range {@code 1 <= row <= rows} */
    void formulaIsTheRange(int row, int rows);
    //= throws Error if 1 > row || row > rows

    /** @throws Error if row is out of bounds ({@code 0 <= row < rows}) */
    void inBrackets(int row, int rows);
    //= throws Error if 0 > row || row >= rows

    /** @throws Error if row is out of bounds ({@code row < 0 || row >= rows}) */
    void formulaIsTheFault(int row, int rows);
    //= throws Error if row < 0 || row >= rows

    /** @throws Error if the rows are out of order {@code (first > last)} */
    void bracketsInTheCode(int first, int last);
    //= throws Error if first > last

    /** @throws Error if row exceeds the range {@code 0 <= row < rows} */
    void withNoNot(int row, int rows);
    //= throws Error if 0 > row || row >= rows

    /** @throws Error if row isn't within 0 &lt;= row &lt; rows */
    void withNoMarkup(int row, int rows);
    //= throws Error if 0 > row || row >= rows

    /** @throws Error if row is not positive ({@code row > 0}) */
    void formulaExplainsTheWord(int row);
    //= throws Error if row <= 0

    /** @throws Error if row is not roomy enough ({@code row > 3}) */
    void formulaMayBeEither(int row);
    //= skipped: ambiguous

    /** @throws Error if row is not roomy enough, i.e. {@code row <= 3} */
    void formulaIsSaidToRepeat(int row);
    //= throws Error if row <= 3

    /** @throws Error if row is out of range ({@code row >= 0}) */
    void formulaLooksLikeTheDemand(int row);
    //= skipped: ambiguous

    /** @throws Error if row is at odds with the rule {@code row < rows} */
    void formulaIsARule(int row, int rows);
    //= skipped: no-parse

    /** @throws Error if row breaks the rule {@code row % 2 == 0} */
    void broken(int row);
    //= throws Error if row % 2 != 0

    /** @throws Error if it is not true that row is zero or rows is zero */
    void mayReachOverOr(int row, int rows);
    //= skipped: ambiguous

    /** @throws Error if row does not satisfy {@code row < 0} or {@code row > 9} */
    void mayReachOverFormulas(int row);
    //= skipped: ambiguous

    /** @throws Error if the name does not start with "a" or contain "b" */
    void reachesOverVerbs(String name);
    //= throws Error if name != null && !name.startsWith("a") && !name.contains("b")

    /** @param port a number not between 1 and 1023 */
    void ruledOut(int port);
    //= skipped: no-parse

    /** @param port never in the reserved range (0 &lt;= port &lt; 1024) */
    void ruledOutInBrackets(int port);
    //= skipped: no-parse

    /** @param port must not be in the range {@code 0 <= port < 1024} */
    void ruledOutByFormula(int port);
    //= requires 0 > port || port >= 1024
}
