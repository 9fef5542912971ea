package docoracle.values;

import static org.junit.jupiter.api.Assertions.assertEquals;

import docoracle.values.JavaType.Bound;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SpellingTest {
    @Test
    void aLiteralKeepsItsType() {
        assertEquals(
                List.of("1", "1L", "1.0f", "-0.0", "(byte) -1", "(short) 1", "true", "int[].class"),
                List.<Object>of(1, 1L, 1f, -0.0, (byte) -1, (short) 1, true, int[].class).stream()
                        .map(Spelling::literal)
                        .toList());
    }

    @Test
    void theEndsOfARangeHaveNames() {
        assertEquals("«java/lang/Long».MIN_VALUE", Spelling.literal(Long.MIN_VALUE));
        assertEquals("2147483647L", Spelling.literal((long) Integer.MAX_VALUE));
        assertEquals("-«java/lang/Float».MAX_VALUE", Spelling.literal(-Float.MAX_VALUE));
        assertEquals("«java/lang/Double».NaN", Spelling.literal(Double.NaN));
    }

    /** javac reads a Unicode escape before all else, so one for a line break or a quote would end the literal. */
    @Test
    void textIsEscapedToAsciiThatJavacReadsBack() {
        assertEquals("\"\\n\\r\\\"'\\\\\\u0000\\u00ab\"", Spelling.literal("\n\r\"'\\\0«"));
        assertEquals("'\\''", Spelling.literal('\''));
    }

    @Test
    void aTypeHasItsArgumentsAndWildcards() {
        JavaType entry =
                JavaType.of(Map.Entry.class, JavaType.OBJECT.as(Bound.EXTENDS), JavaType.STRING.as(Bound.SUPER));
        assertEquals("«java/util/Map.Entry»<?, ? super «java/lang/String»>[]", Spelling.of(entry.array()));
    }
}
