package docoracle.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import docoracle.containment.SubjectLoader;
import docoracle.wire.CompileRequest;
import docoracle.wire.CompileRequest.Source;
import docoracle.wire.Reply.Rejection;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import subjects.Subjects;

class JavacTest {
    @TempDir
    Path out;

    private List<Rejection> compile(Source... units) throws IOException {
        return new Javac()
                .compile(new CompileRequest(List.of(Subjects.folder()), out.toString(), List.of(), List.of(units)));
    }

    private static List<String> places(List<Rejection> rejections) {
        return rejections.stream()
                .map(rejection -> rejection.unit() + "#" + rejection.method())
                .sorted()
                .toList();
    }

    @Test
    void aMethodThatDoesNotCompileCostsOnlyItself() throws IOException {
        List<String> methods = List.of(
                "static long good() { return subjects.Loops.sum(3); }",
                "static int illTyped() { return \"text\"; }",
                "static void unreported() { throw new Exception(); }",
                "static void malformed() { int = ; }");
        List<Rejection> rejections = compile(new Source("a.Terms", "package a; final class Terms", methods));

        assertEquals(List.of("a.Terms#1", "a.Terms#2", "a.Terms#3"), places(rejections));
        assertTrue(rejections.stream().anyMatch(rejection -> rejection.message().contains("incompatible types")));
        Class<?> terms = new SubjectLoader(new SubjectLoader.Classpath(List.of(out.toString()), false)).find("a.Terms");
        assertEquals(
                List.of("good"),
                Arrays.stream(terms.getDeclaredMethods()).map(Method::getName).toList());
    }

    @Test
    void aBadHeaderCostsItsUnitAndNoOther() throws IOException {
        List<String> methods = List.of("static void one() {}", "static void two() {}");
        List<Rejection> rejections = compile(
                new Source("Bad", "import absent.Type; final class Bad", methods),
                new Source("Good", "final class Good", methods));

        assertEquals(List.of("Bad#0", "Bad#1"), places(rejections));
        assertTrue(Files.exists(out.resolve("Good.class")));
        assertFalse(Files.exists(out.resolve("Bad.class")));
    }
}
