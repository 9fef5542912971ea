package docoracle.search;

import docoracle.containment.Containment;
import docoracle.containment.SubjectLoader;
import docoracle.values.Builder;
import docoracle.values.Catalog;
import docoracle.values.Values;
import java.util.BitSet;

/**
 * What the searches of one class's members share.
 *
 * @param attempts how many random calls to try on a member whose guards are all reached
 * @param wantsPasses whether to report calls on which an oracle held
 * @param tested the branches that those calls have taken so far
 */
public record Job(
        Containment containment,
        SubjectLoader loader,
        Catalog catalog,
        Rulebook rulebook,
        Builder builder,
        Values values,
        long seed,
        int attempts,
        boolean wantsPasses,
        BitSet tested) {}
