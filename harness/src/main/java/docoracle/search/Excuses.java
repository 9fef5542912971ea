package docoracle.search;

import docoracle.search.Trial.Excused;
import docoracle.values.Recipe.Call;
import docoracle.wire.MemberReport;
import docoracle.wire.Script;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Counts the failures of one member that are not reported, by oracle and excuse. */
final class Excuses {
    private record Count(int calls, Trial simplest) {
        Count plus(Count other) {
            return new Count(calls + other.calls, other.simplest.cost() < simplest.cost() ? other.simplest : simplest);
        }
    }

    private final Map<Excused, Count> counts = new LinkedHashMap<>();

    /** The trial stands for this many calls. */
    void add(Excused excused, Trial trial, int calls) {
        counts.merge(excused, new Count(calls, trial), Count::plus);
    }

    List<MemberReport.Discarded> report(Function<Call, Optional<Script>> writer, Predicate<Oracle> hasHeld) {
        List<MemberReport.Discarded> report = new ArrayList<>();
        counts.forEach((excused, count) -> report.add(new MemberReport.Discarded(
                Optional.ofNullable(excused.oracle()).map(oracle -> oracle.index),
                excused.excuse(),
                count.calls,
                excused.oracle() != null && hasHeld.test(excused.oracle()),
                writer.apply(count.simplest.call),
                Outcomes.brief(count.simplest))));
        return report;
    }
}
