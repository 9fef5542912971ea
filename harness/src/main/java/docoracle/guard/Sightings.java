package docoracle.guard;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;

/** Tells what the guard sees: counts go to the harness's gauge, and paths to docoracle, in the file {@code trail}. */
final class Sightings {
    private static final int DENIALS = 0;
    private static final int STRAYS = 4;
    private static final int HARMS = 8;

    /** An agent starts on the main thread, which goes on to make the calls. */
    private final Thread worker = Thread.currentThread();

    private final ByteBuffer gauge;
    /** The start of the trail, where docoracle counts how often it has read the rest. */
    private final ByteBuffer readings;

    private final OutputStream trail;
    private final Set<String> told = new HashSet<>();
    private int reading;

    Sightings(Path scratch) throws IOException {
        gauge = map(scratch.resolve("gauge"), HARMS + Integer.BYTES);
        readings = map(scratch.resolve("trail"), Integer.BYTES);
        trail = new FileOutputStream(scratch.resolve("trail").toFile(), true);
    }

    private static ByteBuffer map(Path file, int size) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            return channel.map(FileChannel.MapMode.READ_WRITE, 0, size);
        }
    }

    void denial(boolean isHarmful) {
        count(DENIALS, isHarmful);
    }

    /** A thread that watches a file in the background must not void the calls that it overlaps. */
    void stray(boolean isHarmful) {
        if (isHarmful || Thread.currentThread() == worker) {
            count(STRAYS, isHarmful);
        }
    }

    private synchronized void count(int counter, boolean isHarmful) {
        gauge.putInt(counter, gauge.getInt(counter) + 1);
        if (isHarmful) {
            gauge.putInt(HARMS, gauge.getInt(HARMS) + 1);
        }
    }

    /** Each reading belongs to another reply, which needs to be told of the path again. */
    synchronized void visit(Path path, boolean isOpened) {
        if (reading != readings.getInt(0)) {
            reading = readings.getInt(0);
            told.clear();
        }
        String entry = (isOpened ? "o" : "l") + path + "\0";
        try {
            if (!told.contains(entry)) {
                trail.write(entry.getBytes(StandardCharsets.UTF_8));
                told.add(entry);
            }
        } catch (IOException failure) {
            // The cache would keep a result without all that it depends on.
            Agent.giveUp(failure);
        }
    }
}
