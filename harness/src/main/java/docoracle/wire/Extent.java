package docoracle.wire;

/** Which of the calls that tried an oracle broke it. */
public sealed interface Extent {
    record Always() implements Extent {}

    record Sometimes() implements Extent {}

    /** With a trait that all those calls had, such as {@code n == 0}. */
    record OnlyWhen(String value) implements Extent {}
}
