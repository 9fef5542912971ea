package docoracle.plugin;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginTest {
    @TempDir
    Path top;

    @Test
    void platformsAreNamedAsProtocsAre() {
        assertEquals("linux-x86_64", Platform.classifier("Linux", "amd64"));
        assertEquals("osx-aarch_64", Platform.classifier("Mac OS X", "aarch64"));
        assertEquals("windows-x86_64", Platform.classifier("Windows 11", "amd64"));
    }

    @Test
    void theLastOfACompilersOptionsCounts() {
        assertEquals(new Dialect(null, 8, false), Dialect.of(List.of("-source", "1.8", "-sourcepath", "9")));
        assertEquals(
                new Dialect(21, null, true),
                Dialect.of(List.of("--release", "11", "--release=21", "--enable-preview")));
    }

    @Test
    void aPathStaysOneString() {
        assertEquals("\"C:\\u005ca \\u0022b\\u000a\"", Description.quoted("C:\\a \"b\n"));
    }

    @Test
    void theNearestSettingsCount() throws IOException {
        File module = Files.createDirectories(top.resolve("libs/core")).toFile();
        assertEquals(
                top.resolve("docoracle.toml").toFile(),
                Settings.of(module, top.toFile()).file());
        Path nearer = Files.createFile(top.resolve("libs/docoracle.toml"));
        assertEquals(nearer.toFile(), Settings.of(module, top.toFile()).file());
    }

    @Test
    void whatTheSettingsNameIsAnInput() throws IOException {
        Files.createFile(top.resolve("ours.grammar"));
        Files.createFile(top.resolve("known.jsonl"));
        String text = "# Don't\r\ngrammars = ['ours.grammar']\r\nci.baseline = \"known.jsonl\"\r\n"
                + "search.environment = ['DB_URL']";
        for (var encoding : List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16)) {
            Settings settings = new Settings(Files.writeString(top.resolve("docoracle.toml"), text, encoding)
                    .toFile());
            assertEquals(
                    List.of("docoracle.toml", "docoracle-proposals", "ours.grammar", "known.jsonl"),
                    settings.files().stream().map(File::getName).toList());
            assertEquals(Map.of("DB_URL", "x"), settings.variables(Map.of("DB_URL", "x", "HOME", "y")));
        }
    }

    @Test
    void theJdkOfTheSettingsIsAnInput() throws IOException {
        Path release =
                Files.createFile(Files.createDirectory(top.resolve("jdk")).resolve("release"));
        Path file = Files.writeString(top.resolve("docoracle.toml"), "jdk = 'jdk'");
        assertEquals(release.toFile(), new Settings(file.toFile()).files().get(2));
    }

    @Test
    void statusOneMeansFindingsOnlyIfThePageWasWritten() throws IOException {
        for (Job job : Job.values()) {
            assertTrue(failure(job, 1).contains("could not do its job"), job.name());
        }
        Files.createFile(top.resolve("index.html"));
        assertNull(failure(Job.REPORT, 1));
        assertNull(failure(Job.BASELINE, 1));
        assertTrue(failure(Job.CHECK, 1).contains("disagree"));
        assertTrue(failure(Job.REPORT, 2).contains("could not do its job"));
    }

    private String failure(Job job, int status) {
        File folder = top.toFile();
        return new Invocation(job, null, folder, folder, folder, List.of()).failure(status, "baseline");
    }

    @Test
    void proposalsMayLieElsewhere() throws IOException {
        Path file = Files.writeString(top.resolve("docoracle.toml"), "# proposals = 'old'\nproposals = 'ideas'");
        assertEquals(
                top.resolve("ideas").toFile(),
                new Settings(file.toFile()).files().get(1));
    }

    @Test
    void testsAreForTheJUnitThatTheModuleHas() {
        assertEquals(true, isForJUnit4("junit-4.13.2.jar"));
        assertEquals(false, isForJUnit4("junit-4.13.2.jar", "junit-jupiter-api-5.10.2.jar"));
        assertEquals(false, isForJUnit4("junit-platform-commons-1.10.2.jar"));
    }

    private boolean isForJUnit4(String... jars) {
        File folder = top.toFile();
        var tests = new Description.Tests(
                List.of(), List.of(), List.of(), Stream.of(jars).map(File::new).toList());
        var invocation = new Invocation(
                Job.TESTS, new Description(folder, null, tests, null, null), folder, folder, folder, List.of());
        return invocation.command(folder, top).contains("--junit");
    }
}
