package docoracle.aspects;

import java.util.ArrayList;
import java.util.List;

/** All that the Javadoc says of one member. */
public final class Contract {
    final List<Oracle> oracles = new ArrayList<>();
    final List<String> excused = new ArrayList<>();
    boolean excusesNaN;

    /** One that demands nothing yet. */
    public Contract() {}

    /** Adds an oracle. */
    public Contract with(Oracle oracle) {
        oracles.add(oracle);
        return this;
    }

    /** This exception is never wrong, since no oracle says in full when it is right. */
    public Contract excuses(String exception) {
        excused.add(exception);
        return this;
    }

    /** The text does not speak of NaN, so such a result breaks no postcondition. */
    public Contract excusesNaN() {
        excusesNaN = true;
        return this;
    }
}
