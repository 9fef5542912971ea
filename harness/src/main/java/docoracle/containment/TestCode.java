package docoracle.containment;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The code that is there only for the user's factories and properties: classes from the test sources, Mockito and its mocks. None of
 * it is under test. Where there are neither there is none, and Mockito is a library like any other.
 */
public final class TestCode {
    private static final String LISTING = "META-INF/docoracle/test-classes";
    private static final String GENERATOR = "net.bytebuddy.";
    private static final List<String> MOCKING = List.of("org.mockito.", "org.objenesis.", GENERATOR);

    private final boolean hasFactories;
    private final Set<String> topLevel;

    TestCode(ClassLoader loader) {
        try (InputStream in = loader.getResourceAsStream(LISTING)) {
            hasFactories = in != null;
            String listing = hasFactories ? new String(in.readAllBytes(), StandardCharsets.UTF_8) : "";
            topLevel = listing.lines().collect(Collectors.toSet());
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    /** A mock is named as if it were nested in the type that it stands for. */
    public static boolean isMock(String className) {
        return className.contains("$MockitoMock$");
    }

    /** Whether it is a class or a lambda of the tests. What its own methods do is no fault of the project. */
    public boolean includes(Class<?> type) {
        return includes(type.getName());
    }

    boolean includes(String name) {
        int nesting = name.indexOf('$', 1);
        return topLevel.contains(nesting < 0 ? name : name.substring(0, nesting));
    }

    /** The loops and branches of such a class say nothing about the call that uses a mock. */
    boolean makesMocks(String className) {
        return hasFactories && MOCKING.stream().anyMatch(className::startsWith);
    }

    /**
     * Byte Buddy is slow to load and keeps nothing from one mock to the next, so one copy serves a whole JVM. Mockito
     * does keep state, such as a stubbing that was cut short, so each loader has its own.
     */
    boolean isShared(String className) {
        return hasFactories && className.startsWith(GENERATOR);
    }
}
