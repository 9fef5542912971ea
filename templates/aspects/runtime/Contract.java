package docoracle.aspects;

import java.util.ArrayList;
import java.util.List;

/** All that the Javadoc says of one member. */
public final class Contract {
    final List<Oracle> oracles = new ArrayList<>();

    /** One that demands nothing yet. */
    public Contract() {}

    /** Adds an oracle. They are numbered from 0. */
    public Contract with(Oracle oracle) {
        oracles.add(oracle);
        return this;
    }
}
