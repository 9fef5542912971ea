package docoracle.wire;

import java.util.List;
import java.util.Optional;

/** What one run of a sample showed: the values that it was asked for, in order, and what ended it early. */
public record Sighting(List<Seen> values, Optional<Mishap> mishap) {
    /**
     * @param type the binary name of its class
     * @param text as {@code toString} gives it
     * @param equalsPrevious whether it equals the value that was seen before it
     */
    public record Seen(Kind kind, String type, boolean isPrimitive, String text, boolean equalsPrevious) {}

    public enum Kind {
        NULL,
        BOOLEAN,
        CHARACTER,
        NUMBER,
        TEXT,
        ARRAY,
        /** A list or a queue of values that are written as literals. */
        SEQUENCE,
        /** A set or a map of such values. */
        UNORDERED,
        OTHER,
        /** It has no text that could be compared. */
        OPAQUE
    }

    /**
     * @param step the one that was running
     * @param classes the binary names of what was thrown and of its causes; none if an assertion failed
     */
    public record Mishap(int step, List<String> classes, String observed) {}
}
