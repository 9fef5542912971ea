package docoracle.plugin;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Names the Maven artifact that holds the program for a machine, as protoc's are named. */
public final class Platform {
    public static final String GROUP = "docoracle";
    public static final String ARTIFACT = "docoracle";
    public static final String EXTENSION = "exe";

    private Platform() {}

    /** The plugins' own, which is also that of their program. */
    public static String version() {
        try (InputStream text = Platform.class.getResourceAsStream("version.txt")) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** This machine's, such as {@code linux-x86_64}. */
    public static String classifier() {
        return classifier(System.getProperty("os.name"), System.getProperty("os.arch"));
    }

    static String classifier(String system, String processor) {
        String name = system.toLowerCase(Locale.ROOT).split(" ")[0];
        String architecture =
                switch (processor) {
                    case "amd64" -> "x86_64";
                    case "aarch64" -> "aarch_64";
                    default -> processor;
                };
        return (name.equals("mac") ? "osx" : name) + "-" + architecture;
    }
}
