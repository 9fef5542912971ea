package docoracle.values;

import java.util.List;
import java.util.Random;

/** The choices behind one call's values. They share a size, so that lengths and indices tend to agree. */
public final class Draw {
    /** How far from the plain a value may be. */
    public enum Mood {
        /** What a person would try first: 1, 2, 3 and "abc". */
        ORDINARY,
        /** Also empty, zero and negative. */
        VARIED,
        /** Also null elements and the ends of a type's range. */
        WILD,
        /** Only the hints' strings and numbers, which are few, so that values repeat. */
        CROWDED
    }

    /** What the member's documentation and code suggest trying. */
    public record Hints(List<Number> numbers, List<String> strings, List<Class<?>> classes, boolean allowsNaN) {
        public static final Hints NONE = new Hints(List.of(), List.of(), List.of(), false);
    }

    private static final int LENGTH_LIMIT = 20;

    final Random random;
    final Mood mood;
    final Hints hints;
    /** How many objects the value will be inside of. */
    final int depth;

    final int size;
    private int counter;

    public Draw(Random random, Mood mood, Hints hints, int depth) {
        this.random = random;
        this.mood = mood;
        this.hints = hints;
        this.depth = depth;
        this.size = mood == Mood.ORDINARY ? 2 + random.nextInt(2) : 1 + random.nextInt(4);
    }

    /** 1, 2, 3 and so on: ranges come out in order, and elements distinct. */
    int next() {
        return ++counter;
    }

    /** Counts from 1 again. */
    void restart() {
        counter = 0;
    }

    boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    int length() {
        if (mood == Mood.ORDINARY || !oneIn(3)) {
            return size;
        }
        // A number in a guard may be a limit on the length.
        long limit =
                hints.numbers.isEmpty() || oneIn(2) ? -1 : pick(hints.numbers).longValue() + random.nextInt(2);
        return limit >= 0 && limit <= LENGTH_LIMIT ? (int) limit : random.nextInt(6);
    }
}
