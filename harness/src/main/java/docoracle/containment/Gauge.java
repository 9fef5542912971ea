package docoracle.containment;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * A page of memory shared with docoracle. The sandbox counts there what it sees, before the system call
 * returns. The harness notes there what it is calling, which can be read even after a crash.
 */
final class Gauge {
    private static final int DENIALS = 0;
    private static final int STRAYS = 4;
    private static final int HARMS = 8;
    private static final int WORKER = 12;
    private static final int CALLEE = 16;
    private static final int SIZE = 4096;

    private final ByteBuffer page;

    /** A look at a file is counted only on the thread that makes the gauge. */
    Gauge(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            page = channel.map(FileChannel.MapMode.READ_WRITE, 0, SIZE);
        }
        Path self = Path.of("/proc/thread-self");
        if (Files.isSymbolicLink(self)) {
            String id = Files.readSymbolicLink(self).getFileName().toString();
            page.putInt(WORKER, Integer.parseInt(id));
        }
    }

    int denials() {
        return page.getInt(DENIALS);
    }

    int strays() {
        return page.getInt(STRAYS);
    }

    /** The denials and strays that could do damage outside the sandbox, unlike a look at a file. */
    int harms() {
        return page.getInt(HARMS);
    }

    byte[] callee() {
        int length = 0;
        while (page.get(CALLEE + length) != 0) {
            length++;
        }
        byte[] signature = new byte[length];
        page.get(CALLEE, signature);
        return signature;
    }

    void calling(byte[] signature) {
        int length = Math.min(signature.length, SIZE - CALLEE - 1);
        page.put(CALLEE, signature, 0, length).put(CALLEE + length, (byte) 0);
    }
}
