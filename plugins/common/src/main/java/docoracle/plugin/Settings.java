package docoracle.plugin;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A module's {@code docoracle.toml}, and all else of the user's that its results depend on.
 *
 * @param file it need not be there
 */
public record Settings(File file) {
    private static final String NAME = "docoracle.toml";
    private static final String PROPOSALS = "docoracle-proposals";
    /** Looking only ahead, it finds a string even after a stray quote in a comment. */
    private static final Pattern STRING = Pattern.compile("(?=([\"'])([^\\n]+?)\\1)");

    private static final Pattern OTHER_PROPOSALS =
            Pattern.compile("(?m)^[^#\\n]*proposals[\"']?\\s*=\\s*([\"'])(.+?)\\1");

    /** The nearest, from the module's folder up to the top of the build. */
    public static Settings of(File module, File top) {
        for (File folder = module; folder != null && !folder.equals(top); folder = folder.getParentFile()) {
            if (new File(folder, NAME).isFile()) {
                return new Settings(new File(folder, NAME));
            } else if (!folder.toPath().startsWith(top.toPath())) {
                break;
            }
        }
        return new Settings(new File(top, NAME));
    }

    /**
     * Itself, its proposals, and each file that a string in it names, such as a grammar or the baseline. A JDK's {@code
     * release} file stands for its folder.
     */
    public List<File> files() {
        Matcher moved = OTHER_PROPOSALS.matcher(text());
        List<File> files = new ArrayList<>(List.of(file, locate(moved.find() ? moved.group(2) : PROPOSALS)));
        strings().stream()
                .map(this::locate)
                .map(named -> named.isDirectory() ? new File(named, "release") : named)
                .filter(File::isFile)
                .forEach(files::add);
        return files;
    }

    private File locate(String path) {
        return new File(path).isAbsolute() ? new File(path) : new File(file.getParentFile(), path);
    }

    /** Those of the {@code environment} that a string in it names. */
    public Map<String, String> variables(Map<String, String> environment) {
        Map<String, String> named = new TreeMap<>(environment);
        named.keySet().retainAll(strings());
        return named;
    }

    /** It may give too many, which costs a run at most. So it needs no parser, and knows no key. */
    private List<String> strings() {
        List<String> strings = new ArrayList<>();
        for (Matcher matcher = STRING.matcher(text()); matcher.find(); ) {
            strings.add(matcher.group(2).replace("\\\\", "\\"));
        }
        return strings;
    }

    private String text() {
        try {
            byte[] bytes = file.isFile() ? Files.readAllBytes(file.toPath()) : new byte[0];
            boolean isWide = bytes.length > 0 && (bytes[0] == (byte) 0xff || bytes[0] == (byte) 0xfe);
            return new String(bytes, isWide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot read " + file, failure);
        }
    }
}
