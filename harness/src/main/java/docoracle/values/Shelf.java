package docoracle.values;

import java.util.List;

/**
 * Values of some of the JDK's types. The lists are chosen, not discovered: nothing on them opens a socket, starts a
 * thread or reads the clock, and all of it is in Java 8.
 */
abstract class Shelf {
    final Values values;
    final Draw draw;

    Shelf(Values values, Draw draw) {
        this.values = values;
        this.draw = draw;
    }

    /** Null if the type is not on this shelf. */
    abstract Recipe draw(JavaType wanted);

    static Recipe fixed(Recipe recipe) {
        return new Recipe.Fixed(recipe);
    }

    Recipe any(Class<?> type) {
        return values.draw(JavaType.of(type), draw);
    }

    boolean isPlain() {
        return draw.mood == Draw.Mood.ORDINARY || !draw.oneIn(3);
    }

    String one(String... choices) {
        return one(List.of(choices));
    }

    Integer one(Integer... choices) {
        return one(List.of(choices));
    }

    /** The first is the ordinary one. */
    <T> T one(List<T> choices) {
        return draw.mood == Draw.Mood.ORDINARY ? choices.get(0) : draw.pick(choices);
    }
}
