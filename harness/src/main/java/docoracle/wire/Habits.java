package docoracle.wire;

import java.util.List;

/**
 * What docoracle takes methods to do, by their names and signatures.
 *
 * @param receiver the first that fits a method counts, and one that none fits asks
 * @param changesShared with such a result, a method is not tested on an object that other tests would get too
 * @param changesStatics with such a result, a static method that fills a static field is no cache
 */
public record Habits(List<Habit> receiver, List<Gives> changesShared, List<Gives> changesStatics) {
    /** The names are a regular expression. */
    public record Habit(Effect effect, String names, List<Gives> gives, int mostParameters) {}

    /** What a method does to its receiver. */
    public enum Effect {
        ASKS,
        CHANGES,
        /** Changes it, and more with each call. */
        FILLS,
        /** Little is promised of it afterwards. */
        ENDS
    }

    /** A method's result. */
    public enum Gives {
        NOTHING,
        PRIMITIVE,
        /** A plain {@code Object}. */
        ANYTHING,
        /** Another type that the receiver has. */
        ITSELF,
        ANOTHER
    }
}
