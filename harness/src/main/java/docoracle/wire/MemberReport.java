package docoracle.wire;

import java.util.List;
import java.util.Optional;

/**
 * What the search of one member found.
 *
 * @param reach for each oracle of the plan
 */
public record MemberReport(List<Reach> reach, List<Witness> witnesses, Optional<Stopped> stopped) {
    /** A call that had to be stopped. */
    public record Stopped(Stop incident, Script script) {}
}
