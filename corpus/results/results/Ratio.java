package results;

import java.math.BigInteger;

/** An immutable rational number. */
public final class Ratio {
    private final long numerator;
    private final long denominator;

    public Ratio(int numerator, int denominator) {
        this((long) numerator, (long) denominator);
    }

    private Ratio(long numerator, long denominator) {
        if (denominator == 0) {
            throw new ArithmeticException("over zero");
        }
        long common = BigInteger.valueOf(numerator).gcd(BigInteger.valueOf(denominator)).longValue();
        this.numerator = numerator / common * Long.signum(denominator);
        this.denominator = Math.abs(denominator / common);
    }

    public long numerator() {
        return numerator;
    }

    public long denominator() {
        return denominator;
    }

    /** Adds another ratio to this one, returning the result in lowest terms. */
    public Ratio plus(Ratio other) {
        return new Ratio(
                numerator * other.denominator + other.numerator * denominator, denominator * other.denominator);
    }

    /** @return the product of the two ratios */
    public Ratio times(Ratio other) {
        return new Ratio(numerator * other.numerator, denominator * other.denominator);
    }

    /** Returns the reciprocal of this ratio. */
    public Ratio inverse() {
        return new Ratio(denominator, numerator);
    }

    /** @return the absolute value of this ratio */
    public Ratio abs() {
        return new Ratio(Math.abs(numerator), denominator);
    }

    /** Returns this ratio as a double. */
    public double toDouble() {
        return (double) numerator / denominator;
    }

    /** @return true if this ratio is less than the other */
    public boolean isBelow(Ratio other) {
        BigInteger own = BigInteger.valueOf(numerator).multiply(BigInteger.valueOf(other.denominator));
        return own.compareTo(BigInteger.valueOf(other.numerator).multiply(BigInteger.valueOf(denominator))) < 0;
    }
}
