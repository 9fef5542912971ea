package results;

/** A sum of money. */
public record Price(long cents) {
    /** Returns a new price that is the sum of this price and the given price. */
    public Price plus(Price other) {
        return new Price(cents + other.cents);
    }

    /** Subtracts the given price from this one. */
    public Price minus(Price other) {
        return new Price(cents - other.cents);
    }

    /** @return this price multiplied by {@code factor} */
    public Price times(int factor) {
        return new Price(cents * factor);
    }

    /** Divides this price by the given number, rounding down. */
    public Price divide(int parts) {
        return new Price(Math.floorDiv(cents, parts));
    }

    /** Checks whether this price is negative. */
    public boolean isNegative() {
        return cents < 0;
    }
}
