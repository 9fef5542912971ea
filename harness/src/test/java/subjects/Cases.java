package subjects;

import docoracle.replay.Assertions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Cases in the form that docoracle compiles for a replay. */
final class Cases {
    private static int runs;
    private static boolean isSpoilt;

    private Cases() {}

    static void passes(Path folder) {
        Assertions.assertFalse(isSpoilt);
    }

    static void fails(Path folder) {
        Assertions.assertEquals(1, 2);
    }

    static void assertsInTheCode(Path folder) {
        throw new AssertionError();
    }

    static void varies(Path folder) {
        Assertions.assertTrue(++runs < 5);
    }

    static void makesAFile(Path folder) throws IOException {
        Files.createFile(folder.resolve("new"));
    }

    static void sleeps(Path folder) throws InterruptedException {
        Thread.sleep(60_000);
    }

    static void readsInput(Path folder) throws IOException {
        Assertions.assertEquals(-1, System.in.read());
    }

    static void floods(Path folder) {
        System.out.print("x".repeat(1 << 20));
    }

    static void startsAThread(Path folder) throws InterruptedException {
        Thread thread = new Thread(() -> {});
        thread.start();
        thread.join();
    }

    static void exits(Path folder) {
        System.exit(3);
    }

    static void hangs(Path folder) {
        while (true) {
            runs++;
        }
    }

    static final class Neighbour {
        private Neighbour() {}

        static void spoils(Path folder) {
            isSpoilt = true;
        }
    }
}
