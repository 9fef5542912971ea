package docoracle.values;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MatchesTest {
    @Test
    void theTextsMatch() {
        for (String regex : List.of(
                "[A-Z]{2}-\\d{4}(/x)?",
                "^[\\w.+-]+@[\\w-]+(\\.[\\w-]+)+$",
                "(?i)(?<sign>[-+]?)P(?:(\\d+)D)?",
                "\\Qa.b\\E|c",
                "[^a-z&&[^A]]\\p{Lu}\\u00e9{2,}?",
                "(?=.)\\$\\{\\w*+}")) {
            assertFalse(Matches.of(regex).isEmpty(), regex);
            Matches.of(regex).forEach(text -> assertTrue(text.matches(regex), regex + " " + text));
        }
    }

    @Test
    void oneIsShortAndOneTakesWhatIsOptional() {
        assertEquals(List.of("a", "cbb"), Matches.of("(a|c)b*"));
    }

    @Test
    void noExpressionMakesItThrowOrRunOn() {
        Random random = new Random(1);
        String units = "ab()[]{}?*+|\\^$.,19QE<>=:p";
        for (int turn = 0; turn < 5000; turn++) {
            StringBuilder regex = new StringBuilder();
            random.ints(random.nextInt(12), 0, units.length()).forEach(at -> regex.append(units.charAt(at)));
            Matches.of(regex.toString()).forEach(text -> assertTrue(text.length() <= 200, regex.toString()));
        }
    }
}
