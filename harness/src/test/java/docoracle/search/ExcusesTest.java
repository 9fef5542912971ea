package docoracle.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import docoracle.containment.Incident;
import docoracle.search.Trial.Excused;
import docoracle.search.Trial.Verdict;
import docoracle.values.JavaType;
import docoracle.values.Recipe.Call;
import docoracle.wire.Excuse;
import docoracle.wire.Fact;
import docoracle.wire.Rule;
import docoracle.wire.Rulings.Breach;
import docoracle.wire.Rulings.Node;
import docoracle.wire.Rulings.Plea;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The excuses that the harness finds by itself, and the counting of all. */
class ExcusesTest {
    private static final Verdict BROKEN =
            new Verdict(null, new Breach(Rule.REJECTED_INPUT, Optional.empty(), 0, List.of(), List.of()));

    private static Trial failing(Throwable thrown) {
        Call call = new Call(JavaType.OBJECT, Object.class.getConstructors()[0], List.of(), List.of());
        Trial trial = new Trial(call, 0);
        trial.thrown = thrown;
        trial.verdicts.add(BROKEN);
        return trial;
    }

    private static List<String> unreported(Evidence evidence, Set<Rule> reported) {
        Excuses excuses = new Excuses();
        evidence.countUnreported(null, reported, excuses);
        return excuses.report(call -> Optional.empty(), oracle -> false).stream()
                .map(own -> own.calls() + " " + own.excuse())
                .toList();
    }

    @Test
    void aFailureOfACallThatStrayedIsStopped() {
        Trial trial = failing(new IllegalStateException());
        trial.stop(Incident.STRAYED);
        assertEquals(List.of(new Excused(null, Excuse.STOPPED)), trial.excused);
        assertEquals(List.of(), trial.verdicts);
    }

    @Test
    void aCallThatWasCutShortDidNotFail() {
        Trial trial = failing(new Error());
        trial.stop(Incident.LOOPED);
        assertEquals(List.of(), trial.excused);
        assertEquals(List.of(), trial.verdicts);
    }

    @Test
    void aFailureThatWasPassedOverIsNotExaminedUnlessItsRuleHasAFinding() {
        Evidence evidence = new Evidence(0);
        for (Throwable thrown : List.of(new Error(), new Error(), new Exception())) {
            evidence.add(failing(thrown), BROKEN, Innocence.Oddity.NONE, Set.of());
        }
        evidence.failures().iterator().next().excuse = Excuse.UNKNOWN_CAUSE;
        assertEquals(List.of("2 UNKNOWN_CAUSE", "1 NOT_EXAMINED"), unreported(evidence, Set.of()));
        assertEquals(List.of("2 UNKNOWN_CAUSE"), unreported(evidence, Set.of(Rule.REJECTED_INPUT)));
    }

    @Test
    void failuresBeyondTheLimitAreCountedToo() {
        Evidence evidence = new Evidence(0);
        for (int line = 0; line < 20; line++) {
            Throwable thrown = new Error();
            thrown.setStackTrace(
                    new StackTraceElement[] {new StackTraceElement("subject", null, null, "A", "f", null, line)});
            evidence.add(failing(thrown), BROKEN, Innocence.Oddity.NONE, Set.of());
        }
        assertTrue(evidence.failures().size() < 20);
        assertEquals(List.of("20 NOT_EXAMINED"), unreported(evidence, Set.of()));
    }

    @Test
    void theFirstPleaThatAppliesCountsAndNoLaterFactIsAsked() {
        List<Node> nodes = List.of(
                new Node.Is(new Fact.Huge()),
                new Node.IsNot(new Fact.Crashed()),
                new Node.Is(new Fact.Deliberate()),
                new Node.All(List.of(0, 2)),
                new Node.Any(List.of(0, 1, 2)));
        List<Fact> asked = new ArrayList<>();
        Evaluation evaluation = new Evaluation(nodes, fact -> !asked.add(fact));
        Plea never = new Plea(Excuse.EXTREME_SIZE, 3);
        assertNull(evaluation.excuse(List.of(never)));
        List<Plea> pleas = List.of(never, new Plea(Excuse.STRAY_NULL, 4), new Plea(Excuse.OVERRIDDEN, 2));
        assertEquals(Excuse.STRAY_NULL, evaluation.excuse(pleas));
        assertEquals(List.of(new Fact.Huge(), new Fact.Crashed()), asked);
    }
}
