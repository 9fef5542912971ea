package docoracle.wire;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;


class JsonTest {
    private static String write(Object tree) {
        StringBuilder out = new StringBuilder();
        Json.write(tree, out);
        return out.toString();
    }

    @Test
    void readsEachKindOfValueAndEachEscape() {
        assertEquals(
                Map.of("a", Arrays.asList(-12L, true, false, null, List.of(), Map.of()), "b", "\b\f\n\r\t\"\\/\u00e9"),
                Json.parse(
                        " {\"a\": [-12, true, false, null, [], {}],\n\"b\": \"\\b\\f\\n\\r\\t\\\"\\\\\\/\\u00e9\"} "));
    }

    @Test
    void anyTextSurvivesOnOneLineOfAscii() {
        Random random = new Random(1);
        for (int turn = 0; turn < 200; turn++) {
            int[] points = random.ints(12, 0, turn % 2 == 0 ? 128 : Character.MAX_CODE_POINT)
                    .filter(point -> Character.getType(point) != Character.SURROGATE)
                    .toArray();
            String text = new String(points, 0, points.length);
            assertTrue(write(text).matches("[ -~]*"), write(text));
            assertEquals(text, Json.parse(write(text)));
        }
    }

    @Test
    void halfASurrogatePairIsReplaced() {
        assertEquals("\"a?b\"", write("a\ud83db"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "[1", "[1 2]", "[1,]", "{\"a\" 1}", "{a:1}", "\"open", "\"\\x\"", "1.5", "{} {}", "nul"})
    void malformedTextIsAnError(String text) {
        String message = assertThrows(IllegalArgumentException.class, () -> Json.parse(text))
                .getMessage();
        assertTrue(message.startsWith("malformed JSON"), message);
    }
}
