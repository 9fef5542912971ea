package docoracle.values;

import docoracle.wire.Habits;
import docoracle.wire.ProjectPlan.Index;
import java.util.List;
import java.util.Map;

final class Indices {
    static final Index EMPTY = new Index(
            List.of(), Map.of(), Map.of(), new Habits(List.of(), List.of(), List.of()), Map.of(), Map.of(), Map.of());

    private Indices() {}
}
