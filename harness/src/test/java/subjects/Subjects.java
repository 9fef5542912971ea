package subjects;

import java.net.URISyntaxException;
import java.nio.file.Path;

/** The classes of this package stand for code under test. A subject loader finds them in this folder. */
public final class Subjects {
    private Subjects() {}

    public static String folder() {
        try {
            return Path.of(Subjects.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
