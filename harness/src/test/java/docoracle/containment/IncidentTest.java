package docoracle.containment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.lang.reflect.InvocationTargetException;
import java.util.ServiceConfigurationError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class IncidentTest {
    @Test
    void anErrorIsSeenThroughItsWrappers() {
        assertEquals(Incident.STACK_OVERFLOW, Incident.of(new RuntimeException(new StackOverflowError())));
        assertEquals(Incident.UNLINKED, Incident.of(new VerifyError()));
        assertNull(Incident.of(new AssertionError()));
    }

    @Test
    void aProviderThatIsNotThereIsAMissingClassButAFailedLookUpIsAnOutcome() {
        assertEquals(Incident.UNLINKED, Incident.of(new RuntimeException(new ClassNotFoundException())));
        assertEquals(Incident.UNLINKED, Incident.of(new ServiceConfigurationError("none")));
        assertNull(Incident.of(new InvocationTargetException(new ClassNotFoundException())));
    }

    @Test
    void aCircleOfCausesEnds() {
        Exception first = new Exception();
        first.initCause(new Exception(first));
        assertNull(Incident.of(first));
    }

    @ParameterizedTest
    @EnumSource
    void eachIncidentCanBeReported(Incident incident) {
        assertEquals(incident.name(), incident.stop().name());
    }
}
