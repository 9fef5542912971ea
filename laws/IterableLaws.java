package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.Probe;
import docoracle.property.Twin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;

/** An iterable gives iterators, and the iterators' laws say the rest. It may be endless, or good for one pass. */
@Contract(of = Iterable.class, views = "iterator")
final class IterableLaws {
    private IterableLaws() {}

    @Probe
    static <E> void iterates(Iterable<E> iterable) {
        try {
            iterable.iterator();
        } catch (NullPointerException | IllegalStateException unfinished) {
            assume(iterable instanceof Collection);
        }
    }

    @Law(about = "forEach(Consumer)", says = "forEach visits as many elements as an iterator gives.")
    static <E> void forEachAgreesWithIteration(Iterable<E> iterable, @Twin Iterable<E> twin) {
        int count = 0;
        for (Iterator<E> iterator = twin.iterator(); iterator.hasNext() && count < 100; iterator.next()) {
            count++;
        }
        assume(count < 100);
        List<E> visited = new ArrayList<>();
        iterable.forEach(visited::add);
        assertEquals(count, visited.size());
    }
}
