package docoracle.containment;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** Stands in for the standard streams, and notices how the code under test uses them. */
final class Console {
    private static final int FLOOD_BYTES = 64 << 10;

    private volatile boolean wasRead;
    private volatile long written;

    private final InputStream in = new InputStream() {
        @Override
        public int read() {
            wasRead = true;
            return -1;
        }
    };

    private final PrintStream out =
            new PrintStream(new OutputStream() {
                @Override
                public void write(int unit) {
                    written++;
                }

                @Override
                public void write(byte[] bytes, int offset, int length) {
                    written += length;
                }
            }) {
                @Override
                public void close() {}
            };

    void reset() {
        wasRead = false;
        written = 0;
        if (isReplaced()) {
            System.setIn(in);
            System.setOut(out);
            System.setErr(out);
        }
    }

    boolean isReplaced() {
        return System.in != in || System.out != out || System.err != out;
    }

    Incident incident() {
        return wasRead ? Incident.READ_INPUT : written > FLOOD_BYTES ? Incident.FLOODED : null;
    }
}
