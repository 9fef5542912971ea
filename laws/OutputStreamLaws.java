package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.Sink;
import docoracle.property.Twin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** What an output stream has written once it is closed does not depend on how the writes were split. */
@Contract(of = OutputStream.class)
final class OutputStreamLaws {
    private OutputStreamLaws() {}

    @Law(
            about = "write(byte[], int, int)",
            mayRefuse = true,
            unless = {"compress", "deflat", "chunk", "frame"},
            says = "Writing two parts of an array is the same as writing byte by byte.")
    static void writesTheSameInBlocks(
            OutputStream stream,
            @Sink ByteArrayOutputStream sink,
            @Twin OutputStream twin,
            @Sink ByteArrayOutputStream twinSink,
            byte[] bytes,
            int split)
            throws IOException {
        assume(split <= bytes.length && bytes.length > 0);
        stream.write(bytes, 0, split);
        stream.write(bytes, split, bytes.length - split);
        stream.close();
        for (byte unit : bytes) {
            twin.write(unit);
        }
        twin.close();
        assertEquals(Arrays.toString(twinSink.toByteArray()), Arrays.toString(sink.toByteArray()));
    }

    @Law(about = "write(byte[])", mayRefuse = true, says = "Writing an array is the same as writing all its range.")
    static void writesAWholeArray(
            OutputStream stream,
            @Sink ByteArrayOutputStream sink,
            @Twin OutputStream twin,
            @Sink ByteArrayOutputStream twinSink,
            byte[] bytes)
            throws IOException {
        stream.write(bytes);
        stream.close();
        twin.write(bytes, 0, bytes.length);
        twin.close();
        assertEquals(Arrays.toString(twinSink.toByteArray()), Arrays.toString(sink.toByteArray()));
    }

    @Law(
            about = "write(byte[], int, int)",
            ifOverrides = "toString",
            mayRefuse = true,
            says = "A stream that keeps its bytes shows the same ones, however the writes were split.")
    static void keepsTheSameInBlocks(OutputStream stream, @Twin OutputStream twin, byte[] bytes, int split)
            throws IOException {
        assume(split <= bytes.length && stream.toString().equals(twin.toString()));
        stream.write(bytes, 0, split);
        stream.write(bytes, split, bytes.length - split);
        for (byte unit : bytes) {
            twin.write(unit);
        }
        assertEquals(twin.toString(), stream.toString());
    }
}
