package results;

import java.util.Optional;

/** A range of minutes. The start is inclusive and the end is exclusive. */
public record Slot(int start, int end) {
    public Slot {
        if (end < start) {
            throw new IllegalArgumentException("backwards");
        }
    }

    /** Checks whether the given minute falls within this slot. */
    public boolean contains(int minute) {
        return start <= minute && minute < end;
    }

    /** Returns true if this slot overlaps the other. */
    public boolean overlaps(Slot other) {
        return start < other.end && other.start < end;
    }

    /** @return the overlap of the two slots, or an empty Optional if they do not overlap */
    public Optional<Slot> overlap(Slot other) {
        return overlaps(other)
                ? Optional.of(new Slot(Math.max(start, other.start), Math.min(end, other.end)))
                : Optional.empty();
    }

    /** Returns the smallest slot that covers both slots. */
    public Slot hull(Slot other) {
        return new Slot(Math.min(start, other.start), Math.max(end, other.end));
    }
}
