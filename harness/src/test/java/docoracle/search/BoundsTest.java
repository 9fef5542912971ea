package docoracle.search;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import docoracle.values.JavaType;
import docoracle.values.Recipe.Call;
import docoracle.wire.Sense;
import java.util.List;
import org.junit.jupiter.api.Test;

class BoundsTest {
    private static final List<Sense> INDEX = List.of(new Sense.Position(1));
    private static final List<Sense> SLICE = List.of(new Sense.Position(1), new Sense.Count(2));

    private static boolean areExceeded(Throwable thrown, List<Sense> senses, Object... operands) {
        Trial trial = new Trial(new Call(JavaType.OBJECT, Object.class.getConstructors()[0], List.of(), List.of()), 0);
        trial.thrown = thrown;
        return Bounds.areExceeded(trial, senses, operands);
    }

    private static boolean areExceeded(List<Sense> senses, Object... operands) {
        return areExceeded(new IndexOutOfBoundsException(), senses, operands);
    }

    @Test
    void anIndexIsInRangeFromZeroToBeforeTheLength() {
        assertTrue(areExceeded(INDEX, "abc", -1));
        assertFalse(areExceeded(INDEX, "abc", 0));
        assertFalse(areExceeded(INDEX, List.of(1, 2, 3), 2));
        assertTrue(areExceeded(INDEX, new int[3], 3));
    }

    @Test
    void aSliceMayReachTheEnd() {
        assertFalse(areExceeded(SLICE, "abc", 1, 2));
        assertTrue(areExceeded(SLICE, "abc", 1, 3));
    }

    @Test
    void aCrashOfAnotherKindOrWithNoIndexIsNotTheCallersFault() {
        assertFalse(areExceeded(new NullPointerException(), INDEX, "abc", -1));
        assertFalse(areExceeded(List.of(), "", 5));
    }
}
