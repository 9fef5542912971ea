package docoracle.wire;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import docoracle.containment.SubjectLoader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import subjects.Subjects;

class FootprintTest {
    private static List<String> told() {
        List<String> names = new ArrayList<>();
        Footprint.tell(inputs -> inputs.forEach(input -> names.add(input.name())));
        return names;
    }

    @BeforeEach
    void startJob() {
        Footprint.renew();
        told();
    }

    @Test
    void anInputIsToldOnceInAJobAndOnlyALastingOneInTheNext() {
        Footprint.noteFile("brief.txt", false);
        Footprint.noteFile("lasting.txt", true);
        Footprint.noteFile("brief.txt", false);
        assertEquals(List.of("brief.txt", "lasting.txt"), told());
        assertEquals(List.of(), told());
        Footprint.renew();
        List<String> next = told();
        assertTrue(next.contains("lasting.txt"));
        assertFalse(next.contains("brief.txt"));
    }

    @Test
    void aClassFileThatAnEarlierJobReadIsNotedAgainAndSoIsAMiss() {
        SubjectLoader.Classpath classpath = new SubjectLoader.Classpath(List.of(Subjects.folder()), true);
        new SubjectLoader(classpath).find("subjects.Loops");
        startJob();
        SubjectLoader loader = new SubjectLoader(classpath);
        loader.find("subjects.Loops");
        loader.find("subjects.Absent");
        loader.getResource("absent.txt");
        assertTrue(told().containsAll(List.of("subjects/Loops.class", "subjects/Absent.class", "absent.txt")));
    }
}
