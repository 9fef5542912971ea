package docoracle.lawsearch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import docoracle.wire.Excuse;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;

class RefusalsTest {
    @Test
    void anOptionalOperationMayBeMissingUnderAnyLaw() {
        assertEquals(Excuse.UNSUPPORTED, Refusals.excuse(new UnsupportedOperationException(), false, false, false));
    }

    @Test
    void aNullExcusesAnyException() {
        assertEquals(Excuse.STRAY_NULL, Refusals.excuse(new NullPointerException(), false, true, false));
        assertNull(Refusals.excuse(new NullPointerException(), true, false, true));
    }

    @Test
    void aStateOrAnArgumentIsRefusedOnlyWhereTheLawAllowsIt() {
        assertEquals(Excuse.REFUSED, Refusals.excuse(new IllegalStateException(), true, false, false));
        assertNull(Refusals.excuse(new IllegalStateException(), false, false, true));
    }

    @Test
    void aCheckedExceptionOrOneThatTheProjectMeantIsARefusal() {
        assertEquals(Excuse.REFUSED, Refusals.excuse(new IOException(), false, false, false));
        assertEquals(Excuse.REFUSED, Refusals.excuse(new DateTimeException("late"), false, false, true));
        assertNull(Refusals.excuse(new DateTimeException("late"), false, false, false));
    }

    @Test
    void anExceptionThatTheContractsDefineIsNoRefusal() {
        assertNull(Refusals.excuse(new NoSuchElementException(), true, false, true));
        assertNull(Refusals.excuse(new IndexOutOfBoundsException(), true, false, true));
    }
}
