package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertNull;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.Probe;
import docoracle.property.Sink;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;

/** {@code Closeable} promises that a second close does nothing. {@code AutoCloseable} does not. */
@Contract(of = Closeable.class)
final class CloseableLaws {
    private CloseableLaws() {}

    @Probe
    static void closes(Closeable resource) throws IOException {
        try {
            resource.close();
        } catch (NullPointerException | IllegalStateException unfinished) {
            assume(false);
        }
    }

    @Law(about = "close()", says = "Closing a second time does not throw.")
    static void closesTwice(Closeable resource) throws IOException {
        resource.close();
        Exception thrown = null;
        try {
            resource.close();
        } catch (IOException | RuntimeException second) {
            thrown = second;
        }
        assertNull(thrown);
    }

    @Law(about = "close()", says = "Closing a second time writes nothing more.")
    static void writesNothingOnceClosed(Closeable resource, @Sink ByteArrayOutputStream sink) throws IOException {
        resource.close();
        int size = sink.size();
        resource.close();
        assertEquals(size, sink.size());
    }
}
