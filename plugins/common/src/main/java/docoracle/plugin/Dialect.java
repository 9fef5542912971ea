package docoracle.plugin;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The Java that a module is written in.
 *
 * @param release null if the build sets none
 * @param source null if the build sets none
 */
public record Dialect(Integer release, Integer source, boolean preview) {
    /** As for javac, the last of an option counts. */
    public static Dialect of(List<String> javacArguments) {
        String line = " " + String.join(" ", javacArguments) + " ";
        return new Dialect(version(line, "--release"), version(line, "--?source"), line.contains(" --enable-preview "));
    }

    private static Integer version(String line, String option) {
        Matcher matcher =
                Pattern.compile(" " + option + "[ =]+(?:1\\.)?(\\d{1,4})").matcher(line);
        Integer version = null;
        while (matcher.find()) {
            version = Integer.valueOf(matcher.group(1));
        }
        return version;
    }
}
