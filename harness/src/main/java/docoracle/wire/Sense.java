package docoracle.wire;

/** What a caller would keep to though no sentence asks it. Each number is a slot: 1 for the first argument. */
public sealed interface Sense {
    /** The first number is not above the second. */
    record Range(int low, int high) implements Sense {}

    /** The number is not negative. */
    record Count(int value) implements Sense {}

    /** The number is a place in something that the call is given, or in its receiver. */
    record Position(int value) implements Sense {}

    /** The number says how much there is in an array or a buffer. */
    record Measure(int count, int store) implements Sense {}

    /** The text or the array is not empty: it names something, or is room to work in. */
    record Filled(int value) implements Sense {}

    /** The member is not for callers, whatever its arguments. */
    record Reserved() implements Sense {}
}
