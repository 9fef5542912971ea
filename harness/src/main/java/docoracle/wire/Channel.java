package docoracle.wire;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** The line to docoracle: requests on standard input and replies on standard output, in JSON Lines. */
public final class Channel {
    /** Starts every reply, since the JVM and the code under test can write to the same stream. */
    private static final String MARK = "\n@docoracle ";

    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);

    private Channel() {}

    /** Answers one request, with any number of replies. */
    public interface Handler {
        void handle(Json request) throws Exception;
    }

    /** Answers requests until the input ends, and then stops the JVM whatever else runs in it. */
    public static void serve(Handler handler) {
        var in = new BufferedReader(
                new InputStreamReader(new FileInputStream(FileDescriptor.in), StandardCharsets.UTF_8));
        try {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                handler.handle(Json.parse(line));
            }
        } catch (Exception | Error fault) {
            StringWriter trace = new StringWriter();
            fault.printStackTrace(new PrintWriter(trace));
            send("fault", trace.toString());
        }
        Runtime.getRuntime().halt(0);
    }

    public static synchronized void send(String kind, Object content) {
        StringBuilder line = new StringBuilder(MARK);
        Json.write(Map.of(kind, content), line);
        try {
            OUT.write(line.append('\n').toString().getBytes(StandardCharsets.US_ASCII));
        } catch (IOException nobodyListens) {
            Runtime.getRuntime().halt(1);
        }
    }
}
