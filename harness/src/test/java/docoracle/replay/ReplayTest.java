package docoracle.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import docoracle.wire.Binder;
import docoracle.wire.Ending;
import docoracle.wire.ReplayRequest;
import docoracle.wire.ReplayRequest.Case;
import docoracle.wire.Reply;
import docoracle.wire.Stop;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import subjects.Subjects;

/** Containment takes over its JVM's streams and its exit, so each test talks to a JVM of its own. */
class ReplayTest {
    private static final String MARK = "@docoracle ";

    @TempDir
    Path scratch;

    /** The replies after the first, which says that it is ready. */
    private List<Reply> ask(String request) throws IOException {
        Files.write(scratch.resolve("gauge"), new byte[4096]);
        Files.createDirectories(scratch.resolve("folder"));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classpath = System.getProperty("java.class.path");
        Process jvm = new ProcessBuilder(java, "-cp", classpath, Replay.class.getName(), scratch.toString())
                .redirectErrorStream(true)
                .start();
        try (Writer in = jvm.outputWriter()) {
            in.write(request + "\n");
        }
        List<Reply> replies = jvm.inputReader()
                .lines()
                .filter(line -> line.startsWith(MARK))
                .map(line -> Binder.read(line.substring(MARK.length()), Reply.class))
                .filter(reply -> !(reply instanceof Reply.Consulted))
                .toList();
        assertEquals(new Reply.Ready(), replies.get(0));
        return replies.subList(1, replies.size());
    }

    private List<Reply> replay(boolean isIsolated, List<Case> cases) throws IOException {
        ReplayRequest request = new ReplayRequest(List.of(Subjects.folder()), cases, isIsolated, false);
        return ask(Binder.write(request, ReplayRequest.class));
    }

    private List<Reply> replay(String... methods) throws IOException {
        return replay(true, Arrays.stream(methods).map(ReplayTest::caseOf).toList());
    }

    private static Case caseOf(String method) {
        return new Case("subjects.Cases", "subjects.Cases", method, true);
    }

    private static List<Reply.Replayed> replayed(Ending... endings) {
        return Arrays.stream(endings).map(Reply.Replayed::new).toList();
    }

    @Test
    void aFailedAssertionIsToldFromAnAssertInTheCode() throws IOException {
        assertEquals(
                replayed(new Ending.Passed(), new Ending.Failed(), new Ending.Threw("java.lang.AssertionError")),
                replay("passes", "fails", "assertsInTheCode"));
    }

    @Test
    void theFolderIsEmptiedAfterEachRun() throws IOException {
        assertEquals(replayed(new Ending.Passed()), replay("makesAFile"));
    }

    @Test
    void aCaseThatVariesOrMisbehavesIsUnsteady() throws IOException {
        assertEquals(
                Collections.nCopies(6, new Reply.Replayed(new Ending.Unsteady())),
                replay("varies", "sleeps", "readsInput", "floods", "startsAThread", "isAbsent"));
    }

    @Test
    void unitsShareStaticStateUnlessTheyAreIsolated() throws IOException {
        List<Case> cases =
                List.of(new Case("subjects.Cases", "subjects.Cases$Neighbour", "spoils", false), caseOf("passes"));
        assertEquals(replayed(new Ending.Passed(), new Ending.Passed()), replay(true, cases));
        assertEquals(replayed(new Ending.Passed(), new Ending.Failed()), replay(false, cases));
    }

    @Test
    void anExitAndAHangEndTheJvmWithTheReason() throws IOException {
        assertEquals(List.of(new Reply.Stopped(Stop.EXITED)), replay("exits", "passes"));
        assertEquals(List.of(new Reply.Stopped(Stop.HUNG)), replay("hangs", "passes"));
    }

    @Test
    void aRequestWithAnUnknownKeyIsAFault() throws IOException {
        List<Reply> replies = ask("{\"classpath\":[],\"cases\":[],\"isolated\":true}");
        String trace = ((Reply.Fault) replies.get(0)).value();
        assertTrue(trace.contains("ReplayRequest: unknown key isolated"), trace);
    }
}
