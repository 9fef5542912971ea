package docoracle.values;

import static docoracle.values.Calls.call;
import static docoracle.values.Calls.constant;
import static docoracle.values.Calls.create;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.attribute.FileTime;

/** The JDK's streams, buffers and charsets, all in memory. */
final class Streams extends Shelf {
    Streams(Values values, Draw draw) {
        super(values, draw);
    }

    @Override
    Recipe draw(JavaType type) {
        if (!type.raw().getName().matches("java\\.n?io\\..*|.*(Closeable|Readable)")) {
            return null;
        }
        return switch (type.raw().getSimpleName()) {
            case "InputStream", "ByteArrayInputStream" -> create(ByteArrayInputStream.class, any(byte[].class));
            case "OutputStream", "ByteArrayOutputStream" -> create(ByteArrayOutputStream.class);
            case "Reader", "StringReader", "Readable", "Closeable", "AutoCloseable" -> create(
                    StringReader.class, any(String.class));
            case "Writer", "StringWriter", "Flushable" -> create(StringWriter.class);
            case "BufferedReader" -> create(BufferedReader.class, any(StringReader.class));
            case "PrintWriter" -> create(PrintWriter.class, any(StringWriter.class));
            case "PrintStream" -> create(PrintStream.class, any(ByteArrayOutputStream.class));
            case "DataInput", "DataInputStream" -> create(DataInputStream.class, any(ByteArrayInputStream.class));
            case "DataOutput", "DataOutputStream" -> create(DataOutputStream.class, any(ByteArrayOutputStream.class));
            case "ObjectOutput", "ObjectOutputStream" -> create(ObjectOutputStream.class, any(OutputStream.class));
            case "BufferedWriter" -> create(BufferedWriter.class, any(StringWriter.class));
            case "BufferedInputStream" -> create(BufferedInputStream.class, any(ByteArrayInputStream.class));
            case "ReadableByteChannel" -> call(Channels.class, "newChannel", any(ByteArrayInputStream.class));
            case "WritableByteChannel" -> call(Channels.class, "newChannel", any(ByteArrayOutputStream.class));
            case "ByteBuffer", "Buffer" -> buffer(ByteBuffer.class, byte[].class);
            case "CharBuffer" -> buffer(CharBuffer.class, char[].class);
            case "IntBuffer" -> buffer(IntBuffer.class, int[].class);
            case "LongBuffer" -> buffer(LongBuffer.class, long[].class);
            case "ByteOrder" -> constant(ByteOrder.class, one("BIG_ENDIAN", "LITTLE_ENDIAN"));
            case "Charset" -> constant(StandardCharsets.class, one("UTF_8", "ISO_8859_1", "UTF_16", "US_ASCII"));
            case "CharsetEncoder" -> call(constant(StandardCharsets.class, "UTF_8"), "newEncoder");
            case "CharsetDecoder" -> call(constant(StandardCharsets.class, "UTF_8"), "newDecoder");
            case "Serializable" -> any(String.class);
            case "FileTime" -> call(FileTime.class, "fromMillis", any(long.class));
            default -> null;
        };
    }

    /** At times with a position that is not 0, and a limit short of the capacity. */
    private Recipe buffer(Class<?> type, Class<?> array) {
        Recipe content = any(array);
        int length = content.parts().size();
        if (isPlain() || length < 2) {
            return call(type, "wrap", content);
        }
        return call(type, "wrap", content, 1, length - one(1, 2));
    }
}
