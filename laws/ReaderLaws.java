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
import java.io.Reader;

/** A reader gives the same characters however they are asked for. It may be endless, so 200 are enough. */
@Contract(of = Reader.class, steps = "read")
final class ReaderLaws {
    private ReaderLaws() {}

    @Probe
    static void readsSteadily(Reader reader, @Twin Reader twin) throws IOException {
        try {
            for (int turn = 0; turn < 8; turn++) {
                assume(twin.read() == reader.read());
            }
        } catch (NullPointerException | IllegalStateException unfinished) {
            assume(false);
        }
    }

    @Law(about = "read()", says = "read gives a number from 0 to 65535, or -1 at the end and ever after.")
    static void readsOneUnit(Reader reader) throws IOException {
        int unit = reader.read();
        for (int turn = 0; turn < 200 && unit != -1; turn++) {
            assertTrue(unit >= 0 && unit <= 65535);
            unit = reader.read();
        }
        assume(unit == -1);
        assertEquals(-1, reader.read());
    }

    @Law(
            about = "read(char[], int, int)",
            says = "Reading into an array gives what reading character by character gives.")
    static void readsTheSameInBlocks(Reader reader, @Twin Reader twin, int length) throws IOException {
        assume(length > 0);
        char[] buffer = new char[2 + length];
        int count = 0;
        for (int total = 0; total < 200 && count != -1; total += count) {
            count = reader.read(buffer, 2, length);
            assertTrue(count == -1 || count > 0 && count <= length);
            for (int index = 0; index < count; index++) {
                assertEquals(twin.read(), (int) buffer[2 + index]);
            }
        }
        assume(count == -1);
        assertEquals(-1, twin.read());
    }

    @Law(about = "read(char[], int, int)", says = "Reading no characters returns 0, and takes none.")
    static void readsNothingIfAskedTo(Reader reader, @Twin Reader twin) throws IOException {
        int next = twin.read();
        assume(next != -1);
        assertEquals(0, reader.read(new char[1], 0, 0));
        assertEquals(next, reader.read());
    }

    @Law(
            about = "read(char[], int, int)",
            isAdvice = true,
            says = "read throws IndexOutOfBoundsException for a range outside the array.")
    static void readChecksItsRange(Reader reader, @Twin Reader twin) throws IOException {
        int next = twin.read();
        assume(next != -1);
        assertThrows(IndexOutOfBoundsException.class, () -> reader.read(new char[1], 1, 1));
    }

    @Law(
            about = "skip(long)",
            unless = {"beyond", "end of file"},
            says = "skip passes over as many characters as it returns.")
    static void skipsWhatItSays(Reader reader, @Twin Reader twin, int wanted) throws IOException {
        long skipped = reader.skip(wanted);
        assertTrue(skipped >= 0 && skipped <= wanted);
        for (long turn = 0; turn < skipped; turn++) {
            twin.read();
        }
        assertEquals(twin.read(), reader.read());
    }

    @Law(about = "reset()", says = "After reset, reading goes on from the mark.")
    static void resetReturnsToTheMark(Reader reader, @Twin Reader twin, int count) throws IOException {
        assume(reader.markSupported());
        reader.mark(100);
        for (int turn = 0; turn < count; turn++) {
            reader.read();
        }
        reader.reset();
        for (int turn = 0; turn <= count; turn++) {
            assertEquals(twin.read(), reader.read());
        }
    }
}
