package docoracle.search;

import static org.junit.jupiter.api.Assertions.assertEquals;

import docoracle.search.Innocence.Oddity;
import docoracle.values.JavaType;
import docoracle.values.Recipe;
import docoracle.values.Recipe.Call;
import docoracle.values.Recipe.Literal;
import docoracle.wire.Sense;
import java.lang.reflect.Executable;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InnocenceTest {
    private static final JavaType BITS = JavaType.of(BitSet.class);
    private static final JavaType INT = JavaType.of(int.class);

    private final Executable create;
    private final Executable set;
    private final Innocence innocence;

    InnocenceTest() throws NoSuchMethodException {
        create = BitSet.class.getConstructor(int.class);
        set = BitSet.class.getMethod("set", int.class, int.class);
        List<Sense> indices = List.of(new Sense.Range(1, 2), new Sense.Position(1), new Sense.Position(2));
        innocence = new Innocence(Map.of(create, List.<Sense>of(new Sense.Count(1)), set, indices)::get);
    }

    private Call bits(int count) {
        return new Call(BITS, create, List.of(INT), List.of(Literal.of(count)));
    }

    private Call set(Recipe bits, int from, int to) {
        return new Call(
                JavaType.of(void.class), set, List.of(INT, INT), List.of(bits, Literal.of(from), Literal.of(to)));
    }

    @Test
    void aReceiverWithANegativeCountOrABackwardRangeInItsPastIsGravelyOdd() {
        assertEquals(Oddity.NONE, innocence.of(set(bits(0), 1, 1), 0));
        assertEquals(Oddity.GRAVE, innocence.of(set(bits(-1), 1, 2), -1));
        assertEquals(Oddity.GRAVE, innocence.of(set(new Recipe.Step(set(bits(1), 2, 1)), 1, 2), -1));
    }

    @Test
    void theArgumentsThatAnOracleSpeaksOfMayBeAnything() {
        assertEquals(Oddity.SLIGHT, innocence.of(set(bits(1), 2, 1), 0));
        assertEquals(Oddity.NONE, innocence.of(set(bits(1), 2, 1), 0b10));
    }

    @Test
    void aHugeNumberIsOddInAnObjectAndNotAsAnArgument() {
        assertEquals(Oddity.SLIGHT, innocence.of(set(bits(Integer.MAX_VALUE), 1, 2), 0));
        assertEquals(Oddity.NONE, innocence.of(set(bits(1), 1, Integer.MAX_VALUE), 0));
    }

    @Test
    void aRangeOfIndicesThatStartsBelowZeroIsOddInAnObject() {
        assertEquals(Oddity.SLIGHT, innocence.of(set(new Recipe.Step(set(bits(1), -1, 1)), 1, 2), 0));
    }

    @Test
    void mendingChangesTheObjectsAndNotTheArguments() {
        Call odd = set(new Recipe.Step(set(bits(-3), 2, 1)), 5, 4);
        Call atEdge = set(new Recipe.Step(set(bits(0), 2, 2)), 5, 4);
        assertEquals(List.of(atEdge, set(new Recipe.Step(set(bits(1), 1, 2)), 5, 4)), innocence.mended(odd));
    }
}
