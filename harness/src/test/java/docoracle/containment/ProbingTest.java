package docoracle.containment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import subjects.Choices;
import subjects.Subjects;

class ProbingTest {
    private final Class<?> probed = new SubjectLoader(new SubjectLoader.Classpath(List.of(Subjects.folder()), true))
            .find(Choices.class.getName());

    private Object result;

    private Trace trace(String name, Object... arguments) throws ReflectiveOperationException {
        Method method = Arrays.stream(probed.getMethods())
                .filter(own -> own.getName().equals(name))
                .findFirst()
                .orElseThrow();
        Trace trace = new Trace();
        Probes.watch(trace);
        Probes.listen(trace);
        try {
            result = method.invoke(null, arguments);
        } finally {
            Probes.watch(null);
        }
        return trace;
    }

    private static List<Object> wanted(Trace trace) {
        return trace.comparisons().stream().map(Trace.Comparison::wanted).toList();
    }

    @Test
    void realNumbersCompareAsTheyDid() throws ReflectiveOperationException {
        double[] numbers = {Double.NaN, -0.0, 0.0, 1, Double.NEGATIVE_INFINITY};
        for (double left : numbers) {
            for (double right : numbers) {
                trace("order", left, right);
                assertEquals(Choices.order(left, right), result, left + " " + right);
            }
        }
    }

    @Test
    void callsThatGoTheSameWayHaveTheSameEdges() throws ReflectiveOperationException {
        assertEquals(trace("size", 1L).edges(), trace("size", 1000L).edges());
        assertNotEquals(trace("size", 1L).edges(), trace("size", 1001L).edges());
        assertEquals(trace("kind", 1).edges(), trace("kind", 99).edges());
        assertNotEquals(trace("kind", 3).edges(), trace("kind", 70).edges());
    }

    @Test
    void aComparisonTellsItsOperandsAndTheEdgeThatWasNotTaken() throws ReflectiveOperationException {
        Trace small = trace("size", 1L);
        assertEquals(List.of(1000L), wanted(small));
        assertTrue(trace("size", 1001L).edges().get(small.comparisons().get(0).otherEdge()));
        assertEquals(List.of(70), wanted(trace("kind", 3)));
    }

    @Test
    void aCallThatDrawsOnChanceOrAnIdentityShowsNoEdge() throws ReflectiveOperationException {
        assertTrue(trace("toss", 1).edges().isEmpty());
        assertTrue(trace("bucket", Thread.State.NEW).edges().isEmpty());
        assertFalse(trace("bucket", "abc").edges().isEmpty());
    }
}
