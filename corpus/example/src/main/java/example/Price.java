package example;

import java.math.BigDecimal;
import java.util.Objects;

/** An amount of money, for which 2.5 and 2.50 are the same. */
public final class Price {
    private final BigDecimal amount;

    public Price(BigDecimal amount) {
        this.amount = Objects.requireNonNull(amount);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Price price && amount.compareTo(price.amount) == 0;
    }

    @Override
    public int hashCode() {
        return amount.hashCode();
    }
}
