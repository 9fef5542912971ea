package docoracle.containment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import subjects.Subjects;

class MarkingTest implements Initializers.Observer {
    private final SubjectLoader loader =
            new SubjectLoader(new SubjectLoader.Classpath(List.of(Subjects.folder()), true));
    private final List<String> events = new ArrayList<>();

    @BeforeEach
    void observe() {
        Initializers.observeThisThread(this);
    }

    @Override
    public void started(String className, boolean isOutermost) {
        events.add("start " + className + " " + isOutermost);
    }

    @Override
    public void ended(String className, Throwable thrown, boolean isOutermost) {
        events.add("end " + className + " " + (thrown == null ? null : thrown.getMessage()));
    }

    @Test
    void initializersNestAndKeepTheirOwnHandlers() throws Exception {
        Class.forName("subjects.Probing", true, loader);
        assertEquals(
                List.of(
                        "start subjects.Probing true",
                        "start subjects.Probing$Absent false",
                        "end subjects.Probing$Absent absent",
                        "end subjects.Probing null"),
                events);
    }

    @Test
    void anInitializerThatThrowsIsLeftWithItsOwnException() {
        Throwable thrown = assertThrows(
                ExceptionInInitializerError.class, () -> Class.forName("subjects.Probing$Absent", true, loader));
        assertEquals("absent", thrown.getCause().getMessage());
        assertFalse(Initializers.isRunning());
    }
}
