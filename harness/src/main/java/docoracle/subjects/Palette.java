package docoracle.subjects;

import docoracle.values.Draw;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The few values that one object and its calls are drawn from, so that keys repeat and lookups hit. */
public enum Palette {
    PLAIN(List.of("abc", "def", "ghi", "jkl"), 4),
    PAIR(List.of("abc", "def"), 2),
    /** Past the sizes at which small collections change their representation. */
    MANY(
            IntStream.range(0, 26)
                    .mapToObj(index -> Character.toString('a' + index))
                    .toList(),
            20),
    PREFIXES(List.of("a", "ab", "abc", "abd", "b", ""), 4),
    /** The first two pairs have equal hash codes. */
    LOOKALIKES(List.of("Aa", "BB", "AaBB", "BBAa", "aa", "AA"), 4),
    TEXTS(List.of("a\nb", "a\r\nb\r", "abc def\n", "\u00e9\u00ff", "a\ud83d\ude00", "YWJj", ""), 6),
    /** With nulls, which nothing has to accept. */
    NULLS(List.of("abc", "def", "ghi"), 3),
    /** Negative numbers and all sorts of strings: for plain values, as such sizes and offsets make no sense. */
    WIDE(List.of(), 0);

    private static final List<Palette> TURNS =
            List.of(PLAIN, PAIR, MANY, PLAIN, PREFIXES, TEXTS, PLAIN, LOOKALIKES, MANY, NULLS);

    private final Draw.Hints hints;

    Palette(List<String> words, int largest) {
        List<Number> numbers = IntStream.rangeClosed(0, largest)
                .<Number>mapToObj(number -> number)
                .toList();
        hints = words.isEmpty() ? Draw.Hints.NONE : new Draw.Hints(numbers, words, List.of(), false);
    }

    public static Palette at(int turn, boolean isPlainValue) {
        return isPlainValue && turn % 3 == 2 ? WIDE : TURNS.get(turn % TURNS.size());
    }

    public Draw draw(Random random) {
        return new Draw(random, this == WIDE ? Draw.Mood.VARIED : Draw.Mood.CROWDED, hints, 1);
    }
}
