package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;
import static docoracle.replay.Assertions.assertThrows;
import static docoracle.replay.Assertions.assertTrue;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.Probe;
import docoracle.property.Twin;
import java.io.IOException;
import java.io.InputStream;

/** An input stream gives the same bytes however they are asked for. It may be endless, so 200 are enough. */
@Contract(of = InputStream.class, steps = "read")
final class InputStreamLaws {
    private InputStreamLaws() {}

    @Probe
    static void readsSteadily(InputStream stream, @Twin InputStream twin) throws IOException {
        try {
            for (int turn = 0; turn < 8; turn++) {
                assume(twin.read() == stream.read());
            }
        } catch (NullPointerException | IllegalStateException unfinished) {
            assume(false);
        }
    }

    @Law(about = "read()", says = "read gives a number from 0 to 255, or -1 at the end and ever after.")
    static void readsOneUnit(InputStream stream) throws IOException {
        int unit = stream.read();
        for (int turn = 0; turn < 200 && unit != -1; turn++) {
            assertTrue(unit >= 0 && unit <= 255);
            unit = stream.read();
        }
        assume(unit == -1);
        assertEquals(-1, stream.read());
    }

    @Law(about = "read(byte[], int, int)", says = "Reading into an array gives what reading byte by byte gives.")
    static void readsTheSameInBlocks(InputStream stream, @Twin InputStream twin, int length) throws IOException {
        assume(length > 0);
        byte[] buffer = new byte[2 + length];
        int count = 0;
        for (int total = 0; total < 200 && count != -1; total += count) {
            count = stream.read(buffer, 2, length);
            assertTrue(count == -1 || count > 0 && count <= length);
            for (int index = 0; index < count; index++) {
                assertEquals(twin.read(), buffer[2 + index] & 0xff);
            }
        }
        assume(count == -1);
        assertEquals(-1, twin.read());
    }

    @Law(about = "read(byte[], int, int)", says = "Reading no bytes returns 0, and takes none.")
    static void readsNothingIfAskedTo(InputStream stream, @Twin InputStream twin) throws IOException {
        int next = twin.read();
        assume(next != -1);
        assertEquals(0, stream.read(new byte[1], 0, 0));
        assertEquals(next, stream.read());
    }

    @Law(
            about = "read(byte[], int, int)",
            isAdvice = true,
            says = "read throws IndexOutOfBoundsException for a range outside the array.")
    static void readChecksItsRange(InputStream stream, @Twin InputStream twin) throws IOException {
        int next = twin.read();
        assume(next != -1);
        assertThrows(IndexOutOfBoundsException.class, () -> stream.read(new byte[1], 1, 1));
    }

    @Law(
            about = "skip(long)",
            unless = {"beyond", "end of file"},
            says = "skip passes over as many bytes as it returns.")
    static void skipsWhatItSays(InputStream stream, @Twin InputStream twin, int wanted) throws IOException {
        long skipped = stream.skip(wanted);
        assertTrue(skipped >= 0 && skipped <= wanted);
        for (long turn = 0; turn < skipped; turn++) {
            twin.read();
        }
        assertEquals(twin.read(), stream.read());
    }

    @Law(about = "reset()", says = "After reset, reading goes on from the mark.")
    static void resetReturnsToTheMark(InputStream stream, @Twin InputStream twin, int count) throws IOException {
        assume(stream.markSupported());
        stream.mark(100);
        for (int turn = 0; turn < count; turn++) {
            stream.read();
        }
        stream.reset();
        for (int turn = 0; turn <= count; turn++) {
            assertEquals(twin.read(), stream.read());
        }
    }

    @Law(about = "available()", says = "available is never negative, and is 0 at the end.")
    static void availableIsWhatCanBeRead(InputStream stream) throws IOException {
        assertTrue(stream.available() >= 0);
        int next = stream.read();
        assume(next == -1);
        assertEquals(0, stream.available());
    }
}
