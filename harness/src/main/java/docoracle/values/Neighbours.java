package docoracle.values;

import static docoracle.values.Calls.call;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;

/** The values at, just below and just above a bound that is an object. */
public final class Neighbours {
    /** So that its digits fit a long with two more after them. */
    private static final int DIGITS_LIMIT = 15;

    private Neighbours() {}

    /** None for a type that has no neighbours here. A decimal's are a cent away, a duration's a second. */
    public static List<Recipe> of(Object bound) {
        try {
            return IntStream.of(0, 1, -1)
                    .mapToObj(step -> beside(bound, step))
                    .filter(recipe -> recipe != null)
                    .toList();
        } catch (ArithmeticException | DateTimeException atTheEdgeOfItsType) {
            return List.of();
        }
    }

    private static Recipe beside(Object bound, int step) {
        if (bound instanceof BigDecimal decimal
                && decimal.precision() <= DIGITS_LIMIT
                && Math.abs(decimal.scale()) <= DIGITS_LIMIT) {
            BigDecimal near = step == 0 ? decimal : decimal.add(BigDecimal.valueOf(step, 2));
            return call(BigDecimal.class, "valueOf", near.unscaledValue().longValueExact(), near.scale());
        } else if (bound instanceof Duration duration) {
            return call(Duration.class, "ofSeconds", Math.addExact(duration.getSeconds(), step));
        } else if (bound instanceof LocalDate date) {
            LocalDate near = date.plusDays(step);
            return call(LocalDate.class, "of", near.getYear(), near.getMonthValue(), near.getDayOfMonth());
        }
        return null;
    }
}
