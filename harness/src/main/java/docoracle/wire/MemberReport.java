package docoracle.wire;

import java.util.List;
import java.util.Optional;

/**
 * What the search of one member found.
 *
 * @param reach for each oracle of the plan
 * @param obstacle what may be why an oracle was not exercised
 * @param threadStarters the signatures of members that are not to build inputs in a later JVM either
 */
public record MemberReport(
        List<Reach> reach,
        List<Witness> witnesses,
        List<Discarded> excused,
        Optional<Stopped> stopped,
        Optional<Obstacle> obstacle,
        List<String> threadStarters) {
    /**
     * The calls that broke one oracle, and have one excuse.
     *
     * @param oracle empty for crashes that no oracle speaks of
     * @param hasHeld whether the oracle held on some other call
     * @param example the simplest, if it can be written
     * @param observed how it ended
     */
    public record Discarded(
            Optional<Integer> oracle,
            Excuse excuse,
            int calls,
            boolean hasHeld,
            Optional<Script> example,
            String observed) {}

    /**
     * A call that had to be stopped.
     *
     * @param isSuspect whether it did not end on small, ordinary input, which is most often the code's fault
     */
    public record Stopped(Stop incident, Script script, boolean isSuspect) {}
}
