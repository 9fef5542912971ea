package docoracle.wire;

/**
 * What can be seen of a call. No fact says whether the call is right. An oracle is its index in the plan, and a
 * slot is 0 for the receiver, and from 1 for the arguments.
 */
public sealed interface Fact {
    /** All the terms of this oracle compiled. */
    record Compiled(int value) implements Fact {}

    /** This case of the oracle's guard is true. */
    record Case(int oracle, int index) implements Fact {}

    /** This oracle's guard is false, and not just undefined. */
    record Denied(int value) implements Fact {}

    /** The subject of this order has been through the other call. */
    record Seen(int value) implements Fact {}

    /** The receiver has been through a call whose own text forbids this one after it. */
    record Forbidden() implements Fact {}

    /** The receiver runs code that the member's text does not bind, or that is not the project's. */
    record Overridden() implements Fact {}

    /** The operand in this slot is null. */
    record Null(int value) implements Fact {}

    /** The operand in this slot is not null, but was made with one. */
    record HoldsNull(int value) implements Fact {}

    /** An operand holds a number far larger than any size that a test would use. */
    record Huge() implements Fact {}

    record Returned() implements Fact {}

    record NotANumber() implements Fact {}

    /** This oracle's postcondition is true, or its equivalent expression does the same as the call. */
    record Kept(int value) implements Fact {}

    /** It is false, or does something else. */
    record Broken(int value) implements Fact {}

    /** This oracle's postcondition threw. */
    record Undefined(int value) implements Fact {}

    /** The call threw the class of this binary name, or a subclass. */
    record Threw(String value) implements Fact {}

    /** The exception's name says that the operation is not supported. */
    record Unsupported() implements Fact {}

    /** The JVM or the JDK raised the exception, as opposed to a check in the code. */
    record Crashed() implements Fact {}

    /** The exception is about an index or a size, and the call gave one that is out of range. */
    record OutOfBounds() implements Fact {}

    /** The code under test threw the exception itself. */
    record Deliberate() implements Fact {}

    /** This oracle held on another call. */
    record HeldElsewhere(int value) implements Fact {}

    /** Of the calls that differ from this one only so that the oracle's guard is false, one ended so. */
    record Control(int oracle, Ending ending) implements Fact {
        public enum Ending {
            /** In any way. */
            MADE,
            /** With the same exception from the same place. */
            SAME,
            /** With the same class of exception, from another place. */
            SAME_CLASS,
            RETURNED,
            OTHER_CLASS
        }
    }
}
