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

/** The line to docoracle: requests on standard input and replies on standard output, in JSON Lines. */
public final class Channel {
    /** Starts every reply, since the JVM and the code under test can write to the same stream. */
    private static final String MARK = "\n@docoracle ";

    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);

    private Channel() {}

    /** Answers one request, with any number of replies. */
    public interface Handler<T> {
        void handle(T request) throws Exception;
    }

    /** Answers requests until the input ends, and then stops the JVM whatever else runs in it. */
    public static <T> void serve(Class<T> requests, Handler<T> handler) {
        var in = new BufferedReader(
                new InputStreamReader(new FileInputStream(FileDescriptor.in), StandardCharsets.UTF_8));
        try {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                handler.handle(Binder.read(line, requests));
            }
        } catch (Exception | Error fault) {
            StringWriter trace = new StringWriter();
            fault.printStackTrace(new PrintWriter(trace));
            send(new Reply.Fault(trace.toString()));
        }
        Runtime.getRuntime().halt(0);
    }

    /** The reply follows the {@link Footprint} that it depends on. */
    public static synchronized void send(Reply reply) {
        Footprint.tell(inputs -> write(new Reply.Consulted(inputs)));
        write(reply);
    }

    private static void write(Reply reply) {
        String line = MARK + Binder.write(reply, Reply.class) + "\n";
        try {
            OUT.write(line.getBytes(StandardCharsets.US_ASCII));
        } catch (IOException nobodyListens) {
            Runtime.getRuntime().halt(1);
        }
    }
}
