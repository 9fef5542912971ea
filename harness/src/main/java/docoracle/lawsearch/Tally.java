package docoracle.lawsearch;

import docoracle.wire.Excuse;
import docoracle.wire.LawReport;
import docoracle.wire.Reach;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the laws have shown of one class so far. */
final class Tally {
    private final Set<LawReport.Name> exercised = new LinkedHashSet<>();
    private final Map<LawReport.Name, Map<Excuse, Integer>> excused = new LinkedHashMap<>();
    private final List<LawReport.Case> cases = new ArrayList<>();

    void add(Property law, Result result) {
        if (result.kind() == Result.Kind.HELD || result.kind() == Result.Kind.BROKEN) {
            exercised.add(law.name());
        } else if (result.kind() == Result.Kind.EXCUSED) {
            excuse(law, result.excuse());
        }
    }

    void excuse(Property law, Excuse excuse) {
        excused.computeIfAbsent(law.name(), key -> new EnumMap<>(Excuse.class)).merge(excuse, 1, Integer::sum);
    }

    void add(LawReport.Case found) {
        cases.add(found);
    }

    /** The class is bound if its own objects owe some law, whether or not one could be built. */
    LawReport report(boolean isBound, boolean hasSubjects) {
        Reach unreached = !isBound ? null : hasSubjects ? Reach.NO_VALID_CALL : Reach.NO_RECEIVER;
        List<LawReport.Excused> counts = new ArrayList<>();
        excused.forEach((law, own) -> own.forEach((why, count) -> counts.add(new LawReport.Excused(law, why, count))));
        return new LawReport(
                Optional.ofNullable(exercised.isEmpty() ? unreached : Reach.EXERCISED),
                List.copyOf(exercised),
                counts,
                cases);
    }
}
