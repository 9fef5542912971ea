package docoracle.search;

import docoracle.wire.Excuse;
import docoracle.wire.Fact;
import docoracle.wire.Rulings.Node;
import docoracle.wire.Rulings.Plea;
import java.util.List;
import java.util.function.Predicate;

/** The truth of a plan's propositions on one call. It asks for a fact only when it needs it, and knows none. */
final class Evaluation {
    private final List<Node> nodes;
    private final Predicate<Fact> facts;
    private final Boolean[] known;

    Evaluation(List<Node> nodes, Predicate<Fact> facts) {
        this.nodes = nodes;
        this.facts = facts;
        this.known = new Boolean[nodes.size()];
    }

    boolean holds(int node) {
        if (known[node] == null) {
            known[node] = evaluate(nodes.get(node));
        }
        return known[node];
    }

    /** The first that applies, or null. */
    Excuse excuse(List<Plea> pleas) {
        for (Plea plea : pleas) {
            if (holds(plea.when())) {
                return plea.excuse();
            }
        }
        return null;
    }

    private boolean evaluate(Node node) {
        if (node instanceof Node.Is is) {
            return facts.test(is.value());
        } else if (node instanceof Node.IsNot isNot) {
            return !facts.test(isNot.value());
        }
        return node instanceof Node.All all ? !has(all.value(), false) : has(((Node.Any) node).value(), true);
    }

    private boolean has(List<Integer> parts, boolean value) {
        for (int part : parts) {
            if (holds(part) == value) {
                return true;
            }
        }
        return false;
    }
}
