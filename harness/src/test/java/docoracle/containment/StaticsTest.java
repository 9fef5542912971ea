package docoracle.containment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class StaticsTest {
    private static final class Settings {
        static final List<String> SEEN = new ArrayList<>();
        static int width = 80;
    }

    private final Statics statics = new Statics(Settings.class);

    @Test
    void anAssignmentIsNoticedAndUndone() throws Exception {
        Object[] before = statics.snapshot();
        assertFalse(statics.restore(before, false));
        Settings.width = 1;
        assertTrue(statics.restore(before, true));
        assertEquals(80, Settings.width);
    }

    @Test
    void aCollectionThatGrowsIsAChangeUnlessItMayBeACache() throws Exception {
        Object[] before = statics.snapshot();
        Settings.SEEN.add("a");
        assertFalse(statics.restore(before, true));
        assertTrue(statics.restore(before, false));
    }

    @Test
    void theSettingsOfTheJdkArePutBack() {
        Locale locale = Locale.getDefault();
        Globals globals = new Globals();
        Locale.setDefault(Locale.forLanguageTag("tr-CY"));
        System.setProperty("subject.mode", "changed");
        assertTrue(globals.restore());
        assertEquals(locale, Locale.getDefault());
        assertFalse(System.getProperties().containsKey("subject.mode"));
        assertFalse(globals.restore());
    }
}
