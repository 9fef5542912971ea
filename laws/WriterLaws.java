package docoracle.laws;

import static docoracle.property.Assumptions.assume;
import static docoracle.replay.Assertions.assertEquals;

import docoracle.property.Contract;
import docoracle.property.Law;
import docoracle.property.Sink;
import docoracle.property.Twin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.Arrays;

/** What a writer has written once it is closed does not depend on how the writes were split. */
@Contract(of = Writer.class)
final class WriterLaws {
    private WriterLaws() {}

    @Law(
            about = "write(char[], int, int)",
            mayRefuse = true,
            says = "Writing two parts of an array is the same as writing character by character.")
    static void writesTheSameInBlocks(
            Writer writer,
            @Sink StringWriter sink,
            @Twin Writer twin,
            @Sink StringWriter twinSink,
            String text,
            int split)
            throws IOException {
        assume(split <= text.length() && !text.isEmpty());
        writer.write(text.toCharArray(), 0, split);
        writer.write(text.toCharArray(), split, text.length() - split);
        writer.close();
        for (char character : text.toCharArray()) {
            twin.write(character);
        }
        twin.close();
        assertEquals(twinSink.toString(), sink.toString());
    }

    @Law(
            about = "write(String, int, int)",
            mayRefuse = true,
            says = "Writing two parts of a string is the same as writing the whole.")
    static void writesAStringInParts(
            Writer writer,
            @Sink StringWriter sink,
            @Twin Writer twin,
            @Sink StringWriter twinSink,
            String text,
            int split)
            throws IOException {
        assume(split <= text.length() && !text.isEmpty());
        writer.write(text, 0, split);
        writer.write(text, split, text.length() - split);
        writer.close();
        twin.write(text);
        twin.close();
        assertEquals(twinSink.toString(), sink.toString());
    }

    @Law(
            about = "write(char[], int, int)",
            mayRefuse = true,
            says = "A writer gives the same bytes, however the writes were split.")
    static void encodesTheSameInBlocks(
            Writer writer,
            @Sink ByteArrayOutputStream sink,
            @Twin Writer twin,
            @Sink ByteArrayOutputStream twinSink,
            String text,
            int split)
            throws IOException {
        assume(split <= text.length() && !text.isEmpty());
        writer.write(text.toCharArray(), 0, split);
        writer.write(text.toCharArray(), split, text.length() - split);
        writer.close();
        twin.write(text);
        twin.close();
        assertEquals(Arrays.toString(twinSink.toByteArray()), Arrays.toString(sink.toByteArray()));
    }

    @Law(
            about = "write(char[], int, int)",
            ifOverrides = "toString",
            mayRefuse = true,
            says = "A writer that keeps its text shows the same one, however the writes were split.")
    static void keepsTheSameInBlocks(Writer writer, @Twin Writer twin, String text, int split) throws IOException {
        assume(split <= text.length() && writer.toString().equals(twin.toString()));
        writer.write(text.toCharArray(), 0, split);
        writer.write(text.toCharArray(), split, text.length() - split);
        twin.write(text);
        assertEquals(twin.toString(), writer.toString());
    }
}
